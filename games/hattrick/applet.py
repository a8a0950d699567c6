"""Hat Trick on the handheld: its deals and preferences."""

from typing import ClassVar

from games.common.history import Layout
from games.common.numbers import number_after
from games.common.screens.applet import GameApplet
from games.common.search import Search
from games.hattrick.game import HatTrickGame
from games.hattrick.table import CardTable

_TIPS = """\
Both apply from the next deal.

About 3 deals in 100 cannot be cleared. Winnable deals only passes over those.

An untimed game has no clock and no time bonus, and stays out of the high scores."""


class HatTrick(GameApplet[HatTrickGame]):
    game_type, table_type = HatTrickGame, CardTable
    CREDIT = "A timed solitaire by BJ Byrne, 1999, made anew from its readme."
    FINISH = "Take Score"
    PREFERENCES: ClassVar = {"winnable": "Winnable deals only", "untimed": "Untimed practice"}
    PREFERENCES_TIPS = _TIPS

    def _apply_preferences(self) -> None:
        """They apply from the next deal, and one that has not been turned up counts as that."""
        game = self.game
        if game.dealt:
            return
        if game.origin != "player":
            self._new_game(today=game.origin == "today")
        else:
            self._practise(game.layout)

    def _plain_game(self, layout: Layout) -> HatTrickGame:
        return HatTrickGame(layout, timed=not self.store.get("untimed"))

    def _fair_game(self, layout: Layout, *, today: bool) -> Search[HatTrickGame]:
        game = self._plain_game(layout)
        if self.store.get("winnable") and not today:
            while not (yield from game.solve(0)).winnable:
                game = self._plain_game(Layout(number_after(game.layout.number)))
        return game
