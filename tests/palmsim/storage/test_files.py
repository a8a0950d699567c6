import errno
import io
import os
import sys
from types import SimpleNamespace

import pytest

from palmsim.errors import InputError
from palmsim.storage import files
from palmsim.storage.files import read_text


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


TEXT = "A♠ 10♥\ncafé\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(data, limit=1024):
        (tmp_path / "f.txt").write_bytes(data)
        return read_text("f.txt", limit, "deal")

    return read


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), *(("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be"))],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_marks_and_line_ends(read, encoding, mark, line_end):
    assert read((mark + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "text"),
    [(b"\x93caf\xe9\x94", "“café”"), (b"AB\x1a", "AB"), (b"", "")],
)
def test_rarer_files(read, data, text):
    assert read(data) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(64), b"\1\2\3AB", b"\xff\xfeA"]
)
def test_binary_data(read, data):
    with pytest.raises(InputError, match=r"f\.txt: cannot read the deal: it is binary data"):
        read(data)


def test_the_limit_is_exact(read):
    assert len(read(b"x" * 1024)) == 1024
    with pytest.raises(InputError, match=r"f\.txt: larger than 1 KiB, the limit for a deal file"):
        read(b"x" * 1025)


def test_the_rest_is_not_read(monkeypatch):
    data = io.BytesIO(b"x" * 5000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    with pytest.raises(InputError, match="standard input: larger than 100 bytes"):
        read_text("-", 100, "script")
    assert data.tell() == 101


def test_sources_that_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", None)
    for source, message in [
        ("gone.txt", "gone.txt: cannot read the deal: no such file"),
        (".", "it is a folder"),
        ("-", "standard input: cannot read the deal: it is closed"),
        ("a\0b", r"a\?b: cannot read"),
        ("", '"": cannot read'),
    ]:
        with pytest.raises(InputError, match=message):
            read_text(source, 100, "deal")
