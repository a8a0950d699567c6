"""Writing a GIF a frame at a time, which Pillow's own `save` cannot: it holds them all."""

import struct
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from palmsim.render import colours
from palmsim.render.colours import Packed, Pixels, pack, unpack

_UNCHANGED = 0  # The transparent entry of the palette, through which the last frame shows.
_LEAVE_IN_PLACE = 1  # The disposal method that allows it.
_LONGEST_DELAY = 0xFFFF
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


class _Palette:
    """Steps along each material's ramp, closest where the eye would see bands."""

    def __init__(self) -> None:
        paper = colours.PAPER_TONE
        entries = [
            colours.GREY[:1],
            colours.GREY[::17],
            colours.PLASTIC[np.r_[8:40:4, 40:90, 90:130:3, colours.BACKDROP_TONE : 129 : -3]],
            colours.PLASTIC[216::8],
            colours.GREEN[24:232:12],
            colours.GLASS[np.r_[paper:140:-2, 140:16:-5, paper + 2 : paper + 8 : 2, 188:240:8]],
            colours.GLOW[np.r_[paper + 8 : 164 : -2, 164:16:-5]],
        ]
        self.rgb = unpack(np.resize(np.concatenate(entries), 256))[:, :3]
        # The entry for every 24-bit colour, or 0 until the colour is first met.
        self._nearest = np.zeros(1 << 24, np.uint8)

    def entries(self, pixels: Packed) -> NDArray[np.uint8]:
        keys = pixels.view("<u4") & 0xFFFFFF
        new = np.unique(keys[self._nearest[keys] == 0])
        rgb = unpack(new.astype("<u4"))[:, None, :3].astype(np.int32)
        self._nearest[new] = 1 + ((rgb - self.rgb[1:]) ** 2).sum(axis=2).argmin(axis=1)
        entries: NDArray[np.uint8] = self._nearest[keys]
        return entries


def write_gif(file: BinaryIO, pictures: Iterable[tuple[int, Pixels]], end: int) -> None:
    """Write RGBA pictures, each shown from its time in hundredths of a second, as a loop."""
    palette = _Palette()
    changes = chain(_changes(pictures, palette), [(end, (0, 0), np.empty(0, np.uint8))])
    for number, ((start, corner, patch), (stop, _, _)) in enumerate(pairwise(changes)):
        image = Image.fromarray(patch)
        if number == 0:
            file.write(b"GIF89a" + struct.pack("<HHBBB", *image.size, 0xF7, 0, 0))
            file.write(palette.rgb.tobytes() + _LOOP_FOR_EVER)
        milliseconds = 10 * min(stop - start, _LONGEST_DELAY)
        options = {
            "duration": milliseconds,
            "transparency": _UNCHANGED,
            "disposal": _LEAVE_IN_PLACE,
        }
        file.writelines(GifImagePlugin.getdata(image, corner, **options))
    file.write(b";")


def _changes(
    pictures: Iterable[tuple[int, Pixels]], palette: _Palette
) -> Iterator[tuple[int, tuple[int, int], NDArray[np.uint8]]]:
    """For each picture that differs from the last: its time, and where and what the change is."""
    last: Packed | int = 0
    for time, rgba in pictures:
        picture = pack(rgba)
        changed = picture != last
        last = picture
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        if len(rows):
            region = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            changed = changed[region]
            patch = np.full(changed.shape, _UNCHANGED, np.uint8)
            patch[changed] = palette.entries(picture[region][changed])
            yield time, (int(columns[0]), int(rows[0])), patch
