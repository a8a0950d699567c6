"""What a game keeps: the game in hand, its scores and statistics, and today's first try."""

from collections.abc import MutableMapping
from typing import Any

from games.common.history import GameHistory
from games.common.screens.statistics import Statistics
from games.common.screens.today import Today
from palmsim import Applet, Record


class Keeper:
    def __init__(self, applet: Applet) -> None:
        self.store: MutableMapping[str, Any] = applet.store
        self.today = Today(applet.shared_store("today"), lambda: applet.now)
        self.shared = applet.shared_store()
        self.first_tap_previews = applet.first_tap_previews
        self._scores, self._seat = applet.scores, applet.seat
        self._shared_store, self._save_now = applet.shared_store, applet.save_now

    def save(self, game: GameHistory[Any]) -> None:
        self.store["game"] = game.saved()

    def best(self, mode: str) -> int:
        return next((record.score for record in self._scores.table(mode)), 0)

    def rank_of(self, game: GameHistory[Any]) -> int | None:
        """Its place in the table of high scores, if it is there."""
        for rank, record in enumerate(self._scores.table(game.mode), 1):
            if record.play.split() == game.text.split():
                return rank
        return None

    def statistics(self, mode: str) -> Statistics:
        return Statistics(self._shared_store(f"statistics/{mode}"), self._seat)

    def save_score(self, game: GameHistory[Any]) -> Record | None:
        """Count a ranked game as it stands. Returns its record, if that made the top ten."""
        if not (game.ranked and game.scored):
            return None
        self.statistics(game.mode).count(game.score, game.BANDS, won=game.won)
        self._save_now()
        return self._scores.add(game.score, game.mode, game.text)
