import errno
import os
import sys
from types import SimpleNamespace

import pytest

from palmsim.storage import files


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_names_the_file_and_leaves_no_stub(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_sync", full)
    with pytest.raises(OSError, match="No space") as failure:
        files.write_atomically(tmp_path / "a.pdb", b"data")
    assert failure.value.filename == str(tmp_path / "a.pdb")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot open a folder to sync it")
@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, supported):
    calls = []

    def fcntl(_, command):
        calls.append(command)
        if not supported:
            raise OSError(errno.EINVAL, "Not supported")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    files.write_atomically(tmp_path / "a.pdb", b"data")
    assert calls == (["full"] if supported else ["full", "plain"]) * 2  # The file, then its folder.
