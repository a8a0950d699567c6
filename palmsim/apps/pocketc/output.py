"""The form that shows what applets have printed."""

from palmsim.applet.system import System
from palmsim.geometry import Rect
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button
from palmsim.ui.field import draw_underlines
from palmsim.ui.form import Form, MenuItem
from palmsim.ui.scrollbar import Scrollbar
from palmsim.ui.widget import scroll_distance

_FIELD = Rect(0, 15, 153, 121)
_ROWS = 11


class _Tail(Scrollbar):
    """It counts from the end, so it follows a growing text without being told of each line."""

    def __init__(self, system: System) -> None:
        self._system, self._back = system, 0
        super().__init__((153, 15, 7, 121), _ROWS)
        self._back = 0

    @property
    def lines(self) -> list[str]:
        return STANDARD.wrap(self._system.printed.rstrip("\n"), _FIELD.width)

    @property
    def most(self) -> int:
        return max(0, len(self.lines) - _ROWS)

    @most.setter
    def most(self, lines: int) -> None:
        """The text alone decides."""

    @property
    def value(self) -> int:
        return max(0, self.most - self._back)

    @value.setter
    def value(self, line: int) -> None:
        self._back = self.most - line


class OutputForm(Form):
    def __init__(self, system: System) -> None:
        super().__init__("Program Output")
        self._system = system
        self._bar = _Tail(system)
        self.default = Button("Done", (1, 147, 36, 12), self.done)
        self.escape = self.done
        self.widgets = [self.default, Button("Clear", (43, 147, 36, 12), self._clear), self._bar]
        self.menus = {"Edit": [MenuItem("Copy", self._copy, "C")]}

    def done(self) -> None:
        self.close()

    def _clear(self) -> None:
        self._system.printed = ""
        self._bar.value = 0

    def _copy(self) -> None:
        self.clipboard = self._system.printed

    def key(self, name: str) -> bool:
        lines = scroll_distance(name, _ROWS)
        self._bar.scroll(lines)
        return bool(lines)

    def draw(self, screen: Screen) -> None:
        draw_underlines(screen, _FIELD)
        screen.lines(0, _FIELD.y, self._bar.lines[self._bar.value :][:_ROWS])
