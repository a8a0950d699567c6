"""The parser's place among the tokens, and the few verbs that move it."""

from palmsim.pocketc.compiler.errors import CompileError
from palmsim.pocketc.compiler.hints import hint_for
from palmsim.pocketc.compiler.lexer import Token

NESTING_LIMIT = 200

_NAMED_WHEN_MISSING = (")", "]", ";")


class Cursor:
    def __init__(self, tokens: list[Token], last_error: CompileError | None) -> None:
        """`last_error` is what cut the tokens short, if anything did."""
        if last_error and not tokens:
            raise last_error
        self._tokens = tokens
        self._last_error = last_error
        self._index = 0
        self.token = tokens[0]

    def take(self) -> Token:
        """Move past the token, and give it."""
        if self._index + 1 == len(self._tokens):
            raise self._last_error or self.error("unexpected end of file")
        self._index += 1
        taken, self.token = self.token, self._tokens[self._index]
        return taken

    def accept(self, kind: str) -> bool:
        """Move past the token if it is of this kind."""
        if self.token.kind != kind:
            return False
        self.take()
        return True

    def expect(self, kind: str, message: str | None = None) -> Token:
        """Take a token that must be of this kind."""
        if self.token.kind == kind:
            return self.take()
        if message:
            raise self.error(message)
        if kind in _NAMED_WHEN_MISSING:
            raise self.error(f"{kind} expected")
        raise self.error("syntax error", f"A {kind} belongs here.")

    def error(self, message: str, hint: str | None = None) -> CompileError:
        """An error at the token. A habit from C that explains it comes before the given hint."""
        before = self._tokens[max(self._index - 1, 0)]
        return self.token.error(message, hint_for(message, before, self.token) or hint)


class Nesting:
    """A `with` block for each level of statements, or of brackets."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._depth = 0

    def __enter__(self) -> None:
        if self._depth == NESTING_LIMIT:
            raise self._cursor.token.error(f"nested more than {NESTING_LIMIT} deep, the limit")
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
