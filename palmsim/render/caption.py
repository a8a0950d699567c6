"""A tour's caption: a line under the handheld, in its own lettering."""

import numpy as np

from palmsim.errors import printable
from palmsim.graphics.fonts import BOLD
from palmsim.render.colours import BACKDROP_TONE, PLASTIC, Pixels, coloured, unpack

_MARGIN = 4  # Pixels of the font, on every side.
_LETTER_TONE = 32


def caption_lines(text: str, width: int, zoom: int) -> list[str]:
    room = max(1, width // zoom - 2 * _MARGIN)
    return [line for part in text.split("\n") for line in BOLD.wrap(printable(part), room)]


def caption_height(lines: int, zoom: int) -> int:
    return (lines * BOLD.height + 2 * _MARGIN) * zoom


def caption_image(text: str, width: int, zoom: int) -> Pixels:
    """An opaque RGBA strip, `width` pixels wide, with the text centred on the backdrop.

    Each pixel of the font is `zoom` across. Long text is wrapped, which makes the strip taller.
    """
    lines = caption_lines(text, width, zoom)
    tone = np.full((caption_height(len(lines), zoom), width), BACKDROP_TONE)
    for number, line in enumerate(lines):
        mask = BOLD.mask(line).repeat(zoom, axis=0).repeat(zoom, axis=1)[:, :width]
        top, left = (_MARGIN + number * BOLD.height) * zoom, (width - mask.shape[1]) // 2
        tone[top : top + mask.shape[0], left : left + mask.shape[1]][mask] = _LETTER_TONE
    return unpack(coloured(tone, PLASTIC))
