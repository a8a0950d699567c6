"""Applet > Databases, which deletes what applets have saved."""

from contextlib import suppress
from functools import partial

from palmsim.apps.pocketc.chooser import Chooser
from palmsim.errors import printable
from palmsim.storage.memory import Memory
from palmsim.storage.shelf import Shelf
from palmsim.ui.dialogs import Alert, Confirm


class DatabasesForm(Chooser):
    """It lists every database that is not an applet, since an applet may open any."""

    def __init__(self, memory: Memory) -> None:
        prompt = "Select a database to delete:"
        super().__init__("Databases (Files)", prompt, ("Delete...", "Close"), self._ask)
        self._shelf = Shelf(memory)
        self._list_databases()

    def _list_databases(self) -> None:
        files = self._shelf.files()
        self._names = [file.name for file in files if file.type != b"PCvm" and not file.is_prc]
        self.offer([printable(name) for name in self._names], max(self.list.selected, 0))

    def _ask(self) -> None:
        if not self._names:
            self.show(Alert("Message", "No database selected"))
            return
        name = self._names[self.list.selected]
        question = f"Delete the database '{printable(name)}'?"
        self.show(Confirm("Confirm Delete", question, partial(self._delete, name), erases=True))

    def _delete(self, name: str) -> None:
        with suppress(KeyError):  # Another window has done it.
            del self._shelf[name]
        self._list_databases()
