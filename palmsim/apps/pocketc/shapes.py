"""Which pixels of the screen a shape covers. However large the shape, the work is the screen's."""

from functools import lru_cache
from math import isqrt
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
    depths = (min(y - bounds.y, bounds.bottom - 1 - y) for y in range(box.y, box.bottom))
    insets = [_inset(radius, depth) if depth >= 0 else abs(bounds.width) for depth in depths]
    columns = np.arange(box.x, box.right)
    margins = np.minimum(columns - bounds.x, bounds.right - 1 - columns)
    return margins >= np.array(insets)[:, np.newaxis]


def _inset(radius: int, depth: int) -> int:
    """How far a row falls short at a corner. It fits the system's popups, dialogs and buttons."""
    if depth >= radius:
        return 0
    return radius - isqrt(radius**2 - (radius - depth) ** 2 + radius - 1)


def line(x1: int, y1: int, x2: int, y2: int) -> Shape:
    """Both ends are drawn, and it is the same from either, so that a line can be erased."""
    bounds = Rect(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1)
    if x1 == x2 or y1 == y2:
        return rectangle(bounds, 0)
    box = on_screen(bounds)
    columns, rows = np.arange(box.x, box.right), np.arange(box.y, box.bottom)[:, np.newaxis]
    if bounds.width >= bounds.height:
        return Shape(box, rows == _along(columns, (x1, y1), (x2, y2)))
    return Shape(box, columns == _along(rows, (y1, x1), (y2, x2)))


def _along(places: NDArray[np.int_], *ends: tuple[int, int]) -> NDArray[np.int_]:
    """A line's other coordinate, to the nearest pixel, at each place on its longer axis."""
    (start, first), (end, last) = sorted(ends)
    length = end - start
    return first + ((places.astype(np.int64) - start) * (last - first) + length // 2) // length
