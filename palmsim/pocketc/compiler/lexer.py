"""Splits a source into tokens."""

import re
from collections.abc import Iterator
from string import hexdigits
from typing import NamedTuple

from palmsim.pocketc.compiler.source import CompileError, foreign_letter, palm_latin, shown
from palmsim.pocketc.place import Place, Source
from palmsim.pocketc.values import Type, Value, to_char, to_float, to_int, until_nul, wrap

# A keyword or a sign is a kind of its own. These are the other kinds.
NAME = "name"
TYPE = "type"
CONSTANT = "constant"
COMMENT = "comment"
END = "end"
END_OF_INCLUDE = "end of include"

TYPE_NAMES = {
    "int": Type.INT,
    "pointer": Type.INT,
    "char": Type.CHAR,
    "float": Type.FLOAT,
    "string": Type.STRING,
}
_KEYWORDS = """if else for while do return break continue switch case default static include library
    #addin #addinresid #define #undef #ifdef #ifndef #else #endif"""
KINDS = (
    {keyword: keyword for keyword in _KEYWORDS.split()}
    | dict.fromkeys(TYPE_NAMES, TYPE)
    | {"#include": "include", "#library": "library"}
)

_WORD_LIMIT = 31
_STRING_LIMIT = 1023

# The backquotes and the pilcrow are bookmarks, in a DOC file. The bound on a quoted text, which
# is well past the longest that is legal, keeps one with no end from taking long.
_TOKEN = re.compile(
    r"""[ \t\n]*(?:
        (?P<name>     (?:[A-Za-z_\#] | \.(?![0-9])) [A-Za-z0-9_]* )
      | (?P<comment>  /[/$][^\n]* | /\*(?:.*?\*/|.*) | ` | <`> | \(¶. )
      | (?P<sign>     \+\+ | -- | << | >> | && | \|\| | [-+*/%=!<>]=? | [(){}\[\];,:@&|^~] )
      | (?P<number>   0[xX][0-9a-fA-F]* | [0-9] (?:[0-9.] | [eE][-+]?){0,32} )
      | (?P<quoted>   (?P<quote>["'])
                      (?P<inside>(?:\\[xX].. | \\[^xX] | (?!(?P=quote))[^\\]){0,4096})
                      (?P<closed>(?P=quote))? )
      | (?P<end>      \Z )
      | (?P<stray>    . )
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:[xX](..)|(.))", re.DOTALL)
_ESCAPES = {"t": b"\t", "n": b"\n", "r": b"\r", "\\": b"\\", '"': b'"', "'": b"'", "0": b"\0"}
_STRAY_HINTS = {
    "?": "PocketC has no ?: operator. Use if and else.",
    ".": "A number starts with a digit: write 0.5 for .5.",
    "\\": "A #define ends with its line. Any other line goes on without a backslash.",
    "\xa0": "This is a no-break space, as web pages have. Write a plain space.",
} | dict.fromkeys("“”‘’", "Strings and chars take plain quotes: \" and '.")


class Token(NamedTuple):
    kind: str
    text: str
    value: Value  # A constant's.
    source: Source
    line: int  # As PocketC counts: not the line ends inside strings.
    offset: int
    macro: str = ""  # The macro that it came from, whose place it then has.

    @property
    def place(self) -> Place:
        return Place(self.source, self.offset)

    @property
    def end(self) -> Place:
        """Just past it."""
        return Place(self.source, self.offset + len(self.macro or self.text))

    def error(self, message: str, hint: str | None = None) -> CompileError:
        return CompileError(message, hint).at(self.source, self.line, self.offset)


def scan(source: Source) -> Iterator[Token]:
    """Each token, comments too, and then END."""
    line, passed = 1, 0
    for found in _TOKEN.finditer(source.text):
        group = found.lastgroup or END
        text, start = found[group], found.start(group)
        if start > passed:
            line += source.text.count("\n", passed, start)
        passed = start if group == "comment" else start + len(text)
        try:
            kind, value = _read(group, text, found)
        except CompileError as error:
            raise error.at(source, line, start) from None
        yield Token(kind, text, value, source, line, start)
        if kind == END:
            return


def _read(group: str, text: str, found: re.Match[str]) -> tuple[str, Value]:
    match group:
        case "sign":
            return text, 0
        case "name" if len(text) > _WORD_LIMIT:
            hint = f"A name has {_WORD_LIMIT} characters at most."
            raise CompileError("identifier too long", hint)
        case "name":
            return KINDS.get(text, NAME), 0
        case "number":
            return CONSTANT, _read_number(text)
        case "quoted":
            return CONSTANT, _read_quoted(found["quote"], found["inside"], bool(found["closed"]))
        case "comment" | "end":
            return group, 0
    hint = _STRAY_HINTS.get(text, f"{shown(text)} has no meaning outside a string or comment.")
    raise CompileError("lexical error", hint)


def _read_number(text: str) -> Value:
    if len(text) > _WORD_LIMIT:
        raise CompileError("numeric constant too long")
    if text.isdigit():
        return wrap(int(text))
    if text[1] in "xX":
        return to_int(text.encode())
    return to_float(text.encode())


def _read_quoted(quote: str, inside: str, closed: bool) -> Value:
    unclosed = None if closed else f"The {quote} here may never have been closed."
    if closed and (letter := foreign_letter(inside)):
        hint = "A string holds Palm Latin alone, which is nearly Windows-1252."
        raise CompileError(f"a Palm cannot hold the character {shown(letter)}", hint)
    string = _unescaped(inside)
    if len(string) > _STRING_LIMIT or len(inside) >= 4 * (_STRING_LIMIT + 1):
        hint = f"A string has {_STRING_LIMIT:,} characters at most. Join longer ones with +."
        raise CompileError("string constant too long", unclosed or hint)
    if not closed:
        raise CompileError("unexpected end of file", unclosed)
    return until_nul(string) if quote == '"' else to_char(string)


def _unescaped(inside: str) -> bytes:
    string, place = bytearray(), 0
    for escape in _ESCAPE.finditer(inside):
        string += palm_latin(inside[place : escape.start()])
        digits, letter = escape.groups()
        if digits:
            high, low = (int(digit, 16) if digit in hexdigits else 0 for digit in digits)
            string.append(16 * high + low)
        else:
            string += _ESCAPES.get(letter, b"")
        place = escape.end()
    return bytes(string + palm_latin(inside[place:]))
