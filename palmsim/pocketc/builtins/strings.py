"""Strings: cutting, searching, numbers as text, and strings as runs of chars."""

import math
from decimal import ROUND_HALF_UP, Decimal

from palmsim.pocketc.memory import AddressSpace
from palmsim.pocketc.values import Char, Fault, Value, char, short, significant

_DIGITS = 8  # As many as Palm OS gave a float.


class Strings:
    def __init__(self, memory: AddressSpace) -> None:
        self._memory = memory

    strlen = staticmethod(len)
    strupr = staticmethod(bytes.upper)
    strlwr = staticmethod(bytes.lower)

    def substr(self, text: bytes, first: int, length: int) -> bytes:
        first, length = short(first), short(length)
        if length < 0:
            length += len(text) - first
        return text[first : first + length] if first >= 0 and length > 0 else b""

    def strleft(self, text: bytes, length: int) -> bytes:
        return text[: short(length)]

    def strright(self, text: bytes, length: int) -> bytes:
        return text[-short(length) :] if short(length) else b""

    def strstr(self, text: bytes, sought: bytes, first: int) -> int:
        return text.find(sought, max(first, 0)) if sought else -1

    def strtok(self, text: bytes, address: int, delimiters: bytes, first: int) -> int:
        first = max(short(first), 0)
        rest = text[first:]
        if address == 0:
            return 1 + len(rest) - len(rest.translate(None, delimiters))
        places = (rest.find(delimiter) for delimiter in set(delimiters))
        length = min((place for place in places if place >= 0), default=len(rest))
        self._memory.replace(address, self._memory.admit(rest[:length]))
        return first + length + 1 if first <= len(text) else -1

    def hex(self, number: int) -> bytes:
        return b"0x%x" % (number & 0xFFFF_FFFF)

    def format(self, number: float, places: int) -> Value:
        """A number too large for eight digits comes back as it is."""
        if not math.isfinite(number) or abs(number) >= 10**_DIGITS:
            return number
        places = min(abs(places), _DIGITS)
        size = significant(abs(number))
        rounded = size.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
        # The original lost the sign of what rounded to zero, but not of what was far smaller.
        tiny = places > 0 and size < Decimal(1).scaleb(-places - 1)
        sign = "-" if number < 0 and (rounded or tiny) else ""
        return f"{sign}{rounded:f}".encode()

    def strtoc(self, text: bytes, address: int) -> None:
        for place, byte in enumerate(text + b"\0", address):
            self._char_at(place, "strtoc")
            self._memory.replace(place, char(byte))

    def ctostr(self, address: int) -> bytes:
        text = bytearray()
        while letter := self._char_at(address + len(text), "ctostr"):
            text.append(letter & 0xFF)
        return bytes(text)

    def _char_at(self, address: int, caller: str) -> Char:
        self._memory.meter.charge(1)
        cell = self._memory.load(address)
        if not isinstance(cell, Char):
            raise Fault(f"Incorrect memory type in {caller}")
        return cell
