"""Graffiti: reads one stroke of the pen as a character.

A stroke is reduced to a few evenly spaced samples of where the pen was and where it was heading.
It is read as the form in assets/graffiti.txt that it follows most closely, allowing for parts
drawn longer or shorter (dynamic time warping). Points are complex numbers, x + iy.
"""

import string
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from palmsim.graphics.art import read_asset

Path: TypeAlias = NDArray[np.complex128]
Table: TypeAlias = NDArray[np.float32]

_GESTURES = (" ", "backspace", "enter", "shift", "left", "right", "nothing")
_LETTERS = frozenset([*string.ascii_lowercase, *_GESTURES, "command"])
_DIGITS = frozenset([*string.digits, *_GESTURES])

_DOT = 4  # Pixels; a click with an unsteady hand moves this far.
_SCRUBBING = 12  # Ink of so many times a stroke's reach is too tangled to sample.
_SAMPLES = 16
_STRETCH = 2.5  # How soon a stroke that departs from a straight line is stretched to a square.
_HEADING = 0.35  # How much direction counts, beside position in a unit square.
_WORST = 0.1  # The mean cost of a sample at which a stroke resembles nothing.
_WAVE = 1.4  # A tilde is at least so many times as wide as it is tall.


def recognise(
    points: Sequence[tuple[int, int]], digits: bool, punctuation: bool = False
) -> str | None:
    """What a stroke writes in the letter or digit area, or None for a dot or a scribble.

    After the punctuation shift both areas are alike, and a dot is a full stop.
    """
    if len(points) == 0:
        return None
    path = np.fromiter(chain.from_iterable(points), float).view(complex)
    reach = np.abs(path - path[0]).max()
    if reach <= _DOT:
        return "." if punctuation else None
    if np.abs(path[1:] - path[:-1]).sum() > _SCRUBBING * reach:
        return None
    names, templates = _templates(digits, punctuation)
    costs = _warping_costs(_features(path), templates)
    best = costs.argmin()
    if costs[best] >= _WORST * _SAMPLES or names[best] == "nothing":
        return None
    if names[best] in ('"', "~"):  # Both are an N, and only their proportions differ.
        _, width, height = _box(path)
        return "~" if width > _WAVE * height else '"'
    return names[best]


def reference_strokes(punctuation: bool = False) -> dict[str, list[tuple[float, float]]]:
    """The main form of each result, plain or after the shift, centred in the unit square."""
    strokes = {".": [(0.5, 0.5)]} if punctuation else {}
    for name, path in _forms(punctuation):
        if name not in strokes and name != "nothing":
            centre, width, height = _box(path)
            fitted = (path - centre) / max(width, height) + (0.5 + 0.5j)
            strokes[name] = [(point.real, point.imag) for point in fitted.round(6).tolist()]
    return strokes


@cache
def _forms(punctuation: bool) -> list[tuple[str, Path]]:
    lines = read_asset("graffiti.txt").splitlines()
    rows = [line.split() for line in lines if line and not line.startswith(";")]
    return [
        (" " if name == "space" else name.removeprefix("."), _curve(points))
        for name, *points in rows
        if name.startswith(".") == punctuation
    ]


def _curve(words: list[str]) -> Path:
    """Rounds a polygon by cutting its corners again and again. A doubled point stays put."""
    points = []
    for index, word in enumerate(words):
        x, y = word.removesuffix("!").split(",")
        fixed = word.endswith("!") or index in (0, len(words) - 1)
        points += [complex(int(x), int(y))] * (2 if fixed else 1)
    path = np.array(points)
    for _ in range(3):
        quarter = np.diff(path) / 4
        path = np.column_stack([path[:-1] + quarter, path[1:] - quarter]).ravel()
    return np.delete(path, np.flatnonzero(np.diff(path) == 0))


@cache
def _templates(digits: bool, punctuation: bool) -> tuple[list[str], Table]:
    """An area's results, and for every sample b of their forms a column of -2b and |b|²."""
    forms = _forms(punctuation)
    if not punctuation:
        forms = [form for form in forms if form[0] in (_DIGITS if digits else _LETTERS)]
    features = np.stack([_features(path) for _, path in forms], axis=-1).reshape(4, -1)
    return [name for name, _ in forms], np.vstack([-2 * features, (features**2).sum(axis=0)])


def _box(path: Path) -> tuple[complex, float, float]:
    """The centre, width and height."""
    xs, ys = path.real.tolist(), path.imag.tolist()
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    return complex(left + right, top + bottom) / 2, right - left, bottom - top


def _resampled(path: Path, count: int) -> Path:
    travelled = np.zeros(len(path))
    np.add.accumulate(np.abs(path[1:] - path[:-1]), out=travelled[1:])
    even: Path = np.interp(np.arange(count) * (travelled[-1] / (count - 1)), travelled, path)
    return even


def _features(path: Path) -> Table:
    """Position and heading along a stroke, whatever its size and proportions."""
    path = _resampled(path, _SAMPLES * 3 // 2)
    centre, width, height = _box(path)
    size = max(width, height)
    path -= centre
    # Letters are stretched to a square, but a line must keep its angle.
    flatness = float(abs(path.dot(path)) / np.vdot(path, path).real)  # 1 for a line, 0 for a ring.
    stretch = min(1, (1 - flatness) * _STRETCH)
    path.real /= size + stretch * (width - size)
    path.imag /= size + stretch * (height - size)
    path = _resampled(path, _SAMPLES + 2)
    heading = _HEADING * np.sign(path[2:] - path[:-2])
    return np.array([path.real[1:-1], path.imag[1:-1], heading.real, heading.imag], np.float32)


def _warping_costs(features: Table, templates: Table) -> Table:
    """For every form at once, the least sum of squared distances along it from end to end."""
    # |a - b|² = |a|² - 2ab + |b|². The first term is alike for all forms, so it is added last.
    distances = features.T.dot(templates[:-1])
    distances += templates[-1]
    forms = templates.shape[1] // _SAMPLES
    costs = np.full((_SAMPLES + 2) * forms, np.inf, np.float32)
    # Each sample of the stroke stays at a form's sample, steps to the next, or skips one.
    stay, step, skip = costs[2 * forms :], costs[forms:-forms], costs[: -2 * forms]
    stay[:forms] = distances[0, :forms]
    for row in distances[1:]:
        np.add(row, np.minimum(np.minimum(stay, step), skip), out=stay)
    total: Table = costs[-forms:] + np.vdot(features, features)
    return total
