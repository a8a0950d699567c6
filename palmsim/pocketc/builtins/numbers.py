"""MathLib's functions, which give NaN or infinity where Python's raise, and random numbers."""

import math
from collections.abc import Callable

from palmsim.pocketc.values import single, to_int, wrap

_MODULUS = 2**31 - 1
_MULTIPLIER = 16807
_SLOTS = 32
_WARM_UP = 8
_LARGEST = single(1 - 1.2e-7)


def _total(function: Callable[..., float]) -> Callable[..., float]:
    def apply(*arguments: float) -> float:
        try:
            return single(function(*arguments))
        except ValueError:
            return math.nan
        except OverflowError:
            return math.inf

    return apply


def _sinh(x: float) -> float:
    return math.sinh(x) if abs(x) < 100 else x * math.inf


def _atanh(x: float) -> float:
    return x * math.inf if abs(x) == 1 else math.atanh(x)


def _log(x: float) -> float:
    return math.log(x) if x else -math.inf


def _log10(x: float) -> float:
    return math.log10(x) if x else -math.inf


def _pow(x: float, y: float) -> float:
    infinity = math.copysign(math.inf, x) if y % 2 == 1 else math.inf
    if x == 0 and y < 0:
        return infinity
    try:
        return math.pow(x, y)
    except OverflowError:
        return infinity


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "cos": math.cos,
    "sin": math.sin,
    "tan": math.tan,
    "acos": math.acos,
    "asin": math.asin,
    "atan": math.atan,
    "cosh": math.cosh,
    "sinh": _sinh,
    "tanh": math.tanh,
    "acosh": math.acosh,
    "asinh": math.asinh,
    "atanh": _atanh,
    "exp": math.exp,
    "log": _log,
    "log10": _log10,
    "sqrt": math.sqrt,
    "pow": _pow,
    "atan2": math.atan2,
}
MATHS = {name: _total(function) for name, function in _FUNCTIONS.items()}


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
