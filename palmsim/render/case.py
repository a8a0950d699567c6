"""The handheld's body, drawn from shapes so that it is smooth at every scale."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from palmsim.geometry import BODY, DIGITISER, SCREEN, Rect
from palmsim.render import buttons, colours
from palmsim.render.colours import BACKDROP_TONE, PAPER_TONE, Packed, Pixels, coloured, unpack
from palmsim.render.shapes import (
    Artwork,
    Plane,
    around,
    enlarged,
    fade,
    overlap,
    slab,
    slices,
    unit,
)
from palmsim.render.symbols import write

_GLASS = DIGITISER.grown(3)
_BEVEL = 5  # The width of the slope down to the glass.
_SILKSCREEN = Rect(0, SCREEN.bottom, DIGITISER.width, DIGITISER.bottom - SCREEN.bottom)
# The glass around the screen, which lights with it. The printed silkscreen does not.
_MARGIN = (Rect(-3, -3, 166, 3), Rect(-3, 0, 3, 162), Rect(160, 0, 3, 162), Rect(0, 160, 160, 2))
_WORDMARK = Rect(-8, -24, 48, 14)
_CREASE = Rect(BODY.x, 228, BODY.width, 18)
_FLAT = Rect(-14, -17, 188, 297)  # The part of the face that is clear of the rounded rim.
_PIXELS_AT_ONCE = 180_000  # Bounds the temporary arrays, whose memory the process would keep.


class Case:
    """The whole BODY, or only the DIGITISER. The screen itself is left blank."""

    def __init__(self, scale: float, area: Rect) -> None:
        self.scale, self.area = scale, area
        self._patches: dict[object, Pixels] = {}

    def bands(self) -> Iterator[tuple[int, int, Pixels]]:
        """All but the screen, drawn a band at a time, and where each band goes."""
        # Once it has freed a block this large, glibc keeps its heap between one temporary array
        # and the next. Faulting the pages in again and again would double the time taken.
        np.empty(1 << 20, np.uint8)
        for piece in [_SILKSCREEN, *(around(DIGITISER, BODY) if self.area == BODY else ())]:
            rows = max(1, int(_PIXELS_AT_ONCE / piece.width / self.scale**2))
            for y in range(piece.y, piece.bottom, rows):
                band = piece._replace(y=y, height=min(rows, piece.bottom - y))
                yield *self._corner(band), unpack(_draw(band, self.scale))

    @cached_property
    def image(self) -> Pixels:
        *_, width, height = enlarged(self.area, self.scale)
        image = unpack(np.full((height, width), colours.GLASS[PAPER_TONE]))
        for x, y, band in self.bands():
            image[y : y + band.shape[0], x : x + band.shape[1]] = band
        return image

    def opacity(self) -> Pixels:
        """How much of the backdrop each pixel hides, to 255. The body's shadow hides some."""
        art = Artwork.blank(self.area, self.scale)
        for band in around(_FLAT, BODY):
            if part := art.part(band, origin=BODY):
                edge, facing = _outline(part)
                part.fill(-edge, 255 * (1 - _shade(edge, facing) / BACKDROP_TONE))
        return 255 - art.tone.round().astype(np.uint8)

    def patches(self, pressed: str | None, ramp: Packed) -> Iterator[tuple[int, int, Pixels]]:
        """What to lay on the image, and where: a held button, and the screen's margin in a ramp."""
        pieces: list[tuple[Rect, str | None, Packed]]
        pieces = [] if ramp is colours.GLASS else [(band, None, ramp) for band in _MARGIN]
        pieces += [(buttons.surroundings(pressed), pressed, colours.GLASS)] if pressed else []
        for piece, held, glass in pieces:
            key = piece, held, glass.tobytes()
            if key not in self._patches:
                self._patches[key] = unpack(_draw(piece, self.scale, held, glass))
            yield *self._corner(piece), self._patches[key]

    def _corner(self, piece: Rect) -> tuple[int, int]:
        return enlarged(piece, self.scale, self.area)[:2]


