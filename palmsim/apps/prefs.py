"""The Preferences application."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial

from palmsim.apps.application import Application
from palmsim.apps.pickers import DatePicker, TimePicker
from palmsim.events import TICKS_PER_SECOND
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.storage.records import clean_name
from palmsim.storage.settings import AUTO_OFF, DEPTHS, PACES, VOLUMES
from palmsim.ui.controls import Checkbox, Selector, push_buttons
from palmsim.ui.form import Widget
from palmsim.ui.lists import PopupTrigger
from palmsim.ui.textarea import TextArea
from palmsim.words import clock_time

_TOP, _ROW = 22, 16
_OWNER_LIMIT = 255
_VOLUMES = {level: level for level in VOLUMES}
# Each row's label, setting and choices.
_GENERAL: dict[str, tuple[str, Mapping[str, object]]] = {
    "Auto-off after:": ("auto_off", AUTO_OFF),
    "System Sound:": ("system_sound", _VOLUMES),
    "Alarm Sound:": ("alarm_sound", _VOLUMES),
    "Game Sound:": ("game_sound", _VOLUMES),
    "Beam Receive:": ("beam_receive", {"Off": False, "On": True}),
}
_LABELS = {
    "Display": ["Greys:", "Show:"],
    "General": ["Set Time:", "Set Date:", *_GENERAL],
    "Owner": [],
    "Pen": [],
    "PocketC": ["Applets' Pace:"],
}
# By panel, then the row of pixels that each starts at.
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
        self._time = Selector("", (93, _TOP, 0, 13), partial(self._ask, TimePicker))
        self._date = Selector("", (93, _TOP + _ROW, 0, 13), partial(self._ask, DatePicker))
        self._show_clock()
        panels = list(_LABELS)
        self._panel = PopupTrigger.in_corner(panels, panels.index("General"), self._show_panel)
        self._show_panel(self._panel.selected)

    def _show_panel(self, index: int) -> None:
        panels = self._display, self._general, self._owner, self._pen, self._pocketc
        self.form.focus = None
        self.widgets = [*panels[index](), self._panel]

    def _display(self) -> list[Widget]:
        return [
            *push_buttons(
                (93, _TOP, 20, 12),
                [str(2**depth) for depth in DEPTHS],
                lambda: DEPTHS.index(self._settings["depth"]),
                lambda index: self._settings.set("depth", DEPTHS[index]),
            ),
            self._switch("lcd", "LCD look", 90, _TOP + _ROW),
            self._switch("case", "Case", 90, _TOP + 2 * _ROW),
        ]

    def _general(self) -> list[Widget]:
        choices = (self._choice(row, *each) for row, each in enumerate(_GENERAL.values(), 2))
        return [self._time, self._date, *choices]

    def _owner(self) -> list[Widget]:
        page = TextArea((4, 36, 156, 99), self._settings["owner"], _OWNER_LIMIT, self._set_owner)
        page.take_focus(self.form)
        return [page]

    def _pen(self) -> list[Widget]:
        return [
            self._switch("ink", "Show Graffiti's ink", 2, 22),
            self._switch("preview", "First tap previews", 2, 70),
        ]

    def _pocketc(self) -> list[Widget]:
        return [self._choice(0, "pace", PACES)]

    def _switch(self, name: str, label: str, x: int, y: int) -> Checkbox:
        keep = partial(self._settings.set, name)
        return Checkbox(label, (x, y, 158 - x, 12), self._settings[name], keep)

    def _choice(self, row: int, name: str, choices: Mapping[str, object]) -> PopupTrigger:
        values, bounds = list(choices.values()), (89, _TOP + _ROW * row, 62, 12)
        selected = values.index(self._settings[name])
        trigger = PopupTrigger(
            list(choices), bounds, selected, lambda index: self._settings.set(name, values[index])
        )
        trigger.list_bounds = trigger.list_bounds._replace(x=93, width=52)
        return trigger

    def _set_owner(self, text: str) -> None:
        name, before = (each.partition("\n")[0] for each in (text, self._settings["owner"]))
        if name != before:
            self._settings.set("player", clean_name(name))
        self._settings.set("owner", text)

    def _ask(self, picker: type[TimePicker | DatePicker]) -> None:
        self.show(picker(self, self._set_clock))

    def _set_clock(self, moment: datetime) -> None:
        self._settings.set("clock", round((moment - self.true_now()).total_seconds()))
        self.form.cancel_timers()
        self._show_clock()

    def _show_clock(self) -> None:
        now = self.now
        self._time.name, self._date.name = clock_time(now), f"{now.month}/{now.day}/{now:%y}"
        for selector in self._time, self._date:
            selector.bounds = selector.bounds._replace(width=STANDARD.width(selector.name) + 5)
        self.after((60 - now.second) * TICKS_PER_SECOND, self._show_clock)

    def draw(self, screen: Screen) -> None:
        for row, label in enumerate(_LABELS[self._panel.name]):
            screen.text(87, _TOP + _ROW * row, label, BOLD, align="right")
        if self._panel.name == "Owner":
            screen.text(4, _TOP, "This handheld belongs to:", BOLD)
        for y, advice in _ADVICE.get(self._panel.name, {}).items():
            screen.lines(19, y, STANDARD.wrap(advice, 136))
