"""The handheld's time, and the calls that are due in it."""

from collections.abc import Callable, Collection
from typing import Literal, TypeAlias

# All but a plain timer can be hurried: run to their end with no time passing.
Kind: TypeAlias = Literal["timer", "work", "urgent work", "animation"]


class Timer:
    """A call that is due at some tick, and again every `period` ticks if that is not 0."""

    def __init__(
        self, owner: object, due: int, call: Callable[[], object], period: int = 0
    ) -> None:
        self.owner = owner  # The form that it ends with, or None.
        self.due, self.call, self.period = due, call, period
        self.kind: Kind = "timer"
        self.active = True

    def cancel(self) -> None:
        self.active = False


class Clock:
    def __init__(self) -> None:
        self.ticks = 0
        self._timers: list[Timer] = []

    def after(
        self, ticks: int, call: Callable[[], object], period: int = 0, owner: object = None
    ) -> Timer:
        timer = Timer(owner, self.ticks + ticks, call, period)
        self._timers = [*self._active(), timer]
        return timer

    def cancel_timers(self, owner: object) -> None:
        for timer in self._timers:
            if timer.owner is owner:
                timer.cancel()

    def next_timer(self) -> Timer | None:
        return min(self._active(), key=lambda timer: timer.due, default=None)

    def first_of(self, kinds: Collection[str]) -> Timer | None:
        return next((timer for timer in self._active() if timer.kind in kinds), None)

    def fire(self, timer: Timer) -> None:
        """Move on to the timer's tick, and call it."""
        self.ticks = timer.due
        timer.due += timer.period
        timer.active = timer.period > 0
        timer.call()

    def _active(self) -> list[Timer]:
        return [timer for timer in self._timers if timer.active]


NO_TIMER = Timer(None, 0, lambda: None)  # Stands for one that is not set, and needs no test.
NO_TIMER.cancel()
