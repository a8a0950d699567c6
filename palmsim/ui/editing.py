"""Text that is being edited: its selection, what can be undone, and the rows it breaks into."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from palmsim.geometry import clamped
from palmsim.graphics.fonts import STANDARD

Run: TypeAlias = Literal["", "typing", "erasing"]  # The edits of one run are undone together.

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
        self._past: deque[_State] = deque(maxlen=_UNDO_DEPTH)
        self._future: deque[_State] = deque()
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
        self._past.clear()
        self._future.clear()

    def replace(self, start: int, end: int, new: str, run: Run = "") -> None:
        if start == end and not new:
            return
        if not run or run != self._run:
            self._past.append(self._state())
        self._future.clear()
        caret = start + len(new)
        self._become(_State(self.text[:start] + new + self.text[end:], caret, caret), run)

    def erase(self, way: Literal[-1, 1]) -> None:
        """The selection, or else the character before or after the caret."""
        beside = clamped(self.caret + way, 0, len(self.text))
        start, end = self.span if self.selection else sorted((self.caret, beside))
        self.replace(start, end, "", "erasing")

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def _travel(self, ahead: deque[_State], behind: deque[_State]) -> bool:
        if not ahead:
            return False
        behind.append(self._state())
        self._become(ahead.pop())
        return True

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
