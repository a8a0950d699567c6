"""An installed applet that does not return, in the whole program, with the pulse made quick."""

import sys
import time

import pygame
import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.events import Open
from palmsim.session import catalog, quarantine, watchdog
from palmsim.window import lifeline
from palmsim.window.display import Display
from palmsim.window.window import Window
from tests.palmsim.window.desktop import key_down

APPLET = """
from palmsim import Applet

go_on = []

def spin():
    while not go_on:
        pass

def swallow():
    while True:
        try:
            spin()
        except:
            pass

{imported}

class Spin(Applet):
    def start(self):
        self.store["kept"] = 7
        {started}

    def draw(self, screen):
        {drawn}
"""
QUIT = pygame.event.Event(pygame.QUIT)  # What SIGTERM becomes.
CTRL_Q = key_down(pygame.K_q, pygame.KMOD_LCTRL)


class User:
    def __init__(self, folder, monkeypatch):
        self.folder, self.file = folder, folder / "applets" / "spin.py"
        self._patch = monkeypatch.setattr

    def install(self, imported="", started="", drawn="pass"):
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(APPLET.format(imported=imported, started=started, drawn=drawn))

    def launch(self, word=None, on_hang=None):
        """Open the window, then the applet, and quit. Returns the status and the last screen."""
        seen, plan = [], [word, None, None] if word else []

        def rest(window):
            session = window._pacer.session
            seen.append((session.device.running, [s for s, _ in session.device.screen.strings]))
            if not plan:
                pygame.event.post(QUIT)
            elif plan.pop(0):
                session.send(Open(word))
            time.sleep(0.02)

        self._patch(Window, "_rest", rest)
        answers = [on_hang]
        self._patch(Display, "draw_note", lambda display, note: answers and answers.pop()())
        status = main(["--data-dir", str(self.folder), "--beam-dir", str(self.folder / "beam")])
        pygame.quit()
        running, lines = seen[-1] if seen else ("", [])
        return status, running, " ".join(lines)

    def is_told_at_launch(self, fault):
        status, running, text = self.launch()
        return (status, running) == (0, "launcher") and f"Left out spin.py: it {fault}" in text


@pytest.fixture
def user(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(watchdog, "PULSE_SECONDS", 1 / 32)
    monkeypatch.setattr(lifeline, "PATIENCE_SECONDS", 2 / 32)
    monkeypatch.setattr(catalog, "LIMIT_SECONDS", 8 / 32)
    return User(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("fault", "ending"),
    [
        ({"drawn": "spin()"}, CTRL_Q),
        ({"drawn": "swallow()"}, QUIT),
        ({"started": "self.after(1, spin)"}, QUIT),
    ],
)
def test_a_loop_can_be_quit_and_is_then_left_out_until_it_is_mended(user, capsys, fault, ending):
    user.install(**fault)
    assert user.launch("spin", lambda: pygame.event.post(ending))[0] == 0
    assert f"To remove it, delete {user.file}\n" in capsys.readouterr().err
    assert b"kept" in (user.folder / "spin.pdb").read_bytes()
    assert user.is_told_at_launch("stopped responding")
    user.install()
    assert user.launch("spin")[:2] == (0, "spin")


def test_escape_stops_a_loop_and_the_handheld_goes_on(user):
    user.install(drawn="spin()")
    _, running, text = user.launch("spin", lambda: pygame.event.post(key_down(pygame.K_ESCAPE)))
    assert running == "pocketc" and "stopped" in text
    assert not quarantine.is_marked(user.file)


def test_a_slow_applet_is_marked_against_a_kill_but_only_until_it_returns(user):
    marked = []

    def let_it_finish():
        marked.append(quarantine.is_marked(user.file))
        sys.modules["palmsim_applet_spin"].go_on.append(True)

    user.install(drawn="spin()")
    assert user.launch("spin", let_it_finish)[:2] == (0, "spin")
    assert marked[0] and not quarantine.is_marked(user.file)


@pytest.mark.parametrize(
    ("imported", "fault"),
    [
        ("spin()", "stopped responding"),
        ("swallow()", "stopped responding"),
        ("raise KeyboardInterrupt", "did not load"),
        ("raise SystemExit", "did not load"),
    ],
)
def test_an_applet_that_fails_on_import_is_left_out_until_it_is_removed(user, imported, fault):
    user.install(imported)
    assert user.is_told_at_launch(fault)
    user.file.unlink()
    assert "Left out" not in user.launch()[2]


def test_an_applet_that_loops_as_it_is_reopened_is_left_out(user):
    user.install()
    with Stylus(data_dir=user.folder) as stylus:
        stylus.open("spin")
    user.install(started="spin()")
    assert user.is_told_at_launch("stopped responding")


def test_an_applet_that_feigns_ctrl_c_ends_only_one_launch(user):
    user.install(drawn="raise KeyboardInterrupt")
    assert user.launch("spin")[0] == 2
    assert user.is_told_at_launch("stopped responding")


def test_scores_and_install_outlast_a_loop_on_import(user, capsys, tmp_path):
    user.install()
    mended = user.file.rename(tmp_path / "spin.py")
    for words, said in (["scores"], "Left out spin.py"), (["install", str(mended)], ""):
        user.install("spin()")
        assert main([*words, "--data-dir", str(user.folder)]) == 0
        assert capsys.readouterr().err[9:25] == said
    assert user.launch("spin")[:2] == (0, "spin")
