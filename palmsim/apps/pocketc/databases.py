"""Applet > Databases, which deletes what applets have saved."""

from functools import partial

from palmsim.apps.pocketc.chooser import Chooser
from palmsim.apps.pocketc.installed import is_program
from palmsim.errors import printable
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.ui.dialogs import Alert, Confirm


class DatabasesForm(Chooser):
    """It lists every database that is not an applet, since an applet may open any."""

    def __init__(self, memory: Memory) -> None:
        prompt = "Select a database to delete:"
        super().__init__("Databases (Files)", prompt, ("Delete...", "Close"), self._ask)
        self._databases = Databases(memory)
        self._list_databases()

    def _list_databases(self) -> None:
        files = (database.summary for database in self._databases.installed())
        self._names = [file.name for file in files if not is_program(file)]
        self.offer([printable(name) for name in self._names], max(self.list.selected, 0))

    def _ask(self) -> None:
        if not self._names:
            self.show(Alert("Message", "No database selected"))
            return
        name = self._names[self.list.selected]
        question = f"Delete the database '{printable(name)}'? It goes to the trash."
        self.show(Confirm("Confirm Delete", question, partial(self._delete, name), erases=True))

    def _delete(self, name: str) -> None:
        self._databases.delete(name)
        self._list_databases()
