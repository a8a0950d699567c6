"""Stylus scripts: reading them and writing them."""

import re
import shlex
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from typing import Any, NamedTuple, NoReturn

from palmsim.drive.handwriting import check_writable
from palmsim.drive.sample_files import KINDS
from palmsim.drive.stylus import LONGEST_WAIT, abridged, check_framing, key_named
from palmsim.errors import InputError
from palmsim.storage.files import name_of, read_text

SIZE_LIMIT = 8 * 2**20
_LONGEST_LINE = 10_000  # The time that shlex takes grows with the square of a word's length.
_LONGEST_CAPTION = 200
_MOST_WORDS = 100  # After `open`.
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_CURLY_QUOTES = str.maketrans("“”", '""')
_TAKE_PATHS = ("shot", "drop", "open")
# A recorded paste can be of any length, and can hold what a line cannot.
_CLIPBOARD = re.compile(r'\s*clipboard\s+"((?:[^"\\]+|\\.)*+)"(\s+#.*|\s*)', re.IGNORECASE)
_CODE = re.compile(r'\\([\\"nt]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})')
_LETTERS = {"\\": "\\", '"': '"', "n": "\n", "t": "\t"}
_CODES = {letter: f"\\{code}" for code, letter in _LETTERS.items()}


class Step(NamedTuple):
    verb: str
    arguments: tuple[Any, ...] = ()
    place: str = ""  # The file and line, for messages.

    def __str__(self) -> str:
        if self.verb == "clipboard":
            return f'clipboard "{"".join(map(_coded, self.arguments[0]))}"'
        words = [_quoted(str(word)) for word in self.arguments]
        if self.verb in ("tap", "down", "type") and words == [*self.arguments]:
            return f'{self.verb} "{words[0]}"'  # So that it stands out from the points.
        return " ".join([self.verb, *words])


# Words.


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w.,+/-]+", word):
        return word
    return shlex.quote(word) if '"' in word or "\\" in word else f'"{word}"'


def _coded(letter: str) -> str:
    if letter in _CODES or letter.isprintable():
        return _CODES.get(letter, letter)
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"


def _decoded(code: re.Match[str]) -> str:
    return _LETTERS.get(code[1]) or chr(int(code[1][1:], 16))


