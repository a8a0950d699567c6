"""Text fields: underlined lines, a selection, and a caret that blinks."""

import re
from collections.abc import Callable
from copy import copy
from typing import Self

import numpy as np

from palmsim.geometry import Rect, clamped
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.editing import Row, Rows, TextBuffer, edges, place_at
from palmsim.ui.timers import Timer
from palmsim.ui.widget import Parent, Widget

BLINK_TICKS = 50


def draw_underlines(screen: Screen, bounds: Bounds) -> None:
    x, y, width, height = bounds
    dots = (np.arange(width) % 2 == 0)[np.newaxis]
    for row in range(STANDARD.height - 1, height, STANDARD.height):
        screen.stencil(x, y + row, dots)


class Field(Widget):
    """Editable text with no line ends. What it starts with is selected, so typing replaces it."""

    takes_text = True

    def __init__(
        self,
        bounds: Bounds,
        text: str = "",
        limit: int = 80,
        changed: Callable[[str], object] | None = None,
        name: str = "field",
    ) -> None:
        super().__init__(name, bounds)
        self.limit = limit
        self.buffer = TextBuffer(text[:limit], changed)
        self.buffer.select(0, len(text))
        self._settle_in(self.bounds)

    def _settle_in(self, bounds: Rect) -> None:
        self.bounds = self._paper = bounds
        self._caret_shown = False
        self._blinking: Timer | None = None
        self._idle = False  # Another field of its form has the caret.

    def twin(self, bounds: Bounds) -> Self:
        """The same text in another place. An edit in either is an edit in both."""
        twin = copy(self)
        twin._settle_in(Rect(*bounds))
        return twin

    @property
    def text(self) -> str:
        return self.buffer.text

    @text.setter
    def text(self, text: str) -> None:
        self.buffer.reset(text)

    # The caret.

    def take_focus(self, form: Parent) -> None:
        for field in form.controls():
            if isinstance(field, Field):
                field._caret_shown, field._idle = False, field is not self
        form.focus, self._idle = self, False
        self._show_caret(form)

    def _show_caret(self, form: Parent) -> None:
        def blink() -> None:
            self._caret_shown = form.on_top and self._has_caret(form) and not self._caret_shown

        if not (self._blinking and self._blinking.active):
            self._blinking = form.every(BLINK_TICKS, blink)
        self._caret_shown = True

    def _has_caret(self, form: Parent) -> bool:
        return form.focus is self or not isinstance(form.focus, Field)

    # Rows.

    @property
    def _page(self) -> int:
        return max(1, self._paper.height // STANDARD.height)

    def _rows(self) -> Rows:
        return Rows(self.text, self._paper.width - 2)

    def _in_view(self) -> list[Row]:
        if self._page == 1:
            return [self._scrolled_row()]
        rows = self._rows()
        return rows.part(max(0, rows.number_at(self.buffer.caret) + 1 - self._page), self._page)

    def _scrolled_row(self) -> Row:
        """As much as one row holds, moved left just far enough to show the caret."""
        text, caret = self.text, self.buffer.caret
        start, end, room = 0, len(text), self._paper.width - 2
        while start < caret and STANDARD.width(text[start:caret]) > room:
            start += 1
        while end > caret and STANDARD.width(text[start:end]) > room:
            end -= 1
        return Row(start, text[start:end], end)

    def draw(self, screen: Screen) -> None:
        draw_underlines(screen, self._paper)
        start, end = self.buffer.span
        for number, row in enumerate(self._in_view()):
            x, y = self._paper.x, self._paper.y + number * STANDARD.height
            xs = edges(row.text)
            for piece in re.finditer(r"[^\t\n]+", row.text):
                screen.text(x + xs[piece.start()], y, piece[0])
            first, last = max(start - row.start, 0), min(end - row.start, len(row.text))
            if first < last and not self._idle:
                width = min(xs[last], self._paper.width - 1) - xs[first]
                screen.invert((x + xs[first] - 1, y, width + 1, STANDARD.height))
        if self._caret_shown:
            self._draw_caret(screen)

    def _draw_caret(self, screen: Screen) -> None:
        caret = self.buffer.caret
        for number, row in enumerate(self._in_view()):
            if row.start <= caret <= row.last and not self.buffer.selection:
                x = self._paper.x + max(0, edges(row.text)[caret - row.start] - 1)
                screen.rect((x, self._paper.y + number * STANDARD.height, 2, STANDARD.height))

    # The pen.

    def press(self, form: Parent, x: int, y: int) -> None:
        form.click()
        self.take_focus(form)
        self._point_at(x, y)

    def drag(self, form: Parent, x: int, y: int) -> None:
        self._point_at(x, y)

    def _point_at(self, x: int, y: int) -> None:
        rows = self._in_view()
        row = rows[clamped((y - self._paper.y) // STANDARD.height, 0, len(rows) - 1)]
        place = place_at(row, x - self._paper.x)
        self.buffer.select(place, place)
        self._caret_shown = True

    # Keys.

    def key(self, form: Parent, name: str) -> bool:
        if name == "enter" and form.default:
            form.default.activate(form)
            return True
        if not (self._move(name) or self._edit(form, name)):
            return False
        self._show_caret(form)
        return True

    def _move(self, name: str) -> bool:
        place = self._destination(name.removeprefix("shift+"))
        if place is not None:
            self.buffer.select(self.buffer.anchor if name.startswith("shift+") else place, place)
        return place is not None

    def _destination(self, key: str) -> int | None:
        caret = self.buffer.caret
        places = {"left": caret - 1, "right": caret + 1, "linestart": 0, "lineend": len(self.text)}
        return places.get(key)

    def _edit(self, form: Parent, name: str) -> bool:
        buffer, done = self.buffer, True
        if len(name) == 1:
            self.insert(form, name)
        elif name in ("backspace", "delete"):
            buffer.erase(-1 if name == "backspace" else 1)
        elif name in ("ctrl+x", "ctrl+c"):
            done = self._copy(form, cut=name == "ctrl+x")
        elif name == "ctrl+v":
            done = self._paste(form)
        elif name in ("ctrl+z", "ctrl+y"):
            done = buffer.undo() if name == "ctrl+z" else buffer.redo()
        elif name == "ctrl+a":
            buffer.select(0, len(self.text))
        else:
            return False
        if not done:
            form.beep()
        return True

    def _copy(self, form: Parent, *, cut: bool) -> bool:
        if selection := self.buffer.selection:
            form.clipboard = selection
            if cut:
                self.buffer.replace(*self.buffer.span, "")
        return bool(selection)

    def _paste(self, form: Parent) -> bool:
        if text := self._pasted(form.clipboard):
            self.insert(form, text)
        return bool(text)

    def _pasted(self, clipboard: str) -> str:
        return " ".join(clipboard.split())

    def insert(self, form: Parent, text: str) -> None:
        """Write in place of the selection, as the user would: all of the text, or none."""
        if len(text) > self._room() or not text.isprintable():
            form.beep()
        else:
            self._write(text)

    def _room(self) -> int:
        return max(0, self.limit - len(self.text)) + len(self.buffer.selection)

    def _write(self, text: str) -> None:
        typing = len(text) == 1 and text != "\n"
        self.buffer.replace(*self.buffer.span, text, "typing" if typing else "")
