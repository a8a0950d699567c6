"""What a game stores: the game in hand, its options, scores and statistics, and today's try.

Restoring a backup joins two sets of entries, so no entry is a running total.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any

from games.common.history import GameHistory, Layout, is_count
from games.common.numbers import number_after, number_of_day
from palmsim import Applet, Record

_BANDS = 8
_STAND_INS = 20  # A day's board that is not proved clearable gives way to one of the next few.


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
        self._last_seen = applet.shared_store("today")  # A day's number, by level.

    def best(self, mode: str) -> int:
        return next((record.score for record in self._applet.scores.table(mode)), 0)

    def rank_of(self, game: GameHistory[Any]) -> int | None:
        """Its place in the table of high scores, if it is there."""
        for rank, record in enumerate(self._applet.scores.table(game.mode), 1):
            if record.play.split() == game.text.split():
                return rank
        return None

    def save_score(self, game: GameHistory[Any]) -> Record | None:
        """Count a ranked game as it stands. Returns its record, if that made the top ten."""
        if not (game.ranked and game.scored):
            return None
        entries = self._applet.shared_store(f"statistics/{game.mode}")
        when, count = self._applet.true_now().isoformat(timespec="seconds"), len(entries)
        digest = sha256(f"{when} {count} {game.text}".encode()).hexdigest()[:16]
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

    # Today's layout. Only the first try at it is ranked.

    @property
    def todays_number(self) -> int:
        return number_of_day(self._applet.true_now())

    def is_todays(self, layout: Layout) -> bool:
        numbers = [self.todays_number]
        for _ in range(_STAND_INS):
            numbers.append(number_after(numbers[-1]))
        return layout.number in numbers

    def was_seen_today(self, layout: Layout) -> bool:
        last_seen = self._last_seen.get(str(layout.level))
        return self.is_todays(layout) and last_seen == self.todays_number

    def note_seen(self, layout: Layout) -> None:
        if self.is_todays(layout):
            self._last_seen[str(layout.level)] = self.todays_number


def is_sound(key: str, value: Any) -> bool:
    """Whether a backup's entry, if it is today's or a statistic, is as GameStore writes it."""
    match key.split("/", 3), value:
        case ["today", _], _:
            return is_count(value)
        case ["statistics", _, "game", _], [str(when), count, score, bool()]:
            # A date that is not one raises ValueError itself.
            return is_count(count) and is_count(score) and bool(datetime.fromisoformat(when))
        case ["statistics", _, "before", _], {"bands": list(bands), **totals}:
            is_whole = len(bands) == _BANDS and set(totals) == {"played", "won", "streak", "best"}
            return is_whole and all(map(is_count, [*bands, *totals.values()]))
        case ["statistics", _, "game" | "before", _], _:
            return False
    return True
