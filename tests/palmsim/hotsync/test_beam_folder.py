import os
from datetime import datetime

import pytest

from palmsim.errors import InputError
from palmsim.events import Beamed
from palmsim.formats.beam import SIZE_LIMIT
from palmsim.hotsync import desktop
from palmsim.hotsync.desktop import BeamFolder
from palmsim.storage.records import export, read_beam

BEAM = export([], datetime(1999, 8, 4))


def test_a_file_that_is_being_copied_is_offered_once_it_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(desktop, "SETTLE_SECONDS", 600)
    folder = BeamFolder(tmp_path)
    for length in 0, 40, 100:
        (tmp_path / "a.pdb").write_bytes(BEAM[:length])
        assert folder.look() == folder.look() == []
    (tmp_path / "a.pdb").write_bytes(BEAM)
    assert folder.look() == [Beamed("a.pdb", BEAM)]
    assert folder.look() == []


def test_a_damaged_file_is_offered_once_it_has_rested(tmp_path, monkeypatch):
    monkeypatch.setattr(desktop, "SETTLE_SECONDS", 0.05)
    (tmp_path / "a.pdb").write_bytes(BEAM[:100])
    assert BeamFolder(tmp_path).look(patiently=True) == [Beamed("a.pdb", BEAM[:100])]


def test_only_regular_pdb_files_are_read_and_only_so_far(tmp_path):
    (tmp_path / "large.PDB").write_bytes(bytes(SIZE_LIMIT + 99))
    (tmp_path / "notes.txt").write_text("hi")
    (tmp_path / "._large.pdb").write_text("hi")
    (tmp_path / "folder.pdb").mkdir()
    if os.name == "posix":
        os.mkfifo(tmp_path / "pipe.pdb")
        (tmp_path / "link.pdb").symlink_to(tmp_path / "notes.txt")
    [large] = BeamFolder(tmp_path).look(patiently=True)
    assert (large.file_name, len(large.data)) == ("large.PDB", SIZE_LIMIT + 1)
    with pytest.raises(InputError, match="over the limit of 8 MiB"):
        read_beam(large.data)
