"""The high scores, in which a record can be watched or its layout tried, and the statistics."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import NamedTuple

from games.common.history import Layout, parse_play
from games.common.screens.store import GameStore
from palmsim import (
    BOLD,
    Alert,
    Button,
    Confirm,
    Form,
    MenuItem,
    PopupTrigger,
    Record,
    Scores,
    ScoreTable,
    Screen,
    button_row,
)


class RecordActions(NamedTuple):
    watch: Callable[[Record], None]
    try_layout: Callable[[Layout], None]
    would_spoil: Callable[[Record], bool]
    show_statistics: Callable[[str], None]


class HighScores(ScoreTable):
    advice = "Tap a record to watch or try it."

    def __init__(
        self, scores: Scores, modes: Mapping[str, str], mode: str, actions: RecordActions
    ) -> None:
        super().__init__(scores, modes, mode)
        self._actions = actions
        self.widgets.insert(2, Button("Statistics", (43, 147, 48, 12), self._show_statistics))
        self.menus["Scores"].insert(1, MenuItem("Statistics", self._show_statistics, "I"))

    def _show_statistics(self) -> None:
        self._actions.show_statistics(self.mode)

    def choose(self, record: Record, details: str) -> None:
        layout, _ = next(parse_play(record.play))
        if self._actions.would_spoil(record):
            details += "\nWatching makes your try at it practice."
        choices = {
            "Watch": lambda: self._actions.watch(record),
            "Try it": lambda: self._actions.try_layout(layout),
            "Cancel": None,
        }
        self.show(Alert(f"Layout #{layout.number}", details, buttons=choices))


class StatisticsForm(Form):
    def __init__(
        self, store: GameStore, modes: Mapping[str, str], bands: tuple[int, ...], mode: str
    ) -> None:
        super().__init__("Statistics")
        self._store, self._modes, self._bands = store, modes, bands
        self._show_mode(mode)
        self.widgets += button_row(1, 147, {"Done": self.close, "Reset...": self._ask_reset})
        if len(modes) > 1:
            titles, index = list(modes.values()), list(modes).index(mode)
            self.widgets.append(PopupTrigger.in_corner(titles, index, self._choose_mode))
        self.default, self.escape = self.widgets[0], self.close

    def _choose_mode(self, index: int) -> None:
        self._show_mode(list(self._modes)[index])

    def _show_mode(self, mode: str) -> None:
        self._mode, self._tally = mode, self._store.tally(mode, self._bands)

    def _ask_reset(self) -> None:
        question = f"Reset the {self._modes[self._mode]} statistics? High scores stay."
        self.show(Confirm("Reset", question, self._reset, erases=True))

    def _reset(self) -> None:
        self._store.reset_statistics(self._mode)
        self._show_mode(self._mode)

    def draw(self, screen: Screen) -> None:
        tally = self._tally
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
