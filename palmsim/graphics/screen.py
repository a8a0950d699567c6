"""The 160x160 screen in 16 greys, and the calls that draw on it. All drawing is clipped."""

from functools import cache, lru_cache
from typing import Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from palmsim.geometry import SCREEN
from palmsim.graphics.art import CLEAR, INK, PAPER, Bitmap
from palmsim.graphics.fonts import STANDARD, Font

T = TypeVar("T", np.uint8, np.bool_)
Bounds: TypeAlias = tuple[int, int, int, int]
Corners: TypeAlias = tuple[int, ...]  # How far each row falls short at a corner, outermost first.
Mask: TypeAlias = NDArray[np.bool_]

# What each of the 16 greys becomes with 1 or 2 bits a pixel.
_GREYS = {
    1: bytes([PAPER] * 8 + [INK] * 248),
    2: bytes(min(INK, (g + 2) // 5 * 5) for g in range(256)),
}
_CHECKER = np.indices((SCREEN.height + 1, SCREEN.width)).sum(axis=0) % 2 == 0


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, corners: Corners) -> Mask:
    mask = np.ones((max(height, 0), max(width, 0)), dtype=bool)
    for row, inset in enumerate(corners[:height]):
        mask[[row, -1 - row], :inset] = mask[[row, -1 - row], width - inset :] = False
    return mask


@lru_cache(maxsize=256)
def _outline(width: int, height: int, dot_phase: int | None) -> Mask:
    mask = np.pad(~_rounded(width, height, ()), 1, constant_values=True)
    dots: Mask = np.indices(mask.shape).sum(axis=0) % 2 == dot_phase
    return mask if dot_phase is None else mask & dots


@cache
def _checked(grey: int) -> Bitmap:
    """The grey as an array, which numpy takes more quickly than a number."""
    if not PAPER <= grey <= INK:
        raise ValueError(f"a grey is from {PAPER} (paper) to {INK} (ink), not {grey}")
    return np.array(grey, np.uint8)


class Screen:
    """Pixels run from 0 (paper) to 15 (ink). Bounds are (x, y, width, height)."""

    def __init__(self, depth: int = 4) -> None:
        self.depth = depth
        self.pixels: Bitmap = np.zeros((SCREEN.height, SCREEN.width), dtype=np.uint8)
        self.strings: list[tuple[str, Bounds]] = []  # Each string drawn, and where.
        self.passages: list[str] = []  # Each text that was drawn over several lines.

    def displayed(self) -> Bitmap:
        """The pixels as a display of this depth shows them."""
        if self.depth not in _GREYS:
            return self.pixels
        reduced = self.pixels.tobytes().translate(_GREYS[self.depth])
        return np.frombuffer(reduced, dtype=np.uint8).reshape(self.pixels.shape)

    def _area(self, bounds: Bounds) -> Bitmap:
        x, y, width, height = bounds
        try:
            if x >= 0 and y >= 0 and width >= 0 and height >= 0:
                return self.pixels[y : y + height, x : x + width]
            return self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        except TypeError:
            raise TypeError(f"places and sizes are whole numbers, not {tuple(bounds)}") from None

    def _overlap(self, x: int, y: int, picture: NDArray[T]) -> tuple[Bitmap, NDArray[T]]:
        """The part of the screen under a picture, and the part of the picture over it."""
        height, width = picture.shape
        area = self._area((x, y, width, height))
        if area.shape != picture.shape:
            picture = picture[max(-y, 0) :, max(-x, 0) :][: area.shape[0], : area.shape[1]]
        return area, picture

    def stencil(self, x: int, y: int, mask: Mask, grey: int = INK) -> None:
        area, mask = self._overlap(x, y, mask)
        area[mask] = _checked(grey)

    def bitmap(self, x: int, y: int, picture: Bitmap) -> None:
        area, picture = self._overlap(x, y, picture)
        np.copyto(area, picture, where=picture != CLEAR)

    def paste(self, x: int, y: int, picture: Bitmap) -> None:
        """Quicker than `bitmap`, for a picture with no clear pixels."""
        area, picture = self._overlap(x, y, picture)
        area[...] = picture

    def rect(self, bounds: Bounds, grey: int = INK, corners: Corners = ()) -> None:
        if corners:
            self.stencil(bounds[0], bounds[1], _rounded(bounds[2], bounds[3], corners), grey)
        else:
            self._area(bounds)[...] = _checked(grey)

    def frame(self, bounds: Bounds, grey: int = INK, *, dotted: bool = False) -> None:
        """A line just outside the bounds, where Palm OS draws its frames."""
        x, y, width, height = bounds
        self.stencil(x - 1, y - 1, _outline(width, height, (x + y) % 2 if dotted else None), grey)

    def checker(self, bounds: Bounds, grey: int = INK, *, odd: bool = False) -> None:
        """Every other pixel: the grey of a 1-bit screen."""
        area = self._area(bounds)
        phase = (max(bounds[0], 0) + max(bounds[1], 0) + odd) % 2
        area[_CHECKER[phase : phase + area.shape[0], : area.shape[1]]] = _checked(grey)

    def invert(self, bounds: Bounds, corners: Corners = ()) -> None:
        x, y, width, height = bounds
        area, mask = self._overlap(x, y, _rounded(width, height, corners))
        area ^= mask * np.uint8(INK)

    def line(self, x1: int, y1: int, x2: int, y2: int, grey: int = INK) -> None:
        """A line with both its ends."""
        count = max(abs(x2 - x1), abs(y2 - y1)) + 1
        xs, ys = np.linspace((x1, y1), (x2, y2), count).round().astype(int).T
        inside = (xs >= 0) & (xs < SCREEN.width) & (ys >= 0) & (ys < SCREEN.height)
        self.pixels[ys[inside], xs[inside]] = _checked(grey)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        font: Font = STANDARD,
        grey: int = INK,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """One line, with y at the top of its cell."""
        if not (text := str(text)):
            return
        mask = font.mask(text)
        width = mask.shape[1]
        if align != "left":
            x -= {"centre": width // 2, "right": width}[align]
        self.stencil(x, y, mask, grey)
        self.strings.append((text, (x, y, width, font.height)))

    def lines(self, x: int, y: int, lines: list[str], font: Font = STANDARD) -> None:
        self.passages.append(" ".join(lines))
        for number, line in enumerate(lines):
            self.text(x, y + number * font.height, line, font)
