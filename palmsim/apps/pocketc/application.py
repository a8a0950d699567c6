"""PocketC's own forms: the list of applets, their databases, and what they have printed."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from palmsim.applet.system import System
from palmsim.apps.application import Application, TextForm
from palmsim.apps.pocketc.installed import is_program, list_installed
from palmsim.errors import printable
from palmsim.geometry import Rect
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Confirm, Dialog
from palmsim.ui.field import draw_underlines
from palmsim.ui.form import Action, MenuItem
from palmsim.ui.lists import ListBox

# These bring the compiler.
_COMPILE_FORM = "palmsim.apps.pocketc.compiling:CompileForm"
_MEMO_OF = "palmsim.apps.pocketc.compiling:memo_of"

OUTPUT_TITLE = "Program Output"
_FIELD = Rect(0, 15, 153, 121)


class PocketC(Application):
    def start(self) -> None:
        self.menus["Applet"] = [
            MenuItem("Delete...", self._ask_delete, "D"),
            MenuItem("Edit Source", self._edit_source, "E"),
            MenuItem("Databases...", lambda: self.show(DatabasesForm(self.system.memory)), "T"),
        ]
        super().start()
        self._list = self.form.focus = ListBox([], (2, 31, 156, 110), self._remember)
        self.form.default = Button("Execute", (1, 147, 42, 12), self._execute)
        self.widgets = [
            self._list,
            self.form.default,
            Button("Output", (48, 147, 38, 12), lambda: self.show(OutputForm(self.system))),
            Button("Compile...", (91, 147, 44, 12), self._show_sources),
        ]
        self.form.applets_changed = self._relist
        self._relist()

    def _relist(self) -> None:
        """The selection stays on its applet."""
        shown = self._list
        wanted = shown.items[shown.selected] if shown.items else self.system.store.get("applet")
        self._applets = list(self.system.applets)
        shown.items = names = [applet.name for applet in self._applets]
        shown.select(names.index(wanted) if wanted in names else min(0, len(names) - 1))

    def _remember(self, index: int) -> None:
        self.system.store["applet"] = self._list.items[index]

    def _selected(self) -> Manifest | None:
        if self._list.selected < 0:
            self.alert("No applet selected")
            return None
        return self._applets[self._list.selected]

    def _execute(self) -> None:
        if applet := self._selected():
            self.system.launch(applet.word)

    def _show_sources(self) -> None:
        self.show(resolve_name(_COMPILE_FORM)(self.system, self._select_compiled))

    def _select_compiled(self, name: str) -> None:
        list_installed(self.system)
        self._relist()
        self._list.select([applet.database for applet in self._applets].index(name))
        self._remember(self._list.selected)

    def _edit_source(self) -> None:
        if applet := self._selected():
            name = applet.database
            if name and (place := resolve_name(_MEMO_OF)(self.system, name)):
                self.system.launch("memo", place)
            else:
                self.alert("Source not found")

    def _ask_delete(self) -> None:
        applet = self._selected()
        if applet and (applet.file or applet.database):
            question = f"Delete the applet '{applet.name}'?"
            if applet.database:
                question += " It goes to the trash."
            delete = partial(self._delete, applet)
            self.show(Confirm("Confirm Delete", question, delete, erases=True))
        elif applet:
            self.alert(f"'{applet.name}' was not added by palmsim install, so it stays.")

    def _delete(self, applet: Manifest) -> None:
        if applet.database:
            Databases(self.system.memory).delete(applet.database)
        else:
            self.system.uninstall(applet)
        list_installed(self.system)
        self._relist()

    def about(self) -> None:
        self.show_about("After PocketC by Jeremy Dewey, OrbWorks, 1999.")

    def draw(self, screen: Screen) -> None:
        screen.text(2, 17, "Compiled Programs:")


def error_alert(title: str, message: str, goto: Action | None = None) -> Alert:
    buttons: dict[str, Action | None] = {"OK": None, "Goto": goto} if goto else {"OK": None}
    alert = Alert(title, message, "error", buttons)
    alert.escape = alert.close
    return alert


class Chooser(Dialog):
    """A list of names, a button that does `act` to the chosen one, and one that closes it."""

    def __init__(
        self, title: str, prompt: str, labels: tuple[str, str], act: Callable[[int], object]
    ) -> None:
        super().__init__(title, 2)
        self._prompt = prompt
        self.list = self.focus = ListBox([], (5, 29, 150, 99), lambda index: None)
        self.default = Button(labels[0], (6, 142, 46, 12), lambda: act(self.list.selected))
        self.widgets = [self.list, self.default, Button(labels[1], (57, 142, 36, 12), self.close)]

    def offer(self, names: list[str], selected: int) -> None:
        self.list.items = [name if name.isprintable() else printable(name) for name in names]
        self.list.select(min(selected, len(names) - 1))

    def draw(self, screen: Screen) -> None:
        screen.text(6, 16, self._prompt)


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
        self.offer(self._names, max(self.list.selected, 0))

    def _ask(self, index: int) -> None:
        def delete() -> None:
            self._databases.delete(self._names[index])
            self._list_databases()

        if self._names:
            question = f"Delete the database '{self.list.items[index]}'? It goes to the trash."
            self.show(Confirm("Confirm Delete", question, delete, erases=True))
        else:
            self.show(Alert("Message", "No database selected"))


class OutputForm(TextForm):
    def __init__(self, system: System) -> None:
        self._system = system
        super().__init__(OUTPUT_TITLE, _FIELD.x, _FIELD.y, self._printed_lines)
        self.widgets.insert(1, Button("Clear", (43, 147, 36, 12), self._clear))
        self.menus = {"Edit": [MenuItem("Copy", self._copy, "C")]}

    def _printed_lines(self) -> list[str]:
        return STANDARD.wrap(self._system.printed.rstrip("\n"), _FIELD.width)

    def _clear(self) -> None:
        self._system.printed = ""
        self.bar.value = 0

    def _copy(self) -> None:
        self.clipboard = self._system.printed

    def draw(self, screen: Screen) -> None:
        draw_underlines(screen, _FIELD)
        super().draw(screen)
