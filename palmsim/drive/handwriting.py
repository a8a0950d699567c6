"""Text as the strokes of a hand, which follows Graffiti's reference card."""

from collections.abc import Iterator
from functools import cache
from math import dist
from typing import Any, TypeAlias

from palmsim.device.device import Device
from palmsim.errors import InputError
from palmsim.events import TICKS_PER_SECOND
from palmsim.geometry import DIGIT_AREA, LETTER_AREA, Rect
from palmsim.ui.graffiti import reference_strokes

Motion: TypeAlias = tuple[str, tuple[Any, ...]]  # A script's verb, and its arguments.

_NAMES = {"\n": "enter", "\t": "tab"}
_SIZE = 32  # Pixels.
_STRIDE = 4  # Pixels between the points of a stroke,
_SPEED = 2  # and for each tick.
_LIFT: Motion = "wait", (0.16,)  # The stylus is on its way to the next stroke.
_strokes = cache(reference_strokes)


def check_writable(text: str) -> None:
    for letter in text:
        name = _NAMES.get(letter, letter.lower() if letter.isascii() else letter)
        if name not in _strokes(False) and name not in _strokes(True):
            raise InputError(f"Graffiti has no stroke for {letter!r}: use type for that")


def handwriting(text: str, device: Device) -> Iterator[Motion]:
    """Make each motion before asking for the next, since a shift may be waiting on the device."""
    check_writable(text)
    yield _LIFT
    for letter in text:
        name = _NAMES.get(letter, letter.lower())
        if device.shift == "punctuation":  # Left from before, and a stroke of no meaning ends it.
            yield from _trace([(n % 2, 0.5) for n in range(15)], LETTER_AREA)
        if name not in _strokes(False):
            yield from _trace(_strokes(True)["."], LETTER_AREA)
            yield from _trace(_strokes(True)[name], LETTER_AREA)
            continue
        for _ in range(2):  # The shift goes round from none to one capital, and then to the lock.
            if letter.isalpha() and letter.isupper() != bool(device.shift):
                yield from _trace(_strokes(False)["shift"], LETTER_AREA)
        yield from _trace(_strokes(False)[name], DIGIT_AREA if name.isdigit() else LETTER_AREA)


def _trace(line: list[tuple[float, float]], area: Rect) -> Iterator[Motion]:
    left, top = area.centre[0] - _SIZE // 2, area.y + 7
    points = [(left + round(_SIZE * x), top + round(_SIZE * y)) for x, y in line]
    pen = points[0]
    yield "down", pen
    for index, point in enumerate(points, 1):
        if dist(pen, point) >= _STRIDE or index == len(points):
            yield "wait", (max(round(dist(pen, point) / _SPEED), 2) / TICKS_PER_SECOND,)
            yield "move", (pen := point)
    yield "up", ()
    yield _LIFT
