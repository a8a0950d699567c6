"""What the built-in applications have in common."""

from collections.abc import Callable

from palmsim.applet.applet import Applet
from palmsim.applet.system import Launch
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button, Scrollbar
from palmsim.ui.form import Form, MenuItem, scroll_distance
from palmsim.version import VERSION

_ROWS = 11


class Application(Applet):
    """Unlike an applet, it may work the system itself."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.system, self.manifest = launch.system, launch.manifest
        self.form.title_opens_menus = True

    def start(self) -> None:
        self.menus["Options"] = [
            MenuItem("Help", self.show_help, "H"),
            MenuItem(f"About {self.manifest.name}...", self.about, "A"),
        ]

    def about(self) -> None:
        text = "A 1999 handheld, made anew with fonts and art of its own."
        self.show_about(f"Version {VERSION}\n{text}", "palmsim")


class _Tail(Scrollbar):
    """It counts from the end, so it follows a growing text without being told of each line."""

    def __init__(self, y: int, lines: Callable[[], list[str]]) -> None:
        self.lines = lines
        super().__init__((153, y, 7, 121), _ROWS)
        self._back = 0

    @property
    def most(self) -> int:
        return max(0, len(self.lines()) - _ROWS)

    @most.setter
    def most(self, lines: int) -> None:
        """The text alone decides."""

    @property
    def value(self) -> int:
        return max(0, self.most - self._back)

    @value.setter
    def value(self, line: int) -> None:
        self._back = self.most - line


class TextForm(Form):
    """Lines to read, with a scrollbar. It opens at their end."""

    def __init__(self, title: str, x: int, y: int, lines: Callable[[], list[str]]) -> None:
        super().__init__(title)
        self._corner, self.bar = (x, y), _Tail(y, lines)
        self.default = Button("Done", (1, 147, 36, 12), self.done)
        self.widgets, self.escape = [self.default, self.bar], self.done

    def done(self) -> None:
        self.close()

    def key(self, name: str) -> bool:
        lines = scroll_distance(name, _ROWS)
        self.bar.scroll(lines)
        return bool(lines)

    def draw(self, screen: Screen) -> None:
        screen.lines(*self._corner, self.bar.lines()[self.bar.value :][:_ROWS])
