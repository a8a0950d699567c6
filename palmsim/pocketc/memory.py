"""An applet's cells: its globals, the heap after them, and the stack; and its count of steps."""

from collections.abc import Iterable
from itertools import chain

from palmsim.pocketc import values
from palmsim.pocketc.program import STACK
from palmsim.pocketc.values import ALL_STRINGS_LIMIT, STRING_LIMIT, Fault, Value

STACK_LIMIT = 8192  # No address reaches further.
SHORT_STRING = 255  # Strings up to this long are too small to be worth counting.

_PAST_STACK = STACK + STACK_LIMIT
_BYTES_A_STEP = 256
_COUNT_EVERY = ALL_STRINGS_LIMIT // 4


class Meter:
    """The steps taken so far.

    An instruction is one step. Bulk work costs more, so that no slice takes long, whatever
    it runs. What is overspent comes out of the next slice.
    """

    def __init__(self) -> None:
        self.steps = 0

    def charge(self, steps: int) -> None:
        self.steps += steps

    def charge_bytes(self, size: int) -> None:
        self.steps += size // _BYTES_A_STEP


class AddressSpace:
    """One flat run of cells, since real applets run off one array into the next on purpose."""

    def __init__(self, cells: Iterable[Value]) -> None:
        self.cells = list(cells)
        self.stack: list[Value] = []
        self.meter = Meter()
        self._uncounted = 0

    def locate(self, address: Value) -> tuple[list[Value], int]:
        """The list that holds a cell, and its place there."""
        if type(address) is int:
            if address < STACK:
                if 0 <= address < len(self.cells):
                    return self.cells, address
            elif address < _PAST_STACK:
                if address - STACK < len(self.stack):
                    return self.stack, address - STACK
                raise Fault("Stack ref out of range")
            self.check_stack()  # Locals past the stack's end have no address.
            if address != values.short(address):
                return self.locate(values.short(address))
        raise Fault("Global ref out of range")

    def load(self, address: Value) -> Value:
        cells, place = self.locate(address)
        return cells[place]

    def store(self, address: Value, value: Value) -> Value:
        """Store a value as the type that the cell has, and return what was stored."""
        cells, place = self.locate(address)
        if type(value) is not type(cells[place]):
            value = values.CONVERSIONS[values.type_of(cells[place])](value)
        cells[place] = value
        return value

    def replace(self, address: Value, value: Value) -> None:
        """Store a value with its own type."""
        cells, place = self.locate(address)
        cells[place] = value

    def check_stack(self, more: int = 0) -> None:
        if len(self.stack) + more > STACK_LIMIT:
            raise Fault("Stack overflow -- out of memory")

    def admit(self, string: bytes) -> bytes:
        """Every new string passes here. Now and then all are counted, against their limit."""
        if len(string) <= SHORT_STRING:
            return string
        if len(string) > STRING_LIMIT:
            raise Fault(f"Out of memory -- a string is over {STRING_LIMIT:,} characters")
        self.meter.charge_bytes(len(string))
        self._uncounted += len(string)
        if self._uncounted > _COUNT_EVERY:
            self._uncounted = 0
            cells = chain(self.cells, self.stack)
            sizes = {id(cell): len(cell) for cell in cells if isinstance(cell, bytes)}
            if sum(sizes.values()) > ALL_STRINGS_LIMIT:
                raise Fault(f"Out of memory -- the strings are over {ALL_STRINGS_LIMIT >> 20} MiB")
        return string
