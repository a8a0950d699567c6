"""The parser's place among the tokens, and the few verbs that move it."""

from palmsim.pocketc.compiler.hints import hint_for
from palmsim.pocketc.compiler.lexer import Token
from palmsim.pocketc.compiler.source import CompileError

NESTING_LIMIT = 200

_NAMED_WHEN_MISSING = (")", "]", ";")


class Cursor:
    def __init__(self, tokens: list[Token], last_error: CompileError | None) -> None:
        """`last_error` is what cut the tokens short, if anything did."""
        if last_error and not tokens:
            raise last_error
        self._tokens = tokens
        self._last_error = last_error
        self._place = 0
        self.token = tokens[0]

    def take(self) -> Token:
        """Move past the token, and give it."""
        if self._place + 1 == len(self._tokens):
            raise self._last_error or self.error("unexpected end of file")
        self._place += 1
        taken, self.token = self.token, self._tokens[self._place]
        return taken

    def accept(self, kind: str) -> bool:
        """Move past the token if it is of this kind."""
        if self.token.kind != kind:
            return False
        self.take()
        return True

    def expect(self, kind: str, message: str | None = None, hint: str | None = None) -> Token:
        """Take a token that must be of this kind."""
        if self.token.kind == kind:
            return self.take()
        if message:
            raise self.error(message, hint)
        if kind in _NAMED_WHEN_MISSING:
            raise self.error(f"{kind} expected")
        raise self.error("syntax error", f"A {kind} belongs here.")

    def error(self, message: str, hint: str | None = None) -> CompileError:
        """An error at the token. A habit from C that explains it comes before the given hint."""
        before = self._tokens[max(self._place - 1, 0)]
        return self.token.error(message, hint_for(message, before, self.token) or hint)

    def deeper(self, depth: int) -> int:
        """One more level of statements, or of brackets."""
        if depth == NESTING_LIMIT:
            raise self.token.error(f"nested more than {NESTING_LIMIT} deep, the limit")
        return depth + 1
