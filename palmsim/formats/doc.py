"""DOC, the Palm's format for a long text. A source too long for a memo is kept as one."""

import struct
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import StringIO

from palmsim.formats import latin
from palmsim.formats.pdb import Pdb, PdbRecord
from palmsim.formats.text import plain_line_ends

TYPE, CREATOR = b"TEXt", b"REAd"
TEXT_LIMIT = 8 * 1024 * 1024

_HEADER = struct.Struct(">xB2xIHH4x")  # Packing, length of the text, count and size of its records.
_PLAIN, _PACKED = 1, 2
_RECORD_SIZE = 4096
_LINE_LIMIT = 100


def write(name: str, text: str, now: datetime) -> Pdb:
    """Raises ValueError if Palm Latin cannot hold the text."""
    data = latin.encode(text)
    parts = [data[at : at + _RECORD_SIZE] for at in range(0, len(data), _RECORD_SIZE)]
    blocks = [_HEADER.pack(_PLAIN, len(data), len(parts), _RECORD_SIZE), *parts]
    records = tuple(PdbRecord(block, unique_id=n) for n, block in enumerate(blocks, 1))
    return Pdb(name, TYPE, CREATOR, records, created=now, modified=now)


def parts(records: Iterable[PdbRecord], enough: int = TEXT_LIMIT) -> Iterator[str]:
    """The text of each record in turn, with plain line ends. Raises ValueError at any damage."""
    blocks = (record.data for record in records)
    if len(head := next(blocks, b"")) < _HEADER.size:
        raise ValueError("its DOC header is missing")
    packing, _, count, _ = _HEADER.unpack_from(head)
    if packing not in (_PLAIN, _PACKED):
        raise ValueError("its text is packed in an unknown way")
    text = ""
    for _ in range(count):  # Bookmarks may follow.
        if (data := next(blocks, None)) is None:
            raise ValueError("some of its text is missing")
        after_return = text.endswith("\r")  # A CR LF may lie across two records.
        text = latin.decode(_unpack(data, enough) if packing == _PACKED else data)
        yield plain_line_ends(text.removeprefix("\n") if after_return else text)


def read(database: Pdb, limit: int = TEXT_LIMIT) -> str:
    """Reading stops with the record that passes `limit`, so a longer result is only the start."""
    text = StringIO()
    for part in parts(database.records):
        text.write(part)
        if text.tell() > limit:
            break
    return text.getvalue()


def first_line(records: Iterable[PdbRecord]) -> str:
    """Up to 100 characters of it. Empty if its start is damaged."""
    try:
        return next(parts(records, _LINE_LIMIT), "")[:_LINE_LIMIT].partition("\n")[0]
    except ValueError:
        return ""


def _unpack(packed: bytes, enough: int) -> bytes:
    text, at = bytearray(), 0
    while at < len(packed) and len(text) < enough:
        code = packed[at]
        at += 1
        if 1 <= code <= 8:  # That many bytes, as they are.
            text += packed[at : at + code]
            at += code
        elif code < 0x80:
            text.append(code)
        elif code >= 0xC0:
            text += b" %c" % (code - 0x80)
        else:  # A repeat of earlier text, which may run on into itself.
            distance, extra = divmod(int.from_bytes(packed[at - 1 : at + 1]) & 0x3FFF, 8)
            at += 1
            if at > len(packed) or not 0 < distance <= len(text):
                raise ValueError("its packed text is damaged")
            length, start = 3 + extra, len(text) - distance
            text += (text[start : start + length] * (length // distance + 1))[:length]
    return bytes(text)
