"""Text fields: the text with its selection and undo, and the caret."""

import re
from collections import deque
from collections.abc import Callable
from copy import copy
from typing import Literal, NamedTuple, Self, TypeAlias

import numpy as np

from palmsim.events import Edit
from palmsim.geometry import Rect, clamped
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.form import Form, Widget
from palmsim.ui.rows import Row, Rows, edges
from palmsim.ui.timers import NO_TIMER

Run: TypeAlias = Literal["", "typing", "erasing"]  # The edits of one run are undone together.

BLINK_TICKS = 50
_UNDO_DEPTH = 200
_WORD = re.compile(r"\s*(?:\w+(?:['’]\w+)*|[^\w\s]+)?")
_PARAGRAPH = re.compile(r"\n?.*")
_BACK_OVER = {"wordleft": _WORD, "paragraphstart": _PARAGRAPH}
_ON_OVER = {"wordright": _WORD, "paragraphend": _PARAGRAPH}
_BEFORE_A_CAPITAL = re.compile(r"(?:\A|\n|[.?!] +)\Z")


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
        self.draft: _State | None = None  # With a word that is being composed. It is only drawn.

    @property
    def shown(self) -> _State:
        return self.draft or self._state()

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def select(self, anchor: int, caret: int) -> None:
        self.anchor = clamped(anchor, 0, len(self.text))
        self.caret = clamped(caret, 0, len(self.text))
        self._run, self.draft = "", None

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
        self._become(self.after(start, end, new), run)

    def after(self, start: int, end: int, new: str) -> _State:
        caret = start + len(new)
        return _State(self.text[:start] + new + self.text[end:], caret, caret)

    def erase_to(self, place: int) -> None:
        """The selection, or else from the caret to there."""
        place = clamped(place, 0, len(self.text))
        start, end = self.span if self.selection else sorted((self.caret, place))
        self.replace(start, end, "", "erasing")

    def travel(self, ahead: deque[_State], behind: deque[_State]) -> None:
        """Into the past to undo, or into the future to redo."""
        behind.append(self._state())
        self._become(ahead.pop())

    def _state(self) -> _State:
        return _State(self.text, self.anchor, self.caret)

    def _become(self, state: _State, run: Run = "") -> None:
        self.text, self.anchor, self.caret = state
        self._run, self.draft = run, None
        if self._changed:
            self._changed(self.text)


def draw_underlines(screen: Screen, bounds: Bounds) -> None:
    x, y, width, height = bounds
    dots = (np.arange(width) % 2 == 0)[np.newaxis]
    for row in range(STANDARD.height - 1, height, STANDARD.height):
        screen.stencil(x, y + row, dots)


def draw_rows(screen: Screen, paper: Rect, rows: list[Row], start: int, end: int) -> None:
    """With the text from `start` to `end` selected."""
    for number, row in enumerate(rows):
        x, y, xs = paper.x, paper.y + number * STANDARD.height, edges(row.text)
        for piece in re.finditer(r"[^\t\n]+", row.text):
            screen.text(x + xs[piece.start()], y, piece[0])
        first, last = max(start - row.start, 0), min(end - row.start, len(row.text))
        if first < last:
            width = min(xs[last], paper.width - 1) - xs[first]
            screen.invert((x + xs[first] - 1, y, width + 1, STANDARD.height))


