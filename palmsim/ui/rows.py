"""Breaking editable text into rows. Every character keeps a place, since the caret counts them."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from palmsim.graphics.fonts import STANDARD

_TAB_STOP = 20  # Pixels.
_NARROWEST = 2  # Of the font's characters.

_advance = lru_cache(maxsize=1024)(STANDARD.width)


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
    """A text, wrapped to a width."""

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
