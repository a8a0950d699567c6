"""Bytes to text, and plain line ends. Every text from outside comes through here."""

import json
import re
from itertools import accumulate
from typing import Any, NamedTuple

from palmsim.formats import latin

NESTING_LIMIT = 100

_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]+|\\.)*+"?|[^"\[\]{}]+')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_BYTE_ORDER_MARK, _DOS_END_OF_FILE = "\ufeff", "\x1a"
_NOT_UNICODE = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}


class Decoded(NamedTuple):
    text: str
    guess: str  # The encoding's name, if the bytes were not Unicode and so could be another's.


def decode(data: bytes, *, palm: bool = False) -> Decoded | None:
    """The text with plain line ends, or None if the bytes are not text.

    One byte is Ž to Windows and ♣ to a Palm. `palm` says that the second is meant.
    """
    from ftfy import guess_bytes  # Slow to import, and most launches read no text.

    try:
        text, encoding = guess_bytes(data)
    except UnicodeDecodeError:
        return None
    if palm and encoding in _NOT_UNICODE:
        text = latin.decode(data)
    text = text.removeprefix(_BYTE_ORDER_MARK).removesuffix(_DOS_END_OF_FILE)
    if "\0" in text or len(_CONTROL.findall(text)) > len(text) / 10:
        return None
    return Decoded(plain_line_ends(text), _NOT_UNICODE.get(encoding, ""))


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(text: str) -> Any:
    """JSON from outside. Raises ValueError.

    Its depth is measured first, since in a browser a deep one would end the interpreter.
    """
    if text.count("[") + text.count("{") > NESTING_LIMIT:
        steps = (1 if bracket in "[{" else -1 for bracket in _NOT_A_BRACKET.sub("", text))
        if any(depth > NESTING_LIMIT for depth in accumulate(steps)):
            raise ValueError(f"its JSON is nested over the limit of {NESTING_LIMIT} deep")
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        raise ValueError("it is damaged") from None
