"""The error that stops the compiler, and how it is shown."""

from typing import NamedTuple

from palmsim.errors import printable

_EXCERPT = 96  # The most of a long line that is shown.


class Source(NamedTuple):
    """A memo or a file. Its lines end in LF."""

    name: str  # The memo's name, which `__FILE__` gives.
    file: str  # What errors call it.
    text: str


class CompileError(Exception):
    """The first fault in a source. The message and the line are those that PocketC gives.

    A fault of the whole program has no file, line or column. PocketC does not count the line
    ends inside strings, so `row` is the line that an editor shows, and `line` may be less.
    """

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.file: str | None = None
        self.line: int | None = None
        self.row: int | None = None  # From 1.
        self.column: int | None = None  # From 1.
        self.offset: int | None = None  # Characters from the start of the file, for a caret.
        self.text = ""  # The line itself.

    def at(self, source: Source, line: int, offset: int) -> "CompileError":
        start = source.text.rfind("\n", 0, offset) + 1
        self.file, self.line, self.offset = source.file, line, offset
        self.row = source.text.count("\n", 0, offset) + 1
        self.column = offset - start + 1
        self.text = source.text[start:].partition("\n")[0]
        return self

    def render(self) -> str:
        """The place and the message, the line with a caret under the fault, and any hint."""
        if self.column is None:
            lines = [self.message]
        else:
            place = f"{self.file}:{self.row}:{self.column}"
            lines = [f"{place}: {self.message}", *_with_caret(self.text, self.column - 1)]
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
