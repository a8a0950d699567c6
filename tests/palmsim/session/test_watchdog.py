import signal
import threading

import pytest

from palmsim.session import catalog, watchdog
from palmsim.session.watchdog import Watchdog, is_interrupt


def test_a_real_interrupt_is_told_from_a_raised_one():
    with pytest.raises(KeyboardInterrupt) as raised:
        raise KeyboardInterrupt
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt) as real:
        signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, inherited)
    assert (is_interrupt(real.value), is_interrupt(raised.value)) == (True, False)


def test_a_package_that_loops_on_import_is_reported(tmp_path, monkeypatch):
    (tmp_path / "spinner.py").write_text("while True: pass")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(catalog, "entry_points", lambda group: [("spin", "spinner:Spin")])
    monkeypatch.setattr(watchdog, "PULSE_SECONDS", 0.01)
    monkeypatch.setattr(catalog, "LIMIT_SECONDS", 0.05)
    (failure,) = catalog.find_applets().failures
    assert failure.startswith("spin = ") and "stopped responding" in failure


def test_applets_can_be_found_from_any_thread():
    found = []
    thread = threading.Thread(target=lambda: found.extend(catalog.find_applets().applets))
    thread.start()
    thread.join()
    assert "marbles" in [applet.word for applet in found]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Windows has no timer signal")
def test_a_programs_own_alarm_is_given_back():
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 500)
    with Watchdog(lambda frame: "", lambda file, seconds: False):
        pass
    assert signal.setitimer(signal.ITIMER_REAL, 0)[0] > 400
    assert signal.signal(signal.SIGALRM, earlier) is signal.default_int_handler
