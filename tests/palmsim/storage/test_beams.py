from datetime import datetime

from palmsim.storage.beams import BeamFolder

from palmsim.events import Beamed
from palmsim.storage import beams
from palmsim.storage.records import export

BEAM = export([], datetime(1999, 8, 4))


def test_a_file_that_is_being_copied_is_offered_once_it_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(beams, "SETTLE_SECONDS", 600)
    folder = BeamFolder(tmp_path)
    for length in 0, 40, 100:
        (tmp_path / "a.pdb").write_bytes(BEAM[:length])
        assert folder.look() == folder.look() == []
    (tmp_path / "a.pdb").write_bytes(BEAM)
    assert folder.look() == [Beamed("a.pdb", BEAM)]
    assert folder.look() == []


def test_a_damaged_file_is_offered_once_it_has_rested(tmp_path, monkeypatch):
    monkeypatch.setattr(beams, "SETTLE_SECONDS", 0.05)
    (tmp_path / "a.pdb").write_bytes(BEAM[:100])
    assert BeamFolder(tmp_path).look(patiently=True) == [Beamed("a.pdb", BEAM[:100])]
