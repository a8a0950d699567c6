"""The error that reaches a user as a message, and the way any outside text is shown."""

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Indic scripts.
_EXCERPT = 120


class InputError(Exception):
    """Bad input or usage. The message names the file, the place and the cause."""


def at_line(file: str, row: int, message: str, text: str) -> str:
    """A run-time error as editors read it, over its author's line."""
    text = text.strip().replace("\t", " ")
    excerpt = text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}..."
    return f"{printable(file)}:{row}: {message}\n    {printable(excerpt)}".rstrip()


def printable(text: str) -> str:
    """The text with each control character replaced, so that it is only ever text."""
    return "".join(letter if letter.isprintable() or letter in JOINERS else "?" for letter in text)
