"""The letters that describe a run of cells, and how a value lies in a database's record."""

import re
import struct
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from palmsim.pocketc import values
from palmsim.pocketc.values import Fault, Type, Value, to_char, to_float, to_int, to_string

LETTERS = {b"i": Type.INT, b"c": Type.CHAR, b"f": Type.FLOAT, b"s": Type.STRING}

_SIZES = {Type.INT: 4, Type.CHAR: 1, Type.FLOAT: 4, Type.STRING: 0}
_UNSIZED = re.compile(rb"(?P<times>\d{0,5}) (?P<letter>[ipcfs]) (?P<size>)", re.VERBOSE)
_SIZED = re.compile(
    rb"""(?P<times>\d{0,5}) (?P<letter>[ipcfs])
    (?: (?<=s) z | (?P<size> (?<=s) \d{0,5} | (?<=[ip]) [24]? ) \.? )?""",
    re.VERBOSE,
)


class Item(NamedTuple):
    type: Type
    size: int  # In bytes. A string of size 0 runs to its NUL.

    @classmethod
    def usual(cls, kind: Type) -> "Item":
        return cls(kind, _SIZES[kind])

    def pack(self, value: Value) -> bytes:
        if self.type is Type.FLOAT:
            return struct.pack(">f", to_float(value))
        if self.type is Type.STRING:
            text = to_string(value)
            return text[: self.size].ljust(self.size, b"\0") if self.size else text + b"\0"
        number = to_char(value) if self.type is Type.CHAR else to_int(value)
        return number.to_bytes(4, signed=True)[-self.size :]

    def unpack(self, record: bytes, start: int) -> tuple[Value, int] | None:
        """A value and the place after it, if the record has that many bytes."""
        end = start + self.size
        if start < 0 or max(end, start + 1) > len(record):
            return None
        if not self.size:
            end = record.find(0, start) + 1 or len(record)
        data = record[start:end]
        if self.type is Type.STRING:
            return values.until_nul(data)[: values.STRING_LIMIT], end
        if self.type is Type.FLOAT:
            return struct.unpack(">f", data)[0], end
        if self.type is Type.CHAR:
            return values.char(data[0]), end
        return int.from_bytes(data, signed=self.size == 4), end


def items(letters: bytes, error: str, *, sized: bool) -> Iterator[Item]:
    """One for each cell. "2i2sz" is two short ints and a string; unsized, "i2s" is three cells."""
    pattern = _SIZED if sized else _UNSIZED
    place = 0
    while place < len(letters):
        found = pattern.match(letters, place)
        if not found:
            raise Fault(error)
        times, letter, size = found.groups(b"")
        item = Item.usual(LETTERS.get(letter, Type.INT))
        if size:
            item = item._replace(size=int(size))
        yield from repeat(item, max(int(times or b"1"), 1))
        place = found.end()
