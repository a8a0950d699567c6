"""The trash's screen, in the launcher's App menu."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

from palmsim.applet.system import System
from palmsim.apps.inventory import ListDialog
from palmsim.errors import printable
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.hotsync.restore import restore_from_trash
from palmsim.storage import files
from palmsim.storage.trash import LABELS, Trash, TrashItem, item_of
from palmsim.ui.dialogs import Alert, Confirm
from palmsim.words import counted

_BATCH = 10  # Items that are erased in one step.


def open_trash(system: System) -> None:
    system.desk.show(TrashList(system))


class _Names(Sequence[str]):
    """Each is worked out when it is asked for, since there may be thousands."""

    def __init__(self, count: int, name: Callable[[int], str]) -> None:
        self._indexes, self._name = range(count), name

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: Any) -> Any:
        return self._name(self._indexes[index])


class TrashList(ListDialog):
    def __init__(self, system: System) -> None:
        actions = {"Restore": self._restore, "Empty...": self._ask_to_empty}
        super().__init__("Trash", actions, lambda row: self._item(row).kind, "The trash is empty.")
        self._system, self._trash = system, Trash(system.memory)
        self._revision: int | None = None

    def resume(self) -> None:
        if self._revision != (revision := self._system.memory.revisions[LABELS]):
            # A copy, so that the rows stay as they are while the trash changes.
            self._labels = dict(self._system.memory.entries(LABELS))
            self._keys, self._revision = self._trash.keys(), revision
            self.show_names(_Names(len(self._keys), self._name))

    def _item(self, row: int) -> TrashItem:
        return item_of(self._keys[row], self._labels[self._keys[row]])

    def _name(self, row: int) -> str:
        item = self._item(row)
        applet = self._system.manifests.get(item.name) if item.kind == "game" else None
        return applet.name if applet else item.name

    def _restore(self) -> None:
        item, name = self._item(self.rows.selected), self._name(self.rows.selected)

        def steps() -> Generator[None, None, None]:
            try:
                yield from restore_from_trash(item, self._system.memory)
            except OSError as error:
                self.show(Alert("Trash", f"Cannot restore it: {files.cause(error)}.", "warning"))
            else:
                self.tell(f"Restored {printable(name)}")

        self.work(steps(), lambda _: self.resume(), urgent=True)

    def _ask_to_empty(self) -> None:
        keys = self._keys  # What comes while the question shows was not asked about.

        def steps() -> Generator[None, None, None]:
            for count, key in enumerate(keys, 1):
                self._trash.erase(key)
                if count % _BATCH == 0:
                    yield

        def empty() -> None:
            self.work(steps(), lambda _: self.resume(), urgent=True)

        question = f"Erase {counted(len(keys), 'item')} for good?"
        self.show(Confirm("Empty Trash", question, empty, erases=True))

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        if self._keys:
            why = f"Why: {printable(self._item(self.rows.selected).reason)}"
            screen.text(7, 16, STANDARD.fit(why, 146))
