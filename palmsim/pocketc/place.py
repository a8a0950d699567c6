"""A source, and a place in it. Errors point to one, whether in compiling or in running."""

from typing import NamedTuple


class Source(NamedTuple):
    """A memo or a file. Its lines end in LF."""

    name: str  # The memo's name, which `__FILE__` gives.
    file: str  # What errors call it.
    text: str
    included: bool = False


class Place(NamedTuple):
    """Its row and column count from 1, as an editor's do."""

    source: Source
    offset: int

    @property
    def row(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    @property
    def text(self) -> str:
        """The whole line."""
        return self.source.text[self.offset - self.column + 1 :].partition("\n")[0]
