"""The liquid-crystal display: its colour, its pixel grid, the ink's shadow and its slowness."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmsim.geometry import SCREEN, Rect
from palmsim.graphics.art import INK
from palmsim.render.colours import (
    GLASS,
    GLOW,
    GREY,
    INK_TONE,
    PAPER_TONE,
    Packed,
    Pixels,
    coloured,
    unpack,
)
from palmsim.render.shapes import Plane, enlarged, slices

_GHOST = 0.19  # How much of the old picture shows in the first frame of the new.
_GHOST_HALF_LIFE = 4  # Ticks.
_SHADOW = 0.15  # How much light the ink keeps from the reflector behind it.
_SHADOW_REACH = 0.65  # Screen pixels, down and to the right.
_ROWS_AT_ONCE = 64  # Keeps the temporary arrays in the processor's cache.


class Lcd:
    """Turns frames of 16 greys into pictures, remembering enough to let each fade into the next."""

    def __init__(self, scale: float) -> None:
        """The scale need not be whole, if the screen's side is then a whole number of pixels."""
        self.scale = scale
        self._picture = np.empty(enlarged(SCREEN, scale)[2:], np.uint32)
        self._cells = np.zeros((SCREEN.height, SCREEN.width), np.uint16)  # What it shows,
        self._look: tuple[bool, bool] | None = None  # and how.
        self.changed: list[Rect] = []  # The bands of the screen that the last call drew anew.
        self.forget()

    def forget(self) -> None:
        """Let the next frame show with no ghost."""
        self.settled = True
        self._ticks: int | None = None
        self._frame = self._lagging = np.zeros((SCREEN.height, SCREEN.width), np.float32)

    def render(
        self, frame: NDArray[np.uint8], ticks: int, *, lit: bool = False, plain: bool = False
    ) -> Pixels:
        """The frame as RGBA, in a buffer that the next call reuses."""
        if plain:
            self.forget()
        cells = _cell_numbers(self._ghosted(frame, ticks))
        self.changed = _bands(cells != self._cells) if self._look == (lit, plain) else [SCREEN]
        self._cells, self._look = cells, (lit, plain)
        for band in self.changed:
            if self.scale % 1:
                self._stretch(band, lit, plain)
            else:
                picture = self._picture[slices(band, SCREEN, self.scale)[0]]
                _tile(cells[band.y : band.bottom], _cell_rows(int(self.scale), lit, plain), picture)
        return unpack(self._picture)

    def _stretch(self, band: Rect, lit: bool, plain: bool) -> None:
        """A pixel that lies across two cells takes its share of each, so all cells look alike."""
        parts = min(2, int(self.scale))  # Of a cell, each way: the half in shadow, and the other.
        light = np.empty((SCREEN.height * parts, SCREEN.width * parts), np.float32)
        _tile(self._cells, _cell_light(parts, lit, plain), light)
        side = len(self._picture)
        sources, shares, clear = _samples(side, parts, grid=parts > 1 and not plain)
        place = enlarged(band.grown(1), self.scale)
        columns, bottom = slice(max(place.x, 0), place.right), min(place.bottom, side)
        for top in range(max(place.y, 0), bottom, _ROWS_AT_ONCE):
            rows = slice(top, min(top + _ROWS_AT_ONCE, bottom))
            down = sources[:, rows]
            near = light[down[0, 0] : down[1, -1] + 1]
            wide = _blend(near.T, sources[:, columns], shares[:, columns]).T.copy()
            darkness = 255 - np.sqrt(_blend(wide, down - down[0, 0], shares[:, rows]))
            darkness *= clear[rows, None] * clear[columns]
            self._picture[rows, columns] = coloured(255.5 - darkness, _ramp(lit, plain))

    def _ghosted(self, frame: NDArray[np.uint8], ticks: int) -> NDArray[np.uint8]:
        wanted = frame.astype(np.float32)
        if self._ticks is None or ticks < self._ticks:
            self._lagging = wanted
        else:
            left = 0.5 ** ((ticks - self._ticks) / _GHOST_HALF_LIFE)
            self._lagging = self._frame + (self._lagging - self._frame) * left
        self._frame, self._ticks = wanted, ticks
        shown: NDArray[np.uint8] = np.rint(wanted + (self._lagging - wanted) * _GHOST).astype("u1")
        self.settled = np.array_equal(shown, frame)
        return shown


