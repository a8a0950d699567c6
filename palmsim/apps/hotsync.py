"""The HotSync application. Its button takes in what lies in the install folder."""

from palmsim.apps.application import Application
from palmsim.apps.syncing import LogForm, collect
from palmsim.graphics.art import picture
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button, push_buttons
from palmsim.ui.dialogs import Alert
from palmsim.ui.lists import PopupTrigger
from palmsim.ui.widget import Widget

_LINKS = ("Local", "Modem")


class _Logo(Widget):
    def draw(self, screen: Screen) -> None:
        Button("", self.bounds).draw(screen)
        screen.bitmap(self.bounds.x + 5, self.bounds.y + 5, picture("icons", "hotsync-logo"))
        if self.pressed:
            screen.invert(self.bounds, (2, 1))


class HotSync(Application):
    def start(self) -> None:
        super().start()
        self._link = 0
        source = "File Picker" if self.system.setup.on_page else "Install Folder"
        self.form.default = _Logo("HotSync", (59, 63, 42, 42), self._sync)
        self.widgets = [
            self.form.default,
            Button("Log", (1, 147, 29, 12), lambda: self.show(LogForm(self.system))),
            Button("Help", (37, 147, 38, 12), self.show_help),
            *push_buttons((41, 45, 38, 12), _LINKS, lambda: self._link, self._choose_link),
            PopupTrigger([source], (42, 109, 76, 12), 0, lambda _: self._say_where()),
        ]

    def _choose_link(self, link: int) -> None:
        self._link = link

    def _say_where(self) -> None:
        if self.system.setup.on_page:
            self.alert("The HotSync button asks you to pick the files.")
        elif place := self.system.setup.place:
            self.alert(f"Files wait in the folder called install, in {place}")
        else:
            self.alert("This handheld has no data folder. Drop a file on it instead.")

    def _sync(self) -> None:
        if _LINKS[self._link] == "Local":
            collect(self.system)
        else:
            self.show(Alert("HotSync Problem", "There is no modem. Choose Local.", "error"))

    def draw(self, screen: Screen) -> None:
        when = self.system.store.get("hotsync time")
        screen.text(0, 18, BOLD.fit(f"Last sync: {when}" if when else "Welcome.", 160), BOLD)
        screen.text(80, 128, "Or drop a file on the handheld.", align="centre")
