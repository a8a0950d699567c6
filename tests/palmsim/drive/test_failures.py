"""Failures that nobody is looking at."""

from pathlib import Path

import pytest

from palmsim import Applet
from palmsim.cli import main
from palmsim.drive import Stylus

DIVIDER = "// Divider\nmain() { int n = 3; graph_on(); while (1) { waitp(); puts(6 / --n); } }"
SMUDGE = """\
from palmsim import Applet

class Smudge(Applet):
    last = ""

    def key(self, name):
        self.last = name

    def draw(self, screen):
        if self.last == "x":
            raise OSError("smudged")
"""


def test_a_pocketc_error_fails_a_gremlin_and_its_shrunk_script(run, capsys):
    Path("divider.pc").write_text(DIVIDER)
    assert main(["gremlins", "--applet", "divider.pc", "--count", "1"]) == 1
    assert "divider.pc:2: Divide by zero" in capsys.readouterr().err
    script = Path("failures/gremlin-0.txt").read_text()
    assert len(script.splitlines()) <= 6
    status, _, error = run(script, "--applet", "divider.pc")
    assert (status, "Divide by zero" in error, "Traceback" in error) == (1, True, False)


def test_a_pocketc_error_fails_a_script_even_at_its_very_end(run):
    Path("now.pc").write_text("// Now\nmain() { int n; n = 1 / n; }")
    assert run("open Now", "--applet", "now.pc")[0] == 1
    assert main(["pocketc", "compile", "now.pc", "-o", "now.pdb"]) == 0
    assert main(["install", "now.pdb", "--data-dir", "data"]) == 0
    assert run("open Now\nwait 1\nopen calc", "--data-dir", "data")[0] == 1


def test_a_specimens_error_is_not_the_fault_of_the_applet_under_test(run):
    Path("fine.pc").write_text("// Fine\nmain() { }")
    taps = "tap 80 30\nwait 0.5\nkey enter\nwait 0.5\nkey enter\n" * 11 + "tap 80 30\nwait 0.5\n"
    script = f"specimen applet\nwait 1\nkey enter\nwait 1\nopen Specimen\n{taps}"
    script += "expect 'Divide by zero'"
    status, _, error = run(script, "--applet", "fine.pc")
    assert status == 0, error


@pytest.mark.parametrize("before", [0, 3000])
@pytest.mark.parametrize("after", ["", "key y", "shot a.png"])
def test_a_draw_that_raises_fails_the_step_that_led_to_it(run, before, after):
    Path("smudge.py").write_text(SMUDGE)
    script = "open smudge\n" + "key a\n" * before + f"key x\n{after}"
    status, _, error = run(script, "--applet", "smudge.py")
    assert (status, "a.png" in error) == (1, False)
    assert f"line {before + 2}: OSError: smudged" in error


def test_a_draw_that_raises_fails_a_stylus():
    class Blot(Applet):
        def start(self):
            self.every(10, self.beep)

        def draw(self, screen):
            screen.text(0, 20, str(1 / (self.ticks - 50)))

    stylus = Stylus(Blot)
    stylus.open("blot")
    with pytest.raises(ZeroDivisionError):
        stylus.wait(0.5)
