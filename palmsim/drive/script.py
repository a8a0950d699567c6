"""Stylus scripts: reading them and writing them."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from palmsim.drive.quoting import Backslash, quoted, split
from palmsim.drive.shots import read_shot
from palmsim.drive.specimens import KINDS
from palmsim.drive.stylus import LONGEST_WAIT, key_named
from palmsim.errors import InputError
from palmsim.storage.textfile import name_of, read_text

SIZE_LIMIT = 8 * 2**20
_LONGEST_CAPTION = 200
_MOST_WORDS = 100  # After `open`.
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_CURLY_QUOTES = str.maketrans("“”", '""')


class Step(NamedTuple):
    verb: str
    arguments: tuple[Any, ...] = ()
    place: str = ""  # The file and line, for messages.

    def __str__(self) -> str:
        words = [quoted(str(word), _backslash_in(self.verb)) for word in self.arguments]
        if self.verb in ("tap", "down") and words == [*self.arguments]:
            return f'{self.verb} "{words[0]}"'  # So that a name stands out from the points.
        return " ".join([self.verb, *words])


def _backslash_in(verb: str) -> Backslash:
    if verb == "clipboard":
        return "codes"
    takes_paths = verb in ("shot", "drop", "open")
    return "windows path" if takes_paths and sys.platform == "win32" else "shell"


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
    if len(words) > _MOST_WORDS:
        raise InputError(f"is over the limit of {_MOST_WORDS} words")
    return tuple(words)


def _shot(words: Sequence[str]) -> tuple[str, ...]:
    name, options = read_shot(words)
    return tuple(words) if options else (name,)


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
        raise InputError(f"is over the limit of 1 hour ({LONGEST_WAIT} seconds)")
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


def _read_line(line: str) -> Step | None:
    line = line.replace("\u00a0", " ").lstrip("\ufeff")
    line = line if '"' in line else line.translate(_CURLY_QUOTES)
    if not line.strip():
        return None
    if not (words := split(line, _backslash_in(line.split(maxsplit=1)[0].lower()))):
        return None
    verb = words[0].lower()
    if verb not in _READERS:
        raise InputError(f"{verb[:40]!r} is not a step. Steps are {', '.join(_READERS)}")
    try:
        return Step(verb, _READERS[verb](words[1:]))
    except InputError as error:
        raise InputError(f"{verb} {error}") from None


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
