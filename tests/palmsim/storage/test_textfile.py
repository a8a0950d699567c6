import io
import sys

import pytest
from palmsim.storage.textfile import read_text, text_of

from palmsim.errors import InputError

TEXT = "A♠ 10♥\ncafé\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(data, limit=1024):
        (tmp_path / "f.txt").write_bytes(data)
        return read_text("f.txt", limit, "deal")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_marks_and_line_ends(read, encoding, mark, line_end):
    assert read((mark + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "text"),
    [(b"\x93caf\xe9\x94", "“café”"), (TEXT.encode("utf-32"), TEXT), (b"AB\x1a", "AB"), (b"", "")],
)
def test_rarer_files(read, data, text):
    assert read(data) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(64), b"\x81\x8d", b"\1\2\3AB", b"\xff\xfeA"]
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


def test_one_byte_is_a_club_only_in_a_palms_text():
    assert (text_of(b"\x8e \xe9"), text_of(b"\x8e \xe9", palm=True)) == ("Ž é", "♣ é")
    assert text_of("Ž".encode(), palm=True) == "Ž"
