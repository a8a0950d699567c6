"""Smooth drawing at any scale.

A shape is a field: at every point, the distance to its outline, negative inside. Lengths are in
screen pixels, whatever the scale.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import floor
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from palmsim.geometry import SCREEN, Rect

Plane: TypeAlias = NDArray[np.floating[Any]]
Amount: TypeAlias = Plane | float
Points: TypeAlias = Sequence[tuple[float, float]]

_LIGHT_X, _LIGHT_Y = -0.45, -0.89  # The way to the lamp: above, and a little to the left.


class Artwork(NamedTuple):
    """A rectangle of brightnesses, with the place of each column (x) and row (y)."""

    area: Rect
    scale: float
    tone: Plane
    x: Plane
    y: Plane

    @classmethod
    def blank(cls, area: Rect, scale: float) -> "Artwork":
        x, y = _places(area, scale, 0, 0)
        return cls(area, scale, np.zeros((len(y), len(x)), np.float32), x, y)

    def part(self, rect: Rect, origin: Rect | None = None) -> "Artwork | None":
        """What lies in a rectangle, if anything, measured from its middle or the origin's."""
        if not (shared := overlap(self.area, rect)):
            return None
        left, top, width, height = origin or rect
        x, y = _places(shared, self.scale, left + width / 2, top + height / 2)
        return Artwork(shared, self.scale, self.tone[slices(shared, self.area, self.scale)], x, y)

    def cover(self, shape: Plane) -> Plane:
        """How much of each pixel the shape covers."""
        return unit(0.5 - shape * self.scale)

    def fill(self, shape: Plane, tone: Amount) -> None:
        self.tone[:] += (tone - self.tone) * self.cover(shape)


def _places(area: Rect, scale: float, origin_x: float, origin_y: float) -> tuple[Plane, Plane]:
    left, top, width, height = enlarged(area, scale)
    x = np.arange(width, dtype=np.float32) + (left - origin_x * scale + 0.5)
    y = np.arange(height, dtype=np.float32) + (top - origin_y * scale + 0.5)
    return x / scale, y[:, None] / scale


def enlarged(rect: Rect, scale: float, within: Rect = SCREEN) -> Rect:
    """Its place in a picture of an area. Edges are rounded alike, so neighbours always meet."""
    x, y = floor(rect.x * scale + 0.5), floor(rect.y * scale + 0.5)
    width, height = floor(rect.right * scale + 0.5) - x, floor(rect.bottom * scale + 0.5) - y
    return Rect(x - floor(within.x * scale + 0.5), y - floor(within.y * scale + 0.5), width, height)


def overlap(one: Rect, other: Rect) -> Rect | None:
    x, y = max(one.x, other.x), max(one.y, other.y)
    width, height = min(one.right, other.right) - x, min(one.bottom, other.bottom) - y
    return Rect(x, y, width, height) if width > 0 and height > 0 else None


def around(inner: Rect, outer: Rect) -> list[Rect]:
    """The four bands of a rectangle that surround another."""
    return [
        outer._replace(height=inner.y - outer.y),
        inner._replace(x=outer.x, width=inner.x - outer.x),
        inner._replace(x=inner.right, width=outer.right - inner.right),
        outer._replace(y=inner.bottom, height=outer.bottom - inner.bottom),
    ]


def slices(rect: Rect, area: Rect, scale: float) -> tuple[slice, slice]:
    """The rows and columns that a rectangle takes up in a picture of an area."""
    x, y, width, height = enlarged(rect, scale, area)
    return slice(y, y + height), slice(x, x + width)


def unit(field: Plane) -> Plane:
    return field.clip(0, 1)


def fade(distance: Plane, reach: float) -> Plane:
    """1 up to a distance of 0, easing out to 0 at the reach."""
    return unit(1 - distance / reach) ** 2


def disc(x: Plane, y: Plane, radius: float) -> Plane:
    distance: Plane = np.sqrt(x * x + y * y) - radius
    return distance


def box(x: Plane, y: Plane, half_width: float, half_height: float, radius: float = 0.5) -> Plane:
    """A rounded rectangle. Inside, the distance goes no deeper than the corners' radius."""
    return disc(_past(x, half_width - radius), _past(y, half_height - radius), radius)


def slab(
    x: Plane, y: Plane, half_width: Amount, half_height: Amount, radius: Amount
) -> tuple[Plane, Plane]:
    """A box, and how squarely its nearest edge faces the lamp, from -1 to 1."""
    x, y = _past(x, half_width - radius), _past(y, half_height - radius)
    length = np.sqrt(x * x + (y * y + 1e-9))
    return length - radius, (x * _LIGHT_X + y * _LIGHT_Y) / length


def _past(place: Plane, limit: Amount) -> Plane:
    past: Plane = (abs(place) - limit).clip(0, np.inf) * np.sign(place)
    return past


def strokes(x: Plane, y: Plane, width: float, *paths: Points) -> Plane:
    """Lines through the points of each path, with round ends."""
    segments = [(*start, *end) for path in paths for start, end in pairwise(path)]
    x0, y0, x1, y1 = np.array(segments, np.float32).T[..., None, None]
    x, y, run, rise = x - x0, y - y0, x1 - x0, y1 - y0
    squared = run * run + rise * rise + 1e-9
    along = unit(x * (run / squared) + y * (rise / squared))
    distance: Plane = np.sqrt(((x - along * run) ** 2 + (y - along * rise) ** 2).min(axis=0))
    return distance - width / 2


def arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Points:
    """Points round a circle, between two angles in degrees clockwise from three o'clock."""
    steps = abs(end - start) // 20 + 1
    turns = (1j ** ((start + (end - start) * step / steps) / 90) for step in range(steps + 1))
    return [(x + radius * turn.real, y + radius * turn.imag) for turn in turns]


def union(*shapes: Plane) -> Plane:
    joined: Plane = np.minimum.reduce(shapes)
    return joined


def cut(shape: Plane, *holes: Plane) -> Plane:
    left: Plane = np.maximum(shape, -union(*holes))
    return left
