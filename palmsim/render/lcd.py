"""The liquid-crystal display: its colour, its pixel grid, the ink's shadow and its slowness."""

from functools import cache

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

_GHOST = 0.19  # How much of the old picture shows in the first frame of the new.
_GHOST_HALF_LIFE = 4  # Ticks.
_SHADOW = 0.15  # How much light the ink keeps from the reflector behind it.
_SHADOW_REACH = 0.65  # Screen pixels, down and to the right.


class Lcd:
    """Turns frames of 16 greys into pictures, remembering enough to let each fade into the next."""

    def __init__(self, scale: int) -> None:
        self.scale = scale
        self._picture = np.empty((SCREEN.height, scale, SCREEN.width, scale), np.uint32)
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
        rows = _cell_rows(self.scale, lit, plain)
        first_rows = np.arange(0, len(rows), len(rows) // self.scale)[:, None]
        for band in self.changed:
            part = slice(band.y, band.bottom)
            rows.take(cells[part, None] + first_rows, axis=0, out=self._picture[part], mode="clip")
        return unpack(self._picture.reshape(SCREEN.height * self.scale, -1))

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


@cache
def _cell_rows(scale: int, lit: bool, plain: bool) -> Packed:
    """Every numbered cell, enlarged: first the top row of each, then the second, and so on."""
    own, above, left, diagonal = np.indices((INK + 1, 4, 4, 4)).reshape(4, -1, 1)
    ink = own / INK
    if plain:
        flat = PAPER_TONE + (INK_TONE - PAPER_TONE) * ink if lit else 255 - 17 * own
        return coloured(np.tile(flat, (scale, scale)), GLOW if lit else GREY)

    # How much of the light at each step across a cell has passed through the cell before it.
    across = np.clip(
        (_SHADOW_REACH * scale - np.arange(scale) - 0.5) / max(1, scale / 2) + 0.5, 0, 1
    )
    down = across[:, None, None]
    shadow = down * (across * diagonal + (1 - across) * above) / 3
    shadow += (1 - down) * (across * left / 3 + (1 - across) * ink)
    ground = PAPER_TONE * (1 - shadow * (_SHADOW / 3 if lit else _SHADOW))

    # The gaps between cells hold no crystal. They are thin, so a small scale shows them faintly.
    last = np.arange(scale) == scale - 1
    gap = (last | last[:, None, None]) * min(1, (scale - 1) / scale * 1.2) ** 2
    tone = ground + (INK_TONE - ground) * ink * (1 - 0.16 * gap) + 9 * gap
    return coloured(tone.round().reshape(-1, scale), GLOW if lit else GLASS)
