"""The whole program in a process of its own, on a real X server, worked by xdotool."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import ImageGrab

from games.hattrick import solve
from palmsim.drive import Stylus
from palmsim.drive.player import Player
from palmsim.drive.script import parse_script
from palmsim.drive.stylus import point_named
from palmsim.geometry import BODY, DIGITISER, SCREEN
from palmsim.render.scene import Camera, Scene
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from tests.inside import session_of
from tests.palmsim.window.polling import wait_until

PALMSIM = [sys.executable, "-m", "palmsim"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def environment(**more):
    """With none of the settings that importing the host has left in this process."""
    unwanted = ("SDL_", "PYGAME_", "DISPLAY", "WAYLAND_", "XDG_RUNTIME_DIR")
    return {k: v for k, v in os.environ.items() if not k.startswith(unwanted)} | more


def folders(tmp_path):
    return ["--data-dir", tmp_path / "data", "--beam-dir", tmp_path / "beams"]


def output_of(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, timeout=60, **PIPES, **options).stdout


@pytest.fixture(scope="module")
def x_server():
    if missing := [name for name in ("Xvfb", "xdotool") if not shutil.which(name)]:
        pytest.skip(f"the real window needs {' and '.join(missing)}")
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Program:
    def __init__(self, process, display, area, scale):
        self.process, self.display, self.area, self.scale = process, display, area, scale
        window = wait_until(self._find_window)
        lines = self.xdotool("getwindowgeometry", "--shell", window).split()
        self.box = {name: int(value) for name, value in (line.split("=") for line in lines)}
        self.camera = Camera(scale, SCREEN)

    def _find_window(self):
        assert self.process.poll() is None, self.process.stderr.read()
        try:
            return self.xdotool("search", "--onlyvisible", "--class", "palmsim").split()[0]
        except subprocess.CalledProcessError:
            return None

    def xdotool(self, *words):
        return output_of("xdotool", *words, env=environment(DISPLAY=self.display))

    def place(self, x, y):
        across, down = (x - self.area.x) * self.scale, (y - self.area.y) * self.scale
        return self.box["X"] + across, self.box["Y"] + down

    def click(self, x, y):
        self.xdotool("mousemove", *self.place(x, y), "mousedown", 1, "mouseup", 1)

    def shows(self, twin):
        """Whether the X server has on its screen what this headless handheld has on its own."""
        twin.text()  # Lets it finish thinking.
        seen = ImageGrab.grab((*self.place(0, 0), *self.place(160, 160)), xdisplay=self.display)
        return np.array_equal(seen, self.camera.photograph(Scene(twin.frame, 0)))

    def ending(self):
        return (*self.process.communicate(timeout=60), self.process.returncode)


@pytest.fixture
def launch(x_server, tmp_path):
    def launch(*words, area=DIGITISER, scale=3):
        # ALSA is asked for a device that is not there, and the program must say nothing of it.
        settings = environment(DISPLAY=x_server, SDL_AUDIODRIVER="alsa", AUDIODEV="absent")
        # A background job ignores SIGINT, and would hand that on. A handler is not handed on.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        process = subprocess.Popen([*PALMSIM, *words, *folders(tmp_path)], env=settings, **PIPES)
        signal.signal(signal.SIGINT, inherited)
        stack.enter_context(process)
        stack.callback(process.kill)
        return Program(process, x_server, area, scale)

    with ExitStack() as stack:
        yield launch


def test_marbles_from_the_launcher_to_a_saved_score(launch, tmp_path):
    program = launch("--seed", "1", "--scale", "2", area=BODY, scale=2)
    twin = Stylus(seed=1)

    def tap(name):
        program.click(*twin._locate(name))
        twin.tap(name)

    for name in ("PocketC", "Marbles 1.1", "Execute"):
        tap(name)
    twin.text()
    game = twin.applet.game
    while not game.over:
        tap("{},{}".format(*game.position.legal_moves[0]))
        twin.text()  # A cleared board gives way to the next.
    twin.wait(5)
    wait_until(lambda: program.shows(twin))
    program.xdotool("type", "Anna Lee")
    program.xdotool("key", "Return")
    twin.type("Anna Lee\n")
    wait_until(lambda: program.shows(twin))
    program.xdotool("key", "ctrl+q")
    assert program.ending() == ("", "", 0)
    record = json.loads(output_of(*PALMSIM, "scores", "--json", "--data-dir", tmp_path / "data"))
    assert (record["game"], record["name"], record["score"]) == ("marbles", "Anna Lee", game.score)


def test_hat_trick_from_the_launcher_to_a_win_that_replays(launch, tmp_path):
    script = tmp_path / "game.txt"
    program = launch("--seed", "9", "--record", script)
    assert (program.box["WIDTH"], program.box["HEIGHT"]) == (480, 660)  # No room for the case.
    player = Player(Session(find_applets()))
    # It is only looked at between lines. A stylus would hurry the deal, and start the clock early.
    twin, device = player, session_of(player).device

    def tap(name):
        """The twin follows the recording, and so knows if a busy machine has paused the game."""
        if name == "Deal":
            twin.names()  # The layout is chosen first.
        program.click(*point_named(name, device))
        while True:
            line = ""
            while not line.endswith("\n"):
                line += wait_until(recording.readline)
            player.perform(*parse_script(line, script.name))
            if line.startswith(("up", "tap")):
                return

    with script.open(encoding="utf-8") as recording:
        for name in ("PocketC", "Hat Trick 2.0", "Execute", "Deal"):
            tap(name)
        game = twin.applet.game
        moves = solve(game.position).moves
        while not game.over:
            paused = point_named("Resume", device)
            tap("Resume" if paused else [*moves, "Take Score"][len(game.turns)])
        tap("OK")
    wait_until(lambda: program.shows(twin))
    program.process.terminate()
    assert program.ending() == ("", "", 0)
    said = output_of(*PALMSIM, "run", "-", input=script.read_text("utf-8") + "text\n").split("\n")
    assert {"Table Cleared!", f"{game.score:,}"} <= set(said)


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_a_signal_saves_the_game(launch, tmp_path, ending, status):
    program, twin = launch("marbles", "play", "7"), Stylus()
    twin.open("marbles", "play", 7)
    ball = "{},{}".format(*twin.applet.game.position.legal_moves[0])
    program.click(*twin._locate(ball))
    twin.tap(ball)
    wait_until(lambda: program.shows(twin))
    program.process.send_signal(ending)
    assert program.ending() == ("", "", status)
    with Stylus(data_dir=tmp_path / "data") as reopened:
        assert reopened.applet.game.position == twin.applet.game.position


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_says_so_and_nothing_else(tmp_path):
    done = subprocess.run([*PALMSIM, *folders(tmp_path)], env=environment(), timeout=60, **PIPES)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith("palmsim: there is no display")


def test_importing_the_host_is_silent_and_lets_the_focusing_click_through(tmp_path):
    (tmp_path / "pkg_resources.py").write_text("print('slow, and it warns')")
    code = "import os, palmsim.window.window; print(os.environ['SDL_MOUSE_FOCUS_CLICKTHROUGH'])"
    code += "; import pkg_resources"  # Still there for whoever wants it.
    printed = output_of(sys.executable, "-c", code, env=environment(), cwd=tmp_path)
    assert printed == "1\nslow, and it warns\n"
