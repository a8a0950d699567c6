"""Expressions: a method for each rule of the grammar, from the loosest to the tightest."""

from collections.abc import Sequence
from typing import NamedTuple

from palmsim.pocketc.builtins.table import BY_NAME
from palmsim.pocketc.compiler.code import Function, FunctionCode
from palmsim.pocketc.compiler.cursor import Cursor, Nesting
from palmsim.pocketc.compiler.image import Image
from palmsim.pocketc.compiler.lexer import CONSTANT, NAME, TYPE, TYPE_NAMES
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.values import TYPES, Type, Value
from palmsim.words import counted

NO_EXPRESSION = (",", ")", ";", "]")
COMMA_EXPECTED = "comma expected in function argument list"
CONSTANTS = (Op.CInt, Op.CChar, Op.CFloat, Op.CString)  # By type.

_CONVERSIONS = (Op.ToInt, Op.ToChar, Op.ToFloat, Op.ToString)  # By type.
_BINARY = (  # From the loosest to the tightest.
    {"||": Op.Or},
    {"&&": Op.And},
    {"|": Op.BOr},
    {"^": Op.Xor},
    {"&": Op.BAnd},
    {"==": Op.Eq, "!=": Op.NEq, "<": Op.LT, "<=": Op.LTE, ">": Op.GT, ">=": Op.GTE},
    {"<<": Op.SL, ">>": Op.SR},
    {"+": Op.Add, "-": Op.Sub},
    {"*": Op.Mult, "/": Op.Div, "%": Op.Mod},
)
_LEVELS = {sign: level for level, signs in enumerate(_BINARY) for sign in signs}
_SIGNS = {"-": Op.Neg, "!": Op.Not, "~": Op.BNot}
_STEPS_BEFORE = {"++": Op.IncA, "--": Op.DecA}
_STEPS_AFTER = {"++": Op.IncB, "--": Op.DecB}
_LARGEST_WORD = 0x7FFF


class Variable(NamedTuple):
    op: Op  # With the operand, it pushes the variable's address.
    operand: int
    is_array: bool


