"""Interactive applets make the calls that they made on the original machine."""

import pytest

from palmsim.pocketc.program import load
from palmsim.pocketc.status import Ended
from tests.palmsim.pocketc.recording import Recorder, recorded_calls


@pytest.mark.parametrize("build", [".pdb", ".1999.pdb"])
@pytest.mark.parametrize("name", ["lamps", "scribble"])
def test_an_applet_makes_its_recorded_calls(reference, name, build):
    folder = reference / "pocketc/applets"
    recorder = Recorder(load((folder / (name + build)).read_bytes()))
    ended = recorder.play((folder / f"{name}.input").read_text())
    assert recorder.calls == recorded_calls(folder / f"{name}.calls")
    assert ended == Ended("ok")