class Field(Widget):
    """Editable text with no line ends. What it starts with is selected, so typing replaces it."""

    takes_text = True
    has_lines = False
    capitalises = False  # Graffiti shifts by itself at the start of a sentence.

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
        self._wrapped = Rows(bounds.width - 2)
        self._caret_shown = False
        self._blinking = NO_TIMER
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

    @property
    def expects_a_capital(self) -> bool:
        start, _ = self.buffer.span
        return self.capitalises and bool(
            _BEFORE_A_CAPITAL.search(self.text, max(0, start - 4), start)
        )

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
            if not form.on_top:
                self.buffer.draft = None

        if not self._blinking.active:
            self._blinking = form.every(BLINK_TICKS, blink)
        self._caret_shown = True

    def _has_caret(self, form: Form) -> bool:
        return form.focus is self or not isinstance(form.focus, Field)

    # Rows.

    @property
    def _page(self) -> int:
        return max(1, self._paper.height // STANDARD.height)

    def _rows(self) -> Rows:
        self._wrapped.wrap(self.buffer.shown.text)
        return self._wrapped

    def _in_view(self) -> list[Row]:
        if self._page == 1:
            return [self._scrolled_row()]
        rows, caret = self._rows(), self.buffer.shown.caret
        return rows.part(max(0, rows.number_at(caret) + 1 - self._page), self._page)

    def _scrolled_row(self) -> Row:
        """As much as one row holds, moved left just far enough to show the caret."""
        text, _, caret = self.buffer.shown
        start, end, room = 0, len(text), self._paper.width - 2
        while start < caret and STANDARD.width(text[start:caret]) > room:
            start += 1
        while end > caret and STANDARD.width(text[start:end]) > room:
            end -= 1
        return Row(start, text[start:end], end)

    def draw(self, screen: Screen) -> None:
        draw_underlines(screen, self._paper)
        _, anchor, caret = self.buffer.shown
        start, end = (0, 0) if self._idle else sorted((anchor, caret))
        draw_rows(screen, self._paper, self._in_view(), start, end)
        if self._caret_shown:
            self._draw_caret(screen)

    def _draw_caret(self, screen: Screen) -> None:
        _, anchor, caret = self.buffer.shown
        for number, row in enumerate(self._in_view()):
            if row.start <= caret <= row.last and anchor == caret:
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
        place = row.place_at(x - self._paper.x)
        self.buffer.select(place, place)
        self._caret_shown = True

    # Keys.

    def key(self, form: Form, name: str) -> bool:
        if name == "enter" and form.default:
            form.default.activate(form)
            return True
        buffer = self.buffer
        how, _, move = name.rpartition("+")
        place = self._destination(move) if how != "ctrl" else None
        if place is None:
            if not self._edit(form, name):
                return False
        elif how == "delete":
            buffer.erase_to(place)
        else:
            if name in ("left", "right") and buffer.selection:
                place = min(buffer.span) if name == "left" else max(buffer.span)
            buffer.select(buffer.anchor if how == "shift" else place, place)
        self._show_caret(form)
        return True

    def _destination(self, move: str) -> int | None:
        text, caret = self.text, self.buffer.caret
        if move in _BACK_OVER and (passed := _BACK_OVER[move].match(text[:caret][::-1])):
            return caret - passed.end()
        if move in _ON_OVER and (passed := _ON_OVER[move].match(text, caret)):
            return passed.end()
        places = {"left": caret - 1, "right": caret + 1, "linestart": 0, "lineend": len(text)}
        return (places | {"textstart": 0, "textend": len(text)}).get(move)

    def _edit(self, form: Form, name: str) -> bool:
        buffer = self.buffer
        match name:
            case _ if len(name) == 1:
                self.insert(form, name)
            case "backspace" | "delete":
                buffer.erase_to(buffer.caret + (-1 if name == "backspace" else 1))
            case "ctrl+x" | "ctrl+c" if buffer.selection:
                form.clipboard = buffer.selection
                if name == "ctrl+x":
                    buffer.replace(*buffer.span, "")
            case "ctrl+v" if Form._awaits_clipboard(form):
                pass
            case "ctrl+v" if text := self._pasted(form.clipboard):
                self.insert(form, text if self.has_lines else text.strip())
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
        return re.sub(r"\s+", " ", clipboard)

    def take_edit(self, form: Form, edit: Edit) -> None:
        """As a paste over that range. If it is refused, even the selection stays as it was."""
        buffer, text = self.buffer, self._pasted(edit.text)
        start, end = (clamped(place, 0, len(self.text)) for place in (edit.start, edit.end))
        buffer.draft = None
        if edit.stage == "select":
            buffer.select(start, end)
        elif edit.stage == "draft":
            buffer.draft = buffer.after(start, end, text)
        elif not text:
            buffer.replace(start, end, "", "erasing")
        else:
            before = buffer.shown
            buffer.select(start, end)
            self.insert(form, text)
            if buffer.shown == (before.text, start, end):
                buffer.select(before.anchor, before.caret)
        self._show_caret(form)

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
