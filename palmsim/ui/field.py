"""Text fields: the text with its selection and undo, the rows it breaks into, and the caret."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import Literal, NamedTuple, Self, TypeAlias

import numpy as np

from palmsim.geometry import Rect, clamped
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.form import Form, Widget
from palmsim.ui.timers import Timer

Run: TypeAlias = Literal["", "typing", "erasing"]  # The edits of one run are undone together.

BLINK_TICKS = 50
_UNDO_DEPTH = 200
_TAB_STOP = 20  # Pixels.
_NARROWEST = 2  # Of the font's characters.

_advance = lru_cache(maxsize=1024)(STANDARD.width)


class _State(NamedTuple):
    text: str
    anchor: int
    caret: int


class TextBuffer:
    """The selection lies between the anchor and the caret, in either order."""

    def __init__(self, text: str, changed: Callable[[str], object] | None) -> None:
        self.text = text
        self.anchor = self.caret = 0
        self._changed = changed
        self.past: deque[_State] = deque(maxlen=_UNDO_DEPTH)
        self.future: deque[_State] = deque()
        self._run: Run = ""

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def select(self, anchor: int, caret: int) -> None:
        self.anchor = clamped(anchor, 0, len(self.text))
        self.caret = clamped(caret, 0, len(self.text))
        self._run = ""

    def reset(self, text: str) -> None:
        """Take text that the user did not write. What came before cannot be brought back."""
        self.text = text
        self.select(self.caret, self.caret)
        self.past.clear()
        self.future.clear()

    def replace(self, start: int, end: int, new: str, run: Run = "") -> None:
        if start == end and not new:
            return
        if not run or run != self._run:
            self.past.append(self._state())
        self.future.clear()
        caret = start + len(new)
        self._become(_State(self.text[:start] + new + self.text[end:], caret, caret), run)

    def erase(self, way: Literal[-1, 1]) -> None:
        """The selection, or else the character before or after the caret."""
        beside = clamped(self.caret + way, 0, len(self.text))
        start, end = self.span if self.selection else sorted((self.caret, beside))
        self.replace(start, end, "", "erasing")

    def travel(self, ahead: deque[_State], behind: deque[_State]) -> None:
        """Into the past to undo, or into the future to redo."""
        behind.append(self._state())
        self._become(ahead.pop())

    def _state(self) -> _State:
        return _State(self.text, self.anchor, self.caret)

    def _become(self, state: _State, run: Run = "") -> None:
        self.text, self.anchor, self.caret = state
        self._run = run
        if self._changed:
            self._changed(self.text)


class Row(NamedTuple):
    start: int
    text: str  # With the space or line end at which it broke.
    last: int  # The furthest place of the caret on it.


@lru_cache(maxsize=64)
def edges(text: str) -> list[int]:
    """The x at which each character of a row starts, and then the x at which the row ends."""
    x, found = 0, [0]
    for letter in text:
        x += _TAB_STOP - x % _TAB_STOP if letter == "\t" else _advance(letter)
        found.append(x)
    return found


@lru_cache(maxsize=512)
def _row_length(text: str, width: int) -> int:
    """How much of a paragraph's text goes on one row: whole words, if there are any."""
    fitting = max(1, bisect_right(edges(text), width) - 1)
    if fitting >= len(text):
        return len(text)
    gap = max(text.rfind(" ", 0, fitting), text.rfind("\t", 0, fitting))
    return gap + 1 or fitting


@lru_cache(maxsize=8)
def row_starts(text: str, width: int) -> list[int]:
    starts, offset = [], 0
    reach = max(width // _NARROWEST, 1) + 1  # More characters than any row holds.
    for paragraph in text.split("\n"):
        starts.append(offset)
        done = 0
        while paragraph:
            done += _row_length(paragraph[done : done + reach], width)
            if done == len(paragraph):
                break
            starts.append(offset + done)
        offset += len(paragraph) + 1
    return starts


class Rows:
    """A text, wrapped to a width. Every character keeps a place, since the caret counts them."""

    def __init__(self, text: str, width: int) -> None:
        self._text, self._starts = text, row_starts(text, width)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Row:
        start = self._starts[number]
        if number == len(self) - 1:
            return Row(start, self._text[start:], len(self._text))
        end = self._starts[number + 1]
        return Row(start, self._text[start:end], end - 1)

    def number_at(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def part(self, first: int, count: int) -> list[Row]:
        return [self[number] for number in range(first, min(first + count, len(self)))]


def place_at(row: Row, x: int) -> int:
    """The place in the text that is nearest to an x on a row."""
    distances = [abs(edge - x) for edge in edges(row.text)[: row.last - row.start + 1]]
    return row.start + distances.index(min(distances))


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

    def take_focus(self, form: Form) -> None:
        for field in form.controls():
            if isinstance(field, Field):
                field._caret_shown, field._idle = False, field is not self
        form.focus, self._idle = self, False
        self._show_caret(form)

    def _show_caret(self, form: Form) -> None:
        def blink() -> None:
            self._caret_shown = form.on_top and self._has_caret(form) and not self._caret_shown

        if not (self._blinking and self._blinking.active):
            self._blinking = form.every(BLINK_TICKS, blink)
        self._caret_shown = True

    def _has_caret(self, form: Form) -> bool:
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

    def press(self, form: Form, x: int, y: int) -> None:
        form.click()
        self.take_focus(form)
        self._point_at(x, y)

    def drag(self, form: Form, x: int, y: int) -> None:
        self._point_at(x, y)

    def _point_at(self, x: int, y: int) -> None:
        rows = self._in_view()
        row = rows[clamped((y - self._paper.y) // STANDARD.height, 0, len(rows) - 1)]
        place = place_at(row, x - self._paper.x)
        self.buffer.select(place, place)
        self._caret_shown = True

    # Keys.

    def key(self, form: Form, name: str) -> bool:
        if name == "enter" and form.default:
            form.default.activate(form)
            return True
        if (place := self._destination(name.removeprefix("shift+"))) is not None:
            self.buffer.select(self.buffer.anchor if name.startswith("shift+") else place, place)
        elif not self._edit(form, name):
            return False
        self._show_caret(form)
        return True

    def _destination(self, key: str) -> int | None:
        caret = self.buffer.caret
        places = {"left": caret - 1, "right": caret + 1, "linestart": 0, "lineend": len(self.text)}
        return places.get(key)

    def _edit(self, form: Form, name: str) -> bool:
        buffer = self.buffer
        match name:
            case _ if len(name) == 1:
                self.insert(form, name)
            case "backspace" | "delete":
                buffer.erase(-1 if name == "backspace" else 1)
            case "ctrl+x" | "ctrl+c" if buffer.selection:
                form.clipboard = buffer.selection
                if name == "ctrl+x":
                    buffer.replace(*buffer.span, "")
            case "ctrl+v" if text := self._pasted(form.clipboard):
                self.insert(form, text)
            case "ctrl+z" if buffer.past:
                buffer.travel(buffer.past, buffer.future)
            case "ctrl+y" if buffer.future:
                buffer.travel(buffer.future, buffer.past)
            case "ctrl+a":
                buffer.select(0, len(self.text))
            case "ctrl+x" | "ctrl+c" | "ctrl+v" | "ctrl+z" | "ctrl+y":
                form.beep()  # There is nothing to do it with.
            case _:
                return False
        return True

    def _pasted(self, clipboard: str) -> str:
        return " ".join(clipboard.split())

    def insert(self, form: Form, text: str) -> None:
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
