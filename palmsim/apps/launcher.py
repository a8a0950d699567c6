"""The Applications launcher."""

import re
from functools import partial
from pkgutil import resolve_name

from palmsim.applet.system import icon_of
from palmsim.apps.application import Application
from palmsim.events import TICKS_PER_SECOND
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.ui.controls import Scrollbar
from palmsim.ui.form import Action, MenuItem, Widget
from palmsim.ui.lists import PopupTrigger
from palmsim.words import clock_time

_CATEGORIES = ("All", "Games", "Main", "System")
_APP_MENU = {
    "Delete...": "palmsim.apps.inventory:delete_list",
    "Beam...": "palmsim.apps.inventory:beam_list",
    "Info...": "palmsim.apps.inventory:info_list",
    "Trash...": "palmsim.apps.inventory:TrashList",
}
_COLUMNS, _ROWS = 3, 4
_WIDTH, _HEIGHT = 51, 35
_VERSION = re.compile(r"(?<=\w) [0-9]+\.[0-9.]+$")  # An icon has no room for it.


class _Icon(Widget):
    def __init__(self, manifest: Manifest, index: int, action: Action) -> None:
        row, column = divmod(index, _COLUMNS)
        bounds = (_WIDTH * column, 18 + _HEIGHT * row, _WIDTH, _HEIGHT)
        super().__init__(_VERSION.sub("", manifest.name), bounds, action)
        self._picture = icon_of(manifest)[:22, :22]

    def draw(self, screen: Screen) -> None:
        x, y, *_ = self.bounds
        height, width = self._picture.shape
        screen.bitmap(x + 25 - width // 2, y + 13 - height // 2, self._picture)
        screen.text(x + 25, y + 24, STANDARD.fit(self.name, _WIDTH), align="centre")
        if self.pressed:
            self.draw_focus(screen)

    def draw_focus(self, screen: Screen) -> None:
        screen.invert(self.bounds, (2, 1))


class Applications(Application):
    def start(self) -> None:
        self.menus["App"] = [
            MenuItem(label, partial(self._open, dialog), label[0])
            for label, dialog in _APP_MENU.items()
        ]
        super().start()
        self._trigger = PopupTrigger.in_corner(_CATEGORIES, 0, self._show_category)
        self._show_category(0)
        self._show_time()

    def _open(self, dialog: str) -> None:
        self.show(resolve_name(dialog)(self.system))

    def resume(self) -> None:
        if self._listed != self._in_category():  # An applet has been deleted.
            self._show_category(self._trigger.selected)

    def _in_category(self) -> list[Manifest]:
        listed = [
            manifest
            for manifest in (*self.system.applications, *self.system.applets)
            if manifest.category and self._trigger.name in ("All", manifest.category)
        ]
        return sorted(listed, key=lambda manifest: manifest.name.casefold())

    def _show_category(self, index: int) -> None:
        self._trigger.select(index)
        self._listed = self._in_category()
        rows = (len(self._listed) + _COLUMNS - 1) // _COLUMNS
        self._bar = Scrollbar((153, 18, 7, 140), _ROWS, max(0, rows - _ROWS), 0, self._lay_out)
        self._lay_out(0)

    def _lay_out(self, first_row: int) -> None:
        in_view = self._listed[first_row * _COLUMNS :][: _ROWS * _COLUMNS]
        self.widgets = [
            _Icon(manifest, index, partial(self.system.launch, manifest.word))
            for index, manifest in enumerate(in_view)
        ]
        self.widgets += [self._trigger, self._bar]

    def _show_time(self) -> None:
        now = self.now
        self.title = clock_time(now)
        self.after((60 - now.second) * TICKS_PER_SECOND, self._show_time)

    def draw(self, screen: Screen) -> None:
        screen.rect((52, 1, 32, 10))
        screen.rect((84, 3, 2, 6))

    def key(self, name: str) -> bool:
        if name == "applications":
            self._show_category((self._trigger.selected + 1) % len(_CATEGORIES))
        return False
