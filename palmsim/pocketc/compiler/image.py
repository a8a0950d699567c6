"""The applet as it grows: each function's byte code, and the records that hold it all."""

import struct
from dataclasses import dataclass, field

from palmsim.formats.pdb import RECORD_LIMIT
from palmsim.pocketc.compiler.lexer import Token
from palmsim.pocketc.compiler.source import CompileError
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.opcodes import Op, encode
from palmsim.pocketc.place import Place
from palmsim.pocketc.program import SEGMENT, STACK, Program
from palmsim.pocketc.values import ALL_STRINGS_LIMIT, TYPES, Type, Value

_TARGET = 0xFFFF
_VERSION = 0x0710
_SEGMENTS = 4
_ROOM = RECORD_LIMIT - 4  # What a record holds beside its counts.


@dataclass(eq=False)
class Function:
    name: str
    parameters: tuple[Type, ...]
    declared: Token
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
        self.origins: dict[int, Token] = {}  # By offset.
        self._last: Op | None = None

    def comes_from(self, token: Token) -> None:
        """A run-time error in what is emitted next is this token's."""
        self.origins[len(self.data)] = token

    def emit(self, op: Op, *operands: int) -> None:
        self.data += encode(op, *operands)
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


class TooLarge(CompileError):
    """The format has no room for it."""

    def __init__(self, what: str, limit: str = f"{_ROOM:,} bytes") -> None:
        super().__init__(f"program too large: the limit for {what} is {limit}")


class Image:
    def __init__(self) -> None:
        self.functions: dict[str, Function] = {}  # In order of first declaration.
        self._segments = [bytearray(_header(0, 0, 0))]
        self._places: dict[int, Place] = {}
        self._floats = {0.0: 0}
        self._strings: dict[bytes, int] = {}
        self._pool = bytearray()
        self._cells = 0
        self._variables = bytearray()
        self._initialisers = bytearray()
        self._first_letters = 0  # In all the strings that globals start with.
        # Each place that a function's address belongs, once all are known.
        self.references: list[tuple[bytearray, int, Function]] = []
        self.operand(b"")
        self.add_global(Type.INT, 1)  # So that no variable's address is null.

    def operand(self, value: Value) -> int:
        """The number that stands for a constant. A float or a string joins its table."""
        if isinstance(value, float):
            if value not in self._floats and 4 * len(self._floats) >= _ROOM:
                raise TooLarge("its floats")
            return self._floats.setdefault(value, len(self._floats))
        if isinstance(value, bytes):
            if value not in self._strings:
                self._strings[value] = len(self._pool) + 2
                self._pool += len(value).to_bytes(2) + value + b"\0"
                if len(self._pool) > _ROOM:
                    raise TooLarge("its strings")
            return self._strings[value]
        return value

    def add_global(self, kind: Type, cells: int) -> int:
        """Gives its address."""
        address = self._cells
        self._cells += cells
        if self._cells > STACK:
            raise TooLarge("its globals", f"{STACK:,} cells")
        self._variables += struct.pack(">HH", kind, cells)
        self._check_globals()
        return address

    def initialise(self, address: int, value: Value | Function) -> None:
        if isinstance(value, Function):
            self.references.append((self._initialisers, len(self._initialisers) + 4, value))
            value = 0
        elif isinstance(value, bytes):
            self._first_letters += len(value)
            if self._first_letters > ALL_STRINGS_LIMIT:
                raise TooLarge("its globals' strings", f"{ALL_STRINGS_LIMIT >> 20} MiB")
        self._initialisers += struct.pack(">HHi", address, TYPES[type(value)], self.operand(value))
        self._check_globals()

    def add_function(self, function: Function, code: FunctionCode) -> Rule:
        function.address = self._place(code.data, "one function")
        segment, start = self._segments[-1], function.address % SEGMENT
        for offset, referred in code.references:
            self.references.append((segment, start + offset, referred))
        for offset, token in code.origins.items():
            self._places[function.address + offset] = token.place
            yield None

    def link(self) -> Rule:
        """Fill in every function's address, and finish the code with their table and its header."""
        for data, place, function in self.references:
            data[place : place + 4] = function.address.to_bytes(4)
            yield None
        table = bytearray()
        for function in self.functions.values():
            table += struct.pack(">IH", function.address, self.operand(function.name.encode()))
            yield None
        start = self._place(len(self.functions).to_bytes(2) + table, "its table of functions")
        header = _header(start, start + 2 + len(table), self.functions["main"].address)
        self._segments[0][: len(header)] = header

    def program(self, name: str) -> Program:
        code, *segments = map(bytes, self._segments)
        variables = struct.pack(">HH", len(self._variables) // 4, self._cells) + self._variables
        initialisers = (len(self._initialisers) // 8).to_bytes(2) + self._initialisers
        return Program(
            name,
            code=len(code).to_bytes(2) + code,
            floats=struct.pack(f">H{len(self._floats)}f", len(self._floats), *self._floats),
            strings=len(self._pool).to_bytes(2) + self._pool,
            globals=variables + initialisers,
            segments=tuple(segments),
            places=self._places,
        )

    def _check_globals(self) -> None:
        if 2 + len(self._variables) + len(self._initialisers) > _ROOM:
            raise TooLarge("its list of globals and their first values")

    def _place(self, data: bytes | bytearray, what: str) -> int:
        """Add to the code, in a new segment if the last is too full. Gives the address."""
        if len(data) > _ROOM:
            raise TooLarge(what)
        if len(self._segments[-1]) + len(data) > _ROOM:
            if len(self._segments) == _SEGMENTS:
                raise TooLarge("its code", f"{_SEGMENTS} segments of {_ROOM:,} bytes")
            self._segments.append(bytearray())
        address = (len(self._segments) - 1) * SEGMENT + len(self._segments[-1])
        self._segments[-1] += data
        return address


def _header(table: int, length: int, main: int) -> bytes:
    """No libraries; the version and two addresses, each behind a Halt; then a call of `main`."""
    facts = struct.pack(">HIHI", _VERSION, table, 0, length)
    call = encode(Op.CInt, main) + bytes([Op.Call, Op.Pop, Op.Halt])
    return bytes([Op.Halt, 0, 0, Op.Halt, len(facts)]) + facts + call
