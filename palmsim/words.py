"""Wording that messages share."""

from datetime import datetime


def counted(count: int, noun: str) -> str:
    """As in "1 record" and "2,000 records"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def clock_time(when: datetime) -> str:
    """As in "9:30 am", whatever the locale."""
    return f"{when.hour % 12 or 12}:{when.minute:02} {'am' if when.hour < 12 else 'pm'}"
