"""How a field's text breaks into rows. After an edit, only the rows near it are broken again."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmsim.graphics.fonts import STANDARD

_TAB_STOP = 20  # Pixels.
_NARROWEST = 2  # Of the font's characters.
_BATCH = 64  # Rows broken between looks for one that starts as it did before.

_advance = lru_cache(maxsize=1024)(STANDARD.width)


class Row(NamedTuple):
    start: int
    text: str  # With the space or line end at which it broke.
    last: int  # The furthest place of the caret on it.

    def place_at(self, x: int) -> int:
        """The place in the text that is nearest to an x."""
        distances = [abs(edge - x) for edge in edges(self.text)[: self.last - self.start + 1]]
        return self.start + distances.index(min(distances))


def edges(text: str) -> list[int]:
    """The x at which each character of a row starts, and then the x at which the row ends."""
    found: list[int] = []
    for piece in text.split("\t"):
        x = (found[-1] // _TAB_STOP + 1) * _TAB_STOP if found else 0
        found += accumulate(map(_advance, piece), initial=x)
    return found


@lru_cache(maxsize=512)
def _fitting(text: str, width: int) -> int:
    return max(1, bisect_right(edges(text), width) - 1)


def _least_edges(text: str) -> NDArray[np.int32]:
    """As `edges`, for a long text at once. It leaves out tabs, whose rows decide."""
    codes = np.frombuffer(f"\t{text}".encode("utf-32-le", "surrogatepass"), np.int32)
    advances = np.zeros(codes.max() + 1, np.int32)
    advances[codes] = 1
    for code in np.flatnonzero(advances).tolist():
        advances[code] = 0 if chr(code) in "\t\n" else _advance(chr(code))
    return advances.take(codes).cumsum(dtype=np.int32)


def _alike(one: str, other: str) -> int:
    """How many characters they begin with in common."""
    lengths = range(1, len(one) + 1)
    return bisect_right(lengths, False, key=lambda length: not other.startswith(one[:length]))


class Rows:
    """A text, wrapped to a width. Every character keeps a place, since the caret counts them."""

    def __init__(self, width: int) -> None:
        self._text, self._starts, self._width = "", np.array([0]), width
        self._reach = max(width // _NARROWEST, 1) + 1  # More characters than any row holds.

    def wrap(self, text: str) -> None:
        if text == self._text:
            return
        first = self.number_at(max(0, _alike(text, self._text) - self._reach))
        edit_end = len(text) - _alike(text[::-1], self._text[::-1])
        moved = self._starts + (len(text) - len(self._text))
        starts = self._starts_after(text, int(self._starts[first]))
        new: list[int] = []
        while batch := list(islice(starts, _BATCH)):
            new += batch
            rest = moved[moved.searchsorted(new[-1]) :]
            if new[-1] >= edit_end and new[-1] in rest[:1]:
                break
        else:
            rest = moved[:0]
        self._text = text
        self._starts = np.concatenate([self._starts[: first + 1], np.array(new, int), rest[1:]])

    def _starts_after(self, whole: str, first: int) -> Iterator[int]:
        """A row takes whole words, if there are any, and at least one character."""
        text, width, reach = whole[first:], self._width, self._reach
        xs, start = _least_edges(text).data, 0
        while True:
            piece, line_end, _ = text[start : start + reach].partition("\n")
            if "\t" in piece:
                fitting = _fitting(piece, width)
            else:
                end = start + len(piece) + 1
                fitting = bisect_right(xs, xs[start] + width, start + 2, end) - start - 1
            if fitting < len(piece):
                start += piece[:fitting].replace("\t", " ").rfind(" ") + 1 or fitting
            elif line_end or start + len(piece) < len(text):
                start += len(piece) + len(line_end)
            else:
                return
            yield first + start

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Row:
        start = int(self._starts[number])
        if number == len(self) - 1:
            return Row(start, self._text[start:], len(self._text))
        end = int(self._starts[number + 1])
        return Row(start, self._text[start:end], end - 1)

    def number_at(self, place: int) -> int:
        return int(self._starts.searchsorted(place, "right")) - 1

    def part(self, first: int, count: int) -> list[Row]:
        return [self[number] for number in range(first, min(first + count, len(self)))]
