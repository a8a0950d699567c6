"""Source text as people save it, and the error that points to a place in it."""

import re
import unicodedata
from functools import partial

from palmsim.errors import printable
from palmsim.formats import latin
from palmsim.formats.pdb import NAME_LIMIT
from palmsim.formats.text import plain_line_ends
from palmsim.pocketc.place import Place, Source

_EXCERPT = 96  # The most of a long line that is shown.

_composed = partial(unicodedata.normalize, "NFC")  # Some editors save accents apart.
_MARK = "\ufeff"  # The byte-order mark.
_TITLE = re.compile(_MARK + r"?(?://|/\$)[ \t]*([^\r\n]*)")


class CompileError(Exception):
    """The first fault in a source. The message and the line are those that PocketC gives.

    `place` is where to mend it, which may be lines away. A fault of the whole program has neither.
    """

    line: int | None = None
    place: Place | None = None

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint

    def at(self, source: Source, line: int, offset: int) -> "CompileError":
        self.line, self.place = line, Place(source, offset)
        return self

    def render(self) -> str:
        """The place and the message, the line with a caret under the fault, and any hint."""
        lines = [self.message]
        if place := self.place:
            where = f"{place.source.file}:{place.row}:{place.column}"
            lines = [f"{where}: {self.message}", *_with_caret(place.text, place.column - 1)]
        if self.hint:
            lines.append(f"hint: {self.hint}")
        return "\n".join(printable(line) for line in lines)


def _with_caret(text: str, place: int) -> list[str]:
    if not text.strip():
        return []
    start = max(0, min(place - _EXCERPT // 2, len(text) - _EXCERPT))
    before, after = text[start:place], text[place : start + _EXCERPT]
    if start > 0:
        before = "..." + before
    if start + _EXCERPT < len(text):
        after += "..."
    indent = len(before.expandtabs(4))
    return ["    " + (before + after).expandtabs(4).rstrip(), "    " + " " * indent + "^"]


def tidy(text: str) -> str:
    """The text with no byte-order mark, and with LF for Windows and old Mac line ends."""
    return plain_line_ends(text.removeprefix(_MARK))


def title_of(text: str) -> str | None:
    """What `include` calls this text: its first line, after `//` or `/$`."""
    found = _TITLE.match(text)
    return (found[1].rstrip(" \t") or None) if found else None


def applet_name(text: str, fallback: str, file: str | None) -> str:
    """The title after `//`, or else the fallback, cut to fit a database's name."""
    title = title_of(text) if text.removeprefix(_MARK).startswith("//") else None
    name = _composed(title or fallback or "Untitled")[:NAME_LIMIT]
    letter = foreign_letter(name)
    if not letter:
        return name
    hint = "Name the applet on its first line, in Latin letters, as in: // My Game"
    error = CompileError(f"the applet's name cannot hold {shown(letter)}", hint)
    if title is None:
        raise error
    raise error.at(Source(name, file or name, tidy(text)), 1, tidy(text).find(title))


def foreign_letter(text: str) -> str:
    """A letter of the text that no Palm string can hold, if there is one."""
    return "\0" if "\0" in text else latin.unfit(_composed(text))[:1]


def palm_latin(text: str) -> bytes:
    return latin.encode(_composed(text), "replace")


def shown(letter: str) -> str:
    """The code tells apart letters that look alike, and shows those that cannot be seen."""
    code = f"U+{ord(letter):04X}"
    return f"'{letter}' ({code})" if letter.isprintable() else code
