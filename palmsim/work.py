"""Long work is a generator that pauses often, so that no screen freezes."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]


def in_steps(do: Callable[[T], object], items: Iterable[T], batch: int) -> Work[None]:
    for count, item in enumerate(items, 1):
        do(item)
        if count % batch == 0:
            yield


def at_once(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
