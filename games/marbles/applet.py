"""Marbles on the handheld: its boards and modes."""

from games.common.history import Layout
from games.common.screens.applet import GameApplet
from games.common.search import Search
from games.marbles.game import MarblesGame
from games.marbles.table import BallTable
from palmsim import MenuItem


class Marbles(GameApplet[MarblesGame]):
    game_type, table_type = MarblesGame, BallTable
    credit = "A SameGame by Magnus Drougge, 2000, made anew from its readme."

    def _options(self) -> list[MenuItem]:
        return [
            MenuItem("Original Marbles", lambda: self._start_at(0), "O"),
            MenuItem("Troubles", lambda: self._start_at(1), "U"),
        ]

    def _start_at(self, level: int) -> None:
        self._ask_first(lambda: self._deal(level))

    def _fair_game(self, layout: Layout, *, today: bool) -> Search[MarblesGame]:
        return MarblesGame.clearable(layout)