class Expressions:
    """Compiles the expressions of one function."""

    def __init__(
        self, cursor: Cursor, image: Image, code: FunctionCode, globals_: dict[str, Variable]
    ) -> None:
        self.locals: dict[str, Variable] = {}  # The parameters too.
        self._cursor = cursor
        self._image = image
        self._code = code
        self._globals = globals_
        self._nesting = Nesting(cursor)

    def expression(self) -> Rule:
        """expression = binary [ "=" expression ]"""
        if self._cursor.token.kind in NO_EXPRESSION:
            raise self._cursor.error("expression required")
        yield self._binary(0)
        if self._cursor.token.kind != "=":
            return
        if self._code.take_back(Op.Load):
            store = Op.Save
        elif self._code.take_back(Op.GetC):
            store = Op.SetC
        else:
            hint = "Only a variable or an element takes a value. To compare, write ==."
            raise self._cursor.error("illegal assignment", hint)
        self._cursor.take()
        yield self.expression()
        self._code.emit(store)

    def _binary(self, loosest: int) -> Rule:
        """binary = unary { sign unary }, for the signs that bind at this level or more tightly.

        Both sides always run, even of && and ||. Comparisons do not chain: a < b < c is an error.
        """
        tightest = len(_BINARY)
        yield self._unary()
        while loosest <= (level := _LEVELS.get(self._cursor.token.kind, -1)) <= tightest:
            sign = self._cursor.take().kind
            yield self._binary(level + 1)
            self._code.emit(_BINARY[level][sign])
            tightest = level - 1 if level == _LEVELS["=="] else level

    def _unary(self) -> Rule:
        """unary = prefix primary | "*" unary | primary [ "++" | "--" | "(" arguments ")" ]"""
        sign = self._cursor.token.kind
        if sign in _SIGNS:
            self._cursor.take()
            yield self._primary()
            self._code.emit(_SIGNS[sign])
        elif sign in _STEPS_BEFORE:
            self._cursor.take()
            yield self._primary()
            self._step(_STEPS_BEFORE[sign])
        elif self._cursor.accept("*"):
            yield self._nested(self._unary())
            self._code.emit(Op.Load)
        else:
            yield self._primary()
            if self._cursor.token.kind in _STEPS_AFTER:
                self._step(_STEPS_AFTER[self._cursor.token.kind])
                self._cursor.take()
            elif self._cursor.token.kind == "(":
                yield self._call_through_pointer()

    def _step(self, op: Op) -> None:
        if not self._code.take_back(Op.Load):
            raise self._cursor.error("attempt to inc/dec constant")
        self._code.emit(op)

    def _call_through_pointer(self) -> Rule:
        """The function's address stays on top of the arguments, which are not converted."""
        if not self._code.take_back(Op.Load):
            raise self._cursor.error("illegal function call")
        self._cursor.take()
        more = self._cursor.token.kind != ")"
        while more:
            yield self._nested(self.expression())
            self._code.emit(Op.Swap)
            more = self._cursor.accept(",")
        self._cursor.expect(")")
        self._code.emit(Op.Call)

    def _primary(self) -> Rule:
        """primary = ["&"] ( variable | function | built-in | bracketed | constant )"""
        wants_address = self._cursor.accept("&")
        token = self._cursor.token
        if token.kind == CONSTANT:
            self.constant(token.value)
            self._cursor.take()
        elif token.kind == "(":
            yield self._bracketed()
        elif token.kind != NAME:
            raise self._cursor.error("confused in expression")
        elif variable := self.locals.get(token.text) or self._globals.get(token.text):
            yield self._variable(variable, wants_address)
        elif token.text in self._image.functions:
            yield self._function(self._image.functions[token.text])
        elif token.text in BY_NAME:
            yield self._built_in()
        else:
            hint = f"Declare {token.text}, or define it as a function, above its first use."
            raise self._cursor.error("undeclared identifier", hint)

    def _variable(self, variable: Variable, wants_address: bool) -> Rule:
        """variable = NAME { index } [ "@" index ]"""
        self._cursor.take()
        self._code.emit(variable.op, variable.operand)
        whole_array = variable.is_array
        while self._cursor.token.kind == "[":
            if not whole_array:
                self._code.emit(Op.Load)
            yield self._index()
            self._code.emit(Op.Add)
            whole_array = False
        if self._cursor.accept("@"):
            yield self._index()
            self._code.emit(Op.GetC)
        elif not wants_address and not whole_array:
            self._code.emit(Op.Load)

    def _index(self) -> Rule:
        """index = "[" expression "]" """
        self._cursor.expect("[")
        yield self._nested(self.expression())
        self._cursor.expect("]")
        self._code.emit(Op.ToInt)

    def _function(self, function: Function) -> Rule:
        """function = NAME [ arguments ]. The name alone is the function's address."""
        self._cursor.take()
        if self._cursor.token.kind == "(":
            yield self._arguments(function.name, function.parameters)
            self._code.refer(Op.OldCall, function)
        else:
            self._code.refer(Op.CInt, function)

    def _built_in(self) -> Rule:
        """built-in = NAME arguments"""
        built_in = BY_NAME[self._cursor.take().text]
        yield self._arguments(built_in.name, built_in.parameters)
        self._code.emit(Op.CallBI, built_in.number)

    def _arguments(self, name: str, parameters: Sequence[Type | None]) -> Rule:
        """arguments = "(" [ expression { "," expression } ] ")", one for each parameter."""

        def fail_if(wrong: bool, message: str) -> None:
            if wrong:
                hint = f"{name} takes {counted(len(parameters), 'argument')}."
                raise self._cursor.error(message, hint)

        self._cursor.expect("(")
        for number, kind in enumerate(parameters):
            if number > 0:
                fail_if(not self._cursor.accept(","), COMMA_EXPECTED)
            fail_if(self._cursor.token.kind in NO_EXPRESSION, "too few parameters")
            yield self._nested(self.expression())
            if kind is not None:
                self._code.emit(_CONVERSIONS[kind])
        too_many = ") expected at end of function call, possibly too many arguments"
        fail_if(not self._cursor.accept(")"), too_many)

    def _bracketed(self) -> Rule:
        """bracketed = "(" type ")" unary | "(" expression ")" """
        self._cursor.take()
        if self._cursor.token.kind == TYPE:
            kind = TYPE_NAMES[self._cursor.take().text]
            self._cursor.expect(")")
            yield self._nested(self._unary())
            self._code.emit(_CONVERSIONS[kind])
        else:
            yield self._nested(self.expression())
            self._cursor.expect(")")

    def constant(self, value: Value) -> None:
        kind, operand = TYPES[type(value)], self._image.operand(value)
        if kind == Type.INT and 0 <= operand <= _LARGEST_WORD:
            self._code.emit(Op.CWord, operand)
        elif kind == Type.CHAR:
            self._code.emit(Op.CChar, operand & 0xFF)
        else:
            self._code.emit(CONSTANTS[kind], operand)

    def _nested(self, rule: Rule) -> Rule:
        with self._nesting:
            yield rule
