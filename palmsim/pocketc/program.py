"""An applet's file, of any generation: a .pdb with four records or a .prc with four resources."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from typing import Any

from palmsim.errors import InputError, printable
from palmsim.formats import pdb
from palmsim.pocketc import values
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.place import Place
from palmsim.pocketc.values import ALL_STRINGS_LIMIT, STRING_LIMIT, ZEROS, Type, Value

TYPE = b"PCvm"
CREATOR = b"PktC"
SEGMENT = 0x10000  # An address is a segment's number times this, plus a place in the segment.
STACK = 0x6000  # The address of the stack's first cell. The globals lie below it.

_INVALID = "Invalid applet database"
_PARTS = [(b"PCpc", number) for number in range(1001, 1008)]  # Resources, in the records' order.
_NATIVE, _UNUSED = 0xFFFF, 0xFFFE  # Any other number in the table of libraries is an add-in's.


class LoadError(InputError):
    """The applet cannot be started. The message is the alert's."""


@dataclass(frozen=True)
class Program:
    """An applet's name and its records as they are stored, with their counts in front.

    Making one checks the records, and raises LoadError if they are damaged.
    """

    name: str
    code: bytes
    floats: bytes
    strings: bytes
    globals: bytes
    segments: tuple[bytes, ...] = ()  # More code, in an applet of over 64 KiB.
    # Where the code from each address on was written. Only the compiler knows: no file holds it.
    places: Mapping[int, Place] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.code) <= 2:
            raise _damaged("it has no code")
        if max(len(self.code) - 2, *map(len, self.segments), 0) > SEGMENT:
            raise _damaged("a segment of its code is over 64 KiB")
        for part in ("end", "cells", "missing_library"):  # Reading them checks them.
            getattr(self, part)

    @property
    def records(self) -> tuple[bytes, ...]:
        return (self.code, self.floats, self.strings, self.globals, *self.segments)

    @cached_property
    def instructions(self) -> bytes:
        """All the code, indexed by address."""
        *full, last = (self.code[2:], *self.segments)
        return b"".join(segment.ljust(SEGMENT, b"\xff") for segment in full) + last

    @cached_property
    def entry(self) -> int:
        """The address of the first instruction. Each header hides behind a Halt."""
        if self.instructions[0] != Op.Halt:
            return 0
        if self._header(3, "B") != Op.Halt:
            return 3
        return 5 + self._header(4, "B")

    @cached_property
    def version(self) -> int:
        """The compiler's, such as 0x0370 for 3.7. It is 0 for all of 1999 and before."""
        return self._header(5, "H") if self.entry > 3 else 0

    @cached_property
    def end(self) -> int:
        """The address past the last instruction. The tables follow the code."""
        tables = [start for start in (self._function_table, self._library_table) if start]
        return min([len(self.instructions), *tables])

    @property
    def wide(self) -> bool:
        """From PocketC 5.0, calls take 32 bits, and jumps count from their function's start."""
        return self.version >= 0x0500

    @cached_property
    def cells(self) -> tuple[Value, ...]:
        """The globals as the applet starts."""
        entries, size = _read(">HH", self.globals, 0, "globals")
        if size > STACK:
            raise _damaged(f"it has over {STACK:,} globals")
        cells: list[Value] = []
        for place in range(4, 4 + 4 * entries, 4):
            kind, count = _read(">HH", self.globals, place, "globals")
            if kind >= len(Type) or len(cells) + count > max(size, 1):
                raise _damaged("its globals do not add up")
            cells += [ZEROS[kind]] * count
        cells += [0] * (max(size, 1) - len(cells))
        if self.entry > 3:
            self._initialise(cells, 4 + 4 * entries)
        return tuple(cells)

    @cached_property
    def functions(self) -> dict[int, int]:
        """Where the pool has each function's name, by its address. From PocketC 4.1 on."""
        start = self._function_table
        if not start:
            return {}
        layout = ">IH" if self.wide else ">HH"
        size = struct.calcsize(layout)
        try:
            places = range(start + 2, start + 2 + size * self._header(start, "H"), size)
            table = [_read(layout, self.instructions, at, "code") for at in places]
        except LoadError:
            return {}  # The names only serve messages, so the applet can do without.
        return {address: name for address, name in table if address}

    @cached_property
    def missing_library(self) -> str | None:
        """The alert that names the first native library that it needs: they are 68000 code."""
        start = self._library_table
        count = self._header(start, "B") if start else 0
        for place in range(start + 1, start + 1 + 2 * count, 2):
            number = self._header(place + 2 * count, "H") if self.version >= 0x0650 else _NATIVE
            if number == _UNUSED:
                continue
            name = self.name_at(self._header(place, "H"))
            if number == _NATIVE:
                return f"Unable to load library '{name}'"
            return f"Unable to load add-in '{name}':{number}"
        return None

    def string_at(self, offset: int) -> bytes:
        if offset == 0:
            return b""
        if 2 + offset >= len(self.strings):
            raise _damaged("its strings are cut short")
        start = 2 + offset
        end = self.strings.find(0, start, start + STRING_LIMIT)
        return self.strings[start : end if end >= 0 else start + STRING_LIMIT]

    def name_at(self, offset: int) -> str:
        """A function's or a library's name, fit to be shown."""
        return printable(
            values.as_text(values.until_nul(self.strings[2 + offset : 2 + offset + 32]))
        )

    def function_at(self, address: int) -> str | None:
        """The name of the function that holds an address, or else of the first."""
        if not self.functions:
            return None
        starts = [start for start in self.functions if start <= address]
        return self.name_at(self.functions[max(starts, default=next(iter(self.functions)))])

    def place_before(self, address: int) -> Place | None:
        """Where the instruction that ends at this address was written."""
        starts = [start for start in self.places if start < address <= self.end]
        return self.places[max(starts)] if starts else None

    def constant(self, kind: int, operand: int) -> Value:
        """The value that a type and 32 signed bits stand for."""
        if kind == Type.INT:
            return operand
        if kind == Type.CHAR:
            return values.char(operand)
        if kind == Type.FLOAT:
            return float(_read(">f", self.floats, 2 + 4 * (operand & 0xFFFF), "floats")[0])
        return self.string_at(operand & 0xFFFF)

    def encode(self, when: datetime | None = None) -> bytes:
        """The .pdb file."""
        records = tuple(pdb.PdbRecord(data, 0, n) for n, data in enumerate(self.records, 1))
        return pdb.encode(pdb.Pdb(self.name, TYPE, CREATOR, records, created=when, modified=when))

    @property
    def _function_table(self) -> int:
        return self._header(7, "I" if self.wide else "H") if self.entry >= 9 else 0

    @property
    def _library_table(self) -> int:
        low = self._header(1, "H") if self.entry else 0
        high = self._header(11, "H") if self.wide else 0
        return high * SEGMENT + low

    def _header(self, address: int, layout: str) -> int:
        return int(_read(">" + layout, self.instructions, address, "instructions")[0])

    def _initialise(self, cells: list[Value], start: int) -> None:
        (count,) = _read(">H", self.globals, start, "globals")
        room = ALL_STRINGS_LIMIT
        for place in range(start + 2, start + 2 + 8 * count, 8):
            address, kind, operand = _read(">HHi", self.globals, place, "globals")
            if address >= len(cells) or kind >= len(Type):
                raise _damaged("it gives a value to a global that it lacks")
            cells[address] = value = self.constant(kind, operand)
            if isinstance(value, bytes):
                room -= len(value)
            if room < 0:
                raise _damaged("its strings do not fit in memory")


