"""The one mapping between the window's pixels and the handheld's, for drawing and for input."""

from typing import NamedTuple

from palmsim.geometry import BODY, DIGITISER, Rect

LARGEST_SCALE = 10
DESKTOP_MARGIN = 80  # Room for a title bar and a task bar.
_TRIMMED_BODY = BODY.grown(-9)  # Less its rim, it still holds every button.


def scale_within(width: int, height: int, area: Rect) -> int:
    """The largest whole scale that fits, which may be 0."""
    return min(width // area.width, height // area.height, LARGEST_SCALE)


def first_size(desktop: tuple[int, int], scale: int | None, *, case: bool) -> tuple[int, int]:
    """Unless the scale is given, a desktop too small for the case at 2x does without it."""
    room = desktop[0], desktop[1] - DESKTOP_MARGIN
    area = BODY if case and (scale or scale_within(*room, BODY) > 1) else DIGITISER
    scale = scale or max(1, min(4, scale_within(*room, area)))
    return area.width * scale, area.height * scale


class Viewport(NamedTuple):
    area: Rect
    scale: int
    left: int
    top: int

    @classmethod
    def centred(cls, width: int, height: int, *, case: bool) -> "Viewport":
        """The case is dropped where it does not fit, or would keep the screen down to 1x."""
        cased, bare = (scale_within(width, height, area) for area in (BODY, DIGITISER))
        area = BODY if case and (cased > 1 or cased == bare == 1) else DIGITISER
        scale = max(1, scale_within(width, height, area))
        left, top = (width - area.width * scale) // 2, (height - area.height * scale) // 2
        return cls(area, scale, max(left, 0), max(top, 0))

    @classmethod
    def filling(cls, width: int, height: int, *, keep_case: bool) -> "Viewport":
        """The largest screen. The case runs off the edges, or is left out, where that gains."""
        cased, bare = (scale_within(width, height, area) for area in (_TRIMMED_BODY, DIGITISER))
        if cased < 2 or (cased < bare and not keep_case):
            return cls.centred(width, height, case=False)
        left, top = (width - BODY.width * cased) // 2, (height - BODY.height * cased) // 2
        return cls(BODY, cased, left, top)

    def above(self, rows: int) -> "Viewport":
        """Centred together with so many rows beneath it, as far as it can rise."""
        return self._replace(top=max(self.top - rows // 2, min(self.top, 0)))

    def to_handheld(self, x: int, y: int) -> tuple[int, int]:
        across, down = (x - self.left) // self.scale, (y - self.top) // self.scale
        return self.area.x + across, self.area.y + down

    def to_window(self, x: float, y: float) -> tuple[int, int]:
        across, down = (x - self.area.x) * self.scale, (y - self.area.y) * self.scale
        return self.left + int(across), self.top + int(down)
