"""Bitmaps from text art.

A sheet is a run of strips. A strip is a line that starts with ": " and names its pictures, then
their rows side by side, parted by spaces. Lines that start with ";" are comments. In a row, "."
is paper, "#" is ink, a hex digit is a grey between them, and "_" lets the ground show through.
"""

from collections.abc import Iterable
from functools import cache
from pkgutil import get_data
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from palmsim.formats.text import plain_line_ends

Bitmap: TypeAlias = NDArray[np.uint8]

PAPER, INK, CLEAR = 0, 15, 255
_MARKS = ".123456789abcde#_"
_GREYS = bytes.maketrans(_MARKS.encode(), bytes([*range(16), CLEAR]))


def read_asset(name: str) -> str:
    data = get_data("palmsim_assets", name)
    assert data, "the assets are not installed"
    return plain_line_ends(data.decode())  # Git may change them on Windows.


def bitmap(rows: Iterable[str]) -> Bitmap:
    """A bitmap from rows of text art, which may be the lines of one string."""
    rows = rows.split() if isinstance(rows, str) else list(rows)
    if stray := set("".join(rows)) - set(_MARKS):
        raise ValueError(f"a bitmap is made of {_MARKS!r}, not {min(stray)!r}")
    if len(set(map(len, rows))) != 1:
        raise ValueError("a bitmap needs rows, all of one length")
    return np.array([list(row.encode().translate(_GREYS)) for row in rows], dtype=np.uint8)


def _strips(text: str) -> dict[str, tuple[str, ...]]:
    pictures: dict[str, tuple[str, ...]] = {}
    for strip in ("\n" + text).split("\n: ")[1:]:
        header, *lines = strip.splitlines()
        rows = [line.split() for line in lines if line and not line.startswith(";")]
        pictures.update(zip(header.split(), zip(*rows, strict=True), strict=True))
    return pictures


def bitmaps(text: str) -> dict[str, Bitmap]:
    """Each picture of a sheet, by name."""
    return {name: bitmap(rows) for name, rows in _strips(text).items()}


@cache
def sheet(name: str) -> dict[str, tuple[str, ...]]:
    """The rows of each picture in an asset, by name."""
    return _strips(read_asset(f"{name}.txt"))


@cache
def picture(sheet_name: str, name: str) -> Bitmap:
    return bitmap(sheet(sheet_name)[name])
