"""The handheld's materials, each a ramp of colours indexed by brightness, 0 to 255.

Pictures are worked out in brightness alone and coloured last, by one look-up. That is quick, and
it keeps them to so few colours that a GIF's palette can follow the ramps.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]  # Rows, columns, channels.
Packed: TypeAlias = NDArray[np.uint32]  # The four bytes of RGBA as one number.

BACKDROP = (212, 210, 204)
BACKDROP_TONE = 210
PAPER_TONE = 178
INK_TONE = 22


def pack(rgba: Pixels) -> Packed:
    return rgba.view(np.uint32)[..., 0]


def unpack(packed: Packed) -> Pixels:
    return packed[..., None].view(np.uint8)


def coloured(tone: NDArray[Any], ramp: Packed) -> Packed:
    return ramp.take(tone.astype(np.intp), mode="clip")


def _ramp(stops: dict[int, tuple[int, int, int]]) -> Packed:
    stops = {0: (0, 0, 0), 255: (255, 255, 255)} | stops
    tones = sorted(stops)
    rgba = np.full((256, 4), 255, np.uint8)
    for channel in range(3):
        rgba[:, channel] = np.interp(range(256), tones, [stops[t][channel] for t in tones]).round()
    return pack(rgba)


GREY = _ramp({})
PLASTIC = _ramp(
    {32: (29, 32, 37), 100: (97, 100, 105), 135: (135, 135, 135), BACKDROP_TONE: BACKDROP}
)
GREEN = _ramp({30: (12, 38, 26), 110: (38, 146, 92), 180: (122, 208, 160)})
GLASS = _ramp({INK_TONE: (17, 24, 23), PAPER_TONE: (170, 184, 152)})
GLOW = _ramp({INK_TONE: (4, 32, 38), PAPER_TONE: (112, 226, 200)})
PLAIN = _ramp({INK_TONE: (0, 0, 0), PAPER_TONE: (255, 255, 255)})
