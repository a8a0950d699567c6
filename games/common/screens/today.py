"""Whether the day's layout has been seen. Only the first try at it is ranked."""

from collections.abc import Callable, MutableMapping
from datetime import date
from typing import Any

from games.common.history import Layout
from games.common.numbers import number_after, number_of_day

_STAND_INS = 20  # A day's board that is not proved clearable gives way to one of the next few.


class Today:
    def __init__(self, seen: MutableMapping[str, Any], now: Callable[[], date]) -> None:
        self._seen, self._now = seen, now  # What is kept is the last day seen, by level.

    @property
    def number(self) -> int:
        return number_of_day(self._now())

    def _includes(self, layout: Layout) -> bool:
        numbers = [self.number]
        for _ in range(_STAND_INS):
            numbers.append(number_after(numbers[-1]))
        return layout.number in numbers

    def was_seen(self, layout: Layout) -> bool:
        return self._includes(layout) and self._seen.get(str(layout.level)) == self.number

    def is_unseen(self, layout: Layout) -> bool:
        return self._includes(layout) and not self.was_seen(layout)

    def note_seen(self, layout: Layout) -> None:
        if self._includes(layout):
            self._seen[str(layout.level)] = self.number
