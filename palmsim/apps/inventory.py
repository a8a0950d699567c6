"""The launcher's App menu: deleting, beaming and listing what the handheld holds."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from palmsim.applet.system import System
from palmsim.apps.beam import send_file, send_records
from palmsim.errors import printable
from palmsim.geometry import Rect
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.storage.records import every_record
from palmsim.storage.shelf import ROOM_BYTES, Listed, Shelf
from palmsim.ui.controls import button_row
from palmsim.ui.dialogs import Alert, Confirm, Dialog
from palmsim.ui.lists import ListBox
from palmsim.ui.widget import Action
from palmsim.words import counted


class _Item(NamedTuple):
    name: str
    size: str
    act: Action


class _Rows(ListBox):
    def __init__(self, items: list[_Item], bounds: Rect) -> None:
        super().__init__([item.name for item in items], bounds, lambda _: None, 0 if items else -1)
        self._sizes = [item.size for item in items]

    def draw_frame(self, screen: Screen) -> None:
        pass

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        size = self._sizes[index]
        room = row.width - 16 - STANDARD.width(size)
        screen.text(row.x + 2, row.y, BOLD.fit(self.items[index], room), BOLD)
        screen.text(row.right - 10, row.y, size, align="right")


class Inventory(Dialog):
    """A list of things, and a button that acts on the one that is chosen."""

    def __init__(
        self, title: str, verb: str, shelf: Shelf, items: Callable[[], list[_Item]]
    ) -> None:
        super().__init__(title, 2)
        self._verb, self._shelf, self._list_items = verb, shelf, items
        self.refresh()

    def refresh(self) -> None:
        self._items, self._free = self._list_items(), self._shelf.room
        self._rows = self.focus = _Rows(self._items, Rect(5, 29, 150, 110))
        buttons = button_row(7, 142, {"Done": self.close, self._verb: self._act})
        self.widgets = [self._rows, *buttons] if self._items else [buttons[0]]
        self.default = buttons[1] if self._items else buttons[0]

    def _act(self) -> None:
        self._items[self._rows.selected].act()

    def draw(self, screen: Screen) -> None:
        screen.text(7, 16, f"Free memory: {_kilobytes(self._free)} of {_kilobytes(ROOM_BYTES)}")
        if not self._items:
            screen.text(80, 70, "Nothing has been installed.", align="centre")


def _kilobytes(size: int) -> str:
    return f"{ceil(size / 1024)}K"


def _items(files: list[Listed], act: Callable[[Listed], object]) -> list[_Item]:
    return [
        _Item(printable(file.name), _kilobytes(file.size), partial(act, file)) for file in files
    ]


def open_delete(system: System) -> None:
    shelf = Shelf(system.memory)

    def ask(name: str, delete: Action) -> None:
        def yes() -> None:
            delete()
            form.refresh()

        system.desk.show(Confirm("Confirm Delete", f'Delete "{name}"?', yes, erases=True))

    def discard(name: str) -> None:
        if shelf.find(name):  # Another window may have got there first.
            del shelf[name]

    def items() -> list[_Item]:
        added = [applet for applet in system.applets if applet.file]
        return [
            *(_Item(a.name, "", partial(ask, a.name, partial(system.uninstall, a))) for a in added),
            *_items(shelf.files(), lambda f: ask(printable(f.name), partial(discard, f.name))),
        ]

    form = Inventory("Delete", "Delete...", shelf, items)
    system.desk.show(form)


def open_beam(system: System) -> None:
    shelf = Shelf(system.memory)

    def beam(file: Listed) -> None:
        if shelf.find(file.name):
            send_file(system, printable(file.name), shelf.raw(file.name))

    def items() -> list[_Item]:
        count = counted(len(every_record(system.memory)), "record")
        scores = _Item("High Scores", count, partial(send_records, system))
        return [scores, *_items(shelf.listing(), beam)]

    system.desk.show(Inventory("Beam an Item", "Beam", shelf, items))


def open_info(system: System) -> None:
    shelf = Shelf(system.memory)

    def describe(file: Listed) -> None:
        kind, creator = (code.decode("latin-1") for code in (file.type, file.creator))
        lines = [
            file.name,
            f"Type {kind}, creator {creator}",
            counted(file.records, "resource" if file.is_prc else "record"),
            counted(file.size, "byte"),
        ]
        system.desk.show(Alert("Info", "\n".join(map(printable, lines))))

    system.desk.show(Inventory("Info", "Details", shelf, lambda: _items(shelf.listing(), describe)))
