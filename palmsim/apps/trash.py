"""The trash's screen, in the launcher's App menu."""

from collections.abc import Generator

from palmsim.applet.system import System
from palmsim.apps.inventory import ListDialog
from palmsim.errors import printable
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.hotsync.restore import restore_from_trash
from palmsim.storage import files
from palmsim.storage.trash import LABELS, Trash, TrashItem
from palmsim.ui.dialogs import Alert, Confirm
from palmsim.words import counted

_BATCH = 20  # Items that are erased in one step.


def open_trash(system: System) -> None:
    system.desk.show(TrashList(system))


class TrashList(ListDialog):
    def __init__(self, system: System) -> None:
        actions = {"Restore": self._restore, "Empty...": self._ask_to_empty}
        super().__init__("Trash", actions, self._kind, "The trash is empty.")
        self._system, self._trash = system, Trash(system.memory)
        self._items: list[TrashItem] = []
        self._revision: int | None = None

    def resume(self) -> None:
        if self._revision != (revision := self._system.memory.revisions[LABELS]):
            self._items, self._revision = self._trash.items(), revision
            games = {word: manifest.name for word, manifest in self._system.manifests.items()}
            self.show_names(
                [games.get(i.name, i.name) if i.kind == "game" else i.name for i in self._items]
            )

    def _kind(self, index: int) -> str:
        return self._items[index].kind

    def _restore(self) -> None:
        item, name = self._items[self.rows.selected], self.rows.items[self.rows.selected]

        def steps() -> Generator[None, None, None]:
            try:
                yield from restore_from_trash(item, self._system.memory)
            except OSError as error:
                self.show(Alert("Trash", f"Cannot restore it: {files.cause(error)}.", "warning"))
            else:
                self.tell(f"Restored {printable(name)}")

        self.work(steps(), lambda _: self.resume(), urgent=True)

    def _ask_to_empty(self) -> None:
        items = self._items  # What comes while the question shows was not asked about.

        def steps() -> Generator[None, None, None]:
            for count, item in enumerate(items, 1):
                self._trash.remove(item)
                if count % _BATCH == 0:
                    yield

        def empty() -> None:
            self.work(steps(), lambda _: self.resume(), urgent=True)

        question = f"Erase {counted(len(items), 'item')} for good?"
        self.show(Confirm("Empty Trash", question, empty, erases=True))

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        if self._items:
            why = f"Why it is here: {printable(self._items[self.rows.selected].reason)}"
            screen.text(7, 16, STANDARD.fit(why, 146))
