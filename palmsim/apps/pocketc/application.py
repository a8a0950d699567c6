"""PocketC's own form: the list of applets."""

from functools import partial
from pkgutil import resolve_name

from palmsim.apps.application import Application
from palmsim.apps.pocketc.databases import DatabasesForm
from palmsim.apps.pocketc.installed import list_installed
from palmsim.apps.pocketc.output import OutputForm
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.storage.databases import Databases
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Confirm
from palmsim.ui.form import MenuItem
from palmsim.ui.lists import ListBox

# These bring the compiler.
_COMPILE_FORM = "palmsim.apps.pocketc.compiling:CompileForm"
_MEMO_OF = "palmsim.apps.pocketc.compiling:memo_of"


class PocketC(Application):
    def start(self) -> None:
        self.menus["Applet"] = [
            MenuItem("Delete...", self._ask_delete, "D"),
            MenuItem("Edit Source", self._edit_source, "E"),
            MenuItem("Databases...", self._show_databases, "T"),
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
        self.form.applets_changed = self.relist
        self.relist()

    def relist(self) -> None:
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
        self.relist()
        self._list.select([applet.database for applet in self._applets].index(name))
        self._remember(self._list.selected)

    def _edit_source(self) -> None:
        if applet := self._selected():
            name = applet.database
            if name and (place := resolve_name(_MEMO_OF)(self.system, name)):
                self.system.launch("memo", place)
            else:
                self.alert("Source not found")

    def _show_databases(self) -> None:
        self.show(DatabasesForm(self.system.memory))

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
        self.relist()

    def about(self) -> None:
        self.show_about("After PocketC by Jeremy Dewey, OrbWorks, 1999.")

    def draw(self, screen: Screen) -> None:
        screen.text(2, 17, "Compiled Programs:")
