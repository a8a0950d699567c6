"""Stylus scripts: reading them and writing them."""

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from palmsim.drive.stylus import LONGEST_WAIT, key_named
from palmsim.errors import InputError
from palmsim.storage.textfile import name_of, read_text

SIZE_LIMIT = 8 * 2**20
_LONGEST_CAPTION = 200
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
# As in a shell, and unlike shlex, a "#" inside a word starts no comment.
_UP_TO_COMMENT = re.compile(r"""^(?:\\.|'[^']*'|"(?:\\.|[^"\\])*+"|(?<=\S)#|[^#])*+""")
_CURLY_QUOTES = str.maketrans("“”", '""')


class Step(NamedTuple):
    verb: str
    arguments: tuple[Any, ...] = ()
    place: str = ""  # The file and line, for messages.

    def __str__(self) -> str:
        return " ".join([self.verb, *map(_quoted, self.arguments)])


def _quoted(argument: object) -> str:
    text = str(argument)
    if re.fullmatch(r"[\w.,+/-]+", text):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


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


def _caption(words: Sequence[str]) -> tuple[str]:
    text = " ".join(words)
    if len(text) > _LONGEST_CAPTION:
        raise InputError(f"is over the limit of {_LONGEST_CAPTION} characters")
    return (text,)


def _several(words: Sequence[str]) -> tuple[str, ...]:
    _text(words)
    return tuple(words)


def _target(words: Sequence[str]) -> tuple[Any, ...]:
    numeric = len(words) > 1 and re.fullmatch(r"[-+0-9.,]+", words[0])
    return _point(words) if numeric else _text(words)


def _key(words: Sequence[str]) -> tuple[str]:
    (name,) = _text(words)
    key_named(name)
    return (name,)


def _seconds(words: Sequence[str]) -> tuple[float]:
    if len(words) != 1 or not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", words[0]):
        raise InputError("needs a number of seconds, such as 1.5")
    if float(words[0]) > LONGEST_WAIT:
        raise InputError(f"is over the limit of 1 hour ({LONGEST_WAIT} seconds)")
    return (float(words[0]),)


def _seed(words: Sequence[str]) -> tuple[int]:
    if len(words) != 1 or not _INTEGER.fullmatch(words[0]):
        raise InputError("needs a whole number")
    return (int(words[0]),)


_READERS: dict[str, Callable[[Sequence[str]], tuple[Any, ...]]] = {
    "open": _several,
    "tap": _target,
    "down": _target,
    "move": _point,
    "key": _key,
    "wait": _seconds,
    "lag": _seconds,
    "click": _point,
    "seed": _seed,
    "caption": _caption,
    **dict.fromkeys(("type", "expect", "shot", "drop"), _text),
    **dict.fromkeys(("up", "text", "blur", "restart", "check", "launcher", "beam"), _nothing),
}


def _words(line: str) -> list[str]:
    if not re.search(r"""["'#\\]""", line):
        return line.split()  # Far quicker, and most lines of a long recording are like this.
    return shlex.split(_UP_TO_COMMENT.findall(line)[0])


def parse_script(text: str, name: str) -> list[Step]:
    """Every step. A mistake anywhere is reported before any step is run."""
    steps = []
    for number, line in enumerate(text.split("\n"), 1):
        place = f"{name}, line {number}"
        line = line.replace("\u00a0", " ").lstrip("\ufeff")
        line = line if '"' in line else line.translate(_CURLY_QUOTES)
        try:
            words = _words(line)
        except ValueError as error:
            raise InputError(f"{place}: {str(error).lower()}") from None
        if not words:
            continue
        verb = words[0].lower()
        if verb not in _READERS:
            raise InputError(
                f"{place}: {verb[:40]!r} is not a step. Steps are {', '.join(_READERS)}"
            )
        try:
            steps.append(Step(verb, _READERS[verb](words[1:]), place))
        except InputError as error:
            raise InputError(f"{place}: {verb} {error}") from None
    return steps


def read_script(source: str) -> list[Step]:
    return parse_script(read_text(source, SIZE_LIMIT, "script"), name_of(source))


def format_script(steps: Iterable[Step]) -> str:
    return "".join(f"{step}\n" for step in steps)
