"""Graffiti: reads one stroke of the pen as a character.

A stroke is reduced to a few evenly spaced samples of where the pen was and where it was heading.
It is read as the form in assets/graffiti.txt that it follows most closely, allowing for parts
drawn longer or shorter (dynamic time warping). Points are complex numbers, x + iy.
"""

import string
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from palmsim.graphics.art import read_asset

Path: TypeAlias = NDArray[np.complex128]
Table: TypeAlias = NDArray[np.float32]

_GESTURES = (" ", "backspace", "enter", "shift")
_LETTERS = frozenset([*string.ascii_lowercase, *_GESTURES, "command"])
_DIGITS = frozenset([*string.digits, *_GESTURES])

_DOT = 4  # Pixels; a click with an unsteady hand moves this far.
_SAMPLES = 24
_HEADING = 0.35  # How much direction counts, beside position in a unit square.
_WARP = 0.02  # The cost of dwelling on a sample of a form, or of skipping one.
_WORST = 0.1  # The mean cost of a sample beyond which a stroke resembles nothing.


def recognise(points: Sequence[tuple[int, int]], digits: bool) -> str | None:
    """What a stroke writes in the letter or digit area, or None for a dot or a scribble."""
    path = np.array([complex(x, y) for x, y in points])
    if not len(path) or max(_box(path)[1:]) <= _DOT:
        return None
    names, templates = _templates(digits)
    costs = _warping_costs(_features(path), templates)
    best = costs.argmin()
    return names[best] if costs[best] < _WORST * _SAMPLES else None


def reference_strokes() -> dict[str, list[tuple[float, float]]]:
    """The main form of each result, centred in the unit square."""
    strokes: dict[str, list[tuple[float, float]]] = {}
    for name, path in _forms():
        if name not in strokes:
            centre, width, height = _box(path)
            fitted = (path - centre) / max(width, height) + (0.5 + 0.5j)
            strokes[name] = [(point.real, point.imag) for point in fitted.round(6).tolist()]
    return strokes


@cache
def _forms() -> list[tuple[str, Path]]:
    lines = read_asset("graffiti.txt").splitlines()
    rows = [line.split() for line in lines if line and not line.startswith(";")]
    return [(" " if name == "space" else name, _curve(points)) for name, *points in rows]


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
    return path[np.append(True, np.diff(path) != 0)]


@cache
def _templates(digits: bool) -> tuple[list[str], Table]:
    """An area's results, and the features of their forms by feature, sample and form."""
    forms = [form for form in _forms() if form[0] in (_DIGITS if digits else _LETTERS)]
    return [name for name, _ in forms], np.stack([_features(path) for _, path in forms], axis=-1)


def _box(path: Path) -> tuple[complex, float, float]:
    """The centre, width and height."""
    left, right, top, bottom = path.real.min(), path.real.max(), path.imag.min(), path.imag.max()
    return complex(left + right, top + bottom) / 2, right - left, bottom - top


def _resampled(path: Path, count: int) -> Path:
    travelled = np.append(0, np.abs(path[1:] - path[:-1]).cumsum())
    return np.interp(np.arange(count) * (travelled[-1] / (count - 1)), travelled, path)


def _features(path: Path) -> Table:
    """Position and heading along a stroke, whatever its size and proportions."""
    path = _resampled(path, 2 * _SAMPLES)
    centre, width, height = _box(path)
    size = max(width, height)
    # Letters are stretched to a square, but a line must keep its angle.
    spread = path - path.mean()
    flatness = abs(spread @ spread) / np.vdot(spread, spread).real
    stretch = min(1, (1 - flatness) * 8)
    width, height = (size * (max(side, 0.1) / size) ** stretch for side in (width, height))
    path = (path - centre).real / width + 1j * (path - centre).imag / height
    path = _resampled(path, _SAMPLES + 2)
    heading = _HEADING * np.exp(1j * np.angle(path[2:] - path[:-2]))
    return np.array([path.real[1:-1], path.imag[1:-1], heading.real, heading.imag], np.float32)


def _warping_costs(features: Table, templates: Table) -> Table:
    """For every form at once, the least sum of squared distances along it from end to end."""
    flat = templates.reshape(len(features), -1)
    distances = -2 * features.T @ flat + (flat**2).sum(axis=0)
    first, *rest = distances.reshape(_SAMPLES, _SAMPLES, -1)
    costs = np.full((_SAMPLES + 2, first.shape[1]), np.inf, np.float32)
    dwelling, stepping, skipping = costs[2:], costs[1:-1], costs[:-2]
    dwelling[0] = first[0]
    for row in rest:
        np.add(row, np.minimum(stepping, np.minimum(dwelling, skipping) + _WARP), out=dwelling)
    total: Table = costs[-1] + (features**2).sum()
    return total
