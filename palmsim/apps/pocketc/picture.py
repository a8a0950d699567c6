"""The picture that an applet paints. It lasts, as the screen of a Palm did.

However large a shape is, the work of painting it is at most the screen's.
"""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmsim.geometry import SCREEN, Rect, clamped
from palmsim.graphics.fonts import BOLD, FONT_BY_NUMBER, Font
from palmsim.graphics.screen import Mask, Screen
from palmsim.pocketc.host import Bitmap, Drawing, Frame, Paint, Rectangle, StraightLine, Text
from palmsim.ui.form import Form

_SIZE = SCREEN.height, SCREEN.width
_DOTS = np.indices(_SIZE).sum(axis=0) % 2 == 0
_UNDERLINES = {1: Paint.DOTTED, 2: Paint.BLACK}
_LONG_TEXT = 200  # Letters: more than the screen can show.
_SPARE_STRINGS = 200  # So many are drawn between searches for those that have been painted over.


class Shape(NamedTuple):
    """A part of the screen, and the pixels within it."""

    box: Rect
    mask: Mask

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.box.y, self.box.bottom), slice(self.box.x, self.box.right)


def on_screen(bounds: Rect) -> Rect:
    x, y = clamped(bounds.x, 0, SCREEN.width), clamped(bounds.y, 0, SCREEN.height)
    right, bottom = clamped(bounds.right, x, SCREEN.width), clamped(bounds.bottom, y, SCREEN.height)
    return Rect(x, y, right - x, bottom - y)


def placed(x: int, y: int, mask: Mask) -> Shape:
    box = on_screen(Rect(x, y, mask.shape[1], mask.shape[0]))
    return Shape(box, mask[max(-y, 0) :, max(-x, 0) :][: box.height, : box.width])


@lru_cache(maxsize=256)
def rectangle(bounds: Rect, corner: int) -> Shape:
    box = on_screen(bounds)
    return Shape(box, _inside(bounds, corner, box))


@lru_cache(maxsize=256)
def frame(bounds: Rect, corner: int, thickness: int) -> Shape:
    outer = bounds.grown(thickness)
    box = on_screen(outer)
    return Shape(box, _inside(outer, corner, box) & ~_inside(bounds, corner - thickness, box))


