"""The table of high scores, in which a record can be watched or its layout tried."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from games.common.history import Layout, legs_of
from palmsim import Alert, Button, MenuItem, Record, Scores, ScoreTable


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
        layout, _ = next(legs_of(record.play))
        if self._actions.would_spoil(record):
            details += "\nWatching makes your try at it practice."
        choices = {
            "Watch": lambda: self._actions.watch(record),
            "Try it": lambda: self._actions.try_layout(layout),
            "Cancel": None,
        }
        self.show(Alert(f"Layout #{layout.number}", details, buttons=choices))
