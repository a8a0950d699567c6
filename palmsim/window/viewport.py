"""The one mapping between the window's pixels and the handheld's, for drawing and for input."""

from math import ceil, floor
from typing import NamedTuple

from palmsim.geometry import BODY, DIGITISER, SCREEN, Rect
from palmsim.render.shapes import enlarged

_COMFORTABLE = 0.9  # Of a desktop. The rest is for its bars, and the window's.


def scale_within(width: int, height: int, area: Rect) -> float:
    """The largest that fits, and gives the screen a whole number of pixels."""
    side = SCREEN.width
    return min(side * width // area.width, side * height // area.height) / side


def area_for(width: int, height: int, *, case: bool) -> Rect:
    """The case is dropped where it does not fit, or would keep the screen below 2x."""
    cased, bare = (scale_within(width, height, area) for area in (BODY, DIGITISER))
    return BODY if case and (cased >= 2 or 1 <= cased <= bare < 2) else DIGITISER


def first_size(desktop: tuple[int, int], scale: float | None, *, case: bool) -> tuple[int, int]:
    """Unless it is given, the scale is in quarters, whose pixels repeat in the shortest pattern."""
    width, height = (int(side * _COMFORTABLE) for side in desktop)
    area = BODY if case and scale else area_for(width, height, case=case)
    scale = scale or max(1, floor(4 * scale_within(width, height, area)) / 4)
    return ceil(area.width * scale), ceil(area.height * scale)


class Viewport(NamedTuple):
    area: Rect
    scale: float
    left: int  # Of the screen, in the window.
    top: int

    @classmethod
    def filling(cls, width: int, height: int, area: Rect) -> "Viewport":
        scale = max(1, scale_within(width, height, area))
        x, y, across, down = enlarged(area, scale)
        return cls(area, scale, max(width - across, 0) // 2 - x, max(height - down, 0) // 2 - y)

    def place_of(self, rect: Rect) -> Rect:
        return enlarged(rect, self.scale).moved(self.left, self.top)

    def to_handheld(self, x: int, y: int) -> tuple[int, int]:
        across, down = (x + 0.5 - self.left) / self.scale, (y + 0.5 - self.top) / self.scale
        return floor(across), floor(down)

    def to_window(self, x: float, y: float) -> tuple[int, int]:
        """The first pixel whose middle is clearly past that point."""
        return self.left + floor(x * self.scale + 0.501), self.top + floor(y * self.scale + 0.501)
