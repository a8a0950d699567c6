"""The shape of a solver: a generator of small steps, so that its caller owns the budget."""

from collections.abc import Generator
from dataclasses import dataclass
from inspect import getattr_static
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


def require_rules(position: object, rules: type) -> None:
    """Refuse a variant: a solver has the rules built in, so its answer would be wrong there."""
    for name, ours in vars(rules).items():
        if not name.startswith("__") and getattr_static(type(position), name, None) is not ours:
            raise TypeError(
                f"the solver knows only the rules of {rules.__name__}, "
                f"and {type(position).__name__} does not share its `{name}`"
            )


def finish(search: Search[T]) -> T:
    """Run a search to its end and return its answer."""
    try:
        while True:
            next(search)
    except StopIteration as end:
        answer: T = end.value
        return answer
