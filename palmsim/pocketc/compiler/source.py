"""Source text as people save it: its line ends, its title, and the letters that a Palm has."""

import re
import unicodedata

from palmsim.formats.pdb import NAME_LIMIT
from palmsim.formats.text import plain_line_ends
from palmsim.pocketc.compiler.errors import CompileError, Source
from palmsim.pocketc.values import from_text

_MARK = "\ufeff"  # The byte-order mark.
_TITLE = re.compile(_MARK + r"?(?://|/\$)[ \t]*([^\r\n]*)")


def tidy(text: str) -> str:
    """The text with no byte-order mark, and with LF for Windows and old Mac line ends."""
    return plain_line_ends(text.removeprefix(_MARK))


def title_of(text: str) -> str | None:
    """What `include` calls this text: its first line, after `//` or `/$`."""
    found = _TITLE.match(text)
    if not found:
        return None
    return found[1].rstrip(" \t") or None


def applet_name(text: str, fallback: str, file: str | None) -> str:
    """The title after `//`, or else the fallback, cut to fit a database's name."""
    title = title_of(text) if text.removeprefix(_MARK).startswith("//") else None
    name = _composed(title or fallback or "Untitled")[:NAME_LIMIT]
    letter = foreign_letter(name)
    if letter is None:
        return name
    hint = "Name the applet on its first line, in Latin letters, as in: // My Game"
    error = CompileError(f"the applet's name cannot hold {described(letter)}", hint)
    if title is None:
        raise error
    raise error.at(Source(name, file or name, tidy(text)), 1, tidy(text).find(title))


def foreign_letter(text: str) -> str | None:
    """The first letter that Palm Latin lacks."""
    if text.isascii():
        return "\0" if "\0" in text else None
    for letter in _composed(text):
        if letter != "?" and from_text(letter) in (b"?", b""):
            return letter
    return None


def palm_latin(text: str) -> bytes:
    """The bytes of a text that has no foreign letter."""
    return text.encode() if text.isascii() else from_text(_composed(text))


def described(letter: str) -> str:
    """The code tells apart letters that look alike, and shows those that cannot be seen."""
    code = f"U+{ord(letter):04X}"
    return f"'{letter}' ({code})" if letter.isprintable() else code


def _composed(text: str) -> str:
    """Some editors save a letter and its accent apart."""
    return unicodedata.normalize("NFC", text)
