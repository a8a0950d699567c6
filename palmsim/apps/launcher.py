"""The Applications launcher."""

import re
from functools import partial
from math import ceil
from pkgutil import resolve_name

from palmsim.applet.system import System, icon_of
from palmsim.apps.application import Application
from palmsim.apps.categories import category_trigger, in_order
from palmsim.errors import InputError
from palmsim.events import TICKS_PER_SECOND
from palmsim.formats.memodb import CATEGORY_COUNT, UNFILED
from palmsim.geometry import Rect
from palmsim.graphics.art import picture, sheet
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.storage.settings import VIEWS, Settings
from palmsim.ui.controls import Checkbox, Scrollbar
from palmsim.ui.dialogs import Dialog
from palmsim.ui.form import Action, MenuItem, Widget
from palmsim.ui.lists import ROW, PopupTrigger
from palmsim.words import clock_time
from palmsim.work import Work

_INVENTORY = "palmsim.apps.inventory"  # It brings beaming and restoring.
_VERSION = re.compile(r"(?<=\w) [0-9]+\.[0-9.]+$")  # An icon has no room for it.
_CATEGORY_TIPS = "Tap the word beside an application to file it in another category."
_PREFERENCES_TIPS = "The launcher opens on All, unless it is to remember the last category."


def _name_of(manifest: Manifest) -> str:
    return _VERSION.sub("", manifest.name)


class _Filing:
    """An application is in the category that its manifest names, until it is filed in another."""

    things = "applications"

    def __init__(self, system: System) -> None:
        self._system, self._settings = system, system.settings

    def categories(self) -> dict[str, list[str]]:
        return dict(self._settings["categories"])

    def category_of(self, manifest: Manifest) -> str:
        categories = self.categories()
        usual = manifest.category if manifest.category in categories else UNFILED
        return next((name for name, words in categories.items() if manifest.word in words), usual)

    def listed(self, category: str | None) -> list[Manifest]:
        """None is All."""
        shown = (each for each in self._system.manifests.values() if each.category)
        listed = (each for each in shown if not category or self.category_of(each) == category)
        return sorted(listed, key=lambda manifest: manifest.name.casefold())

    def file(self, manifest: Manifest, category: str) -> None:
        categories = {
            name: [word for word in words if word != manifest.word]
            for name, words in self.categories().items()
        }
        categories[category].append(manifest.word)
        self._settings.set("categories", categories)

    def add_category(self, name: str) -> None:
        categories: dict[str, list[str]] = {name: [], **self.categories()}
        if len(categories) > CATEGORY_COUNT:
            raise InputError(f"there can be at most {CATEGORY_COUNT} categories")
        self._settings.set("categories", categories)

    def rename_category(self, old: str, new: str) -> Work[None]:
        members, categories = self.listed(old), self.categories()
        words = categories.pop(old)  # Some may be of applets that are not here today.
        self._settings.set("categories", categories | {new: categories.get(new, []) + words})
        for manifest in members:
            self.file(manifest, new)
        yield


