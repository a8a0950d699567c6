"""Palm Latin, the handheld's character set: Windows-1252, with the four suits from 0x8D."""

import codecs
import unicodedata

_SUITS = dict(zip(range(0x8D, 0x91), "♦♣♥♠", strict=True))
# The two bytes that neither has stand for themselves, so any bytes survive a trip through text.
LETTERS = "".join(
    _SUITS.get(byte) or bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)
_FITTING = frozenset(LETTERS)
_BYTES = codecs.charmap_build(LETTERS)


def decode(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", LETTERS)[0]


def encode(text: str, errors: str = "strict") -> bytes:
    """A byte for each character. `errors` is as for `str.encode`."""
    return codecs.charmap_encode(text, errors, _BYTES)[0]


def unfit(text: str) -> str:
    """Each character that Palm Latin lacks, once, in order of appearance."""
    if text.isascii() or len(encode(text, "ignore")) == len(text):  # It is asked at each key.
        return ""
    return "".join(letter for letter in dict.fromkeys(text) if letter not in _FITTING)


def nearest(text: str) -> str:
    """The text with its nearest Latin letters, or "?", for each character that does not fit."""
    if not unfit(text):
        return text
    from anyascii import anyascii

    text = unicodedata.normalize("NFC", text)  # An accent that was typed apart may fit when joined.
    return text.translate({ord(letter): anyascii(letter) or "?" for letter in unfit(text)})
