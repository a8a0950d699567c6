"""The trail that a Graffiti stroke leaves on the writing area."""

from itertools import pairwise

import numpy as np

from palmsim.device.digitiser import Ink
from palmsim.geometry import DIGITISER, LETTER_AREA, Rect
from palmsim.render.canvas import Canvas, overlap, strokes
from palmsim.render.colours import GLASS, INK_TONE, Pixels, coloured, unpack

_WIDTH = 2.0  # Screen pixels.
_BELOW_THE_SCREEN = DIGITISER._replace(y=LETTER_AREA.y, height=LETTER_AREA.height)


def ink_patches(ink: Ink | None, scale: int, area: Rect) -> list[tuple[int, int, Pixels]]:
    """What to blend into a picture of an area, and where: one RGBA patch, or none."""
    if not ink or not (place := overlap(_round(*ink.points), _BELOW_THE_SCREEN)):
        return []
    canvas = Canvas.blank(place, scale)
    for segment in pairwise([ink.points[0], *ink.points]):
        # Each is drawn near itself alone, so that a long stroke costs little.
        if part := canvas.part(_round(*segment), origin=Rect(0, 0, 1, 1)):
            cover = part.cover(strokes(part.x, part.y, _WIDTH, segment))
            np.maximum(part.tone, cover, out=part.tone)
    patch = unpack(coloured(np.full(canvas.tone.shape, INK_TONE), GLASS))
    patch[..., 3] = 255 * ink.strength * canvas.tone
    return [((place.x - area.x) * scale, (place.y - area.y) * scale, patch)]


def _round(*points: tuple[int, int]) -> Rect:
    """A rectangle that holds a line through the points."""
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).grown(1)
