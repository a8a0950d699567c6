"""Expressions: a method for each rule of the grammar, from the loosest to the tightest."""

from collections.abc import Sequence
from typing import NamedTuple

from palmsim.pocketc.builtins.table import BY_NAME
from palmsim.pocketc.compiler.cursor import Cursor
from palmsim.pocketc.compiler.image import Function, FunctionCode, Image
from palmsim.pocketc.compiler.lexer import CONSTANT, KINDS, NAME, TYPE, TYPE_NAMES
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.values import TYPES, Type, Value
from palmsim.spelling import did_you_mean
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


class Expressions(Cursor):
    """The first layer of the parser. Statements build on it, and declarations on those."""

    _image: Image
    _globals: dict[str, Variable]
    _locals: dict[str, Variable]  # With the parameters. Each function has new ones, and new code.
    _code: FunctionCode
    _bracket_depth = 0

    def _expression(self) -> Rule:
        """expression = binary [ "=" expression ]"""
        if self.token.kind in NO_EXPRESSION:
            raise self.error("expression required")
        yield self._binary(0)
        if self.token.kind != "=":
            return
        if self._code.take_back(Op.Load):
            store = Op.Save
        elif self._code.take_back(Op.GetC):
            store = Op.SetC
        else:
            hint = "Only a variable or an element takes a value. To compare, write ==."
            raise self.error("illegal assignment", hint)
        sign = self.take()
        yield self._expression()
        self._code.comes_from(sign)
        self._code.emit(store)

    def _binary(self, loosest: int) -> Rule:
        """binary = unary { sign unary }, for the signs that bind at this level or more tightly.

        Both sides always run, even of && and ||. Comparisons do not chain: a < b < c is an error.
        """
        tightest = len(_BINARY)
        yield self._unary()
        while loosest <= (level := _LEVELS.get(self.token.kind, -1)) <= tightest:
            sign = self.take()
            yield self._binary(level + 1)
            self._code.comes_from(sign)
            self._code.emit(_BINARY[level][sign.kind])
            tightest = level - 1 if level == _LEVELS["=="] else level

    def _unary(self) -> Rule:
        """unary = prefix primary | "*" unary | primary [ "++" | "--" | "(" arguments ")" ]"""
        sign = self.token.kind
        if sign in _SIGNS:
            self.take()
            yield self._primary()
            self._code.emit(_SIGNS[sign])
        elif sign in _STEPS_BEFORE:
            self.take()
            yield self._primary()
            self._step(_STEPS_BEFORE[sign])
        elif self.accept("*"):
            yield self._nested(self._unary())
            self._code.emit(Op.Load)
        else:
            yield self._primary()
            if self.token.kind in _STEPS_AFTER:
                self._step(_STEPS_AFTER[self.token.kind])
                self.take()
            elif self.token.kind == "(":
                yield self._call_through_pointer()

    def _step(self, op: Op) -> None:
        if not self._code.take_back(Op.Load):
            raise self.error("attempt to inc/dec constant")
        self._code.emit(op)

    def _call_through_pointer(self) -> Rule:
        """The function's address stays on top of the arguments, which are not converted."""
        if not self._code.take_back(Op.Load):
            raise self.error("illegal function call")
        self.take()
        more = self.token.kind != ")"
        while more:
            yield self._nested(self._expression())
            self._code.emit(Op.Swap)
            more = self.accept(",")
        self.expect(")")
        self._code.emit(Op.Call)

    def _primary(self) -> Rule:
        """primary = ["&"] ( variable-use | function-use | built-in | bracketed | constant )"""
        wants_address = self.accept("&")
        token = self.token
        self._code.comes_from(token)
        if token.kind == CONSTANT:
            self._constant(token.value)
            self.take()
        elif token.kind == "(":
            yield self._bracketed()
        elif token.kind != NAME:
            raise self.error("confused in expression")
        elif variable := self._locals.get(token.text) or self._globals.get(token.text):
            yield self._variable_use(variable, wants_address)
        elif token.text in self._image.functions:
            yield self._function_use(self._image.functions[token.text])
        elif token.text in BY_NAME:
            yield self._built_in()
        else:
            hint = f"Declare {token.text}, or define it as a function, above its first use."
            known = [*BY_NAME, *self._image.functions, *self._globals, *self._locals]
            known += [*self._macros, *KINDS, "true", "false", "null"]
            raise self.error("undeclared identifier", did_you_mean(token.text, known) or hint)

    def _variable_use(self, variable: Variable, wants_address: bool) -> Rule:
        """variable-use = NAME { index } [ "@" index ]"""
        self.take()
        self._code.emit(variable.op, variable.operand)
        whole_array = variable.is_array
        while self.token.kind == "[":
            if not whole_array:
                self._code.emit(Op.Load)
            yield self._index()
            self._code.emit(Op.Add)
            whole_array = False
        if self.accept("@"):
            yield self._index()
            self._code.emit(Op.GetC)
        elif not wants_address and not whole_array:
            self._code.emit(Op.Load)

    def _index(self) -> Rule:
        """index = "[" expression "]" """
        self.expect("[")
        yield self._nested(self._expression())
        self.expect("]")
        self._code.emit(Op.ToInt)

    def _function_use(self, function: Function) -> Rule:
        """function-use = NAME [ arguments ]. The name alone is the function's address."""
        name = self.take()
        if self.token.kind == "(":
            yield self._arguments(function.name, function.parameters)
            self._code.comes_from(name)
            self._code.refer(Op.OldCall, function)
        else:
            self._code.refer(Op.CInt, function)

    def _built_in(self) -> Rule:
        """built-in = NAME arguments"""
        name = self.take()
        built_in = BY_NAME[name.text]
        yield self._arguments(built_in.name, built_in.parameters)
        self._code.comes_from(name)
        self._code.emit(Op.CallBI, built_in.number)

    def _arguments(self, name: str, parameters: Sequence[Type | None]) -> Rule:
        """arguments = "(" [ expression { "," expression } ] ")", one for each parameter."""
        hint = f"{name} takes {counted(len(parameters), 'argument')}."
        self.expect("(")
        for number, kind in enumerate(parameters):
            if number > 0:
                self.expect(",", COMMA_EXPECTED, hint)
            if self.token.kind in NO_EXPRESSION:
                raise self.error("too few parameters", hint)
            yield self._nested(self._expression())
            if kind is not None:
                self._code.emit(_CONVERSIONS[kind])
        self.expect(")", ") expected at end of function call, possibly too many arguments", hint)

    def _bracketed(self) -> Rule:
        """bracketed = "(" type ")" unary | "(" expression ")" """
        self.take()
        if self.token.kind == TYPE:
            kind = TYPE_NAMES[self.take().text]
            self.expect(")")
            yield self._nested(self._unary())
            self._code.emit(_CONVERSIONS[kind])
        else:
            yield self._nested(self._expression())
            self.expect(")")

    def _constant(self, value: Value) -> None:
        kind, operand = TYPES[type(value)], self._image.operand(value)
        if kind == Type.INT and 0 <= operand <= _LARGEST_WORD:
            self._code.emit(Op.CWord, operand)
        elif kind == Type.CHAR:
            self._code.emit(Op.CChar, operand & 0xFF)
        else:
            self._code.emit(CONSTANTS[kind], operand)

    def _nested(self, rule: Rule) -> Rule:
        self._bracket_depth = self.deeper(self._bracket_depth)
        yield rule
        self._bracket_depth -= 1
