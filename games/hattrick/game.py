"""A game of Hat Trick from its deal to its end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from games.common.history import GameHistory, is_wait
from games.common.lazy import lazy
from games.common.search import Search, Solution
from games.hattrick.rules import Position, wait_move

_solve: Callable[[Position], Search[Solution[str]]] = lazy("games.hattrick.solver:search")


@dataclass
class HatTrickGame(GameHistory[Position]):
    MODES: ClassVar = {"hattrick": "Hat Trick"}
    BANDS: ClassVar = tuple(range(0, 32_000, 4_000))

    dealt: bool = False

    def lay_out(self) -> Position:
        number, level, text = self.layout
        if level:
            raise ValueError("Hat Trick has no levels")
        return Position(tuple(text.split())) if text else Position.numbered(number)

    def wait(self, ticks: int) -> None:
        """Let time pass. Waits in a row are kept as one."""
        until = self.position.ticks + ticks
        if self.moves and is_wait(self.moves[-1]):
            self.take_back()
        self.play(wait_move(until - self.position.ticks))

    def solve(self, turn: int) -> Search[Solution[str]]:
        return _solve(self.position_at(turn))

    def par(self) -> Search[int]:
        solution = yield from self.solve(0)
        return self.lay_out().play(*solution.moves).score

    @property
    def score(self) -> int:
        return self.position.total if self.timed else self.position.score

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def scored(self) -> bool:
        return bool(self.position.gone)

    @property
    def under_way(self) -> bool:
        return self.dealt and not self.over
