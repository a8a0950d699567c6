"""The system's fonts: measuring, drawing, cutting and wrapping text."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from pkgutil import resolve_name

import numpy as np
from numpy.typing import NDArray

from palmsim.graphics.art import sheet

_ELLIPSIS = "…"
_UNSEEN = ("Mn", "Me", "Cf")  # Combining marks, joiners and marks of direction.
_TO_ASCII = "anyascii:anyascii"  # Most launches meet no character that needs it.


def nearest_latin(character: str) -> str | None:
    """Its nearest ASCII: "" if it takes no room, and None if nothing is like it."""
    category = unicodedata.category(character)
    if category in _UNSEEN:
        return ""
    if category.startswith("C"):  # Control codes, and codes with no agreed meaning.
        return None
    letters: str = resolve_name(_TO_ASCII)(character)
    if len(letters) > 2 and letters[0] == letters[-1] == ":":  # An emoji's name, such as :cat:.
        return None
    if letters or category == "Mc":
        return letters
    # A letter with no sound of its own, such as alef, must still show.
    return "'" if category.startswith("L") else None


class Font:
    """A bitmap font, read from its sheet on first use.

    A character that it lacks is drawn and measured as its nearest Latin letters, or else as a box.
    """

    def __init__(self, name: str, height: int, ascent: int | None = None) -> None:
        self.name = name
        self.height = height
        self.ascent = height if ascent is None else ascent
        self._glyph = lru_cache(maxsize=1024)(self._find)
        self._advance = lru_cache(maxsize=1024)(lambda character: len(self._glyph(character)[0]))
        self.mask = lru_cache(maxsize=256)(self._draw)
        self.width = lru_cache(maxsize=1024)(lambda text: sum(map(self._advance, text)))
        self._lines = lru_cache(maxsize=256)(self._break)

    def fit(self, text: str, width: int) -> str:
        """The text, or if that is too wide, as much of it as fits before an ellipsis."""
        if self.width(text) <= width:
            return text
        room = width - self.width(_ELLIPSIS)
        if room < 0:
            return ""
        count = bisect_right(list(accumulate(map(self._advance, text))), room)
        return text[:count].rstrip(" ") + _ELLIPSIS

    def wrap(self, text: str, width: int) -> list[str]:
        """The text as lines, broken at spaces, or inside a word that no line could hold."""
        return list(self._lines(text, width))

    @cached_property
    def _glyphs(self) -> dict[str, tuple[str, ...]]:
        return {
            chr(int(name[2:], 16)) if name.startswith("U+") else name: rows
            for name, rows in sheet(f"fonts/{self.name}").items()
        }

    def _find(self, character: str) -> tuple[str, ...]:
        if character in self._glyphs:
            return self._glyphs[character]
        letters = nearest_latin(character)
        if letters is None or not set(letters) <= self._glyphs.keys():
            return self._glyphs["missing"]
        glyphs = [self._glyphs[letter] for letter in letters]
        return tuple("".join(glyph[row] for glyph in glyphs) for row in range(self.height))

    def _draw(self, text: str) -> NDArray[np.bool_]:
        """Where one line of text has ink, as `height` rows. It is shared, and so read-only."""
        art = "".join(map("".join, zip(*map(self._glyph, text), strict=True)))
        pixels = np.frombuffer(art.encode(), np.uint8).reshape(self.height, -1)
        mask: NDArray[np.bool_] = pixels == ord("#")
        mask.flags.writeable = False
        return mask

    def _break(self, text: str, width: int) -> tuple[str, ...]:
        return tuple(line for part in text.split("\n") for line in self._fill(part, width))

    def _fill(self, paragraph: str, width: int) -> Iterator[str]:
        text = paragraph.rstrip(" ")
        if not text:
            yield ""
            return
        edges = list(accumulate(map(self._advance, text), initial=0))
        start = 0
        while True:
            # A line takes at least one character, so that even the narrowest width comes to an end.
            limit = max(edges[start] + width, edges[start + 1])
            end = bisect_right(edges, limit, start) - 1
            if end >= len(text):
                yield text[start:]
                return
            whole_words = text[start : end + 1].rpartition(" ")[0].rstrip(" ")
            line = whole_words or text[start:end].rstrip(" ")
            yield line
            start += len(line)
            while text[start] == " ":
                start += 1


STANDARD = Font("standard", 11, ascent=9)
BOLD = Font("bold", 11, ascent=9)
LARGE = Font("large", 14, ascent=12)
LARGE_BOLD = Font("large-bold", 15, ascent=12)
# Palm's ascents for these four are not known, so they follow our glyphs.
SYMBOL = Font("symbol", 10, ascent=9)
SYMBOL_11 = Font("symbol-11", 11, ascent=10)
SYMBOL_7 = Font("symbol-7", 8, ascent=7)
LED = Font("led", 19, ascent=17)

FONT_BY_NUMBER = dict(
    enumerate([STANDARD, BOLD, LARGE, SYMBOL, SYMBOL_11, SYMBOL_7, LED, LARGE_BOLD])
)
