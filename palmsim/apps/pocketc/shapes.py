"""Which pixels of the screen a shape covers. However large the shape, the work is the screen's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmsim.geometry import SCREEN, Rect, clamped
from palmsim.graphics.screen import Mask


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
