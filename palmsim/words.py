"""Wording that messages share."""

from collections.abc import Callable
from datetime import datetime
from itertools import chain, count

# Not the locale's, which would change frames.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def counted(number: int, noun: str) -> str:
    """As in "1 record" and "2,000 records"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def clock_time(when: datetime) -> str:
    """As in "9:30 am", whatever the locale."""
    return f"{when.hour % 12 or 12}:{when.minute:02} {'am' if when.hour < 12 else 'pm'}"


def free_name(name: str, taken: Callable[[str], object], pattern: str = "{}-{}") -> str:
    """The name if it is not taken. Otherwise the pattern, of the name and a number from 2."""
    numbered = (pattern.format(name, number) for number in count(2))
    return next(each for each in chain([name], numbered) if not taken(each))
