"""The Preferences application."""

from functools import partial

from palmsim.apps.application import Application
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.storage.records import NAME_LIMIT, clean_name
from palmsim.storage.settings import DEPTHS, VOLUMES
from palmsim.ui.controls import Checkbox, Selector, push_buttons
from palmsim.ui.dialogs import Input
from palmsim.ui.lists import PopupTrigger

_LABELS = {
    "System Sound:": 22,
    "Game Sound:": 38,
    "Greys:": 58,
    "Show:": 78,
    "Owner:": 114,
}


class Prefs(Application):
    def start(self) -> None:
        super().start()
        self.title = "Preferences"
        settings = self.system.settings
        self._owner = Selector(
            settings["owner"] or "Tap to set", (85, 114, 73, 12), self._ask_owner
        )
        self.widgets = [
            self._volume("system_sound", 22),
            self._volume("game_sound", 38),
            *push_buttons(
                (85, 58, 20, 12),
                [str(2**depth) for depth in DEPTHS],
                lambda: DEPTHS.index(settings["depth"]),
                lambda index: settings.set("depth", DEPTHS[index]),
            ),
            Checkbox("LCD look", (82, 78, 70, 12), settings["lcd"], partial(settings.set, "lcd")),
            Checkbox("Case", (82, 94, 70, 12), settings["case"], partial(settings.set, "case")),
            self._owner,
        ]

    def _volume(self, name: str, y: int) -> PopupTrigger:
        settings, levels = self.system.settings, list(VOLUMES)
        selected = levels.index(settings[name])
        return PopupTrigger(
            levels, (81, y, 54, 12), selected, lambda index: settings.set(name, levels[index])
        )

    def _ask_owner(self) -> None:
        owner = self.system.settings["owner"]
        self.show(Input("Owner", "Your name:", self._set_owner, owner, NAME_LIMIT))

    def _set_owner(self, text: str) -> None:
        name = clean_name(text)
        self.system.settings.set("owner", name)
        self.system.settings.set("player", name)
        self._owner.name = name or "Tap to set"

    def draw(self, screen: Screen) -> None:
        for label, y in _LABELS.items():
            screen.text(80, y, label, BOLD, align="right")
