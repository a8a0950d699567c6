"""Set Time and Set Date. Each changes its own half of the clock, and can put that right again."""

from collections.abc import Callable
from datetime import date, datetime, time
from functools import partial

from palmsim.applet.applet import Applet
from palmsim.graphics.fonts import LARGE_BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.calendar import Calendar
from palmsim.ui.controls import Repeating, button_row, draw_triangle, push_buttons
from palmsim.ui.dialogs import Dialog
from palmsim.ui.form import Action, Widget, scroll_distance

# The boxes of a time: each one's name, place and width, and how many values it goes round.
_BOXES = (("Hour", 9, 20, 12), ("Tens", 38, 14, 6), ("Minutes", 55, 14, 10))
_TOP, _HEIGHT = 110, 19


class _Arrow(Repeating):
    def __init__(self, way: int, action: Action) -> None:
        name, y = ("Later", _TOP) if way > 0 else ("Earlier", _TOP + 10)
        super().__init__(name, (78, y, 17, 9), action)
        self._widths = range(1, 10, 2)[::way]

    def draw(self, screen: Screen) -> None:
        screen.frame(self.bounds)
        draw_triangle(screen, self.bounds.centre[0], self.bounds.y + 2, self._widths)
        if self.pressed:
            screen.invert(self.bounds)


class TimePicker(Dialog):
    def __init__(self, applet: Applet, done: Callable[[datetime], object]) -> None:
        super().__init__("Set Time", 88)
        self._half, hour = divmod(applet.now.hour, 12)
        self._values, self._chosen = [hour, *divmod(applet.now.minute, 10)], 0
        self.widgets = [
            Widget(name, (x, _TOP, width, _HEIGHT), partial(setattr, self, "_chosen", index))
            for index, (name, x, width, _) in enumerate(_BOXES)
        ]
        self.widgets += [_Arrow(way, partial(self._turn, way)) for way in (1, -1)]
        first, set_half = (104, _TOP, 23, _HEIGHT), partial(setattr, self, "_half")
        self.widgets += push_buttons(first, ("AM", "PM"), lambda: self._half, set_half)

        def keep() -> None:
            hour, tens, units = self._values
            done(datetime.combine(applet.now, time(12 * self._half + hour, 10 * tens + units)))

        def put_right() -> None:
            done(datetime.combine(applet.now, applet.true_now().time()))

        self.add_buttons({"OK": keep, "Cancel": None, "Now": put_right})
        self.escape = self.close

    def _turn(self, way: int) -> None:
        self._values[self._chosen] = (self._values[self._chosen] + way) % _BOXES[self._chosen][3]

    def key(self, name: str) -> bool:
        if paging := name in ("pageup", "pagedown"):
            self._turn(-scroll_distance(name, 1))
        return paging

    def draw(self, screen: Screen) -> None:
        screen.text(34, _TOP + 1, ":", LARGE_BOLD, align="centre")
        hour, *minutes = self._values
        for index, value in enumerate((hour or 12, *minutes)):
            box = self.widgets[index].bounds
            screen.frame(box)
            screen.text(box.centre[0], _TOP + 2, str(value), LARGE_BOLD, align="centre")
            if index == self._chosen:
                screen.invert(box)


class DatePicker(Dialog):
    def __init__(self, applet: Applet, done: Callable[[datetime], object]) -> None:
        super().__init__("Set Date", 2)

        def set_to(day: date) -> None:
            self.close()
            done(datetime.combine(day, applet.now.time()))

        self.focus = self.default = calendar = Calendar(17, applet.now.date(), set_to)
        today = {"Cancel": self.close, "Today": lambda: set_to(applet.true_now().date())}
        self.widgets = [*calendar.widgets, *button_row(41, 142, today)]
