"""The HotSync log: what became of each file."""

from collections.abc import Generator
from typing import NamedTuple, TypeAlias

from palmsim.errors import printable


class Line(NamedTuple):
    name: str  # A file's, with a member's after it, as in "game.zip: readme.txt".
    outcome: str
    error: bool = False

    def __str__(self) -> str:
        return printable(f"{self.name}: {self.outcome}")


Steps: TypeAlias = Generator[None, None, list[Line]]  # Pauses often, so that no screen freezes.


def cause_of(error: Exception) -> str:
    """An error's words, to go in the middle of a line."""
    words = getattr(error, "strerror", None) or str(error)
    return words[:200].rstrip(".")
