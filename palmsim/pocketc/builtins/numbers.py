"""MathLib's functions, which give NaN or infinity where Python's raise, and random numbers."""

import math
from functools import partial

from palmsim.pocketc.builtins.table import BUILTINS, BY_NAME
from palmsim.pocketc.values import single, to_int, wrap

_MODULUS = 2**31 - 1
_MULTIPLIER = 16807
_SLOTS = 32
_WARM_UP = 8
_LARGEST = single(1 - 1.2e-7)


def _maths(name: str, *arguments: float) -> float:
    try:
        return single(getattr(math, name)(*arguments))
    except (ValueError, OverflowError) as error:
        return _beyond(name, isinstance(error, OverflowError), *arguments)


def _beyond(name: str, too_large: bool, x: float, y: float = 0) -> float:
    """The answer where Python has none."""
    if name == "pow" and (too_large or x == 0):
        return math.copysign(math.inf, x) if y % 2 == 1 else math.inf
    if name == "sinh" or (name == "atanh" and abs(x) == 1):
        return x * math.inf
    if name in ("log", "log10") and x == 0:
        return -math.inf
    return math.inf if too_large else math.nan


# They stand together in the table, under the names that Python has for them.
_MATHLIB = BUILTINS[BY_NAME["cos"].number : BY_NAME["atan2"].number + 1]
MATHS = {builtin.name: partial(_maths, builtin.name) for builtin in _MATHLIB}


class Random:
    """Park and Miller's generator, with Bays and Durham's shuffle."""

    def __init__(self, seed: int) -> None:
        self._state = wrap(seed) % _MODULUS or 1
        steps = [self._step() for _ in range(_WARM_UP + _SLOTS)]
        self._slots = steps[_WARM_UP:][::-1]
        self._last = self._slots[0]

    def rand(self) -> float:
        slot = self._last >> 26
        self._last = self._slots[slot]
        self._slots[slot] = self._step()
        return min(single(self._last * (1 / _MODULUS)), _LARGEST)

    def random(self, limit: int) -> int:
        return to_int(single(self.rand() * single(limit)))

    def _step(self) -> int:
        self._state = self._state * _MULTIPLIER % _MODULUS
        return self._state
