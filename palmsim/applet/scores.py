"""An applet's high scores."""

from collections.abc import Callable

from palmsim.applet.system import System
from palmsim.record import Record
from palmsim.storage.records import NAME_LIMIT, Records, clean_name
from palmsim.ui.dialogs import Input


class Scores:
    """A top ten for each mode, highest first. An applet with one table can leave the mode out."""

    def __init__(self, system: System, word: str) -> None:
        self._system, self._word = system, word
        self._records = Records(system.memory, word)

    def add(self, score: int, mode: str = "", play: str = "") -> Record | None:
        """Store a score under the last name used. Returns its record if it made the top ten."""
        name = self._system.settings["player"] or "Player"
        day = self._system.true_now().date().isoformat()
        record = Record(self._word, mode or self._word, name, score, day, play)
        return record if self._records.add(record) else None

    def ask_name(self, record: Record) -> None:
        """Let the player put their name to a record of their own."""
        under = self._system.desk.top

        def rename(text: str) -> None:
            if name := clean_name(text):
                self._records.rename(record, name)
                self._system.settings.set("player", name)
                if under.on_top:
                    under.resume()  # It may be a table, which must show the new name.

        self._system.desk.show(NameDialog(record, rename))

    def table(self, mode: str = "", own_only: bool = False) -> list[Record]:
        return self._records.table(mode or self._word, own_only)

    def is_own(self, record: Record) -> bool:
        return self._records.is_own(record)

    def clear(self, mode: str = "") -> None:
        self._records.clear(mode or self._word)

    def beam(self) -> None:
        self._system.beam_records()


class NameDialog(Input):
    def __init__(self, record: Record, rename: Callable[[str], None]) -> None:
        super().__init__(
            f"High Score: {record.score:,}", "Your name:", rename, record.name, NAME_LIMIT
        )
        self._rename = rename

    def leave(self) -> None:
        """As on a real Palm, leaving it is like OK."""
        self._rename(self.field.text)
