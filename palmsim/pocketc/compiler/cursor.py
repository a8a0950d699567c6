"""The parser's place among the tokens, and its errors there, with hints for habits from C."""

from palmsim.pocketc.compiler.lexer import END, END_OF_INCLUDE, KINDS, NAME, TYPE, Token
from palmsim.pocketc.compiler.preprocessor import Preprocessor
from palmsim.pocketc.compiler.source import CompileError
from palmsim.spelling import did_you_mean

NESTING_LIMIT = 200

_NAMED_WHEN_MISSING = (")", "]", ";")
_CLOSERS = (*_NAMED_WHEN_MISSING, ",", ":", "{ or ;")

_COMPOUND = ("+=", "-=", "*=", "/=", "%=")
_BITWISE = ("&", "|", "^", "<<", ">>")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_PREFIXES = ("-", "!", "~", "++", "--")
_CONFUSED = "confused in expression"

_WORDS = {
    "void": "PocketC has no void. Leave it out, as in: main() { }",
    "double": "PocketC has no double. Use float.",
    "const": "PocketC has no const. Use #define, or a variable.",
    "static": "PocketC has no static. A global keeps its value between calls.",
    "enum": "PocketC has no enum. Use #define for each value.",
    "struct": "PocketC has no struct. Use an array for each field.",
    "typedef": "PocketC has no typedef. A #define can rename a type.",
    "sizeof": "PocketC has no sizeof. A value of any type takes one cell.",
    "goto": "PocketC has no goto. Use break, continue or return.",
    "printf": 'PocketC has no printf. Join text with +, as in: puts("x is " + x);',
    "NULL": "PocketC spells it null.",
    "#": "A directive has no space after its #.",
}
for _word in ("long", "short", "signed", "unsigned", "bool"):
    _WORDS[_word] = f"PocketC has no {_word}. Use int, which has 32 bits."
for _word in ("#if", "#elif", "#pragma", "#error"):
    _WORDS[_word] = f"PocketC has no {_word}. It has #ifdef, #ifndef, #else and #endif."


class Cursor:
    def __init__(self, read: Preprocessor) -> None:
        if read.error and not read.tokens:
            raise read.error
        self._tokens = read.tokens
        self._last_error = read.error  # What cut the tokens short, if anything did.
        self._macros = read.macros
        self._place = 0
        self.token = read.tokens[0]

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
        if not message and kind not in _NAMED_WHEN_MISSING:
            message, hint = "syntax error", f"A {kind} belongs here."
        raise self.error(message or f"{kind} expected", hint, lacking=kind)

    def error(self, message: str, hint: str | None = None, lacking: str = "") -> CompileError:
        """An error at the token. A habit from C that explains it comes before the given hint."""
        token, before = self.token, self._tokens[max(self._place - 1, 0)]
        habit = _hint_for(message, before, token)
        error = token.error(message, habit or hint)
        if last := self._unfinished_line(message, lacking if not habit else ""):
            error.place = last.end
            error.hint = f"Line {last.end.row} may lack a {lacking or ';'} at its end"
        return error

    def _unfinished_line(self, message: str, lacking: str) -> Token | None:
        """The last token of an earlier line, if the fault is that something should follow it."""
        first = self._place
        while first and self._tokens[first - 1].line == self.token.line:
            first -= 1
        last, start = self._tokens[first - 1], self._tokens[first].kind
        if not first or last.source is not self.token.source:
            return None
        unclosed = lacking in _CLOSERS or (last.kind, message) == ("return", _CONFUSED)
        if first == self._place and unclosed and start != ",":
            return last
        # With no ; before it, a statement that starts with a sign is read as more of the last.
        if start == "*":
            joined = message == "illegal assignment"
        else:
            joined = start in ("++", "--") and (
                (first, message) == (self._place, "attempt to inc/dec constant")
                or (first + 1, lacking) == (self._place, ";")
            )
        return last if joined and last.kind not in (";", "{", "}") else None

    def deeper(self, depth: int) -> int:
        """One more level of statements, or of brackets."""
        if depth == NESTING_LIMIT:
            raise self.token.error(f"nested more than {NESTING_LIMIT} deep, the limit")
        return depth + 1


def _hint_for(message: str, before: Token, token: Token) -> str | None:
    """Judge by the token at which the parser stopped, and the one before it."""
    # At the top level, an unknown word is taken for a global's name, and the next token fails.
    if message == "syntax error in declaration" and before.text in _WORDS:
        return _WORDS[before.text]
    two_names = before.kind == token.kind == NAME and before.line == token.line
    if message == "syntax error in declaration" and two_names:
        return did_you_mean(before.text, KINDS)
    if token.text in _WORDS:
        return _WORDS[token.text]
    if token.kind in _COMPOUND:
        return f"PocketC has no {token.kind}. Write x = x {token.kind[0]} y."
    if token.kind == "=" and before.kind in _BITWISE:
        return f"PocketC has no {before.kind}=. Write x = x {before.kind} y."
    if token.kind in _COMPARISONS and message.endswith(" expected"):
        return "Comparisons do not chain. Join them with &&, or put one in brackets."
    if message == _CONFUSED and before.kind in _PREFIXES and token.kind in (*_PREFIXES, "*"):
        return f"Put what follows {before.kind} in brackets, as in: {before.kind}({token.kind}x)"
    if message == _CONFUSED and token.kind == "+":
        return "PocketC has no + sign before a value. Leave it out."
    if token.kind == "," and message == "; expected":
        return "PocketC has no comma operator. Write each part as a statement."
    if token.kind == TYPE and message == _CONFUSED:
        return "Declare variables at the top of the function, before its first statement."
    if token.kind == "*" and before.kind == TYPE:
        return "Declare a pointer as in: pointer p; For text, use string."
    if token.kind == "[" and message == "syntax error in declaration":
        return "An array has one dimension. Index it as in: a[row * WIDTH + column]"
    if token.kind == "[" and message.startswith("comma expected"):
        return "An array is passed as a pointer, as in: sum(pointer a)"
    if token.kind == ";" and message == "unknown data type":
        return "No ; follows a function's body, or an include."
    if token.kind in (END, END_OF_INCLUDE) and message == _CONFUSED:
        return "The text ends too soon. A } may be missing."
    if token.kind == ";" and before.kind == ";" and message == "expression required":
        return "A for loop needs its condition. To loop for ever, write while (1)."
    if token.kind == NAME and message == "type expected":
        return did_you_mean(token.text, KINDS)
    if token.kind == NAME and token.macro and message == "undeclared identifier":
        return f"{token.text} comes from the macro {token.macro}. A macro takes no parameters."
    return None