class _Icon(Widget):
    COLUMNS, ROWS, WIDTH, HEIGHT = 3, 4, 51, 35

    def __init__(self, system: System, manifest: Manifest, index: int) -> None:
        row, column = divmod(index, self.COLUMNS)
        bounds = (self.WIDTH * column, 18 + self.HEIGHT * row, self.WIDTH, self.HEIGHT)
        super().__init__(_name_of(manifest), bounds, partial(system.launch, manifest.word))
        self._manifest = manifest
        self._picture = icon_of(manifest)[:22, :22]

    def draw(self, screen: Screen) -> None:
        self.draw_face(screen, self.bounds.x, self.bounds.y)
        if self.pressed:
            self.draw_focus(screen)

    def draw_face(self, screen: Screen, x: int, y: int) -> None:
        height, width = self._picture.shape
        screen.bitmap(x + 25 - width // 2, y + 13 - height // 2, self._picture)
        screen.text(x + 25, y + 24, STANDARD.fit(self.name, self.WIDTH), align="centre")

    def draw_focus(self, screen: Screen) -> None:
        screen.invert(self.bounds, (2, 1))


class _SmallIcon(_Icon):
    COLUMNS, ROWS, WIDTH, HEIGHT = 2, 12, 76, ROW

    def draw_face(self, screen: Screen, x: int, y: int) -> None:
        own = f"small-{self._manifest.word}"
        small = picture("icons", own if own in sheet("icons") else "small-applet")
        screen.bitmap(x + 3, y + 1, small)
        screen.text(x + 17, y, STANDARD.fit(self.name, self.WIDTH - 17))


class CategoryDialog(Dialog):
    """Every application, with its category beside it."""

    def __init__(self, filing: _Filing) -> None:
        super().__init__("Category", 2, tips=_CATEGORY_TIPS)
        self._filing, self._listed = filing, filing.listed(None)
        most = max(0, len(self._listed) - 10)
        self._bar = Scrollbar((150, 17, 7, 120), 10, most, 0, lambda _: self.resume())
        self.add_buttons({"Done": None})
        self._fixed = [*self.widgets, self._bar]
        self.resume()

    def _rows(self) -> dict[int, Manifest]:
        return dict(zip(range(17, 137, 12), self._listed[self._bar.value :], strict=False))

    def resume(self) -> None:
        self.widgets = [*(self._trigger(*row) for row in self._rows().items()), *self._fixed]

    def _trigger(self, y: int, manifest: Manifest) -> Widget:
        def file(category: str | None) -> None:
            self._filing.file(manifest, category or UNFILED)
            self.resume()

        current = self._filing.category_of(manifest)
        return category_trigger(self, self._filing, current, file, bounds=Rect(73, y, 76, 12))

    def draw(self, screen: Screen) -> None:
        for y, manifest in self._rows().items():
            screen.text(7, y, BOLD.fit(_name_of(manifest), 67), BOLD)


class LauncherPreferences(Dialog):
    def __init__(self, settings: Settings, kept: Action) -> None:
        super().__init__("Preferences", 74, tips=_PREFERENCES_TIPS)
        ticked = settings["remember_category"]
        remember = Checkbox("Remember Last Category", (6, 94, 150, 12), ticked, font=BOLD)
        view = PopupTrigger(VIEWS, (56, 114, 40, 12), VIEWS.index(settings["view"]), lambda _: None)

        def keep() -> None:
            settings.set("remember_category", remember.ticked)
            settings.set("view", view.name)
            kept()

        self.widgets = [remember, view]
        self.add_buttons({"OK": keep, "Cancel": None})

    def draw(self, screen: Screen) -> None:
        screen.text(9, 114, "View By:", BOLD)


class Applications(Application):
    def start(self) -> None:
        self._settings, self._filing = self.system.settings, _Filing(self.system)
        self.menus["App"] = [
            MenuItem("Delete...", partial(self._open, "delete_list"), "D"),
            MenuItem("Beam...", partial(self._open, "beam_list"), "B"),
            MenuItem("Category...", lambda: self.show(CategoryDialog(self._filing)), "Y"),
            MenuItem("Info...", partial(self._open, "info_list"), "I"),
            MenuItem("Trash...", partial(self._open, "TrashList"), "T"),
        ]
        super().start()
        self.menus["Options"].insert(0, MenuItem("Preferences...", self._show_preferences, "R"))
        self._category = self._settings["category"] if self._settings["remember_category"] else None
        self._first_row = 0
        self.resume()
        self._show_time()

    def _open(self, dialog: str) -> None:
        self.show(resolve_name(f"{_INVENTORY}:{dialog}")(self.system))

    def _show_preferences(self) -> None:
        self.show(LauncherPreferences(self._settings, self.resume))

    def resume(self) -> None:
        """The applets, their categories or the view may have changed."""
        if self._category not in self._filing.categories():
            self._category = None
        if self._settings["remember_category"]:
            self._settings.set("category", self._category or "")
        self._listed = self._filing.listed(self._category)
        icon = self._icon = _Icon if self._settings["view"] == "Icon" else _SmallIcon
        most = max(0, ceil(len(self._listed) / icon.COLUMNS) - icon.ROWS)
        first = min(self._first_row, most)
        self._bar = Scrollbar((153, 18, 7, 140), icon.ROWS, most, first, self._lay_out)
        self._trigger = category_trigger(
            self.form, self._filing, self._category, self._show, self._renamed, offers_all=True
        )
        self._lay_out(first)

    def _show(self, category: str | None) -> None:
        self._category, self._first_row = category, 0
        self.resume()

    def _renamed(self, old: str, new: str) -> None:
        if self._category == old and new != UNFILED:
            self._category = new

    def _lay_out(self, first_row: int) -> None:
        self._first_row, icon = first_row, self._icon
        in_view = self._listed[first_row * icon.COLUMNS :][: icon.ROWS * icon.COLUMNS]
        self.widgets = [icon(self.system, each, index) for index, each in enumerate(in_view)]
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
            turns = [None, *in_order(self._filing)]
            later = turns[turns.index(self._category) + 1 :]
            self._show(next(filter(self._filing.listed, later), None))
        return False
