"""How a field's text breaks into rows. After an edit, only the rows near it are broken again."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmsim.graphics.fonts import STANDARD

_TAB_STOP = 20  # Pixels.
_NARROWEST = 2  # Of the font's characters.
_PIECE = 8000  # The most characters wrapped between looks for a row that starts as it did before.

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
    """How many characters go on a row that has tabs."""
    return max(1, bisect_right(edges(text), width) - 1)


def _least_edges(text: str, line_end: int) -> NDArray[np.int64]:
    """As `edges`, for a long text at once. It leaves out tabs, whose rows decide."""
    codes = np.frombuffer(f"\t{text}".encode("utf-32-le", "surrogatepass"), np.int32).astype(int)
    advances = np.bincount(codes).astype(np.int64)
    for code in np.flatnonzero(advances).tolist():
        advances[code] = {"\t": 0, "\n": line_end}.get(chr(code), _advance(chr(code)))
    return advances.take(codes).cumsum()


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
        parts = [self._starts[: first + 1]]
        while True:
            # The first pieces are small, since most edits move only a few rows.
            start, size = int(parts[-1][-1]), min(500 * len(parts) ** 2, _PIECE)
            piece = text[start : start + size + 2 * self._reach]
            found = start + np.array(self._starts_in(piece), int)
            if start + len(piece) == len(text):
                parts.append(found)
                break
            parts.append(found := found[found < start + size + self._reach])  # The rest are cut.
            rest = moved[moved.searchsorted(found[-1]) :]
            if found[-1] >= edit_end and found[-1] in rest[:1]:
                parts.append(rest[1:])
                break
        self._text, self._starts = text, np.concatenate(parts)

    def _starts_in(self, piece: str) -> list[int]:
        """Of each row but the first. One takes whole words, if there are any, or a character."""
        width, reach = self._width, self._reach
        text = piece + "\n" * (reach + 1)  # No row has room for one, so each stops there.
        xs, spaced = _least_edges(text, abs(width) + 1).data, text.replace("\t", " ")
        starts, start, fitting, has_tabs = list[int](), 0, 0, "\t" in text
        while True:
            end, limit = start + fitting, xs[start] + width
            if not xs[end] <= limit < xs[end + 1]:  # Often as many fit as did on the last row.
                end = bisect_right(xs, limit, start + 1, start + reach + 1) - 1
                fitting = end - start
            if has_tabs and "\t" in text[start:end]:
                end = start + _fitting(text[start:end], width)
            elif end == start and text[end] != "\n":
                end += 1
            if end == len(piece):
                return starts
            start = end + 1 if text[end] == "\n" else spaced.rfind(" ", start, end) + 1 or end
            starts.append(start)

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
