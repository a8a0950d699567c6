"""PocketC's four types of value, and the conversions between them.

An int is a Python `int` of 32 bits, a char a `Char`, a float a `float` that single precision
can hold, and a string `bytes` with no NUL. Python's own truth is PocketC's for all four.
"""

import math
import re
import struct
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import IntEnum

from palmsim.formats import latin

INT_MIN = -0x8000_0000
INT_MAX = 0x7FFF_FFFF
STRING_LIMIT = 32_767
ALL_STRINGS_LIMIT = 4 << 20  # Bytes. A real Palm had less than a tenth of this.

_LONGEST_NUMBER = 256  # Reading no further keeps every conversion quick.
_SINGLE = struct.Struct(">f")
_INT_TEXT = re.compile(rb"[ \t\r\n]*([+-]?)(?:0[xX]([0-9a-fA-F]*)|([0-9]*))")
_FLOAT_TEXT = re.compile(rb"\+?([+-]?)([0-9.]*)(?:[eE]([+-]?[0-9]+))?")


class Fault(Exception):
    """An error that ends the applet. The original gave a few of them a fixed address."""

    def __init__(self, message: str, address: int | None = None) -> None:
        super().__init__(message)
        self.address = address


class Type(IntEnum):
    """The numbers are those that an applet's file uses."""

    INT = 0
    CHAR = 1
    FLOAT = 2
    STRING = 3


class Char(int):
    """A signed byte. Make one with `char`."""

    __slots__ = ()


Value = int | float | bytes

TYPES: dict[type, Type] = {int: Type.INT, Char: Type.CHAR, float: Type.FLOAT, bytes: Type.STRING}
ZEROS: tuple[Value, ...] = (0, Char(0), 0.0, b"")  # By type.


def wrap(number: int) -> int:
    return ((number - INT_MIN) & 0xFFFF_FFFF) + INT_MIN


def short(number: int) -> int:
    """The low 16 bits, signed."""
    return ((number + 0x8000) & 0xFFFF) - 0x8000


def char(number: int) -> Char:
    return Char(((number + 0x80) & 0xFF) - 0x80)


def single(number: float) -> float:
    """The nearest number in single precision, or infinity."""
    try:
        rounded: float = _SINGLE.unpack(_SINGLE.pack(number))[0]
    except OverflowError:
        return math.copysign(math.inf, number)
    return rounded


def to_int(value: Value) -> int:
    if isinstance(value, int):
        # Real applets read past an array into a frame's own cells, and those gave 0.
        return int(value) if type(value) in TYPES else 0
    if isinstance(value, bytes):
        return _read_int(value)
    if math.isnan(value):
        return 0
    return int(min(max(value, INT_MIN), INT_MAX))


def to_char(value: Value) -> Char:
    if isinstance(value, bytes):
        return char(value[0] if value else 0)
    return char(to_int(value))


def to_float(value: Value) -> float:
    if isinstance(value, float):
        return value
    return single(_read_float(value) if isinstance(value, bytes) else value)


def to_string(value: Value) -> bytes:
    if isinstance(value, bytes):
        return value
    if isinstance(value, Char):
        return bytes([value & 0xFF]) if value else b""
    if isinstance(value, int):
        return b"%d" % value
    return _scientific(value).encode()


CONVERSIONS = (to_int, to_char, to_float, to_string)  # By type.


def type_of(value: Value) -> Type:
    """A frame's own cells count as ints."""
    return TYPES.get(type(value), Type.INT)


def significant(number: float) -> Decimal:
    """A finite number to the eight digits that Palm OS printed, halves away from zero."""
    return Context(prec=8, rounding=ROUND_HALF_UP).create_decimal_from_float(number)


def until_nul(data: bytes) -> bytes:
    return data.partition(b"\0")[0]


def as_text(string: bytes) -> str:
    """Palm Latin as Unicode. `from_text` gives the same bytes back."""
    return latin.decode(string)


def from_text(text: str) -> bytes:
    """Outside text as a string: a letter that Palm Latin lacks is "?", and NULs are dropped."""
    return latin.encode(text[:STRING_LIMIT].replace("\0", ""), "replace")


def _read_int(text: bytes) -> int:
    found = _INT_TEXT.match(text, 0, _LONGEST_NUMBER)
    assert found  # Every part of the pattern is optional.
    sign, hex_digits, digits = found.groups()
    if hex_digits is not None:
        return wrap(int(b"0" + hex_digits, 16))
    return wrap(int(sign + b"0" + digits))


def _read_float(text: bytes) -> float:
    found = _FLOAT_TEXT.match(text, 0, _LONGEST_NUMBER)
    assert found
    sign, digits, exponent = found.groups(b"0")
    whole, point, fraction = digits.rpartition(b".")
    if point:
        digits = whole.replace(b".", b"") + point + fraction
    return float(sign + b"0" + digits + b"e" + exponent)


def _scientific(number: float) -> str:
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return "INF" if number > 0 else "-INF"
    if number == 0:
        return "0.0000000e00"
    digits, _, exponent = f"{significant(number):.7e}".partition("e")
    return f"{digits}e{exponent[0].strip('+')}{exponent[1:]:0>2}"