def _bands(marked: NDArray[np.bool_]) -> list[Rect]:
    """A rectangle for each run of rows that has marks."""
    rows = np.concatenate(([False], marked.any(axis=1), [False]))
    bands = []
    for top, bottom in np.flatnonzero(rows[1:] != rows[:-1]).reshape(-1, 2).tolist():
        columns = np.flatnonzero(marked[top:bottom].any(axis=0)).tolist()
        bands.append(Rect(columns[0], top, columns[-1] + 1 - columns[0], bottom - top))
    return bands


def _cell_numbers(levels: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """All that decides a pixel's look: its level, and coarsely those of the three that shade it."""
    cells = levels.astype(np.uint16)
    coarse = cells >> 2
    cells *= 64
    cells[1:] += coarse[:-1] * 16
    cells[:, 1:] += coarse[:, :-1] * 4
    cells[1:, 1:] += coarse[:-1, :-1]
    return cells


def _tile(cells: NDArray[np.uint16], rows: NDArray[Any], picture: NDArray[Any]) -> None:
    """Fill a picture with these cells, from a table of their rows."""
    scale = rows.shape[1]
    numbers = cells[:, None] + np.arange(0, len(rows), len(rows) // scale)[:, None]
    rows.take(numbers, axis=0, out=picture.reshape(*numbers.shape, scale), mode="clip")


def _blend(rows: NDArray[Any], sources: NDArray[np.intp], shares: Plane) -> Plane:
    blended: Plane = rows[sources[0]] * shares[0] + rows[sources[1]] * shares[1]
    return blended


@lru_cache(1)
def _samples(side: int, parts: int, *, grid: bool) -> tuple[NDArray[np.intp], Plane, Plane]:
    """For each pixel along a side: the two parts under it, their shares, and what gaps leave."""
    count, pixels, scale = SCREEN.width * parts, np.arange(side), side / SCREEN.width
    first = pixels * count // side
    over = (pixels + 1 - (first + 1) * side / count).clip(0)[:, None]
    # A gap is spread over a pixel or two. A sharp one would beat against them, in stripes.
    from_gap = (pixels + 0.5 + scale / 2) % scale - scale / 2
    clear = 1 - grid * 0.09 * _gap_strength(scale) * np.exp(-((from_gap / 0.85) ** 2))
    sources = np.array([first, (first + 1).clip(0, count - 1)])
    return sources, np.array([1 - over, over], np.float32), clear.astype(np.float32)


def _gap_strength(scale: float) -> float:
    """The gaps between cells hold no crystal. A small scale shows them only faintly."""
    return min(1, (scale - 1) / scale * 1.2) ** 2


def _ramp(lit: bool, plain: bool) -> Packed:
    return GLOW if lit else GREY if plain else GLASS


@cache
def _cell_rows(scale: int, lit: bool, plain: bool) -> Packed:
    return coloured(_cell_tones(scale, lit, plain, _gap_strength(scale)), _ramp(lit, plain))


@cache
def _cell_light(scale: int, lit: bool, plain: bool) -> Plane:
    """Light goes about as a tone's square. Mixing the tones would band a chequered pattern."""
    return _cell_tones(scale, lit, plain, 0).astype(np.float32) ** 2


def _cell_tones(scale: int, lit: bool, plain: bool, gaps: float) -> NDArray[Any]:
    """Every numbered cell, enlarged: first the top row of each, then the second, and so on."""
    own, above, left, diagonal = np.indices((INK + 1, 4, 4, 4)).reshape(4, -1, 1)
    ink = own / INK
    if plain:
        flat = PAPER_TONE + (INK_TONE - PAPER_TONE) * ink if lit else 255 - 17 * own
        return np.tile(flat, (scale, scale))

    # How much of the light at each step across a cell has passed through the cell before it.
    across = np.clip(
        (_SHADOW_REACH * scale - np.arange(scale) - 0.5) / max(1, scale / 2) + 0.5, 0, 1
    )
    down = across[:, None, None]
    shadow = down * (across * diagonal + (1 - across) * above) / 3
    shadow += (1 - down) * (across * left / 3 + (1 - across) * ink)
    ground = PAPER_TONE * (1 - shadow * (_SHADOW / 3 if lit else _SHADOW))

    last = np.arange(scale) == scale - 1
    gap = (last | last[:, None, None]) * gaps
    tone: Plane = ground + (INK_TONE - ground) * ink * (1 - 0.16 * gap) + 9 * gap
    return tone.round().reshape(-1, scale)
