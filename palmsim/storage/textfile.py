"""Text files as editors, shells and spreadsheets save them."""

import codecs
import re
import sys
from pathlib import Path

from palmsim.errors import InputError, printable
from palmsim.formats import latin

STDIN = "-"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark it begins with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNASSIGNED = re.compile(rb"[\x81\x9d]")
_DOS_END_OF_FILE = "\x1a"


def name_of(source: str) -> str:
    """What a message calls this path, or "-"."""
    return "standard input" if source == STDIN else printable(source) or '""'


def read_text(source: str, limit: int, what: str) -> str:
    """The text of a path, or of standard input for "-", with plain line ends.

    `limit` is in bytes, and `what` is a noun for messages, such as "script". Raises InputError.
    """
    name = name_of(source)
    try:
        data = _read(source, limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"{name}: cannot read the {what}: {cause.lower()}") from None
    if len(data) > limit:
        raise InputError(f"{name}: larger than {_size(limit)}, the limit for a {what} file")
    if (text := text_of(data)) is None:
        raise InputError(f"{name}: cannot read the {what}: it is binary data, not text")
    return text


def text_of(data: bytes, *, palm: bool = False) -> str | None:
    """The text with plain line ends, or None if the bytes are not text.

    One byte is Ž to Windows and ♣ to a Palm. `palm` says that the second is meant.
    """
    text = _decode(data, palm)
    if text is None or "\0" in text or len(_CONTROL.findall(text)) > len(text) / 10:
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read(source: str, size: int) -> bytes:
    if source == STDIN:
        if sys.stdin is None:
            raise OSError("it is closed")
        return sys.stdin.buffer.read(size)
    if source and Path(source).is_dir():
        raise OSError("it is a folder, not a file")
    with open(source, "rb") as file:  # noqa: PTH123 (Path would read "" as ".")
        return file.read(size)


def _decode(data: bytes, palm: bool) -> str | None:
    for encoding in _encodings(data):
        if palm and encoding == "cp1252":
            break
        try:
            return data.decode(encoding).removesuffix(_DOS_END_OF_FILE)
        except UnicodeDecodeError:
            continue
    if "cp1252" in _encodings(data) and not _UNASSIGNED.search(data):
        return latin.decode(data).removesuffix(_DOS_END_OF_FILE)
    return None


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 shows itself by the zero half of each Latin letter.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")


def _size(count: int) -> str:
    for unit, size in (("MiB", 2**20), ("KiB", 2**10)):
        if count % size == 0:
            return f"{count // size} {unit}"
    return f"{count:,} bytes"
