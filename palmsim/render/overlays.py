"""What is drawn over the handheld or under it: the stylus, Graffiti's ink and a tour's caption."""

from itertools import pairwise

import numpy as np

from palmsim.device.digitiser import Ink
from palmsim.errors import printable
from palmsim.geometry import DIGITISER, LETTER_AREA, Rect
from palmsim.graphics.fonts import BOLD
from palmsim.render.colours import BACKDROP_TONE, GLASS, INK_TONE, PLASTIC, Pixels, coloured, unpack
from palmsim.render.shapes import Artwork, Plane, disc, enlarged, fade, overlap, strokes, unit

_LARGEST = 128  # Pixels a side; some systems refuse a larger pointer.
_OUTLINE = 3  # Pixels of room around the tip.
_RUN, _RISE = 0.6, 0.8  # The way from the tip to the tail.
_LENGTH, _RADIUS = 52, 1.7
_NIB, _POINT = 8, 0.45  # The length of the cone, and the radius of its end.
_INK_WIDTH = 2.0  # Screen pixels.
_BELOW_THE_SCREEN = DIGITISER._replace(y=LETTER_AREA.y, height=LETTER_AREA.height)
_CAPTION_MARGIN = 4  # Pixels of the font, on every side.
_LETTER_TONE = 32


def stylus_image(scale: float) -> tuple[Pixels, tuple[int, int]]:
    """The stylus in RGBA, held from the lower right, and the pixel that its tip is on."""
    zoom = min(max(scale, 1.25), (_LARGEST - 2 * _OUTLINE) / (_LENGTH * _RISE + _RADIUS))
    width, height = (int((_LENGTH * way + _RADIUS) * zoom) + 2 * _OUTLINE for way in (_RUN, _RISE))
    x = (np.arange(width) - _OUTLINE) / zoom
    y = (np.arange(height)[:, None] - _OUTLINE) / zoom
    along, across = x * _RUN + y * _RISE - _POINT / 2, x * _RISE - y * _RUN

    radius = _POINT + (_RADIUS - _POINT) * unit(along / _NIB)
    shape = disc(along - along.clip(0, _LENGTH - _RADIUS), across, 0) - radius

    # A pale nib and a steel barrel show on the case; the dark outline shows on the screen.
    side = across / radius
    shine = fade(abs(side - 0.3), 1.1)
    tone = 120 + 30 * side + 125 * shine
    tone += (205 + 40 * side - tone) * _before(along, _NIB, zoom)
    tone += (44 + 110 * shine - tone) * (1 - _before(along, _LENGTH - 11, zoom))
    tone *= 1 - 0.6 * fade(abs(along - _NIB) * zoom, 1.6)
    tone += (24 - tone) * unit(shape * zoom + 0.8)

    rgba = unpack(coloured(tone, PLASTIC))
    rgba[..., 3] = 255 * unit(1.2 - shape * zoom)
    return rgba, (_OUTLINE, _OUTLINE)


def _before(along: Plane, place: float, zoom: float) -> Plane:
    return unit((place - along) * zoom + 0.5)


def ink_patches(ink: Ink | None, scale: float, area: Rect) -> list[tuple[int, int, Pixels]]:
    """What to blend into a picture of an area, and where: one RGBA patch, or none."""
    if not ink or not (place := overlap(_round(*ink.points), _BELOW_THE_SCREEN)):
        return []
    art = Artwork.blank(place, scale)
    for segment in pairwise([ink.points[0], *ink.points]):
        # Each is drawn near itself alone, so that a long stroke costs little.
        if part := art.part(_round(*segment), origin=Rect(0, 0, 1, 1)):
            cover = part.cover(strokes(part.x, part.y, _INK_WIDTH, segment))
            np.maximum(part.tone, cover, out=part.tone)
    patch = unpack(coloured(np.full(art.tone.shape, INK_TONE), GLASS))
    patch[..., 3] = 255 * ink.strength * art.tone
    return [(*enlarged(place, scale, area)[:2], patch)]


def _round(*points: tuple[int, int]) -> Rect:
    """A rectangle that holds a line through the points."""
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).grown(1)


def caption_lines(text: str, width: int, zoom: int) -> list[str]:
    room = max(1, width // zoom - 2 * _CAPTION_MARGIN)
    return [line for part in text.split("\n") for line in BOLD.wrap(printable(part), room)]


def caption_height(lines: int, zoom: int) -> int:
    return (lines * BOLD.height + 2 * _CAPTION_MARGIN) * zoom


def caption_image(text: str, width: int, zoom: int) -> Pixels:
    """An opaque RGBA strip, `width` pixels wide, with the text centred on the backdrop.

    Each pixel of the font is `zoom` across. Long text is wrapped, which makes the strip taller.
    """
    lines = caption_lines(text, width, zoom)
    tone = np.full((caption_height(len(lines), zoom), width), BACKDROP_TONE)
    for number, line in enumerate(lines):
        mask = BOLD.mask(line).repeat(zoom, axis=0).repeat(zoom, axis=1)[:, :width]
        top, left = (_CAPTION_MARGIN + number * BOLD.height) * zoom, (width - mask.shape[1]) // 2
        tone[top : top + mask.shape[0], left : left + mask.shape[1]][mask] = _LETTER_TONE
    return unpack(coloured(tone, PLASTIC))
