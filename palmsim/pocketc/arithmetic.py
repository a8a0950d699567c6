"""What the operators make of each type of value."""

import operator
from collections.abc import Callable
from typing import Any

from palmsim.pocketc import values
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.values import INT_MAX, INT_MIN, Char, Fault, Value, single, wrap

Unary = Callable[[Value], Value]
Binary = Callable[[Value, Value], Value]
_Plain = Callable[[Any, Any], Any]  # One of Python's operators, given two values of one type.


def match(a: Value, b: Value) -> tuple[Value, Value]:
    """Both as the higher of their types, in the order values.char, int, float, string."""
    if isinstance(a, bytes) or isinstance(b, bytes):
        return values.to_string(a), values.to_string(b)
    if isinstance(a, float) or isinstance(b, float):
        return values.to_float(a), values.to_float(b)
    if isinstance(a, Char) and isinstance(b, Char):
        return a, b
    return int(a), int(b)


def like(model: Value, number: float) -> Value:
    """A result, cut to fit the type of the number that it came from."""
    if isinstance(number, float):
        return single(number)
    if type(model) is Char:
        return values.char(number)
    return number if INT_MIN <= number <= INT_MAX else wrap(number)


def quotient(a: int, b: int) -> int:
    """Toward zero, as in C."""
    size = abs(a) // abs(b)
    return size if (a < 0) == (b < 0) else -size


def _divide(a: float, b: float) -> float:
    if not b:
        raise Fault("Divide by zero")
    if isinstance(a, int) and isinstance(b, int):
        return quotient(a, b)
    return a / b


def _remainder(a: int, b: int) -> int:
    if not b:
        raise Fault("Mod by zero")
    return a % abs(b) if a >= 0 else -(-a % abs(b))


def _matching(plain: _Plain, strings: str = "", floats: str = "") -> Binary:
    """An operator, given the errors for the types that it refuses."""

    def apply(a: Value, b: Value) -> Value:
        if type(a) is int and type(b) is int:  # Most are, so this is worth its lines.
            number: int = plain(a, b)
            return number if INT_MIN <= number <= INT_MAX else wrap(number)
        if type(a) is not type(b):
            a, b = match(a, b)
        if isinstance(a, bytes):
            if strings:
                raise Fault(strings)
            return bytes(plain(a, b))
        if floats and isinstance(a, float):
            raise Fault(floats)
        return like(a, plain(a, b))

    return apply


def _bitwise(plain: _Plain, sign: str) -> Binary:
    return _matching(plain, f"Attempt to {sign} strings.", f"Attempt to {sign} floats.")


def _comparing(plain: _Plain) -> Binary:
    def apply(a: Value, b: Value) -> Value:
        if type(a) is not type(b):
            a, b = match(a, b)
        return 1 if plain(a, b) else 0

    return apply


def _shifting(plain: _Plain) -> Binary:
    def apply(a: Value, b: Value) -> Value:
        return like(a, plain(_bits(a, "shift"), values.to_int(b) % 64))  # As the 68000 counts.

    return apply


def _bits(value: Value, verb: str) -> int:
    if isinstance(value, float):
        raise Fault(f"Attempt to {verb} float.")
    if isinstance(value, bytes):
        raise Fault(f"Attempt to {verb} string.")
    return value


def negate(value: Value) -> Value:
    if isinstance(value, bytes):
        raise Fault("Attempt to negate string.")
    return like(value, -value)


add = _matching(operator.add)

BINARY: dict[Op, Binary] = {
    Op.Sub: _matching(operator.sub, "Attempt to subtract strings."),
    Op.Mult: _matching(operator.mul, "Attempt to multiply strings."),
    Op.Div: _matching(_divide, "Attempt to divide strings."),
    Op.Mod: _matching(_remainder, "Attempt to mod strings", "Attempt to mod floats"),
    Op.And: lambda a, b: 1 if a and b else 0,
    Op.Or: lambda a, b: 1 if a or b else 0,
    Op.Eq: _comparing(operator.eq),
    Op.NEq: _comparing(operator.ne),
    Op.LT: _comparing(operator.lt),
    Op.LTE: _comparing(operator.le),
    Op.GT: _comparing(operator.gt),
    Op.GTE: _comparing(operator.ge),
    Op.BAnd: _bitwise(operator.and_, "&"),
    Op.BOr: _bitwise(operator.or_, "|"),
    Op.Xor: _bitwise(operator.xor, "^"),
    Op.SL: _shifting(operator.lshift),
    Op.SR: _shifting(operator.rshift),
}

UNARY: dict[Op, Unary] = {
    Op.ToInt: values.to_int,
    Op.ToChar: values.to_char,
    Op.ToFloat: values.to_float,
    Op.ToString: values.to_string,
    Op.Neg: negate,
    Op.Not: lambda value: 0 if value else 1,
    Op.BNot: lambda value: like(value, ~_bits(value, "~")),
}
