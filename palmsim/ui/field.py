"""Text fields: underlined lines, and a caret that blinks."""

from collections.abc import Callable, Iterator

import numpy as np

from palmsim.geometry import clamped
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.timers import Timer
from palmsim.ui.widget import Parent, Widget

BLINK_TICKS = 50


def draw_underlines(screen: Screen, bounds: Bounds) -> None:
    x, y, width, height = bounds
    dots = (np.arange(width) % 2 == 0)[np.newaxis]
    for row in range(STANDARD.height - 1, height, STANDARD.height):
        screen.stencil(x, y + row, dots)


class Field(Widget):
    """Editable text. What it starts with is selected, so that typing replaces it."""

    takes_text = True

    def __init__(
        self,
        bounds: Bounds,
        text: str = "",
        limit: int = 80,
        changed: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__("field", bounds)
        self.text, self.limit = text[:limit], limit
        self.caret = len(self.text)
        self.selected = bool(text)
        self._changed = changed
        self._caret_shown = False
        self._blinking: Timer | None = None

    def take_focus(self, form: Parent) -> None:
        if isinstance(form.focus, Field):
            form.focus._caret_shown = False
        form.focus = self
        self._show_caret(form)

    def _show_caret(self, form: Parent) -> None:
        def blink() -> None:
            another_has_it = isinstance(form.focus, Field) and form.focus is not self
            self._caret_shown = form.on_top and not (self._caret_shown or another_has_it)

        if not (self._blinking and self._blinking.active):
            self._blinking = form.every(BLINK_TICKS, blink)
        self._caret_shown = True

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Each line and its place in the text. Spaces are kept, since the caret counts them."""
        start = 0
        while True:
            end = len(self.text)
            while STANDARD.width(self.text[start:end]) > self.bounds.width - 2 and end > start + 1:
                end -= 1
            if end < len(self.text):
                end = self.text.rfind(" ", start, end) + 1 or end
            yield start, self.text[start:end]
            if (start := end) == len(self.text):
                return

    def _visible_lines(self) -> list[tuple[int, str]]:
        rows = self.bounds.height // STANDARD.height
        if rows <= 1:
            return [self._scrolled_line()]
        lines = list(self._lines())
        first = max(0, sum(start <= self.caret for start, _ in lines) - rows)
        return lines[first : first + rows]

    def _scrolled_line(self) -> tuple[int, str]:
        """As much as one row holds, moved left just far enough to show the caret."""
        start, end, room = 0, len(self.text), self.bounds.width - 2
        while start < self.caret and STANDARD.width(self.text[start : self.caret]) > room:
            start += 1
        while end > self.caret and STANDARD.width(self.text[start:end]) > room:
            end -= 1
        return start, self.text[start:end]

    def draw(self, screen: Screen) -> None:
        draw_underlines(screen, self.bounds)
        lines = self._visible_lines()
        for row, (start, line) in enumerate(lines):
            x, y, end = self.bounds.x, self.bounds.y + row * STANDARD.height, start + len(line)
            screen.text(x, y, line)
            has_caret = start <= self.caret < end or (self.caret == end and row == len(lines) - 1)
            if self.selected:
                screen.invert((x - 1, y, STANDARD.width(line) + 1, STANDARD.height))
            elif self._caret_shown and has_caret:
                before = STANDARD.width(line[: self.caret - start])
                screen.rect((x + max(0, before - 1), y, 2, STANDARD.height))

    def press(self, form: Parent, x: int, y: int) -> None:
        form.click()
        self.take_focus(form)
        self.drag(form, x, y)

    def drag(self, form: Parent, x: int, y: int) -> None:
        lines = self._visible_lines()
        start, line = lines[clamped((y - self.bounds.y) // STANDARD.height, 0, len(lines) - 1)]
        distances = [
            abs(self.bounds.x + STANDARD.width(line[:n]) - x) for n in range(len(line) + 1)
        ]
        self.caret = start + distances.index(min(distances))
        self.selected, self._caret_shown = False, True

    def key(self, form: Parent, name: str) -> bool:
        if name == "enter" and form.default:
            form.default.activate(form)
            return True
        if name in ("left", "right"):
            step = 1 if name == "right" else -1
            self.caret = clamped(self.caret + step, 0, len(self.text))
        elif name == "backspace" or len(name) == 1:
            self._edit(form, name)
        else:
            return False
        self.selected = False
        self._show_caret(form)
        return True

    def _edit(self, form: Parent, key: str) -> None:
        kept = "" if self.selected else self.text
        before, after = kept[: self.caret], kept[self.caret :]
        before = before[:-1] if key == "backspace" else before + key
        if len(before + after) > self.limit or not key.isprintable():
            form.beep()
        else:
            self.caret = len(before)
            self.set_text(before + after)

    def set_text(self, text: str) -> None:
        """Change it as the user would."""
        self.text = text
        if self._changed:
            self._changed(text)
