"""Marbles on the handheld: its boards and modes."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from games.common.history import Layout, is_count, is_strings
from games.common.numbers import SHORT_NUMBERS
from games.common.screens.applet import GameApplet
from games.common.search import Search
from games.marbles.boards import LAST_LEVEL
from games.marbles.game import MarblesGame
from games.marbles.table import BallTable
from palmsim import BOLD, Dialog, MenuItem, PopupTrigger, Screen


class LevelDialog(Dialog):
    def __init__(self, reached: int, chosen: Callable[[int], object]) -> None:
        super().__init__("Start at Level", 88)
        levels = [f"Level {level}" for level in range(1, reached + 1)]
        trigger = PopupTrigger(levels, (62, 106, 64, 12), reached - 1, lambda _: None)
        self.widgets = [trigger]
        self.add_buttons({"OK": lambda: chosen(trigger.selected + 1), "Cancel": None})

    def draw(self, screen: Screen) -> None:
        screen.text(7, 106, "Troubles:", BOLD)
        screen.text(7, 122, "Any level reached, as practice.")


class Marbles(GameApplet[MarblesGame]):
    game_type, table_type = MarblesGame, BallTable
    table: BallTable
    CREDIT = "A SameGame by Magnus Drougge, 2000, made anew from its readme."
    FINISH = "End Run"
    PREFERENCES: ClassVar = {"counts": "Show the balls left"}
    ENTRIES: ClassVar = {
        "store:first level": partial(is_count, most=1),
        "store:troubles": is_strings,
        "shared/level reached": partial(is_count, least=1, most=LAST_LEVEL),
    }

    def _apply_preferences(self) -> None:
        self.table.apply_preferences()

    def _mode_items(self) -> list[MenuItem | None]:
        return [
            None,
            MenuItem("Original Marbles", lambda: self._start_at(0), "M"),
            MenuItem("Troubles", lambda: self._start_at(1), "U"),
            MenuItem("Start at Level...", self._ask_level),
        ]

    def _ask_level(self) -> None:
        reached = self._stored.shared.get("level reached", 1)
        self.show(LevelDialog(reached, lambda n: self._ask_first(lambda: self._practise_at(n))))

    def _practise_at(self, level: int) -> None:
        layout = Layout(self.random.randrange(1, SHORT_NUMBERS), level)
        self.table.deal(MarblesGame.clearable(layout), self.table.begin)

    def _start_at(self, level: int) -> None:
        self._ask_first(lambda: self._deal(level))

    def _fair_game(self, layout: Layout, *, today: bool) -> Search[MarblesGame]:
        return MarblesGame.clearable(layout)
