"""`palmsim play`, with the window's loop left out."""

import itertools
import os

import pytest

from palmsim.cli import live, main, play
from palmsim.drive.player import Player

APPLET = """from palmsim import Applet, Button, MenuItem
class Mine(Applet):
    def new(self): pass
    def draw(self, screen): screen.text(9, 20, {shown})
    def start(self):
        {start}
"""


@pytest.fixture
def edits(monkeypatch, tmp_path, capsys):
    """Plays the first file, saves each of the others, and gives each screen and complaint."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(live, "require_display", lambda: None)
    monkeypatch.setattr(play, "_LOOK", 0)
    monkeypatch.setattr(play, "_SETTLE", 0)
    seconds, seen = itertools.count(10**9), []

    def save(name, text):
        (tmp_path / "new").write_text(text)
        (tmp_path / "new").replace(name)
        for path in name, tmp_path:  # A file system's clock may be slower than this test.
            os.utime(path, (next(seconds),) * 2)

    def run(first, *later):
        def show(options, session, recorder, watch):
            for edit in None, *later:
                if edit:
                    save(*edit)
                for _ in range(4):
                    watch(session)
                    _ = session.device.screen
                    session.sync()
                error = capsys.readouterr().err
                seen.append((" ".join(Player(session).text()), error))

        monkeypatch.setattr(live, "show", show)
        save(*first)
        assert main(["play", first[0], "--data-dir", "data"]) == 0
        assert not list(tmp_path.glob("data/applets/*"))
        return seen

    return run


def mine(shown="'one'", start="pass"):
    return "mine.py", APPLET.format(shown=shown, start=start)


def test_a_python_applet_is_mended_while_it_plays(edits):
    broken, good, failing, mended = edits(mine("(("), mine(), mine("self.titel"), mine("'two'"))
    assert all("mine.py:4: SyntaxError" in text for text in broken)
    assert "one" in good[0] and not good[1]
    assert all("mine.py:4:" in text and "Did you mean title?" in text for text in failing)
    assert "two" in mended[0] and not mended[1]


def test_an_include_is_watched_even_before_it_is_there(edits):
    source = "game.pc", 'include "part"\nmain() { f(); }'
    missing, broken, good = edits(source, ("part.h", "f() {\nputs(1)\n\n}"), ("part.h", "f() {}"))
    assert all("unable to find" in text for text in missing)
    assert all("part.h:2:8: ; expected" in text for text in broken)
    assert "Error" not in good[0] and not good[1]


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        ("Button('New', (1, 1, 30, 12), self.new())", "Leave out the brackets"),
        ("MenuItem('New', self.new())", "Leave out the brackets"),
        ("self.after(5, self.new())", "Leave out the brackets"),
        ("self.every(0.2, self.new)", "A second is 100 ticks"),
        ("self.every(0, self.new)", "A second is 100 ticks"),
        ("MenuItem('Save', self.new, 'S')", "reserved for Stop"),
        ("pass\n    def __init__(self): self.count = 0", "sets up in start"),
    ],
)
def test_a_slip_is_named_with_its_line(edits, slip, named):
    ((_, error),) = edits(mine(start=slip))
    assert f"mine.py:{6 + slip.count(chr(10))}: " in error and named in error


def test_a_hook_that_takes_the_wrong_arguments_is_named_with_its_line(edits):
    name, text = mine()
    [(screen, error)] = edits((name, text.replace("draw(self, screen)", "draw(self)")))
    assert "mine.py:4: write it as draw(self, screen)" in error and "draw(self," in screen


def test_an_include_with_an_open_quote_is_named(edits):
    [(_, error)] = edits(("game.pc", 'include "part\nmain() { puts("a"); }'))
    assert "game.pc:1:9" in error and "never have been closed" in error


def test_a_compiled_file_has_lines_while_its_source_is_unchanged(tmp_path, capsys):
    source, applet = tmp_path / "half.pc", str(tmp_path / "half.pdb")
    source.write_text("main() {\nputs(1 / 0);\n}")
    assert main(["pocketc", "compile", str(source)]) == 0
    assert main(["pocketc", "run", applet]) == 1
    assert "half.pc:2: Divide by zero" in capsys.readouterr().err
    source.write_text("main() {\n\nputs(2 / 0);\n}")
    assert main(["pocketc", "run", applet]) == 1
    assert "at address" in capsys.readouterr().err
