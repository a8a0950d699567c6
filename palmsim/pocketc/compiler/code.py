"""One function's byte code, as it is written."""

from dataclasses import dataclass, field
from functools import lru_cache

from palmsim.pocketc.opcodes import Op, encode
from palmsim.pocketc.values import Type

_TARGET = 0xFFFF
_encode = lru_cache(maxsize=1024)(encode)  # Most of a program is the same few instructions.


@dataclass(eq=False)
class Function:
    name: str
    parameters: tuple[Type, ...]
    address: int = 0  # Until its body has been compiled.


@dataclass
class Label:
    """A place to jump to. Until it is marked, it lists the jumps that wait for it."""

    offset: int | None = None
    waiting: list[int] = field(default_factory=list)


class FunctionCode:
    """Jumps count from the function's start, so finished code can be put at any address."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.references: list[tuple[int, Function]] = []  # Where a function's address belongs.
        self._last: Op | None = None

    def emit(self, op: Op, *operands: int) -> None:
        if operands:
            self.data += _encode(op, *operands)
        else:
            self.data.append(op)
        self._last = op

    def take_back(self, op: Op) -> bool:
        """Remove the last instruction if it is this one, which has no operand.

        That is how a value that was being read turns out to be a place to write to.
        """
        if self._last is not op:
            return False
        del self.data[-1]
        self._last = None
        return True

    def refer(self, op: Op, function: Function) -> None:
        """Emit an instruction whose operand is a function's address."""
        self.references.append((len(self.data) + 1, function))
        self.emit(op, 0)

    def jump(self, op: Op, label: Label, *operands: int) -> None:
        """Emit an instruction whose last operand is the label's place."""
        self.emit(op, *operands, label.offset or 0)
        if label.offset is None:
            label.waiting.append(len(self.data) - 2)

    def mark(self, label: Label) -> Label:
        """Put the label here."""
        # A function too long for its jumps is refused when it is placed.
        label.offset = min(len(self.data), _TARGET)
        target = label.offset.to_bytes(2)
        for place in label.waiting:
            self.data[place : place + 2] = target
        return label
