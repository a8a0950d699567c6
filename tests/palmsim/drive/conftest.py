import errno

import pytest

from palmsim.cli import main
from palmsim.storage import files


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(script, *options, encoding="utf-8"):
        (tmp_path / "s.txt").write_bytes(script.encode(encoding))
        status = main(["run", "s.txt", *options])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def full_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "_sync", fail)
