import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from numpy import array_equal

from games.hattrick import Position
from games.marbles import Board
from palmsim.drive import Stylus
from palmsim.drive.player import Player
from palmsim.drive.script import parse_script
from palmsim.drive.strategies import visits
from palmsim.session.python_file import load_file
from tests.inside import session_of

TALLY = """\
from palmsim import Applet, Button

class Tally(Applet):
    def start(self):
        self.count = self.seen = 0
        self.widgets = [Button("More", (1, 147, 36, 12), self.more)]
        self.widgets.append(Button("Idle", (50, 147, 36, 12), self.beep))

    def more(self):
        self.count += 1
        self.after(20, lambda: setattr(self, "seen", self.count))

    def check(self):
        assert self.seen < 3, "too many"
"""


def test_a_failure_shrinks_to_a_script_that_fails_too(run):
    Path("tally.py").write_text(TALLY)
    tally = load_file(Path("tally.py")).load()

    @settings(
        deadline=None, derandomize=True, max_examples=100, phases=[Phase.generate, Phase.shrink]
    )
    @given(visits())
    def visit_it(visit):
        visit.play(Stylus(tally), "tally")

    with pytest.raises(AssertionError, match="too many") as failure:
        visit_it()
    notes = failure.value.__notes__
    script = notes[notes.index("open tally") : notes.index("check") + 1]
    assert script[1:4] == ['tap "More"'] * 3
    assert len(script) <= 9  # Then one act lets time pass: a wait, or a drag with a wait in it.
    status, _, error = run("\n".join(script), "--applet", "tally.py")
    assert (status, "too many" in error) == (1, True)


@pytest.mark.parametrize(
    "start",
    [
        Board.from_rows(["1..", "2*1!@", "221"], 12),
        Position.numbered(7).play("draw", "+1.5"),
        "marbles",
    ],
)
def test_the_script_repeats_a_visit_at_any_position_and_seed(start):
    frames = []

    @settings(deadline=None, derandomize=True, phases=[Phase.generate], print_blob=False)
    @given(visits())
    def visit_it(visit):
        stylus = Stylus(seed=5)
        frames.clear()
        visit.play(stylus, start, each=lambda step: frames.append(stylus.frame))
        assert len(frames) < 9

    with pytest.raises(AssertionError) as failure:
        visit_it()
    script = "\n".join(failure.value.__notes__).partition("below>,\n)")[2]
    player = Player(session_of(Stylus()))
    again = []
    for step in parse_script(script, "script"):
        player.do(step)
        again.append(player.frame)
    assert array_equal(again[2:], frames)


def test_a_check_that_returns_false_fails():
    def visit_it(visit):
        visit.play(Stylus(), "marbles", each=lambda step: False)

    with pytest.raises(AssertionError, match="returned False"):
        settings(deadline=None, phases=[Phase.generate])(given(visits())(visit_it))()


def test_the_stylus_needs_no_hypothesis():
    code = "import sys; sys.modules['hypothesis'] = None; import palmsim.drive as d; d.Stylus()"
    subprocess.run([sys.executable, "-c", code], check=True)
