"""The shape of a solver: a generator of small steps, so that its caller owns the budget."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T")
Move = TypeVar("Move")

# Yields about every half millisecond and returns its answer. The number of steps depends on
# the arguments alone, never on a clock or a warm cache: the handheld's frames depend on it.
Search: TypeAlias = Generator[None, None, T]


@dataclass(frozen=True)
class Solution(Generic[Move]):
    """A verdict (None when undecided), with a winning line or else the best line seen."""

    winnable: bool | None
    moves: tuple[Move, ...]


def finish(search: Search[T]) -> T:
    """Run a search to its end and return its answer."""
    try:
        while True:
            next(search)
    except StopIteration as end:
        answer: T = end.value
        return answer