def _inside(bounds: Rect, corner: int, box: Rect) -> Mask:
    """The pixels of the box that lie in a rounded rectangle."""
    radius = clamped(corner, 0, min(bounds.width, bounds.height) // 2)
    if not radius and box == on_screen(bounds):
        return np.ones((box.height, box.width), np.bool_)
    columns, rows = _axes(box)
    across = np.minimum(columns - bounds.x, bounds.right - 1 - columns)
    down = np.minimum(rows - bounds.y, bounds.bottom - 1 - rows)
    # This curve gives the corners of the system's popups, dialogs and buttons.
    rise = np.maximum(radius - down, 0)
    reach = np.sqrt(np.maximum(radius**2 - rise**2 + radius - 1, 0)).astype(int)
    inside: Mask = (across >= radius - reach) & (down >= 0)
    return inside


def _axes(box: Rect) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    return np.arange(box.x, box.right), np.arange(box.y, box.bottom)[:, np.newaxis]


def line(x1: int, y1: int, x2: int, y2: int) -> Shape:
    """Both ends are drawn, and it is the same from either, so that a line can be erased."""
    bounds = Rect(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1)
    if x1 == x2 or y1 == y2:
        return rectangle(bounds, 0)
    box = on_screen(bounds)
    columns, rows = _axes(box)
    if bounds.width >= bounds.height:
        return Shape(box, rows == _along(columns, (x1, y1), (x2, y2)))
    return Shape(box, columns == _along(rows, (y1, x1), (y2, x2)))


def _along(places: NDArray[np.int_], *ends: tuple[int, int]) -> NDArray[np.int_]:
    """A line's other coordinate, to the nearest pixel, at each place on its longer axis."""
    (start, first), (end, last) = sorted(ends)
    length = end - start
    return first + ((places.astype(np.int64) - start) * (last - first) + length // 2) // length


def width_of(text: str, font: Font) -> int:
    """A font remembers the texts that it has measured, so a long one goes letter by letter."""
    return sum(map(font.width, text)) if len(text) > _LONG_TEXT else font.width(text)


class Picture:
    """Black and white pixels, and the strings that can still be seen among them."""

    def __init__(self) -> None:
        self.black: Mask = np.zeros(_SIZE, np.bool_)
        self._owners = np.zeros(_SIZE, np.int64)  # The string whose letter each pixel is, or 0.
        self._strings: dict[int, tuple[str, Rect]] = {}
        self._count = 0

    def copy(self) -> "Picture":
        twin = Picture()
        twin.black, twin._owners = self.black.copy(), self._owners.copy()
        twin._strings, twin._count = dict(self._strings), self._count
        return twin

    def draw(self, screen: Screen) -> None:
        screen.stencil(0, 0, self.black)
        screen.strings += self._visible_strings().values()

    def _visible_strings(self) -> dict[int, tuple[str, Rect]]:
        numbers = sorted(set(self._owners[self._owners > 0].tolist()))
        return {number: self._strings[number] for number in numbers}

    def paint(self, drawing: Drawing) -> int:
        """Returns the size, in pixels, of the part of the screen that it worked on."""
        match drawing:
            case StraightLine(ink, x1, y1, x2, y2):
                return self._fill(line(x1, y1, x2, y2), ink)
            case Rectangle(ink, x, y, width, height, corner):
                return self._fill(rectangle(Rect(x, y, width, height), corner), ink)
            case Frame(ink, x, y, width, height, corner, thickness):
                return self._fill(frame(Rect(x, y, width, height), corner, thickness), ink)
            case Bitmap(x, y, rows):
                digits = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
                ones = placed(x, y, digits == ord("1"))
                self.black[ones.area], self._owners[ones.area] = ones.mask, 0
                return digits.size
            case Text():
                return self._write(drawing)

    def paint_title(self, title: str) -> None:
        """As any form draws it. The rest of the bar is erased."""
        screen = Screen()
        Form(title or " ").draw_ground(screen)
        self.black[:15], self._owners[:15] = screen.pixels[:15] > 0, 0
        for text, (x, y, _, _) in screen.strings:
            self._name(text, placed(x, y, BOLD.mask(text)))

    def _fill(self, shape: Shape, ink: Paint) -> int:
        area, mask = shape.area, shape.mask
        if ink is Paint.INVERT:
            self.black[area] ^= mask  # Letters that are inverted can still be read.
        else:
            colours = _DOTS[area] if ink is Paint.DOTTED else ink is Paint.BLACK
            np.copyto(self.black[area], colours, where=mask)
            np.copyto(self._owners[area], 0, where=mask)
        return mask.size

    def _write(self, text: Text) -> int:
        font = FONT_BY_NUMBER[text.font]
        x, string = _part_in_view(text.x, text.text, font)
        if not string:
            return 0
        letters = placed(x, text.y, font.mask(string))
        if text.colour == 0:
            return self._fill(letters, Paint.WHITE)
        self.black[letters.area], self._owners[letters.area] = letters.mask, 0
        if text.underline:
            row = Rect(x, text.y + font.height - 1, font.width(string), 1)
            self._fill(rectangle(row, 0), _UNDERLINES[text.underline])
        if text.colour == 2:
            self.black[letters.area] ^= True
        self._name(string, letters)
        return letters.mask.size

    def _name(self, string: str, letters: Shape) -> None:
        self._count += 1
        self._strings[self._count] = string, letters.box
        np.copyto(self._owners[letters.area], self._count, where=letters.mask)
        if self._count % _SPARE_STRINGS == 0:
            self._strings = self._visible_strings()


def _part_in_view(x: int, text: str, font: Font) -> tuple[int, str]:
    """A short text whole; of a long one, the letters that reach the screen, and their place."""
    if len(text) <= _LONG_TEXT:
        return x, text
    edges = list(accumulate(map(font.width, text), initial=x))
    first = max(bisect_right(edges, 0) - 1, 0)
    return edges[first], text[first : bisect_left(edges, SCREEN.width)][:_LONG_TEXT]
