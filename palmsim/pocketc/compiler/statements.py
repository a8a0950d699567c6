"""Statements: a method for each rule of the grammar."""

from dataclasses import dataclass, field

from palmsim.pocketc.compiler.expressions import NO_EXPRESSION, Expressions
from palmsim.pocketc.compiler.image import Label
from palmsim.pocketc.compiler.lexer import CONSTANT
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.values import TYPES, Type

# Each starts a statement, whose rule is the method of that name.
_KEYWORDS = {"if", "while", "do", "for", "break", "continue", "return", "switch", "case", "default"}


@dataclass
class _Switch:
    cases: list[tuple[Type, int, Label]] = field(default_factory=list)
    default: Label | None = None


class Statements(Expressions):
    # What is open at the token, with the innermost last.
    _breaks: list[Label]
    _continues: list[Label]
    _switches: list[_Switch]
    _statement_depth = 0

    def _statements(self) -> Rule:
        """All that follows a function's locals, up to where every `return` arrives."""
        self._end = Label()
        self._breaks, self._continues, self._switches = [], [], []
        yield self._block()
        self._code.emit(Op.SetRet0)
        self._code.mark(self._end)

    def _block(self) -> Rule:
        """block = { statement } "}", once the "{" has been taken."""
        while self.token.kind != "}":
            yield self._statement()
        self._code.comes_from(self.take())

    def _statement(self) -> Rule:
        """statement = "{" block | ( keyword ... | [ expression ] ";" ) [ ";" ]"""
        kind = self.token.kind
        if kind == "{":
            yield self._inner()
            return
        if kind in _KEYWORDS:
            yield getattr(self, f"_{kind}")()
        elif not self.accept(";"):
            yield self._expression()
            self._code.emit(Op.Pop)
            self.expect(";")
        self.accept(";")

    def _inner(self) -> Rule:
        """A statement inside another: one level deeper, whether or not it has braces."""
        self._statement_depth = self.deeper(self._statement_depth)
        yield self._block() if self.accept("{") else self._statement()
        self._statement_depth -= 1

    def _condition(self) -> Rule:
        """condition = "(" expression ")" """
        self.expect("(")
        yield self._expression()
        self.expect(")")

    def _if(self) -> Rule:
        """if = "if" condition statement [ "else" statement ]"""
        otherwise, end = Label(), Label()
        self.take()
        yield self._condition()
        self._code.jump(Op.JmpZ, otherwise)
        yield self._inner()
        if not self.accept("else"):
            self._code.mark(otherwise)
            return
        self._code.jump(Op.Jmp, end)
        self._code.mark(otherwise)
        # To its reader, a chain of `else if` is no deeper than its first link.
        yield self._statement() if self.token.kind == "if" else self._inner()
        self._code.mark(end)

    def _while(self) -> Rule:
        """while = "while" condition statement"""
        test, end = self._code.mark(Label()), Label()
        self.take()
        yield self._condition()
        self._code.jump(Op.JmpZ, end)
        yield self._loop_body(test, end)
        self._code.jump(Op.Jmp, test)
        self._code.mark(end)

    def _do(self) -> Rule:
        """do = "do" statement "while" condition. As in PocketC, `continue` skips the test."""
        start, end = self._code.mark(Label()), Label()
        self.take()
        yield self._loop_body(start, end)
        self.expect("while", "while required after do")
        yield self._condition()
        self._code.jump(Op.JmpNZ, start)
        self._code.mark(end)

    def _for(self) -> Rule:
        """for = "for" "(" [ expression ] ";" expression ";" [ expression ] ")" statement"""
        body, end = Label(), Label()
        self.take()
        self.expect("(")
        yield self._clause(";")
        test = self._code.mark(Label())
        yield self._expression()
        self.expect(";")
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
        if self.token.kind not in NO_EXPRESSION:
            yield self._expression()
            self._code.emit(Op.Pop)
        self.expect(closer)

    def _loop_body(self, again: Label, end: Label) -> Rule:
        self._continues.append(again)
        self._breaks.append(end)
        yield self._inner()
        self._continues.pop()
        self._breaks.pop()

    def _break(self) -> Rule:
        """break = ( "break" | "continue" ) ";" """
        targets = self._breaks if self.token.kind == "break" else self._continues
        if not targets:
            raise self.error(f"{self.token.kind} without loop")
        self.take()
        self._code.jump(Op.Jmp, targets[-1])
        self.expect(";")
        yield None

    _continue = _break

    def _return(self) -> Rule:
        """return = "return" [ expression ] ";" """
        self.take()
        if self.token.kind in NO_EXPRESSION:
            self._code.emit(Op.SetRet0)
        else:
            yield self._expression()
            self._code.emit(Op.SetRet)
        self._code.jump(Op.Jmp, self._end)
        self.expect(";")

    def _switch(self) -> Rule:
        """switch = "switch" condition statement. The tests come after the body."""
        switch, tests, end = _Switch(), Label(), Label()
        keyword = self.take()
        yield self._condition()
        self._code.jump(Op.Jmp, tests)
        self._switches.append(switch)
        self._breaks.append(end)
        yield self._inner()
        self._switches.pop()
        self._breaks.pop()
        self._code.jump(Op.Jmp, end)
        self._code.mark(tests)
        self._code.comes_from(keyword)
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
        token = self.token
        if token.kind != CONSTANT:
            hint = "A case is one int, char or string, with no sign."
            raise self.error("case expression must be constant", hint)
        if isinstance(token.value, float):
            raise self.error("cannot use floats in a switch")
        kind, operand = TYPES[type(token.value)], self._image.operand(token.value)
        switch.cases.append((kind, operand, self._code.mark(Label())))
        self.take()
        self.expect(":")
        yield None

    def _default(self) -> Rule:
        """default = "default" ":" """
        self._take_label().default = self._code.mark(Label())
        self.expect(":")
        yield None

    def _take_label(self) -> _Switch:
        """Take a `case` or a `default`, and give the switch that it belongs to."""
        if not self._switches:
            raise self.error("case must be within a switch")
        self.take()
        return self._switches[-1]
