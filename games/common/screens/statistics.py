"""Counts of ranked games, and the screen that shows them."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import button_row
from palmsim.ui.dialogs import ask_to_erase
from palmsim.ui.form import Form
from palmsim.ui.lists import PopupTrigger

if TYPE_CHECKING:
    from games.common.screens.applet import GameApplet


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    streak: int = 0
    best: int = 0
    bands: list[int] = field(default_factory=lambda: [0] * 8)


class Statistics:
    """Each seat keeps its own tally, so that two open handhelds never lose each other's games."""

    def __init__(self, applet: "GameApplet[Any]", mode: str) -> None:
        self._tallies = applet.system.memory.store(applet.manifest.word, f"statistics/{mode}")
        self._seat = str(applet.system.memory.seat)
        self._bands = applet.game.BANDS

    def _own(self) -> Tally:
        return Tally(**self._tallies.get(self._seat, {}))

    def count(self, score: int, *, won: bool) -> None:
        tally = self._own()
        tally.played += 1
        tally.won += won
        tally.streak = tally.streak + 1 if won else 0
        tally.best = max(tally.best, score)
        tally.bands[bisect_right(self._bands, score) - 1] += 1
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


def mode_trigger(
    applet: "GameApplet[Any]", mode: str, chosen: Callable[[str], None]
) -> list[PopupTrigger]:
    """The choice of mode at the top right, for a game that has several."""
    modes, titles = list(applet.game.MODES), list(applet.game.MODES.values())
    trigger = PopupTrigger(
        titles, (100, 0, 60, 13), modes.index(mode), lambda n: chosen(modes[n]), right_aligned=True
    )
    return [trigger] if len(modes) > 1 else []


class StatisticsForm(Form):
    def __init__(self, applet: "GameApplet[Any]", mode: str) -> None:
        super().__init__(applet.desk, "Statistics")
        self._applet, self._mode = applet, mode
        self.widgets += button_row(1, 147, {"Done": self.close, "Reset...": self._ask_reset})
        self.widgets += mode_trigger(applet, mode, self._choose_mode)
        self.default, self.escape = self.widgets[0], self.close

    def _choose_mode(self, mode: str) -> None:
        self._mode = mode

    def _ask_reset(self) -> None:
        question = f"Reset the {self._applet.game.MODES[self._mode]} statistics? High scores stay."
        ask_to_erase(self.desk, "Reset", question, Statistics(self._applet, self._mode).reset)

    def draw(self, screen: Screen) -> None:
        tally = Statistics(self._applet, self._mode).total()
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
        for band, (start, count) in enumerate(
            zip(self._applet.game.BANDS, tally.bands, strict=True)
        ):
            x, height = 4 + 19 * band, -(-46 * count // max(*tally.bands, 1))
            label = f"{start // 1000}k" if start >= 1000 else str(start)
            screen.text(x + 10, 131, label, align="centre")
            if count:
                screen.checker((x + 3, 129 - height, 13, height))
                screen.frame((x + 3, 129 - height, 13, height))
                screen.text(
                    x + 10, 117 - height, str(count) if count < 1000 else "1k+", align="centre"
                )
