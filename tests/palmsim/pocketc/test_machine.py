"""Slices, waits, endings and limits, as a host sees them."""

import pytest

from palmsim.cli.console import Console
from palmsim.pocketc.host import Code, Event, Held
from palmsim.pocketc.status import (
    Ask,
    AskInField,
    AskYesNo,
    Ended,
    Listening,
    Running,
    Sleeping,
    Tell,
)
from tests.palmsim.pocketc.files import assembled
from tests.palmsim.pocketc.recording import Recorder, applet, error, printed

LONG = 's = "x"; while (strlen(s) < 16000) s = s + s;'
DOWN, UP, MOVE = (Event(code, 10, 20) for code in (Code.PEN_DOWN, Code.PEN_UP, Code.PEN_MOVE))
KEY = Event(Code.KEY, key="é")


def started(body, before=""):
    host = Recorder(applet(body, before))
    host.machine.run(1000)
    return host, host.machine


def out(host):
    return "".join(call[1][0] for call in host.calls if call[0] == "puts").strip()


def test_the_size_of_the_slices_changes_nothing():
    program = applet('int i; for (i = 0; i < 30; i++) p(random(i) + "" + malloc(99)); 1 / 0;')
    runs = []
    for size in (1, 7, 100_000):
        host = Recorder(program)
        while host.machine.run(size) == Running():
            pass
        runs.append((host.calls, host.machine.status, host.machine.steps))
    assert runs[0] == runs[1] == runs[2]


def test_stop_works_in_any_loop():
    _, machine = started("hookhard(1); hookmenu(1); while (1);")
    assert (machine.status, machine.hooks_buttons, machine.hooks_menu) == (Running(), True, True)
    assert machine.stop() == machine.run(10) == Ended("stopped")
    assert (machine.steps, machine.hooks_buttons, machine.hooks_menu) == (1000, False, False)


def test_bulk_work_and_the_hosts_charges_come_out_of_later_slices():
    host, machine = started('pointer q; q = malloc(5001); memcpy(q + 1, q, 5000); p("done");')
    machine.charge(2000)
    machine.run(6000)
    assert not out(host)
    machine.run(2000)
    assert out(host) == "done"


def test_each_dialog_waits_for_its_answer():
    body = 'alert("A"); p(confirm("B")); p(getsd("C", "c")); p(getsm(1, 2, 3, 4, "d"));'
    host, machine = started(body)
    dialogs = [Tell("A"), AskYesNo("B"), Ask("C", "c"), AskInField(1, 2, 3, 4, "d")]
    for dialog, answer in zip(dialogs, ["", True, "é\0漢", ""], strict=True):
        assert machine.run(100) == machine.run(100) == dialog
        machine.answer(answer)
    assert machine.run(100) == Ended("ok")
    assert out(host) == "1 é?"


def test_a_dialog_drops_waiting_taps_and_keys():
    host, machine = started('alert(""); p(event(0)); p(event(0));')
    for event in (DOWN, MOVE, UP, KEY):
        machine.post(event)
    machine.answer()
    machine.run(100)
    assert out(host) == "4 0"


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ("sleep(9)", Ended("ok")),
        ("sleep(-500)", Ended("ok")),
        ("sleep(10)", Sleeping(5)),
        ("sleep(1010)", Sleeping(105)),
        ("tone(440, 25)", Sleeping(3)),
        ("tone(0, 25)", Ended("ok")),
        ("tonea(440, 25, 64)", Ended("ok")),
        ("event(0)", Ended("ok")),
        ("event(1)", Listening()),
        ("event(30)", Listening(30)),
        ("exit(); 1 / 0", Ended("exit")),
        ('launch("memo"); 1 / 0', Ended("exit", launch="memo")),
        ('launch("none")', Ended("ok")),
    ],
)
def test_why_it_stops(call, status):
    host, machine = started(call + ";")
    assert machine.status == machine.run(100) == status
    if getattr(status, "until", None):
        host.tick = status.until - 1
        assert machine.run(100) == status
        host.tick += 1
        assert machine.run(100) == Ended("ok")


def test_wait_takes_a_pen_up_on_the_screen_or_a_key():
    host, _ = started('p(wait() + " " + peny()); p(wait()); p((int)key()); waitp(); p(getc());')
    host.play("down 1 2\nup 5 170\nup 3 4\nkey 97\nkey 98\nup 0 0\nevent 5\nkey 99")
    assert out(host) == "-1 4 a 0 c"


