"""The launcher's App menu: deleting, beaming and listing what the handheld holds, and its trash."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from palmsim.applet.system import System
from palmsim.apps.beam import beam_memos, send_file, send_records
from palmsim.errors import printable
from palmsim.formats import memodb
from palmsim.geometry import Rect, clamped
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.hotsync.restore import restore_from_trash
from palmsim.manifest import Manifest
from palmsim.storage import files
from palmsim.storage.databases import ROOM_BYTES, Database, Databases
from palmsim.storage.memos import Memos
from palmsim.storage.records import every_record
from palmsim.storage.trash import LABELS, Trash, TrashItem, item_of
from palmsim.ui.controls import button_row
from palmsim.ui.dialogs import Alert, Confirm, Dialog
from palmsim.ui.form import Action
from palmsim.ui.lists import ListBox
from palmsim.words import counted
from palmsim.work import Work, in_steps

_BATCH = 10  # Items that are erased in one step.


class _Item(NamedTuple):
    name: str
    note: str  # At its right.
    act: Action


class _Rows(ListBox):
    def __init__(self, item: Callable[[int], _Item]) -> None:
        super().__init__([], (5, 29, 150, 110), lambda _: None)
        self._item = item

    def _name_of(self, index: int) -> str:
        return self._item(index).name

    def draw_frame(self, screen: Screen) -> None:
        pass

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        name, note, _ = self._item(index)
        room = row.width - 16 - BOLD.width(note)
        screen.text(row.x + 2, row.y, BOLD.fit(printable(name), room), BOLD)
        screen.text(row.right - 10, row.y, note, BOLD, align="right")


class ListDialog(Dialog):
    """Rows, each told by `item`, and a button called `verb` that acts on the chosen one."""

    nothing = "Nothing has been installed."

    def __init__(
        self, title: str, verb: str, item: Callable[[int], _Item], more: Mapping[str, Action]
    ) -> None:
        super().__init__(title, 2)
        self.rows = _Rows(item)
        actions = {"Done": self.close, verb: lambda: item(self.rows.selected).act(), **more}
        self._buttons = button_row(7, 141, actions)

    def start(self) -> None:
        self.resume()

    def fill(self, keys: Sequence[str]) -> None:
        rows, (done, act, *_) = self.rows, self._buttons
        rows.items = keys
        rows.select(clamped(rows.selected, 0, len(keys) - 1))
        self.widgets = [rows, *self._buttons] if keys else [done]
        self.focus, self.default = (rows, act) if keys else (None, done)

    def draw(self, screen: Screen) -> None:
        if not self.rows.items:
            screen.text(80, 70, self.nothing, align="centre")


class Inventory(ListDialog):
    def __init__(
        self, system: System, title: str, verb: str, look: Callable[[], list[_Item]]
    ) -> None:
        super().__init__(title, verb, lambda row: self._items[row], {})
        self._databases, self._look = Databases(system.memory), look

    def resume(self) -> None:
        self._items: list[_Item] = self._look()
        self._free = self._databases.room
        self.fill([item.name for item in self._items])

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        screen.text(7, 16, f"Free memory: {_kilobytes(self._free)} of {_kilobytes(ROOM_BYTES)}")


def _kilobytes(size: int) -> str:
    return f"{ceil(size / 1024)}K"


def _items(databases: Iterable[Database], act: Callable[[Database], object]) -> list[_Item]:
    return [_Item(each.name, _kilobytes(each.size), partial(act, each)) for each in databases]


def delete_list(system: System) -> Inventory:
    databases = Databases(system.memory)

    def ask(question: str, delete: Action) -> None:
        def yes() -> None:
            delete()
            form.resume()

        system.desk.show(Confirm("Confirm Delete", question, yes, erases=True))

    def uninstall(applet: Manifest) -> None:
        question = f'Delete "{applet.name}"? A Python applet does not go to the trash.'
        ask(question, partial(system.uninstall, applet))

    def delete(database: Database) -> None:
        question = f'Move "{printable(database.name)}" to the trash?'
        ask(question, partial(databases.delete, database.name))

    def items() -> list[_Item]:
        added = [_Item(a.name, "", partial(uninstall, a)) for a in system.applets if a.file]
        return added + _items(databases.installed(), delete)

    form = Inventory(system, "Delete", "Delete...", items)
    return form


def beam_list(system: System) -> Inventory:
    def beam(database: Database) -> None:
        if database.name == memodb.NAME:
            beam_memos(system, "All memos", Memos(system.memory).ids())
        else:
            send_file(system, printable(database.name), database.file())

    def items() -> list[_Item]:
        count = counted(len(every_record(system.memory)), "record")
        scores = _Item("High Scores", count, partial(send_records, system))
        return [scores, *_items(Databases(system.memory), beam)]

    return Inventory(system, "Beam", "Beam", items)


def info_list(system: System) -> Inventory:
    def describe(database: Database) -> None:
        summary = database.summary
        kind, creator = (code.decode("latin-1") for code in (summary.type, summary.creator))
        lines = [
            database.name,
            f"Type {kind}, creator {creator}",
            counted(summary.entries, "resource" if summary.is_prc else "record"),
            counted(database.size, "byte"),
        ]
        system.desk.show(Alert("Info", "\n".join(map(printable, lines))))

    items = partial(_items, Databases(system.memory), describe)
    return Inventory(system, "Info", "Details", items)


class TrashList(ListDialog):
    nothing = "The trash is empty."

    def __init__(self, system: System) -> None:
        super().__init__("Trash", "Restore", self._row, {"Empty...": self._ask_to_empty})
        self._system, self._trash = system, Trash(system.memory)
        self._revision: int | None = None

    def resume(self) -> None:
        if self._revision != (revision := self._system.memory.revisions[LABELS]):
            # A copy, so that the rows stay as they are while the trash changes.
            self._labels, self._revision = dict(self._system.memory.entries(LABELS)), revision
            self.fill(self._trash.keys())

    def _item(self, row: int) -> TrashItem:
        key = self.rows.items[row]
        return item_of(key, self._labels[key])

    def _row(self, row: int) -> _Item:
        item = self._item(row)
        applet = self._system.manifests.get(item.name) if item.kind == "game" else None
        name = applet.name if applet else item.name
        return _Item(name, item.kind, partial(self._restore, item, name))

    def _game_in(self, item: TrashItem) -> str:
        applet = self._system.manifests.get(item.name) if item.kind == "game" else None
        if applet and applet.under_way and item in self._trash:
            return applet.under_way(json.loads(self._trash.content(item)))
        return ""

    def _restore(self, item: TrashItem, name: str) -> None:
        def steps() -> Work[None]:
            try:
                yield from restore_from_trash(item, self._system.memory)
            except OSError as error:
                self.show(Alert("Trash", f"Cannot restore it: {files.cause(error)}.", "warning"))
            else:
                self.tell(f"Restored {printable(name)}")

        self.work(steps(), lambda _: self.resume(), urgent=True)

    def _ask_to_empty(self) -> None:
        keys = self.rows.items  # What comes while the question shows was not asked about.
        steps = in_steps(self._trash.erase, keys, _BATCH)
        empty = partial(self.work, steps, lambda _: self.resume(), urgent=True)
        question = f"Erase {counted(len(keys), 'item')} for good?"
        self.show(Confirm("Empty Trash", question, empty, erases=True))

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        if self.rows.items:
            item = self._item(self.rows.selected)
            game = self._game_in(item)
            why = f"{game}: {item.reason}" if game else item.reason.capitalize()
            screen.text(7, 16, STANDARD.fit(printable(why), 146))
