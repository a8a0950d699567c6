import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings

from palmsim.drive import Stylus
from palmsim.drive.strategies import visits
from palmsim.session.python_file import load_file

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
        for _ in visit.play(Stylus(tally), "tally"):
            pass

    with pytest.raises(AssertionError, match="too many") as failure:
        visit_it()
    notes = failure.value.__notes__
    script = notes[notes.index("open tally") : notes.index("check") + 1]
    assert (script.count('tap "More"'), len(script)) == (3, 6)
    status, _, error = run("\n".join(script), "--applet", "tally.py")
    assert (status, "too many" in error) == (1, True)


def test_the_stylus_needs_no_hypothesis():
    code = "import sys; sys.modules['hypothesis'] = None; import palmsim.drive as d; d.Stylus()"
    subprocess.run([sys.executable, "-c", code], check=True)
