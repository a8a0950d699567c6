"""Memory that an applet asks for. The allocator is the original's, since pointers can be seen."""

from itertools import islice

from palmsim.pocketc.builtins.formats import LETTERS, items
from palmsim.pocketc.memory import AddressSpace
from palmsim.pocketc.program import STACK
from palmsim.pocketc.values import TYPES, ZEROS, Char, Fault, Value, char, to_string

CELL_LIMIT = 10_900  # Globals and heap had to fit 64 KB together, at six bytes a cell.

_BAD_TYPES = "error in malloct() type"
_LETTER_OF = {kind: letter for letter, kind in LETTERS.items()}


class Heap:
    def __init__(self, memory: AddressSpace) -> None:
        self._memory = memory
        self._used: dict[int, int] = {}  # The size of each block, by its address.
        self._free: dict[int, int] = {}

    def malloc(self, size: int) -> int:
        return self._allocate([0], size)

    def malloct(self, copies: int, letters: bytes) -> int:
        if copies == 0:
            return 0
        run = islice(items(letters, _BAD_TYPES, sized=False), CELL_LIMIT + 1)
        zeros = [ZEROS[item.type] for item in run]
        if not zeros:
            raise Fault(_BAD_TYPES)
        self._memory.meter.charge(len(zeros))
        return self._allocate(zeros, copies)

    def free(self, address: int) -> None:
        if address not in self._used:
            return
        size = self._used.pop(address)
        cells = self._memory.cells
        for place in range(address, address + size):
            if type(cells[place]) is not int:
                cells[place] = 0
        self._memory.meter.charge((size + len(self._free)) // 8)
        size += self._free.pop(address + size, 0)
        before = (start for start, length in self._free.items() if start + length == address)
        start = next(before, address)
        self._free[start] = address + size - start

    def settype(self, address: int, size: int, letter: Char) -> int:
        kind = LETTERS.get(to_string(letter))
        end = STACK + len(self._memory.stack) if address >= STACK else len(self._memory.cells)
        if kind is None or address <= 0 or size <= 0 or address + size > end:
            return 0
        self._memory.meter.charge(size)
        for place in range(address, address + size):
            cell = self._memory.load(place)
            if isinstance(cell, bytes) or TYPES.get(type(cell)) is not kind:
                self._memory.replace(place, ZEROS[kind])
        return 1

    def typeof(self, address: int) -> Char:
        kind = TYPES.get(type(self._memory.load(address)))
        return char(ord(b"o" if kind is None else _LETTER_OF[kind]))

    def memcpy(self, to: int, source: int, size: int) -> None:
        """A cell at a time, upwards: applets fill an array by copying it on to itself."""
        for offset in range(size):
            self._memory.meter.charge(1)
            cells, place = self._memory.locate(to + offset)
            cells[place] = self._memory.load(source + offset)

    def _allocate(self, zeros: list[Value], copies: int) -> int:
        size = len(zeros) * copies
        if not 0 < size <= CELL_LIMIT:
            return 0
        cells = self._memory.cells
        self._memory.meter.charge((size + len(self._free)) // 8)
        fitting = (start for start, length in self._free.items() if length >= size)
        address = min(fitting, default=len(cells))
        if address == len(cells) and address + size > CELL_LIMIT:
            return 0
        spare = self._free.pop(address, size) - size
        if spare:
            self._free[address + size] = spare
        self._used[address] = size
        cells[address : address + size] = zeros * copies
        return address
