"""Statements: a method for each rule of the grammar."""

from dataclasses import dataclass, field

from palmsim.pocketc.compiler.code import FunctionCode, Label
from palmsim.pocketc.compiler.cursor import Cursor, Nesting
from palmsim.pocketc.compiler.expressions import NO_EXPRESSION, Expressions
from palmsim.pocketc.compiler.image import Image
from palmsim.pocketc.compiler.lexer import CONSTANT
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.values import TYPES, Type


@dataclass
class _Switch:
    cases: list[tuple[Type, int, Label]] = field(default_factory=list)
    default: Label | None = None


class Statements:
    """Compiles the statements of one function."""

    def __init__(
        self, cursor: Cursor, image: Image, code: FunctionCode, expressions: Expressions
    ) -> None:
        self._cursor = cursor
        self._image = image
        self._code = code
        self._expression = expressions.expression
        self._nesting = Nesting(cursor)
        self._end = Label()
        self._breaks: list[Label] = []
        self._continues: list[Label] = []
        self._switches: list[_Switch] = []
        self._rules = {
            "if": self._if,
            "while": self._while,
            "do": self._do,
            "for": self._for,
            "break": self._break,
            "continue": self._continue,
            "return": self._return,
            "switch": self._switch,
            "case": self._case,
            "default": self._default,
        }

    def function_body(self) -> Rule:
        """All that follows a function's locals, up to where every `return` arrives."""
        yield self._block()
        self._code.emit(Op.SetRet0)
        self._code.mark(self._end)

    def _block(self) -> Rule:
        """block = { statement } "}", once the "{" has been taken."""
        while not self._cursor.accept("}"):
            yield self._statement()

    def _statement(self) -> Rule:
        """statement = "{" block | ( keyword ... | [ expression ] ";" ) [ ";" ]"""
        kind = self._cursor.token.kind
        if kind == "{":
            yield self._body()
            return
        if kind in self._rules:
            yield self._rules[kind]()
        elif not self._cursor.accept(";"):
            yield self._expression()
            self._code.emit(Op.Pop)
            self._cursor.expect(";")
        self._cursor.accept(";")

    def _body(self) -> Rule:
        """A statement inside another: one level deeper, whether or not it has braces."""
        with self._nesting:
            yield self._block() if self._cursor.accept("{") else self._statement()

    def _condition(self) -> Rule:
        """condition = "(" expression ")" """
        self._cursor.expect("(")
        yield self._expression()
        self._cursor.expect(")")

    def _if(self) -> Rule:
        """if = "if" condition statement [ "else" statement ]"""
        otherwise, end = Label(), Label()
        self._cursor.take()
        yield self._condition()
        self._code.jump(Op.JmpZ, otherwise)
        yield self._body()
        if not self._cursor.accept("else"):
            self._code.mark(otherwise)
            return
        self._code.jump(Op.Jmp, end)
        self._code.mark(otherwise)
        # To its reader, a chain of `else if` is no deeper than its first link.
        yield self._statement() if self._cursor.token.kind == "if" else self._body()
        self._code.mark(end)

    def _while(self) -> Rule:
        """while = "while" condition statement"""
        test, end = self._code.mark(Label()), Label()
        self._cursor.take()
        yield self._condition()
        self._code.jump(Op.JmpZ, end)
        yield self._loop_body(test, end)
        self._code.jump(Op.Jmp, test)
        self._code.mark(end)

    def _do(self) -> Rule:
        """do = "do" statement "while" condition. As in PocketC, `continue` skips the test."""
        start, end = self._code.mark(Label()), Label()
        self._cursor.take()
        yield self._loop_body(start, end)
        self._cursor.expect("while", "while required after do")
        yield self._condition()
        self._code.jump(Op.JmpNZ, start)
        self._code.mark(end)

    def _for(self) -> Rule:
        """for = "for" "(" [ expression ] ";" expression ";" [ expression ] ")" statement"""
        body, end = Label(), Label()
        self._cursor.take()
        self._cursor.expect("(")
        yield self._clause(";")
        test = self._code.mark(Label())
        yield self._expression()
        self._cursor.expect(";")
        self._code.jump(Op.JmpZ, end)
        self._code.jump(Op.Jmp, body)
        step = self._code.mark(Label())
        yield self._clause(")")
        self._code.jump(Op.Jmp, test)
        self._code.mark(body)
        yield self._loop_body(step, end)
        self._code.jump(Op.Jmp, step)
        self._code.mark(end)

    def _clause(self, closer: str) -> Rule:
        """clause = [ expression ] closer"""
        if self._cursor.token.kind not in NO_EXPRESSION:
            yield self._expression()
            self._code.emit(Op.Pop)
        self._cursor.expect(closer)

    def _loop_body(self, again: Label, end: Label) -> Rule:
        self._continues.append(again)
        self._breaks.append(end)
        yield self._body()
        self._continues.pop()
        self._breaks.pop()

    def _break(self) -> Rule:
        """break = "break" ";" """
        return self._leave(self._breaks)

    def _continue(self) -> Rule:
        """continue = "continue" ";" """
        return self._leave(self._continues)

    def _leave(self, targets: list[Label]) -> Rule:
        if not targets:
            raise self._cursor.error(f"{self._cursor.token.kind} without loop")
        self._cursor.take()
        self._code.jump(Op.Jmp, targets[-1])
        self._cursor.expect(";")
        yield None

    def _return(self) -> Rule:
        """return = "return" [ expression ] ";" """
        self._cursor.take()
        if self._cursor.token.kind in NO_EXPRESSION:
            self._code.emit(Op.SetRet0)
        else:
            yield self._expression()
            self._code.emit(Op.SetRet)
        self._code.jump(Op.Jmp, self._end)
        self._cursor.expect(";")

    def _switch(self) -> Rule:
        """switch = "switch" condition statement. The tests come after the body."""
        switch, tests, end = _Switch(), Label(), Label()
        self._cursor.take()
        yield self._condition()
        self._code.jump(Op.Jmp, tests)
        self._switches.append(switch)
        self._breaks.append(end)
        yield self._body()
        self._switches.pop()
        self._breaks.pop()
        self._code.jump(Op.Jmp, end)
        self._code.mark(tests)
        for kind, operand, label in switch.cases:
            self._code.jump(Op.Case, label, kind, operand)
            yield None
        self._code.emit(Op.Pop)
        if switch.default:
            self._code.jump(Op.Jmp, switch.default)
        self._code.mark(end)

    def _case(self) -> Rule:
        """case = "case" constant ":" """
        switch = self._take_label()
        token = self._cursor.token
        if token.kind != CONSTANT:
            hint = "A case is one int, char or string, with no sign."
            raise self._cursor.error("case expression must be constant", hint)
        if isinstance(token.value, float):
            raise self._cursor.error("cannot use floats in a switch")
        kind, operand = TYPES[type(token.value)], self._image.operand(token.value)
        switch.cases.append((kind, operand, self._code.mark(Label())))
        self._cursor.take()
        self._cursor.expect(":")
        yield None

    def _default(self) -> Rule:
        """default = "default" ":" """
        self._take_label().default = self._code.mark(Label())
        self._cursor.expect(":")
        yield None

    def _take_label(self) -> _Switch:
        """Take a `case` or a `default`, and give the switch that it belongs to."""
        if not self._switches:
            raise self._cursor.error("case must be within a switch")
        self._cursor.take()
        return self._switches[-1]