def _words(line: str) -> list[str]:
    if pasted := _CLIPBOARD.fullmatch(line):
        return ["clipboard", _CODE.sub(_decoded, pasted[1])]
    if len(line) > _LONGEST_LINE:
        raise InputError(f"the line is over the limit of {_LONGEST_LINE:,} characters")
    words = line.split()
    if not re.search(r"""["'#\\]""", line):
        return words  # Far quicker, and most lines of a long recording are like this.
    verb, stream = words[0].lower(), StringIO(line)
    if verb == "clipboard" and re.search(r'"[^"]*\\', line):
        raise InputError("clipboard needs a text with a backslash in one pair of double quotes")
    lexer = shlex.shlex(stream, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""  # It would see a comment inside a word.
    if verb in _TAKE_PATHS and sys.platform == "win32":
        lexer.escape = ""
    words = []
    try:
        while line[stream.tell() :].lstrip(lexer.whitespace)[:1] not in ("", "#"):
            words.append(next(lexer))
    except ValueError as error:
        raise InputError(str(error).lower()) from None
    return words


# What each step takes.


class _ShotParser(ArgumentParser):
    def __init__(self) -> None:
        super().__init__("shot", add_help=False, allow_abbrev=False)
        self.add_argument("path", metavar="FILE")
        self.add_argument("--case", action="store_true")
        self.add_argument("--scale", type=int)
        self.add_argument("--clear", action="store_true")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{abridged(message)}. It takes FILE, --case, --scale N and --clear")


_SHOT_PARSER = _ShotParser()


def shot_options(words: Sequence[str]) -> dict[str, Any]:
    """The arguments for `Stylus.shot`."""
    options = _SHOT_PARSER.parse_args(words)
    check_framing(options.case, options.scale, options.clear)
    return vars(options)


def _nothing(words: Sequence[str]) -> tuple[()]:
    if words:
        raise InputError("takes nothing after it")
    return ()


def _point(words: Sequence[str]) -> tuple[int, ...]:
    if len(words) != 2 or not all(map(_INTEGER.fullmatch, words)):
        raise InputError("needs X and Y, as whole numbers")
    return tuple(map(int, words))


def _text(words: Sequence[str]) -> tuple[str]:
    if not words:
        raise InputError("needs something after it")
    return (" ".join(words),)


def _writing(words: Sequence[str]) -> tuple[str]:
    check_writable(*_text(words))
    return _text(words)


def _caption(words: Sequence[str]) -> tuple[str]:
    text = " ".join(words)
    if len(text) > _LONGEST_CAPTION:
        raise InputError(f"over the limit of {_LONGEST_CAPTION} characters")
    return (text,)


def _several(words: Sequence[str]) -> tuple[str, ...]:
    _text(words)
    if len(words) > _MOST_WORDS:
        raise InputError(f"over the limit of {_MOST_WORDS} words")
    return tuple(words)


def _shot(words: Sequence[str]) -> tuple[str, ...]:
    shot_options(_several(words))
    return tuple(words)


def _target(words: Sequence[str]) -> tuple[Any, ...]:
    numeric = len(words) > 1 and re.fullmatch(r"[-+0-9.,]+", words[0])
    return _point(words) if numeric else _text(words)


def _key(words: Sequence[str]) -> tuple[str]:
    (name,) = _text(words)
    key_named(name)
    return (name,)


def _seconds(words: Sequence[str]) -> tuple[float]:
    if len(words) != 1 or not re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", words[0]):
        raise InputError("needs a number of seconds, such as 1.5")
    if float(words[0]) > LONGEST_WAIT:
        raise InputError(f"over the limit of 1 hour ({LONGEST_WAIT} seconds)")
    return (float(words[0]),)


def _seed(words: Sequence[str]) -> tuple[int]:
    if len(words) != 1 or not _INTEGER.fullmatch(words[0]):
        raise InputError("needs a whole number")
    return (int(words[0]),)


def _specimen(words: Sequence[str]) -> tuple[str | int, ...]:
    if not 1 <= len(words) <= 2 or words[0] not in KINDS:
        raise InputError(f"needs one of {', '.join(KINDS)}, and then a number to damage it")
    return (words[0], *_seed(words[1:])) if words[1:] else (words[0],)


_READERS: dict[str, Callable[[Sequence[str]], tuple[Any, ...]]] = {
    "open": _several,
    "tap": _target,
    "down": _target,
    "move": _point,
    "key": _key,
    "write": _writing,
    "wait": _seconds,
    "lag": _seconds,
    "click": _point,
    "seed": _seed,
    "caption": _caption,
    "shot": _shot,
    "specimen": _specimen,
    **dict.fromkeys(("type", "expect", "drop", "clipboard"), _text),
    **dict.fromkeys(("up", "text", "blur", "restart", "check", "launcher", "beam"), _nothing),
}


# Whole scripts.


def _read_line(line: str) -> Step | None:
    line = line.replace("\u00a0", " ").lstrip("\ufeff")
    line = line if '"' in line else line.translate(_CURLY_QUOTES)
    if not (words := _words(line)):
        return None
    verb = words[0].lower()
    if verb not in _READERS:
        raise InputError(f"{verb[:40]!r} is not a step. Steps are {', '.join(_READERS)}")
    try:
        return Step(verb, _READERS[verb](words[1:]))
    except InputError as error:
        raise InputError(f"{verb}: {error}") from None


class Script:
    """Steps that are read as they are wanted: held together, they take 60 times the text's room."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name

    def __iter__(self) -> Iterator[Step]:
        read = lru_cache(maxsize=256)(_read_line)  # A long script says the same over and over.
        for number, line in enumerate(re.finditer(r"^.*", self._text, re.MULTILINE), 1):
            place = f"{self._name}, line {number}"
            try:
                step = read(line[0])
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            if step:
                yield Step(step.verb, step.arguments, place)


def parse_script(text: str, name: str) -> list[Step]:
    return list(Script(text, name))


def read_script(source: str) -> Script:
    """A mistake anywhere is reported now, before any step is run."""
    script = Script(read_text(source, SIZE_LIMIT, "script"), name_of(source))
    for _ in script:
        pass
    return script


def format_script(steps: Iterable[Step]) -> str:
    return "".join(f"{step}\n" for step in steps)
