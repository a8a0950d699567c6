"""PocketC's runtime: the list of applets, and what they have printed."""

from functools import partial

from palmsim.apps.application import Application
from palmsim.door.system import System
from palmsim.geometry import Rect
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.outputs import Uninstall
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Confirm
from palmsim.ui.field import draw_underlines
from palmsim.ui.form import Form, MenuItem
from palmsim.ui.lists import ListBox
from palmsim.ui.scrollbar import Scrollbar
from palmsim.ui.widget import scroll_distance


class OutputForm(Form):
    FIELD = Rect(0, 15, 153, 121)
    ROWS = 11

    def __init__(self, system: System) -> None:
        super().__init__("Program Output")
        self._system = system
        self._lines = STANDARD.wrap(system.printed.rstrip("\n"), self.FIELD.width)
        last = max(0, len(self._lines) - self.ROWS)
        self._bar = Scrollbar((153, 15, 7, 121), self.ROWS, last, last)
        self.default = Button("Done", (1, 147, 36, 12), self.close)
        self.escape = self.close
        self.widgets = [self.default, Button("Clear", (43, 147, 36, 12), self._clear), self._bar]

    def _clear(self) -> None:
        self._system.printed, self._lines = "", []
        self._bar.most = self._bar.value = 0

    def key(self, name: str) -> bool:
        lines = scroll_distance(name, self.ROWS)
        self._bar.scroll(lines)
        return bool(lines)

    def draw(self, screen: Screen) -> None:
        draw_underlines(screen, self.FIELD)
        screen.lines(0, self.FIELD.y, self._lines[self._bar.value :][: self.ROWS])


class PocketC(Application):
    def start(self) -> None:
        self.menus["Applet"] = [MenuItem("Delete...", self._ask_delete, "D")]
        super().start()
        self._list_applets()

    def _list_applets(self) -> None:
        names = [applet.name for applet in self.system.applets]
        remembered = self.system.store.get("applet")
        self._list = self.form.focus = ListBox(names, (2, 31, 156, 110), self._remember)
        if names:
            self._list.select(names.index(remembered) if remembered in names else 0)
        self.form.default = Button("Execute", (1, 147, 42, 12), self._execute)
        output = Button("Output", (48, 147, 38, 12), lambda: self.show(OutputForm(self.system)))
        self.widgets = [self._list, self.form.default, output]

    def _remember(self, index: int) -> None:
        self.system.store["applet"] = self._list.items[index]

    def _selected(self) -> Manifest | None:
        if self._list.selected < 0:
            self.alert("No applet selected")
            return None
        return self.system.applets[self._list.selected]

    def _execute(self) -> None:
        if applet := self._selected():
            self.system.launch(applet.word)

    def _ask_delete(self) -> None:
        applet = self._selected()
        if applet and applet.file:
            question = f"Delete the applet '{applet.name}'?"
            delete = partial(self._delete, applet)
            self.show(Confirm("Confirm Delete", question, delete, erases=True))
        elif applet:
            self.alert(f"'{applet.name}' was not added by palmsim install, so it stays.")

    def _delete(self, applet: Manifest) -> None:
        self.system.applets.remove(applet)
        self.system.outputs.append(Uninstall(applet.name, applet.file))
        self._list_applets()

    def about(self) -> None:
        text = "After the PocketC 3.0 runtime by Jeremy Dewey, OrbWorks, 1999."
        self.show_about(text)

    def draw(self, screen: Screen) -> None:
        screen.text(2, 17, "Compiled Programs:")
