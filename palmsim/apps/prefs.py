"""The Preferences application."""

from collections.abc import Mapping
from functools import partial

from palmsim.apps.application import Application
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.storage.records import NAME_LIMIT, clean_name
from palmsim.storage.settings import DEPTHS, PACES, VOLUMES
from palmsim.ui.controls import Checkbox, Selector, push_buttons
from palmsim.ui.dialogs import Input
from palmsim.ui.form import Widget
from palmsim.ui.lists import PopupTrigger

_NO_OWNER = "Tap to set"
# By panel, then the row that each stands at.
_LABELS = {
    "General": {22: "System Sound:", 38: "Game Sound:", 58: "Greys:", 78: "Show:", 114: "Owner:"},
    "Pen": {},
    "PocketC": {22: "Applets' Pace:"},
}
_ADVICE = {
    "Pen": {
        35: "A stroke shows on the writing area, and then fades.",
        83: "For fingers. In Marbles, one tap lights a group and a second removes it.",
    },
    "PocketC": {
        44: "An applet was written for the pace of its day. A faster pace may spoil a game."
    },
}


class Prefs(Application):
    def start(self) -> None:
        super().start()
        self.title = "Preferences"
        self._settings = self.system.settings
        self._panel = PopupTrigger.in_corner(list(_LABELS), 0, self._show_panel)
        self._show_panel(0)

    def _show_panel(self, index: int) -> None:
        panels = self._general, self._pen, self._pocketc
        self.widgets = [*panels[index](), self._panel]

    def _general(self) -> list[Widget]:
        settings, volumes = self._settings, {level: level for level in VOLUMES}
        self._owner = Selector(settings["owner"] or _NO_OWNER, (85, 114, 73, 12), self._ask_owner)
        return [
            self._choice("system_sound", volumes, (81, 22, 54, 12)),
            self._choice("game_sound", volumes, (81, 38, 54, 12)),
            *push_buttons(
                (85, 58, 20, 12),
                [str(2**depth) for depth in DEPTHS],
                lambda: DEPTHS.index(settings["depth"]),
                lambda index: settings.set("depth", DEPTHS[index]),
            ),
            self._switch("lcd", "LCD look", (82, 78, 70, 12)),
            self._switch("case", "Case", (82, 94, 70, 12)),
            self._owner,
        ]

    def _pen(self) -> list[Widget]:
        return [
            self._switch("ink", "Show Graffiti's ink", (2, 22, 150, 12)),
            self._switch("preview", "First tap previews", (2, 70, 150, 12)),
        ]

    def _pocketc(self) -> list[Widget]:
        return [self._choice("pace", PACES, (81, 22, 64, 12))]

    def _switch(self, name: str, label: str, bounds: Bounds) -> Checkbox:
        return Checkbox(label, bounds, self._settings[name], partial(self._settings.set, name))

    def _choice(self, name: str, choices: Mapping[str, object], bounds: Bounds) -> PopupTrigger:
        values = list(choices.values())
        selected = values.index(self._settings[name])
        return PopupTrigger(
            list(choices), bounds, selected, lambda index: self._settings.set(name, values[index])
        )

    def _ask_owner(self) -> None:
        owner = self._settings["owner"]
        self.show(Input("Owner", "Your name:", self._set_owner, owner, NAME_LIMIT))

    def _set_owner(self, text: str) -> None:
        for name in "owner", "player":
            self._settings.set(name, clean_name(text))
        self._owner.name = clean_name(text) or _NO_OWNER

    def draw(self, screen: Screen) -> None:
        for y, label in _LABELS[self._panel.name].items():
            screen.text(80, y, label, BOLD, align="right")
        for y, advice in _ADVICE.get(self._panel.name, {}).items():
            screen.lines(19, y, STANDARD.wrap(advice, 136))
