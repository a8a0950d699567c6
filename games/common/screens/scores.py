"""Keeping a finished game's score, and the table of high scores."""

from datetime import date
from typing import TYPE_CHECKING, Any

from games.common.history import legs_of
from games.common.screens.statistics import Statistics, StatisticsForm, mode_trigger
from palmsim.geometry import Rect
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.record import Record
from palmsim.storage.records import NAME_LIMIT, Records, clean_name
from palmsim.ui.controls import Button, Checkbox
from palmsim.ui.dialogs import Alert, Input, ask_to_erase
from palmsim.ui.form import Form, MenuItem
from palmsim.ui.lists import ListBox

if TYPE_CHECKING:
    from games.common.screens.applet import GameApplet

_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"  # Not the locale's, which would change frames.


def _records(applet: "GameApplet[Any]") -> Records:
    return Records(applet.system.memory, applet.manifest.word)


def keep_score(applet: "GameApplet[Any]") -> Record | None:
    """Count a finished game if it is ranked. Returns its record if that made the top ten."""
    game, word = applet.game, applet.manifest.word
    if applet.watching or not (game.ranked and game.scored):
        return None
    Statistics(applet, game.mode).count(game.score, won=game.won)
    applet.system.memory.urgent = True
    name = applet.system.prefs["player"] or "Player"
    record = Record(word, game.mode, name, game.score, applet.now.date().isoformat(), game.text)
    return record if _records(applet).add(record) else None


class NameDialog(Input):
    """The record is already stored, so this only renames it."""

    def __init__(self, applet: "GameApplet[Any]", record: Record) -> None:
        under = applet.desk.top

        def rename(text: str) -> None:
            if name := clean_name(text):
                _records(applet).rename(record, name)
                applet.system.prefs.set("player", name)
                under.resume()  # It may be the table, which must show the new name.

        super().__init__(applet.desk, "High Score", "Your name:", rename, record.name, NAME_LIMIT)


def _written(iso_date: str, year_digits: int) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day.day} {_MONTHS[3 * day.month - 3 :][:3]} {str(day.year)[-year_digits:]}"


class _Table(ListBox):
    records: list[Record]

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        record = self.records[index]
        score = f"{record.score:,}"
        screen.text(row.x + 11, row.y, str(index + 1), align="right")
        screen.text(row.x + 15, row.y, STANDARD.fit(record.name, 88 - STANDARD.width(score)))
        screen.text(row.x + 106, row.y, score, align="right")
        screen.text(row.right - 1, row.y, _written(record.date, 2), align="right")


class HighScores(Form):
    def __init__(self, applet: "GameApplet[Any]") -> None:
        super().__init__(applet.desk, "High Scores")
        self._applet, self._mode = applet, applet.game.mode
        self._table = _Table([], (2, 18, 156, 110), self._offer)
        self._mine = Checkbox("Only mine", (96, 147, 64, 12), False, lambda _: self.resume())
        self.escape = self.close
        self.widgets = [
            self._table,
            Button("Done", (1, 147, 36, 12), self.close),
            Button("Statistics", (43, 147, 48, 12), self._show_statistics),
            self._mine,
            *mode_trigger(applet, self._mode, self._choose_mode),
        ]
        self.focus.widget = self._table
        self.menus = {
            "Scores": [
                MenuItem("Beam", self._beam, "B"),
                MenuItem("Statistics", self._show_statistics, "I"),
                MenuItem("Rename...", self._start_renaming),
                MenuItem("Reset...", self._ask_reset),
            ]
        }
        self.resume()

    def resume(self) -> None:
        self._table.records = _records(self._applet).table(self._mode, self._mine.ticked)
        self._table.items = [record.name for record in self._table.records]
        self._table.selected, self._renaming = -1, False

    def _start_renaming(self) -> None:
        self._renaming = True

    def _choose_mode(self, mode: str) -> None:
        self._mode = mode
        self.resume()

    def _show_statistics(self) -> None:
        StatisticsForm(self._applet, self._mode).show()

    def _offer(self, index: int) -> None:
        applet, record = self._applet, self._table.records[index]
        layout, own = next(legs_of(record.play))[0], _records(applet).is_own(record)
        if self._renaming:
            NameDialog(applet, record).show() if own else applet.alert("That record is a friend's.")
            return
        origin = "" if own else ", beamed"
        message = f"{record.name}\n{record.score:,} points\n{_written(record.date, 4)}{origin}"
        if applet.spoiled_by(record) or applet.today.is_unseen(layout):
            message += "\nWatching makes your try at it practice."
        choices = {
            "Watch": lambda: applet.watch(record),
            "Try it": lambda: applet.ask_first(lambda: applet.practise(layout)),
            "Cancel": None,
        }
        Alert(self.desk, f"Layout #{layout.number}", message, buttons=choices).show()

    def _beam(self) -> None:
        from palmsim.apps.beam import send

        send(self._applet.system)

    def _ask_reset(self) -> None:
        def reset() -> None:
            _records(self._applet).clear(self._mode)
            self.resume()

        title = self._applet.game.MODES[self._mode]
        ask_to_erase(self.desk, "Reset", f"Erase every {title} high score?", reset)

    def draw(self, screen: Screen) -> None:
        if self._table.records:
            purpose = "rename" if self._renaming else "watch or try"
            screen.text(80, 131, f"Tap a record to {purpose} it.", align="centre")
        else:
            screen.text(80, 66, "No high scores yet.", align="centre")
