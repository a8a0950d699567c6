"""Text that is being edited: its selection, and what can be undone."""

from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from palmsim.geometry import clamped

Run: TypeAlias = Literal["", "typing", "erasing"]  # The edits of one run are undone together.

_UNDO_DEPTH = 200


class _State(NamedTuple):
    text: str
    anchor: int
    caret: int


class Draft:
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
