"""Counts of ranked games, and the screen that shows them."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import asdict, dataclass, field
from math import ceil
from typing import Any

from palmsim import BOLD, Confirm, Form, PopupTrigger, Screen, button_row


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    streak: int = 0
    best: int = 0
    bands: list[int] = field(default_factory=lambda: [0] * 8)


class Statistics:
    """Each seat keeps its own tally, so that two open handhelds never lose each other's games."""

    def __init__(self, tallies: MutableMapping[str, Any], seat: str) -> None:
        self._tallies, self._seat = tallies, seat

    def _own(self) -> Tally:
        return Tally(**self._tallies.get(self._seat, {}))

    def count(self, score: int, bands: Sequence[int], *, won: bool) -> None:
        tally = self._own()
        tally.played += 1
        if won:
            tally.won += 1
            tally.streak += 1
        else:
            tally.streak = 0
        tally.best = max(tally.best, score)
        tally.bands[bisect_right(bands, score) - 1] += 1
        self._tallies[self._seat] = asdict(tally)

    def total(self) -> Tally:
        total = Tally(streak=self._own().streak)
        for tally in (Tally(**value) for value in self._tallies.values()):
            total.played += tally.played
            total.won += tally.won
            total.best = max(total.best, tally.best)
            total.bands = [sum(pair) for pair in zip(total.bands, tally.bands, strict=True)]
        return total

    def reset(self) -> None:
        self._tallies.clear()


class StatisticsForm(Form):
    def __init__(
        self,
        statistics: Callable[[str], Statistics],
        modes: Mapping[str, str],
        bands: Sequence[int],
        mode: str,
    ) -> None:
        super().__init__("Statistics")
        self._statistics, self._modes, self._bands, self._mode = statistics, modes, bands, mode
        self.widgets += button_row(1, 147, {"Done": self.close, "Reset...": self._ask_reset})
        if len(modes) > 1:
            titles, index = list(modes.values()), list(modes).index(mode)
            self.widgets.append(PopupTrigger.in_corner(titles, index, self._choose_mode))
        self.default, self.escape = self.widgets[0], self.close

    def _choose_mode(self, index: int) -> None:
        self._mode = list(self._modes)[index]

    def _ask_reset(self) -> None:
        question = f"Reset the {self._modes[self._mode]} statistics? High scores stay."
        self.show(Confirm("Reset", question, self._statistics(self._mode).reset, erases=True))

    def draw(self, screen: Screen) -> None:
        tally = self._statistics(self._mode).total()
        rows = {
            "Ranked games played": tally.played,
            "Won": tally.won,
            "Winning streak": tally.streak,
            "Best score": tally.best,
        }
        for row, (label, value) in enumerate(rows.items()):
            screen.text(4, 19 + 12 * row, label)
            screen.text(156, 19 + 12 * row, f"{value:,}", BOLD, align="right")
        screen.rect((4, 129, 152, 1))
        for band, (start, count) in enumerate(zip(self._bands, tally.bands, strict=True)):
            x, height = 4 + 19 * band, ceil(46 * count / max(*tally.bands, 1))
            label = f"{start // 1000}k" if start >= 1000 else str(start)
            screen.text(x + 10, 131, label, align="centre")
            if count:
                screen.checker((x + 3, 129 - height, 13, height))
                screen.frame((x + 3, 129 - height, 13, height))
                screen.text(
                    x + 10, 117 - height, str(count) if count < 1000 else "1k+", align="centre"
                )
