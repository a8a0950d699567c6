"""The parser's place among the tokens, and its errors there, with hints for habits from C."""

from palmsim.pocketc.compiler.lexer import END, END_OF_INCLUDE, NAME, TYPE, Token
from palmsim.pocketc.compiler.source import CompileError

NESTING_LIMIT = 200

_NAMED_WHEN_MISSING = (")", "]", ";")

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
        return self.token.error(message, _hint_for(message, before, self.token) or hint)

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
    if message == "; expected" and token.line > before.line:
        return f"Line {before.line} may lack its ;"
    if token.kind == NAME and token.macro and message == "undeclared identifier":
        return f"{token.text} comes from the macro {token.macro}. A macro takes no parameters."
    return None
