"""Hat Trick on the handheld: its deals and options."""

from games.common.history import Layout
from games.common.numbers import number_after
from games.common.screens.applet import GameApplet
from games.common.search import Search
from games.hattrick.game import HatTrickGame
from games.hattrick.options import Options
from games.hattrick.rules import TAKE
from games.hattrick.table import CardTable
from palmsim import MenuItem


class HatTrick(GameApplet[HatTrickGame]):
    game_type, table_type = HatTrickGame, CardTable
    credit = "A timed solitaire by BJ Byrne, 1999, made anew from its readme."

    def _options(self) -> list[MenuItem]:
        return [
            MenuItem("Take Score", lambda: self.table.play(TAKE), "K"),
            MenuItem("Preferences...", lambda: self.show(Options(self.store, self._redeal)), "O"),
        ]

    def _redeal(self) -> None:
        """Options apply from the next deal, and one that has not been turned up counts as that."""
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
