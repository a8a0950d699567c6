"""A script's line as words, quoted as in a shell, and words as a line.

`shlex` reads the same words, but in time that grows with the square of a word's length.
"""

import re
from typing import Literal, TypeAlias

from palmsim.errors import InputError

# What a backslash does. In a Windows path it mostly stands for itself. With codes it also
# writes what a line cannot hold, as \n, \t or \u00a0, between double quotes.
Backslash: TypeAlias = Literal["shell", "windows path", "codes"]

# As in a shell, a "#" inside a word starts no comment.
_UP_TO_COMMENT = re.compile(r"""^(?:\\.|'[^']*'|"(?:\\.|[^"\\])*+"|(?<=\S)#|[^#])*+""")
_PIECE = re.compile(
    r"""(?P<space>[ \t\r]+)|(?P<bare>[^ \t\r"'\\]+)|\\(?P<escaped>.)"""
    r"""|'(?P<single>[^']*)'|"(?P<double>(?:[^"\\]+|\\.)*+)"|(?P<stray>.)"""
)
_ESCAPE = re.compile(r'\\([\\"])')
_CODE = re.compile(r'\\([\\"nt]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})')
_CODED = {"\\": "\\", '"': '"', "n": "\n", "t": "\t"}
_CODES = {letter: f"\\{code}" for code, letter in _CODED.items()}


def split(line: str, backslash: Backslash = "shell") -> list[str]:
    """The words before any comment. Raises InputError."""
    if not re.search(r"""["'#\\]""", line):
        return line.split()  # Far quicker, and most lines of a long recording are like this.
    words: list[str] = []
    pieces: list[str] = []
    for piece in _PIECE.finditer(_UP_TO_COMMENT.findall(line)[0]):
        if not piece["space"]:
            pieces.append(_text_of(piece, backslash, first=not pieces))
        elif pieces:
            words.append("".join(pieces))
            pieces.clear()
    return [*words, "".join(pieces)] if pieces else words


def _text_of(piece: re.Match[str], backslash: Backslash, *, first: bool) -> str:
    text: str = piece[piece.lastgroup or 0]
    match piece.lastgroup:
        case "stray":
            raise InputError("no escaped character" if text == "\\" else "no closing quotation")
        case "double" if backslash == "codes":
            return _CODE.sub(lambda code: _CODED.get(code[1]) or chr(int(code[1][1:], 16)), text)
        case "double":
            return _ESCAPE.sub(r"\1", text)
        case "escaped" if backslash == "windows path" and _divides_folders(piece, first=first):
            return piece[0]
    return text


def _divides_folders(escape: re.Match[str], *, first: bool) -> bool:
    """A backslash is still an escape where one is needed, and a doubled one is still one."""
    match escape["escaped"]:
        case " " | '"' | "'":
            return False
        case "#":
            return not first
        case "\\":  # The two that begin a server's name are both meant.
            return first and not escape.string.startswith("\\", escape.end())
    return True


def quoted(word: str, backslash: Backslash = "shell") -> str:
    if re.fullmatch(r"[\w.,+/-]+", word):
        return word
    if backslash == "codes":
        return '"' + "".join(map(_coded, word)) + '"'
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _coded(letter: str) -> str:
    if letter in _CODES or letter.isprintable():
        return _CODES.get(letter, letter)
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"


def abridged(text: str, limit: int = 200) -> str:
    """For a message: the text, with its middle left out if it is very long."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}…{text[-limit // 2 :]}"
