"""The name that a misspelt one was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

_NEAR = 0.72  # One letter wrong in four, but not in three.


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question that offers the nearest of the names. Empty if none is near."""
    names, wanted = {each.lower(): each for each in known if each != name}, name.lower()
    jumbled = [each for each in names if sorted(each) == sorted(wanted)]
    near = get_close_matches(wanted, jumbled, 1) or get_close_matches(wanted, names, 1, _NEAR)
    return f"Did you mean {names[near[0]]}?" if near else ""
