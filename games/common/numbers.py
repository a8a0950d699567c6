"""Numbered layouts. Stored records depend on every constant here, so none may ever change."""

from datetime import date
from typing import TypeVar

from games.common.errors import NotationError

T = TypeVar("T")

LARGEST_NUMBER = 999_999_999
SHORT_NUMBERS = 1_000_000  # The handheld picks below this, so that a number is easy to pass on.
_MASK = 2**64 - 1


class Dealer:
    """SplitMix64, because Python's own generator may shuffle differently in a later version."""

    def __init__(self, number: int, stream: int = 0) -> None:
        if not 0 <= number <= LARGEST_NUMBER:
            raise NotationError(f"a layout's number is from 0 to {LARGEST_NUMBER:,}")
        self._state = stream << 32 | number

    def below(self, limit: int) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return (mixed ^ mixed >> 31) % limit

    def shuffled(self, items: list[T]) -> list[T]:
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


def number_of_day(day: date) -> int:
    """The number of a day's layout: 19990804 for 4 August 1999."""
    return day.year * 10_000 + day.month * 100 + day.day


def number_after(number: int) -> int:
    """The next layout of a run. The sequence visits every short number before it repeats."""
    return (number * 314_161 + 271_829) % SHORT_NUMBERS
