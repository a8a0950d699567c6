"""The one mapping between the window's pixels and the handheld's, for drawing and for input."""

from typing import NamedTuple

from palmsim.geometry import BODY, DIGITISER, Rect

LARGEST_SCALE = 10
_DESKTOP_MARGIN = 80  # Room for a title bar and a task bar.


def area_shown(*, case: bool) -> Rect:
    return BODY if case else DIGITISER


def scale_within(width: int, height: int, area: Rect) -> int:
    """The largest whole scale that fits, which may be 0."""
    return min(width // area.width, height // area.height, LARGEST_SCALE)


def first_scale(desktop: tuple[int, int], *, case: bool) -> int:
    width, height = desktop
    return max(1, min(4, scale_within(width, height - _DESKTOP_MARGIN, area_shown(case=case))))


class Viewport(NamedTuple):
    area: Rect
    scale: int
    left: int
    top: int

    @classmethod
    def centred(cls, width: int, height: int, *, case: bool) -> "Viewport":
        """A window too small for the case shows the screen and silkscreen alone."""
        area = area_shown(case=case and scale_within(width, height, BODY) > 0)
        scale = max(1, scale_within(width, height, area))
        left, top = (width - area.width * scale) // 2, (height - area.height * scale) // 2
        return cls(area, scale, max(left, 0), max(top, 0))

    def to_handheld(self, x: int, y: int) -> tuple[int, int]:
        across, down = (x - self.left) // self.scale, (y - self.top) // self.scale
        return self.area.x + across, self.area.y + down

    def to_window(self, x: float, y: float) -> tuple[int, int]:
        across, down = (x - self.area.x) * self.scale, (y - self.area.y) * self.scale
        return self.left + int(across), self.top + int(down)
