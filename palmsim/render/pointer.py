"""The stylus, held from the lower right: a mouse pointer, and the hand in a tour."""

import numpy as np

from palmsim.render.canvas import Plane, disc, fade, unit
from palmsim.render.colours import PLASTIC, Pixels, coloured, unpack

_LARGEST = 128  # Pixels a side; some systems refuse a larger pointer.
_MARGIN = 3  # Pixels around the tip, for its outline.
_RUN, _RISE = 0.6, 0.8  # The way from the tip to the tail.
_LENGTH, _RADIUS = 52, 1.7
_NIB, _POINT = 8, 0.45  # The length of the cone, and the radius of its end.


def stylus_image(scale: int) -> tuple[Pixels, tuple[int, int]]:
    """An RGBA picture of the stylus, and the pixel that its tip is on."""
    zoom = min(max(scale, 1.25), (_LARGEST - 2 * _MARGIN) / (_LENGTH * _RISE + _RADIUS))
    width, height = (int((_LENGTH * way + _RADIUS) * zoom) + 2 * _MARGIN for way in (_RUN, _RISE))
    x = (np.arange(width) - _MARGIN) / zoom
    y = (np.arange(height)[:, None] - _MARGIN) / zoom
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
    return rgba, (_MARGIN, _MARGIN)


def _before(along: Plane, place: float, zoom: float) -> Plane:
    return unit((place - along) * zoom + 0.5)