def test_the_state_of_the_pen_and_the_page_keys_comes_from_the_host():
    host = Recorder(applet('p(pstate() + " " + penx() + " " + npeny() + " " + bstate());'))
    host.held = Held(pen=True, x=7, y=8, page_up=True, page_down=True)
    host.play()
    assert out(host) == "1 7 8 -1"


@pytest.mark.parametrize(
    ("events", "codes"),
    [
        ([DOWN] + [MOVE] * 20 + [UP], "2444444443"),
        ([KEY] * 10 + [MOVE], "1111111111"),
        ([DOWN, MOVE, UP] * 3 + [KEY, KEY], "2432432311"),
        ([DOWN, UP] * 5 + [KEY], "3232323231"),
    ],
)
def test_a_full_queue_loses_what_matters_least(events, codes):
    host, machine = started("int e; sleep(50); while (e = event(0)) puts(e);")
    for event in events:
        machine.post(event)
    host.play()
    assert out(host) == codes


def test_the_atexit_function_runs_on_leaving_but_not_on_stop():
    before = 'bye() { alert("no"); sleep(900); p("bye" + event(1)); while (g); }'
    for forever in (0, 1):
        host, machine = started("atexit(bye); waitp();", f"int g = {forever}; {before}")
        assert machine.leave().message is None
        assert out(host) == "bye0"
    host, machine = started("atexit(bye); waitp();", f"int g; {before}")
    machine.stop()
    machine.leave()
    assert not out(host)


def test_an_error_has_the_originals_alert():
    _, machine = started("1 / 0;")
    assert machine.status.alert == "Addr: 52\nFunc: main\nDivide by zero"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('string s; s = "x"; while (1) s = s + s;', "a string is over 32,767 characters"),
        (f"string s; int i; {LONG} while (1) g[i++] = s + i;", "the strings are over 4 MiB"),
        (f"string s; {LONG} while (1) puts(s);", "the output is over 16 MiB"),
        (f"string s; {LONG} while (1) alert(s);", "the output is over 16 MiB"),
        ("int a[9000];", "Stack overflow -- out of memory"),
        ("f(0);", "Stack overflow -- out of memory"),
        ("bucreate(1, 1);", "Attempt to call non-present builtin function: bucreate"),
        ("atexit(-1);", "Invalid function pointer in atexit()"),
        ("*(-1);", "Global ref out of range"),
    ],
)
def test_a_limit_is_named(body, message):
    assert error(body, "string g[900]; f(int n) { int a, b; b = n; f(b + 1); }").endswith(message)


def test_many_cells_may_share_a_long_string():
    body = f"string s; int i; {LONG} for (i = 0; i < 900; i++) {{ g[i] = s; s + i; }} p(i);"
    assert printed(body, "string g[900];") == "900"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("2C", "Stack underflow"),
        ("2D 0001", "Stack underflow"),
        ("28 01", "Stack underflow"),
        ("42", "Address outside the code"),
        ("00 FFFFFFFF 35", "Address outside the code"),
        ("00 FF", "Undefined opcode"),
        ("33 0000 24 0000", "Stack overflow -- out of memory"),
        ("02 0009", "Invalid applet database: its floats are cut short"),
        ("32 00 00", "Attempt to call a native library"),
        ("00 FFFFFFFF 0C", "Negative array index."),
        ("33 0000 49 02 00000000 0000", "unexpected case type"),
    ],
)
def test_wild_code_gets_an_error_that_names_the_cause(code, message):
    assert Console(assembled(code)).run()[1:3] == ("vm_error", message)


def test_a_count_before_a_read_copies_the_address_and_reads_the_last():
    cells = bytes.fromhex("0000 0009")
    program = assembled("33 0002 0C 33 0005 36 28 01 2C 28 01 30", cells=cells)
    assert Console(program).run().out == "05"


def test_a_count_of_nothing_pushes_no_copy():
    program = assembled("33 0007 33 0000 0C 33 0005 28 01 30")
    assert Console(program).run().out == "7"


def test_an_answer_that_was_never_taken_does_not_reach_the_atexit_function():
    host, machine = started('atexit(bye); gets("");', 'bye() { p(confirm("")); }')
    machine.answer("yes")
    assert machine.leave() == Ended("ok")
    assert out(host) == "0"


def test_a_frames_own_cell_converts_to_zero():
    assert printed("f(1);", "f(int n) { p(typeof(&n + 1) + hex(*(&n + 1))); }") == "o0x0"