def is_applet(data: bytes) -> bool:
    """Whether a file says that it is an applet. It may still be damaged."""
    try:
        header = pdb.header(data)
    except ValueError:
        return False
    if header.is_prc:
        return _PARTS[0] in dict(pdb.resource_list(data))
    return header.type == TYPE


def load(data: bytes) -> Program:
    """Read a .pdb or a .prc. Raises LoadError, and nothing else, whatever the bytes."""
    if not is_applet(data):
        raise LoadError(_INVALID)
    header = pdb.header(data)
    try:
        if header.is_prc:
            resources = pdb.resources(data)
            parts = [resources[key] for key in takewhile(resources.__contains__, _PARTS)]
        else:
            parts = [record.data for record in pdb.decode(data).records]
    except ValueError as error:
        raise _damaged(str(error)) from error
    if len(parts) < 4:
        raise _damaged("it lacks one of its four parts")
    code, floats, strings, cells, *segments = parts[: len(_PARTS)]
    return Program(header.name, code, floats, strings, cells, tuple(segments))


def _read(layout: str, data: bytes, place: int, what: str) -> tuple[Any, ...]:
    try:
        return struct.unpack_from(layout, data, place)
    except struct.error:
        raise _damaged(f"its {what} are cut short") from None


def _damaged(cause: str) -> LoadError:
    return LoadError(f"{_INVALID}: {cause}")
