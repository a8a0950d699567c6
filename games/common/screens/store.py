"""What a game stores: the game in hand, its options, scores and statistics, and its days.

Restoring a backup joins two sets of entries, so no entry is a running total.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any

from games.common.history import GameHistory, is_count
from games.common.screens.days import Days
from palmsim import Applet, Record

_BANDS = 8


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    streak: int = 0
    best: int = 0
    bands: list[int] = field(default_factory=lambda: [0] * _BANDS)


class GameStore:
    def __init__(self, applet: Applet) -> None:
        self._applet = applet
        self.own, self.shared = applet.store, applet.shared_store()
        self.first_tap_previews = applet.first_tap_previews
        self.days = Days(applet)

    def best(self, mode: str) -> int:
        return next((record.score for record in self._applet.scores.table(mode)), 0)

    def rank_of(self, game: GameHistory[Any]) -> int | None:
        """Its place in the table of high scores, if it is there."""
        for rank, record in enumerate(self._applet.scores.table(game.mode), 1):
            if record.play.split() == game.text.split():
                return rank
        return None

    def unnamed(self, mode: str) -> Record | None:
        """The run last banked, if it is in the table and its player was never asked for a name."""
        play = self.own.get("unnamed")
        return next((each for each in self._applet.scores.table(mode) if each.play == play), None)

    def ask_name(self, record: Record) -> None:
        if self.own.get("unnamed") == record.play:
            del self.own["unnamed"]
        self._applet.scores.ask_name(record)

    def save_score(self, game: GameHistory[Any]) -> Record | None:
        """Count a ranked game as it stands. Returns its record, if that made the top ten."""
        if not (game.ranked and game.scored):
            return None
        entries = self._applet.shared_store(f"statistics/{game.mode}")
        when, count = self._applet.true_now().isoformat(timespec="seconds"), len(entries)
        digest = Random(f"{when} {count} {game.text}").randbytes(8).hex()  # Without OpenSSL.
        entries[f"game/{digest}"] = [when, count, game.score, game.cleared or bool(game.earlier)]
        self._applet.save_now()
        return self._applet.scores.add(game.score, game.mode, game.text)

    def tally(self, mode: str, bands: tuple[int, ...]) -> Tally:
        """The `game/` entries in order, on top of the totals that format 1 left in `before/`."""
        entries = self._applet.shared_store(f"statistics/{mode}")
        keys = sorted(entries)
        totals = [Tally(**entries[key]) for key in keys if key.startswith("before/")]
        tally = max(totals, key=lambda total: total.played, default=Tally())
        for _, _, score, won in sorted(entries[key] for key in keys if key.startswith("game/")):
            tally.played += 1
            tally.won += won
            tally.streak = tally.streak + 1 if won else 0
            tally.best = max(tally.best, score)
            tally.bands[bisect_right(bands, score) - 1] += 1
        return tally

    def reset_statistics(self, mode: str) -> None:
        entries = self._applet.shared_store(f"statistics/{mode}")
        for key in list(entries):
            del entries[key]


def is_sound(key: str, value: Any) -> bool:
    """Whether a backup's entry, if it is one that GameStore writes, is as it writes it."""
    match key.split("/", 3), value:
        case ["today", _], _:
            return is_count(value)
        case ["days", _], [number, score, cleared, bool()]:
            return all(map(is_count, (number, score, cleared)))
        case ["store:unnamed"], _:
            return isinstance(value, str)
        case ["statistics", _, "game", _], [str(when), count, score, bool()]:
            # A date that is not one raises ValueError itself.
            return is_count(count) and is_count(score) and bool(datetime.fromisoformat(when))
        case ["statistics", _, "before", _], {"bands": list(bands), **totals}:
            is_whole = len(bands) == _BANDS and set(totals) == {"played", "won", "streak", "best"}
            return is_whole and all(map(is_count, [*bands, *totals.values()]))
        case ["days", _] | ["statistics", _, "game" | "before", _], _:
            return False
    return True
