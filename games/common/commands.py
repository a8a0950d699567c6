"""What both games' commands do: read their arguments, and print their results."""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from games.common.errors import IllegalMoveError, NotationError
from games.common.history import Playable
from games.common.lazy import lazy
from games.common.notation import only, require_moves, split_game
from games.common.numbers import LARGEST_NUMBER, number_of_day
from games.common.search import Search
from palmsim import InputError, name_of, printable, read_text

FILE_LIMIT = 64 * 1024
_LONG_RUN = 1.0  # Seconds before a progress bar appears, and then only on a terminal.
_BAR = "Solving {percentage:3.0f}%|{bar}| {remaining} left"
_progress_bar = lazy("tqdm:tqdm")

Start = TypeVar("Start", bound=Playable)
Move = TypeVar("Move")


class Request(NamedTuple):
    """What `play` asks the applet to open. Today's is left to the handheld, which has the date."""

    number: int | None = None
    level: int = 0
    today: bool = False
    text: str = ""  # A typed layout.
    moves: tuple[str, ...] | None = None  # For a test: the way from there to its position.

    def __str__(self) -> str:
        """A position on one line, as `request_for` takes it from a script."""
        return "/".join((*self.text.split("\n"), *(self.moves or ())))


class Report(NamedTuple):
    """A result, as the keys of --json and as text."""

    facts: Mapping[str, object]
    text: str

    def show(self, as_json: bool) -> None:
        print(json.dumps(self.facts) if as_json else self.text, flush=True)


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    """Turn a fault in the notation into a message that names its source."""
    try:
        yield
    except NotationError as error:
        raise InputError(printable(f"{name_of(source)}: {error}")) from None


def number_of(source: str) -> int | None:
    """The number that an argument stands for. None for a file."""
    if source.lower() == "today":
        return number_of_day(date.today())
    if not re.fullmatch("-?[0-9]+", source):
        return None
    if not 0 <= float(source) <= LARGEST_NUMBER:  # float, because int refuses very long numbers.
        raise InputError(f"{source}: a layout's number is from 0 to {LARGEST_NUMBER:,}")
    return int(float(source))


@dataclass(frozen=True)
class Reader(Generic[Start, Move]):
    """Reads one game's arguments. Every method raises InputError."""

    noun: str
    numbered: Callable[[int], Start]
    parse_layouts: Callable[[str], Sequence[Start]]
    parse_moves: Callable[[str], tuple[Move, ...]]
    variant: str = ""  # Follows the number in a title.

    def one(self, source: str) -> Start:
        with _blaming(source):
            layouts, _ = self._read(source)
            return only(layouts, self.noun)

    def request(self, source: str | None, text_of: Callable[[Start], str]) -> Request:
        """What `play` asks for. The applet deals the numbered layouts itself."""
        if source is None:
            return Request()
        if (number := number_of(source)) is None:
            return Request(text=text_of(self.one(source)))
        return Request(today=True) if source.lower() == "today" else Request(number)

    def titled(self, *sources: str) -> list[tuple[str, Start]]:
        """Every layout with its title, all read before any work starts on the first."""
        _check_stdin(*sources)
        titled = []
        for source in sources:
            with _blaming(source):
                layouts, _ = self._read(source)
            for index, layout in enumerate(layouts, 1):
                part = f" ({index} of {len(layouts)})" if len(layouts) > 1 else ""
                titled.append((self.title(source) + part, layout))
        return titled

    def title(self, source: str) -> str:
        number = number_of(source)
        which = f"from {name_of(source)}" if number is None else f"{number}{self.variant}"
        return f"{self.noun.title()} {which}"

    def game(self, source: str, moves_source: str | None) -> tuple[Start, tuple[Move, ...]]:
        """A layout, and moves that are legal from it."""
        _check_stdin(source, moves_source)
        with _blaming(source):
            layouts, text = self._read(source)
            layout, whole = only(layouts, self.noun), split_game(text)[1] is not None
            if moves_source is None and not whole:
                cause = "no moves: give MOVES, or a whole game (a layout, `moves:`, the moves)"
                raise NotationError(cause)
            if moves_source is not None and whole:
                raise NotationError("this game has its own moves, so leave out MOVES")
        if moves_source is not None:
            source, text = moves_source, read_text(moves_source, FILE_LIMIT, "moves")
        with _blaming(source):
            if self._layout_with(text) not in (None, layout):
                raise NotationError(f"this is a game on another {self.noun}")
            moves, position = self.parse_moves(text), layout
            for number, move in enumerate(moves, 1):
                try:
                    position = position.play(move)
                except IllegalMoveError as error:
                    raise NotationError(f"move {number}: {error}") from None
        return layout, moves

    def _read(self, source: str) -> tuple[Sequence[Start], str]:
        """The layouts that an argument gives, and its text if it is a file."""
        if (number := number_of(source)) is not None:
            return [self.numbered(number)], ""
        text = read_text(source, FILE_LIMIT, self.noun)
        return self.parse_layouts(text), text

    def _layout_with(self, moves: str) -> Start | None:
        """The layout that these moves come with, if they are a whole game."""
        with suppress(NotationError):
            return self.parse_layouts(require_moves(moves))[0]
        return None


def _check_stdin(*sources: str | None) -> None:
    if sources.count("-") > 1:
        raise InputError("standard input can be read only once, so give - only once")


def solve_each(
    layouts: Sequence[tuple[str, Start]],
    solve: Callable[[Start], Search[Report]],
    as_json: bool,
    seconds: float | None = None,
) -> None:
    """Print each result as it is found. `seconds` is the time that each takes, if known."""
    with _progress_bar(
        total=len(layouts), bar_format=_BAR, delay=_LONG_RUN, disable=None, leave=False, miniters=0
    ) as bar:
        for done, (title, layout) in enumerate(layouts):
            search, start = solve(layout), time.monotonic()
            try:
                while True:
                    share = min((time.monotonic() - start) / seconds, 0.99) if seconds else 0
                    bar.update(done + share - bar.n)
                    next(search)
            except StopIteration as end:
                facts, text = end.value
            bar.clear()
            gap = "\n" if done else ""
            Report(facts, f"{gap}# {title}\n{text}").show(as_json)
