"""A game is a layout and a list of moves. Undo, resume and replay all follow from that."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from games.common.errors import NotationError
from games.common.numbers import LARGEST_NUMBER
from games.common.search import Search, Solution

P = TypeVar("P", bound="Playable")

_LINE_OF_PLAY = re.compile(r"([0-9]{1,9})/([0-9]{1,2}):(.*)")


class Playable(Protocol):
    """A position of either game."""

    @property
    def cleared(self) -> bool: ...
    def play(self, *moves: Any) -> Self: ...


class Layout(NamedTuple):
    """A numbered layout, or one that was typed, as `text`."""

    number: int = 0
    level: int = 0
    text: str = ""

    @property
    def name(self) -> str:
        """What a friend types to play it, such as 7, or 7/5 at a level."""
        return f"{self.number}/{self.level}" if self.level else str(self.number)


def is_count(value: Any, least: int = 0, most: int = LARGEST_NUMBER) -> bool:
    return type(value) is int and least <= value <= most


def is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def is_wait(move: str) -> bool:
    return move.startswith("+")


def parse_play(play: str) -> Iterator[tuple[Layout, list[str]]]:
    """Each layout of a record, with the moves made on it."""
    for line in play.split("\n"):
        if not (found := _LINE_OF_PLAY.fullmatch(line)):
            raise NotationError("its moves cannot be read")
        yield Layout(int(found[1]), int(found[2])), found[3].split()


@dataclass
class GameHistory(ABC, Generic[P]):
    """The fields are what is stored. A turn is a move of the player's: a wait is not one."""

    MODES: ClassVar[dict[str, str]]  # Each mode's title, by the word that records use.
    NOUN: ClassVar = "deal"  # What players call a layout.
    BANDS: ClassVar[tuple[int, ...]]  # Where each bar of the histogram of scores begins.
    BANKS: ClassVar = False  # Whether a game that is given up keeps the points it has earned.

    layout: Layout
    # Who chose the first layout. Only the first try at a day's is "today".
    origin: Literal["player", "handheld", "today"] = "player"
    ranked: bool = False
    timed: bool = True  # False when a clock that the game has was switched off.
    moves: list[str] = field(default_factory=list)
    undone: list[str] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # Finished layouts, as a record has them.
    banked: int = 0  # What they scored.

    def __post_init__(self) -> None:
        self._positions = [self.lay_out()]
        for move in self.moves:
            self._positions.append(self.after(self.position, move))

    @abstractmethod
    def lay_out(self) -> P: ...

    def after(self, position: P, move: str) -> P:
        return position.play(move)

    @abstractmethod
    def solve(self, turn: int) -> Search[Solution[str]]:
        """Solve the position after this many turns."""

    def best_line(self) -> Search[tuple[str, ...]]:
        """How to make the most of the present position, when it has no win."""
        return (yield from self.solve(len(self.turns))).moves

    @abstractmethod
    def par(self) -> Search[int]:
        """The score to measure play on this layout against."""

    @property
    def mode(self) -> str:
        return next(iter(self.MODES))

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def cleared(self) -> bool:
        return self.position.cleared

    @property
    @abstractmethod
    def scored(self) -> bool:
        """Whether anything has been removed."""

    @property
    def position(self) -> P:
        return self._positions[-1]

    @property
    def turns(self) -> list[str]:
        return [move for move in self.moves if not is_wait(move)]

    @property
    def under_way(self) -> bool:
        """Whether there is something to lose: moves, or the first try at today's."""
        return bool(self.moves or self.earlier or self.origin == "today") and not self.over

    @property
    def first_layout(self) -> Layout:
        return next(parse_play(self.earlier[0]))[0] if self.earlier else self.layout

    @property
    def text(self) -> str:
        """The layouts' numbers and the moves, as a record holds them."""
        line = f"{self.layout.number}/{self.layout.level}: {' '.join(self.moves)}"
        return "\n".join([*self.earlier, line])

    def position_at(self, turn: int) -> P:
        return self._positions[self._length_at(turn)]

    def _length_at(self, turn: int) -> int:
        """How many moves, waits included, came before the turn that follows this many."""
        places = [place for place, move in enumerate(self.moves) if not is_wait(move)]
        return places[turn] if turn < len(places) else len(self.moves)

    def play(self, move: str) -> None:
        self._positions.append(self.after(self.position, move))
        self.moves.append(move)
        if not is_wait(move):
            self.undone = self.undone[1:] if self.undone[:1] == [move] else []

    def take_back(self) -> str:
        self._positions.pop()
        return self.moves.pop()

    def rewind(self, turn: int) -> None:
        """Go back to the position after this many turns, which makes the game practice."""
        self.ranked = False
        self.undone = self.turns[turn:] + self.undone
        length = self._length_at(turn)
        while len(self.moves) > length or (self.over and self.moves):
            self.take_back()

    def go_on(self, layout: Layout) -> None:
        """Bank the score and start on the run's next layout."""
        self.earlier, self.banked = self.text.split("\n"), self.score
        self.layout, self.moves, self.undone = layout, [], []
        self.__post_init__()

    def check_next(self, layout: Layout) -> None:
        """Raise ValueError unless a run may go on from here to this layout."""
        raise ValueError("it has more than one layout")

    def last_winnable(self) -> Search[tuple[int, Solution[str]] | None]:
        """The latest turn at which a win is known to have been possible, and the way to it."""
        for turn in range(len(self.turns), -1, -1):
            solution = yield from self.solve(turn)
            if solution.winnable:
                return turn, solution
            yield
        return None

    def best_way(self) -> Search[tuple[int, Solution[str]]]:
        """A win from the last turn that had one, or else the best line from here."""
        found = yield from self.last_winnable()
        return found or (len(self.turns), Solution(None, (yield from self.best_line())))

    def saved(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @classmethod
    def restored(cls, saved: Any) -> Self | None:
        """The game that was saved, or None if this is not one."""
        try:
            game = cls(**saved | {"layout": Layout(*saved["layout"])})
            return game if game._is_sound() else None
        except (ValueError, TypeError, KeyError, AttributeError):
            return None

    def _is_sound(self) -> bool:
        """Whether what making the moves did not check is in order. It may raise ValueError."""
        number, level, text = self.layout
        blank = type(self)(Layout()).saved()
        return (
            all(type(value) is type(blank[name]) for name, value in self.saved().items())
            and all(map(is_count, (number, level, self.banked)))
            and all(map(is_strings, ([text], self.moves, self.undone)))
            and all(map(_LINE_OF_PLAY.fullmatch, self.earlier))
            and self.origin in ("player", "handheld", "today")
            and not (self.ranked and (self.undone or text))
        )
