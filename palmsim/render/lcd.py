"""The liquid-crystal display: its colour, its pixel grid, the ink's shadow and its slowness."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from typing import Any, TypeAlias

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
from palmsim.render.shapes import Plane, enlarged

_Levels: TypeAlias = NDArray[np.int16]
_Light: TypeAlias = NDArray[np.uint16]  # A sixteenth of the square of a tone.

_GHOST = 24  # How much of the old picture shows in the first frame of the new, in 128ths.
_GHOST_HALF_LIFE = 4  # Ticks.
_SHADOW = 0.15  # How much light the ink keeps from the reflector behind it.
_SHADOW_REACH = 0.65  # Screen pixels, down and to the right.
_GAP_LIGHT = 100
_ROWS_AT_ONCE = 96  # Keeps the temporary arrays in the processor's cache.


class Lcd:
    """Turns frames of 16 greys into pictures, remembering enough to let each fade into the next."""

    def __init__(self, scale: float) -> None:
        """The scale need not be whole, if the screen's side is then a whole number of pixels."""
        self.scale = scale
        self._picture = np.empty(enlarged(SCREEN, scale)[2:], np.uint32)
        self._wide = np.empty((SCREEN.height, len(self._picture)), np.uint16)  # Half stretched.
        self._cells = np.zeros((SCREEN.height, SCREEN.width), np.int16)  # What it shows,
        self._look: tuple[bool, bool] | None = None  # and how.
        self.changed: list[Rect] = []  # The bands of the screen that the last call drew anew.
        self.forget()

    def forget(self) -> None:
        """Let the next frame show with no ghost."""
        self.settled = True
        self._ticks: int | None = None
        self._frame = self._ghost = np.zeros_like(self._cells)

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
            (self._stretch if self.scale % 1 else self._tile)(band, lit, plain)
        return unpack(self._picture)

    def _tile(self, band: Rect, lit: bool, plain: bool) -> None:
        scale, part = int(self.scale), slice(band.y, band.bottom)
        rows = _cell_rows(scale, lit, plain)
        picture = self._picture.reshape(SCREEN.height, scale, SCREEN.width, scale)
        first_rows = np.arange(0, len(rows), len(rows) // scale)[:, None]
        rows.take(self._cells[part, None] + first_rows, axis=0, out=picture[part], mode="clip")

    def _stretch(self, band: Rect, lit: bool, plain: bool) -> None:
        """A pixel that lies across two cells mixes their light, so that all cells look alike."""
        light, colours = _light_tables(lit, plain)
        spread = _spread(len(self._picture), grid=self.scale > 2 and not plain)
        part, bottom = slice(band.y, band.bottom), ceil(band.bottom * self.scale)
        columns = slice(int(band.x * self.scale), ceil(band.right * self.scale))
        self._wide[part, columns] = spread(light.take(self._cells[part].T), columns).T
        for y in range(int(band.y * self.scale), bottom, _ROWS_AT_ONCE):
            rows = slice(y, min(y + _ROWS_AT_ONCE, bottom))
            self._picture[rows, columns] = colours.take(spread(self._wide[:, columns], rows))

    def _ghosted(self, frame: NDArray[np.uint8], ticks: int) -> _Levels:
        """In whole numbers, which take half the time."""
        wanted = frame.astype(np.int16)
        if self._ticks is None or ticks < self._ticks:
            self._ghost = np.zeros_like(wanted)
        else:
            left = round(64 * 0.5 ** ((ticks - self._ticks) / _GHOST_HALF_LIFE))
            self._ghost = (self._ghost * left >> 6) + (self._frame - wanted) * _GHOST
        self._frame, self._ticks = wanted, ticks
        visible = self._ghost + 64 >> 7
        self.settled = not np.count_nonzero(visible)
        return wanted + visible


def _bands(marked: NDArray[np.bool_]) -> list[Rect]:
    """A rectangle for each run of rows that has marks."""
    rows = np.concatenate(([False], marked.any(axis=1), [False]))
    bands = []
    for top, bottom in np.flatnonzero(rows[1:] != rows[:-1]).reshape(-1, 2).tolist():
        columns = np.flatnonzero(marked[top:bottom].any(axis=0)).tolist()
        bands.append(Rect(columns[0], top, columns[-1] + 1 - columns[0], bottom - top))
    return bands


def _cell_numbers(levels: _Levels) -> _Levels:
    """All that decides a pixel's look: its level, and coarsely those of the three that shade it."""
    coarse, cells = levels >> 2, levels * 64
    cells[1:] += coarse[:-1] * 16
    cells[:, 1:] += coarse[:, :-1] * 4
    cells[1:, 1:] += coarse[:-1, :-1]
    return cells


@lru_cache(1)
def _spread(side: int, *, grid: bool) -> Callable[[_Light, slice], _Light]:
    """What makes some of a picture's rows from the screen's 160, mixing them in sixteenths."""
    pixels, scale = np.arange(side), side / SCREEN.height
    first = pixels * SCREEN.height // side
    second = (first + 1).clip(0, SCREEN.height - 1)
    share = (16 * (pixels + 1 - (first + 1) * scale)).clip(0).round().astype(np.uint16)[:, None]
    # A gap is blurred over a pixel or two. A sharp one would beat against them, in stripes.
    from_gap = (pixels[:, None] + 0.5 + scale / 2) % scale - scale / 2
    gaps = grid * _GAP_LIGHT * _gap_strength(scale) * np.exp(-((from_gap / 0.85) ** 2))
    added, rest = (16 * gaps + 8).astype(np.uint16), 16 - share

    def spread(light: _Light, rows: slice) -> _Light:
        mixed: _Light = light[first[rows]] * rest[rows]
        mixed += light[second[rows]] * share[rows] + added[rows]
        mixed >>= 4
        return mixed

    return spread


@cache
def _light_tables(lit: bool, plain: bool) -> tuple[_Light, Packed]:
    """Each numbered cell's light, and each light's colour. Mixing tones would band a pattern."""
    light = np.rint(_cell_tones(1, lit, plain).ravel() ** 2 / 16).astype(np.uint16)
    return light, coloured(4 * np.sqrt(np.arange(4096)) + 0.5, _ramp(lit, plain))


def _gap_strength(scale: float) -> float:
    """The gaps between cells hold no crystal. A small scale shows them only faintly."""
    return min(1, (scale - 1) / scale * 1.2) ** 2


def _ramp(lit: bool, plain: bool) -> Packed:
    return GLOW if lit else GREY if plain else GLASS


@cache
def _cell_rows(scale: int, lit: bool, plain: bool) -> Packed:
    return coloured(_cell_tones(scale, lit, plain), _ramp(lit, plain))


def _cell_tones(scale: int, lit: bool, plain: bool) -> NDArray[Any]:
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
    gap = (last | last[:, None, None]) * _gap_strength(scale)
    tone: Plane = ground + (INK_TONE - ground) * ink * (1 - 0.16 * gap) + 9 * gap
    return tone.round().reshape(-1, scale)
