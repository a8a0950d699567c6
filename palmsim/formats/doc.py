"""DOC, the Palm's format for a long text. A source too long for a memo is kept as one."""

import struct
from collections.abc import Sequence
from datetime import datetime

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


def read(database: Pdb, limit: int = TEXT_LIMIT) -> str:
    """The text, with plain line ends. Raises ValueError if it is damaged.

    Reading stops with the record that passes `limit`, so a longer result is only the start.
    """
    if not database.records or len(database.records[0].data) < _HEADER.size:
        raise ValueError("its DOC header is missing")
    packing, _, count, _ = _HEADER.unpack_from(database.records[0].data)
    if packing not in (_PLAIN, _PACKED):
        raise ValueError("its text is packed in an unknown way")
    if count >= len(database.records):
        raise ValueError("some of its text is missing")
    data = bytearray()
    for record in database.records[1 : 1 + count]:  # Bookmarks may follow.
        data += _unpack(record.data) if packing == _PACKED else record.data
        if len(data) > 2 * limit:  # Twice, since each line end may yet shrink to a byte.
            break
    return plain_line_ends(latin.decode(bytes(data)))


def first_line(records: Sequence[PdbRecord]) -> str:
    """Up to 100 characters of it, from the first two records. Empty if they are damaged."""
    try:
        head, first = (record.data for record in records[:2])
        data = _unpack(first, _LINE_LIMIT) if _HEADER.unpack_from(head)[0] == _PACKED else first
    except (ValueError, struct.error):
        return ""
    return plain_line_ends(latin.decode(bytes(data[:_LINE_LIMIT]))).partition("\n")[0]


def _unpack(packed: bytes, enough: int = TEXT_LIMIT) -> bytearray:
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
            for _ in range(3 + extra):
                text.append(text[-distance])
    return text
