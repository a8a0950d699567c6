"""Marbles on the handheld: its boards and modes."""

from games.common.history import Layout, legs_of
from games.common.numbers import SHORT_NUMBERS
from games.common.screens.applet import GameApplet
from games.common.search import Search
from games.marbles.game import MarblesGame
from games.marbles.options import LevelDialog, MarblesOptions
from games.marbles.table import BallTable
from palmsim import MenuItem


class Marbles(GameApplet[MarblesGame]):
    game_type, table_type = MarblesGame, BallTable
    table: BallTable
    credit = "A SameGame by Magnus Drougge, 2000, made anew from its readme."

    def start(self) -> None:
        super().start()
        self.menus["Game"].append(MenuItem("End Run", self.table.end_run))
        self.menus["Options"] += [
            None,
            MenuItem("Start at Level...", self._ask_level),
            MenuItem("Preferences...", self._show_options),
        ]

    def _show_options(self) -> None:
        self.show(MarblesOptions(self.store, self.table.apply_options))

    def _ask_level(self) -> None:
        # Records vouch for levels that were reached before that was kept.
        plays = [record.play for record in self.scores.table("troubles", own_only=True)]
        levels = [layout.level for play in plays for layout, _ in legs_of(play)]
        reached = max([self._keeper.shared.get("level reached", 1), *levels])
        self.show(LevelDialog(reached, lambda n: self._ask_first(lambda: self._practise_at(n))))

    def _practise_at(self, level: int) -> None:
        layout = Layout(self.random.randrange(1, SHORT_NUMBERS), level)
        self.table.deal(MarblesGame.clearable(layout), self.table.begin)

    def _options(self) -> list[MenuItem]:
        return [
            MenuItem("Original Marbles", lambda: self._start_at(0), "O"),
            MenuItem("Troubles", lambda: self._start_at(1), "U"),
        ]

    def _start_at(self, level: int) -> None:
        self._ask_first(lambda: self._deal(level))

    def _fair_game(self, layout: Layout, *, today: bool) -> Search[MarblesGame]:
        return MarblesGame.clearable(layout)
