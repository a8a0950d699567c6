"""Modal forms. None of them blocks: an answer goes to a callback."""

from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

from palmsim.geometry import Rect, clamped
from palmsim.graphics.art import INK, PAPER, Bitmap, picture
from palmsim.graphics.fonts import BOLD, LARGE_BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button, Repeating, button_row, draw_triangle
from palmsim.ui.field import Field
from palmsim.ui.form import Action, Form, Widget, scroll_distance

Icon: TypeAlias = Literal["information", "confirmation", "warning", "error"]


class _TipsButton(Widget):
    def hit(self, x: int, y: int) -> bool:
        return self.bounds.grown(2).contains(x, y)

    def draw(self, screen: Screen) -> None:
        x, y, *_ = self.bounds
        screen.rect(self.bounds, PAPER, (2, 1))
        for stroke in ((4, 1, 2, 2), (3, 4, 3, 1), (4, 5, 2, 3), (3, 8, 4, 1)):
            screen.rect(Rect(*stroke).moved(x, y))
        if self.pressed:
            screen.invert(self.bounds, (2, 1))

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds.grown(1), PAPER, dotted=True)


class Dialog(Form):
    """A modal form as wide as the screen. It rests on the bottom unless given a height."""

    opaque = False

    def __init__(self, title: str, y: int, height: int = 0, tips: str = "") -> None:
        super().__init__(title)
        self.bounds = Rect(2, y, 156, height or 158 - y)
        self.escape = self.close
        self.__tips: list[Widget] = []
        if tips:
            self.__tips = [_TipsButton("Tips", (146, y, 10, 10), lambda: self.show(Tips(tips)))]

    def add_buttons(self, actions: Mapping[str, Action | None], height: int = 12) -> None:
        """A row of buttons that close the dialog, then act. Enter is the first, Escape the last."""
        closing = {label: self.__closing(action) for label, action in actions.items()}
        buttons = button_row(7, self.bounds.bottom - 5 - height, closing, height)
        self.widgets += buttons
        self.default, self.escape = buttons[0], buttons[-1].action

    def __closing(self, action: Action | None) -> Action:
        def act() -> None:
            self.close()
            if action:
                action()

        return act

    def controls(self) -> list[Widget]:
        return [*self.widgets, *self.__tips]

    def draw_ground(self, screen: Screen) -> None:
        x, y, width, height = self.bounds
        screen.rect(self.bounds.grown(2), INK, (2, 1))
        screen.rect((x, y + 12, width, height - 13), PAPER)
        screen.rect((x + 1, y + height - 1, width - 2, 1), PAPER)
        title = BOLD.fit(self.title, 130 if self.__tips else 150)
        screen.text(2 + (157 - BOLD.width(title)) // 2, y, title, BOLD, PAPER)

    def pen_down(self, x: int, y: int) -> None:
        if not self.bounds.grown(2).contains(x, y):
            self.beep()


class Alert(Dialog):
    """A message that is too long for the screen can be read whole through the Tips button."""

    MOST_LINES = 10

    def __init__(
        self,
        title: str,
        message: str,
        icon: Icon = "information",
        buttons: Mapping[str, Action | None] | None = None,
        tips: str = "",
    ) -> None:
        self._lines, self._icon = BOLD.wrap(message, 120), icon
        if len(self._lines) > self.MOST_LINES:
            self._lines, tips = [*self._lines[: self.MOST_LINES - 1], "…"], message
        super().__init__(title, 112 - 11 * max(2, len(self._lines)), tips=tips)
        self.add_buttons(buttons or {"OK": None}, height=13)

    def start(self) -> None:
        self.beep()

    def draw(self, screen: Screen) -> None:
        screen.bitmap(10, self.bounds.y + 19, picture("icons", self._icon))
        screen.lines(34, self.bounds.y + 19, self._lines, BOLD)


class Confirm(Alert):
    """A question to answer with Yes or No."""

    def __init__(self, title: str, question: str, yes: Action, *, erases: bool = False) -> None:
        super().__init__(title, question, "confirmation", {"Yes": yes, "No": None})
        if erases:  # Enter answers No, since it may be the second half of the press that led here.
            self.default = self.widgets[-1]


class _TipsArrow(Repeating):
    focusable = False

    def __init__(self, tips: "Tips", way: int) -> None:
        name, y = ("Scroll down", 150) if way > 0 else ("Scroll up", 142)
        super().__init__(name, (145, y, 13, 8), lambda: tips.scroll(way * (Tips.ROWS - 1)))
        self._tips, self._way = tips, way

    def draw(self, screen: Screen) -> None:
        usable = self._tips.first != (self._tips.last if self._way > 0 else 0)
        widths = range(1, 12, 2)[:: -self._way]
        draw_triangle(screen, 151, self.bounds.y + 1, widths, grey=not usable)


class Tips(Dialog):
    ROWS = 11

    def __init__(self, text: str, title: str = "Tips", find: str = "") -> None:
        """Opens at the line where the words of `find` begin."""
        super().__init__(title, 2)
        self._lines = BOLD.wrap(text, 146)
        self.first, self.last = 0, max(0, len(self._lines) - self.ROWS)
        self.default = Button("Done", (7, 142, 37, 12), self.close)
        self.widgets = [self.default]
        if self.last:
            self.widgets += [_TipsArrow(self, -1), _TipsArrow(self, 1)]
        if find:
            self.scroll(self._last_line_with(find.strip()))

    def _last_line_with(self, words: str) -> int:
        """The last line from which on the text still holds these words."""
        for number in reversed(range(len(self._lines))):
            if words in " ".join(" ".join(self._lines[number:]).split()):
                return number
        return 0

    def scroll(self, lines: int) -> None:
        self.first = clamped(self.first + lines, 0, self.last)

    def key(self, name: str) -> bool:
        lines = scroll_distance(name, self.ROWS - 1)
        self.scroll(lines)
        return bool(lines)

    def draw(self, screen: Screen) -> None:
        screen.lines(7, 18, self._lines[self.first : self.first + self.ROWS], BOLD)


class Input(Dialog):
    """Asks for a line of text. Cancel gives no answer."""

    def __init__(
        self,
        title: str,
        prompt: str,
        done: Callable[[str], object],
        text: str = "",
        limit: int = 80,
    ) -> None:
        self._prompt = BOLD.wrap(prompt, 146)[:8]
        super().__init__(title, 108 - 11 * len(self._prompt))
        self._beside = len(self._prompt) == 1 and BOLD.width(prompt) < 40
        left = 10 + BOLD.width(prompt) if self._beside else 7
        self.field = Field((left, 118 if self._beside else 124, 153 - left, 11), text, limit)
        self.field.capitalises = title != "Input"  # An applet may compare its answer with "yes".
        self.widgets = [self.field]
        self.add_buttons({"OK": lambda: done(self.field.text), "Cancel": None})

    def start(self) -> None:
        self.field.take_focus(self)

    def draw(self, screen: Screen) -> None:
        screen.lines(7, 118 if self._beside else self.bounds.y + 14, self._prompt, BOLD)

    def key(self, name: str) -> bool:
        if len(name) == 1:  # Typing goes to the field, wherever the arrows have been.
            self.focus, self.focus_shown = self.field, False
        return False


class About(Dialog):
    def __init__(self, name: str, icon: Bitmap, text: str) -> None:
        self._lines, tips = STANDARD.wrap(text, 146), ""
        if len(self._lines) > 8:
            self._lines, tips = [*self._lines[:7], "…"], text
        super().__init__("About", 94 - 11 * len(self._lines), tips=tips)
        self._name, self._icon = name, icon
        self.add_buttons({"OK": None})

    def draw(self, screen: Screen) -> None:
        y = self.bounds.y + 16
        screen.bitmap(7, y, self._icon)
        screen.text(35, y + 4, LARGE_BOLD.fit(self._name, 120), LARGE_BOLD)
        screen.lines(7, y + 26, self._lines)
