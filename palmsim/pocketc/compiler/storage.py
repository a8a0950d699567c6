"""Where variables live. Each is declared, given its first values in order, and finished."""

from palmsim.pocketc.compiler.code import Function, FunctionCode
from palmsim.pocketc.compiler.expressions import CONSTANTS, Expressions, Variable
from palmsim.pocketc.compiler.image import Image, TooLarge
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.program import STACK
from palmsim.pocketc.values import Type, Value

_LINKS = 3  # The cells between a frame's arguments and its locals.
_FRAME_LIMIT = 0x7FFF  # The most that Array can push.


class Globals:
    """The applet's file lists these, with their first values."""

    def __init__(self, image: Image) -> None:
        self.names: dict[str, Variable] = {}
        self._image = image
        self._next = 0

    def declare(self, name: str, kind: Type, size: int) -> None:
        self._next = self._image.add_global(kind, max(size, 1))
        self.names.setdefault(name, Variable(Op.CWord, self._next, size > 0))

    def initialise(self, value: Value | Function) -> None:
        self._image.initialise(self._next, value)
        self._next += 1

    def finish(self) -> None:
        """The other cells start at zero by themselves."""


class Locals:
    """A function makes these by pushing a value for each cell."""

    def __init__(self, parameters: list[str], code: FunctionCode, expressions: Expressions) -> None:
        self.cells = 0
        self._names = expressions.locals
        self._code = code
        self._expressions = expressions
        self._first = STACK + len(parameters) + _LINKS
        self._kind, self._is_array, self._unset = Type.INT, False, 0  # Of the latest variable.
        for offset, name in enumerate(parameters):
            self._names.setdefault(name, Variable(Op.CWordPFP, STACK + offset, False))

    def declare(self, name: str, kind: Type, size: int) -> None:
        self._names.setdefault(name, Variable(Op.CWordPFP, self._first + self.cells, size > 0))
        self._kind, self._is_array, self._unset = kind, size > 0, max(size, 1)
        self.cells += self._unset
        if self.cells > _FRAME_LIMIT:
            raise TooLarge("one function's locals", f"{_FRAME_LIMIT:,} cells")

    def initialise(self, value: Value | Function) -> None:
        if isinstance(value, Function):
            self._code.refer(Op.CInt, value)
        else:
            self._expressions.constant(value)
        self._unset -= 1

    def finish(self) -> None:
        if not self._unset:
            return
        if self._is_array:
            self._code.emit(Op.CWord, self._unset)
            self._code.emit(Op.Array)
        self._code.emit(CONSTANTS[self._kind], 0)
