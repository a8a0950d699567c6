"""An applet that really loops for ever, in a program of its own."""

import os
import signal
import subprocess
import sys

import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from tests.inside import session_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")

APPLET = """
import os
from palmsim import Applet

def spin(place):
    if os.environ.get("SPIN") == place:
        print("spinning", flush=True)
        while True:
            pass

spin("import")

class Spin(Applet):
    def start(self):
        self.store["starts"] = self.store.get("starts", 0) + 1
        spin("start")
        self.after(1, lambda: spin("timer"))

    def draw(self, screen):
        spin("draw")
"""


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spin.py").write_text(APPLET)
    return tmp_path / "spin.py"


@pytest.fixture
def package(tmp_path, monkeypatch):
    (info := tmp_path / "spin-1.dist-info").mkdir()
    (info / "entry_points.txt").write_text("[palmsim.applets]\nspin = spin:Spin\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("spin", None)


def start(place, *words):
    settings = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SPIN": place}
    command = [sys.executable, "-m", "palmsim", *words, "--data-dir", "data", "--beam-dir", "beams"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A background job ignores SIGINT, and would hand that on. A handler is not handed on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, env=settings, **pipes)
    finally:
        signal.signal(signal.SIGINT, inherited)


def ended(ending, place, *words):
    """The status and the complaints of a program that is sent a signal as it loops."""
    with start(place, *words) as program:
        try:
            assert program.stdout.readline() == "spinning\n"
            program.send_signal(ending)
            return program.wait(60), program.stderr.read()
        finally:
            program.kill()


def next_launch():
    """Where it opens, and how often the applet had been started by then."""
    with Stylus(data_dir="data") as stylus:
        running = session_of(stylus).device.running
        stylus.open("spin")
        return running, stylus.applet.store["starts"] - 1


@pytest.mark.parametrize(
    ("ending", "place", "status"), [(signal.SIGINT, "draw", 130), (signal.SIGTERM, "timer", 0)]
)
def test_a_signal_ends_a_loop_and_saves_and_the_launcher_comes_next(ending, place, status):
    main(["install", "spin.py", "--data-dir", "data"])
    with Stylus(data_dir="data") as stylus:
        stylus.open("spin")
    assert ended(ending, place) == (status, "")
    assert next_launch() == ("launcher", 2)


def test_a_packages_applet_is_left_in_the_same_way(package):
    assert ended(signal.SIGTERM, "start", "spin") == (143, "")
    assert next_launch() == ("launcher", 1)


def test_a_package_that_loops_on_import_is_named(package):
    said = "palmsim: stopped while loading the applet spin = spin:Spin\n"
    assert ended(signal.SIGINT, "import") == (130, said)


def test_a_kill_while_a_file_is_noted_does_not_stop_the_next_launch(source, tmp_path):
    (tmp_path / "data/applets").mkdir(parents=True)
    (tmp_path / "data/applets/spin.py").write_text(APPLET)
    assert ended(signal.SIGKILL, "import") == (-signal.SIGKILL, "")
    (tmp_path / "look.txt").write_text("tap PocketC\ntap Output\nexpect never finished\n")
    with start("import", "run", "look.txt") as program:
        try:
            assert program.wait(60) == 0
        finally:
            program.kill()
    assert main(["install", "spin.py", "--data-dir", "data"]) == 0
    assert next_launch()[1] == 0