def _draw(
    piece: Rect, scale: float, held: str | None = None, glass: Packed = colours.GLASS
) -> Packed:
    """Any rectangle that is all silkscreen or all outside the digitiser."""
    art = Artwork.blank(piece, scale)
    if overlap(piece, _SILKSCREEN):
        art.tone[:] = _under_glass(art, art.y)
        buttons.draw_silkscreen(art, held)
        return coloured(art.tone, glass)

    # The face is gently domed.
    x = art.x - SCREEN.width / 2
    np.subtract(84 - 0.045 * art.y, x * 0.035 + (x / 42) ** 2, out=art.tone)
    if part := art.part(_CREASE):
        _crease(part)
    for band in around(_FLAT, BODY):
        if part := art.part(band, origin=BODY):
            _rim(part)
    write(art, "palmsim", _WORDMARK, 2.3, 190)

    tinted = []
    if part := art.part(_GLASS.grown(_BEVEL + 2)):
        tinted.append((part, _recess(part), glass))
    if part := art.part(buttons.surroundings("Power")):
        tinted.append((part, buttons.draw_power_button(part, held == "Power"), colours.GREEN))
    for name in ("Button 1", "Button 2", "Button 3", "Button 4"):
        buttons.draw_round_button(art, name, held == name)
    buttons.draw_rocker(art, held)

    # Materials meet in dark seams, where a hard change of hue does not show.
    image = coloured(art.tone, colours.PLASTIC)
    for part, shape, ramp in tinted:
        np.copyto(
            image[slices(part.area, piece, scale)], coloured(part.tone, ramp), where=shape < 0
        )
    return image


def _crease(part: Artwork) -> None:
    """The curved groove between the screen's surround and the chin."""
    below = part.y - (6 - (part.x / 36) ** 2)
    part.tone[:] += 20 * fade(abs(below - 1), 2) - 40 * part.cover(abs(below) - 0.35)


def _rim(part: Artwork) -> None:
    """The rounded edge of the plastic, and the shadow that it casts on the backdrop."""
    edge, facing = _outline(part)
    part.tone[:] += fade(-edge, 11) * (facing * 32 - 28)
    part.tone[:] += fade(abs(edge + 3), 3.4) * (unit(facing + 0.25) ** 2 * 56 + 8)
    part.fill(-edge, BACKDROP_TONE + 0.5 - _shade(edge, facing))


def _outline(part: Artwork) -> tuple[Plane, Plane]:
    y = _distinct_rows(part) + 2  # The shadow needs more room below than above.
    lower = unit(y)
    taper = 7 * unit((y - 85) / 85) ** 2
    out = (part.x / 115) ** 2
    bow = out * (2.5 + lower * (4 + 3 * out))
    half_width, half_height = BODY.width / 2 - 4 - taper, BODY.height / 2 - 5 - bow
    return slab(part.x, y, half_width, half_height, 16 + 16 * lower)


def _shade(edge: Plane, facing: Plane) -> Plane:
    """How much darker the body makes the backdrop."""
    return 84 * fade(edge / (3.7 - 1.1 * facing), 1)


def _recess(part: Artwork) -> Plane:
    """The slope down to the glass, and the margin of glass in its shade. Returns the glass."""
    glass, facing = slab(part.x, _distinct_rows(part), _GLASS.width / 2, _GLASS.height / 2, 3)
    lip = glass - _BEVEL
    part.tone[:] += unit(0.5 - lip / 1.2) * (facing * -30 - 14 + lip * 1.5)
    part.tone[:] += fade(abs(lip), 1.5) * (unit(-facing) * 34 + 5)
    part.fill(glass - 0.7, 20)
    ground = _under_glass(part, part.y + _GLASS.centre[1])
    part.fill(glass, ground - fade(-glass, 3) * (66 + 44 * facing))
    return glass - 0.35


def _distinct_rows(part: Artwork) -> Plane:
    """Beside the digitiser every edge runs straight down, so one row of a shape serves for all."""
    return part.y[:1] if 0 <= part.area.y < DIGITISER.bottom else part.y


def _under_glass(art: Artwork, y: Plane) -> Plane:
    """The screen's ground, and the slightly darker one of the silkscreen."""
    return PAPER_TONE - 16 * art.cover(SCREEN.bottom + 2 - y)
