"""What another application hands to Memo Pad, to open it at a memo."""

from typing import NamedTuple


class MemoPlace(NamedTuple):
    """For `system.launch("memo", place)`, which puts the caret there."""

    id: int
    line: int = 1  # Counted from 1 by line ends, as the compiler counts them.
    column: int = 1


class MemoSpan(NamedTuple):
    """Like MemoPlace, for the characters from `start` up to `end`."""

    id: int
    start: int
    end: int
