"""The screen that lists an applet's high scores."""

from collections.abc import Callable, Mapping
from datetime import date

from palmsim.applet.scores import Scores
from palmsim.geometry import Rect
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.record import Record
from palmsim.ui.controls import Button, Checkbox
from palmsim.ui.dialogs import Alert, Confirm
from palmsim.ui.form import Form, MenuItem
from palmsim.ui.lists import ListBox, PopupTrigger
from palmsim.words import MONTHS


def _written(iso_date: str, year_digits: int) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day.day} {MONTHS[day.month - 1]} {str(day.year)[-year_digits:]}"


class _Rows(ListBox):
    def __init__(self, chosen: Callable[[Record], object]) -> None:
        super().__init__([], (2, 18, 156, 110), lambda index: chosen(self.records[index]))
        self.records: list[Record] = []

    def fill(self, records: list[Record]) -> None:
        self.records, self.items, self.selected = records, [record.name for record in records], -1

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        record = self.records[index]
        score = f"{record.score:,}"
        screen.text(row.x + 11, row.y, str(index + 1), align="right")
        screen.text(row.x + 15, row.y, STANDARD.fit(record.name, 88 - STANDARD.width(score)))
        screen.text(row.x + 106, row.y, score, align="right")
        screen.text(row.right - 1, row.y, _written(record.date, 2), align="right")


class ScoreTable(Form):
    """`modes` gives each mode's title. With several, the user chooses among them."""

    title_opens_menus = True
    advice = "Tap a record to see it whole."

    def __init__(
        self, scores: Scores, modes: Mapping[str, str] | None = None, mode: str = ""
    ) -> None:
        super().__init__("High Scores")
        self._scores, self._modes = scores, modes or {mode: ""}
        words = list(self._modes)
        self.mode = mode or words[0]
        self._rows = self.focus = _Rows(self._tapped)
        self._mine = Checkbox("Only mine", (96, 147, 64, 12), False, lambda _: self.resume())
        self.escape = self.close
        self.widgets = [self._rows, Button("Done", (1, 147, 36, 12), self.close), self._mine]
        if len(words) > 1:
            titles, index = list(self._modes.values()), words.index(self.mode)
            self.widgets.append(PopupTrigger.in_corner(titles, index, self._choose_mode))
        self.menus["Scores"] = [
            MenuItem("Beam", scores.beam, "B"),
            MenuItem("Rename...", self._start_renaming),
            MenuItem("Reset...", self._ask_reset),
        ]
        self.resume()

    def choose(self, record: Record, details: str) -> None:
        """A record has been tapped. `details` are its name, score and date, as lines."""
        self.show(Alert("High Score", details))

    def resume(self) -> None:
        self._rows.fill(self._scores.table(self.mode, self._mine.ticked))
        self._renaming = False

    def _start_renaming(self) -> None:
        self._renaming = True

    def _choose_mode(self, index: int) -> None:
        self.mode = list(self._modes)[index]
        self.resume()

    def _tapped(self, record: Record) -> None:
        own = self._scores.is_own(record)
        if not self._renaming:
            day = _written(record.date, 4) + ("" if own else ", beamed")
            self.choose(record, f"{record.name}\n{record.score:,} points\n{day}")
        elif own:
            self._scores.ask_name(record)
        else:
            self.show(Alert("Message", "That record is a friend's."))

    def _ask_reset(self) -> None:
        def reset() -> None:
            self._scores.clear(self.mode)
            self.resume()

        which = f"{self._modes[self.mode]} high score".strip()
        self.show(Confirm("Reset", f"Erase every {which}?", reset, erases=True))

    def draw(self, screen: Screen) -> None:
        if not self._rows.records:
            screen.text(80, 66, "No high scores yet.", align="centre")
        elif self._renaming:
            screen.text(80, 131, "Tap a record to rename it.", align="centre")
        else:
            screen.text(80, 131, self.advice, align="centre")
