"""A handheld in real time, for any host: its pace, stalls, tours and the pause after a result.

The host says what time it is, in seconds. That should be the wall clock's time, since a
monotonic clock may stand still while a laptop sleeps.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Protocol

from palmsim.events import (
    THINKING,
    TICKS_PER_SECOND,
    Event,
    FocusLost,
    Gesture,
    PenLost,
    PenUp,
    Tick,
)
from palmsim.hardware.scene import Scene
from palmsim.runtime.session import Session

STALL_TICKS = 100  # A longer gap is a dragged window or a sleeping laptop, not time to play in.
_BUSY_TICKS = 1  # While a solver runs, time slows down sooner than a frame grows long.


class Performance(Protocol):
    """Something that works a handheld while people watch, as a tour does."""

    session: Session

    @property
    def finished(self) -> bool: ...
    @property
    def scene(self) -> Scene: ...
    def advance(self, ticks: int) -> None: ...


class Pacer:
    def __init__(
        self, session: Session, now: float = 0, listener: Callable[[Event], None] | None = None
    ) -> None:
        """The listener hears every event that the handheld is sent, as a recorder must."""
        self.session = session
        self.tour: Performance | None = None
        self.ended = False  # The last tour is over, and nobody has taken over.
        self._tours: Iterator[Performance] = iter(())
        self._clock, self._listener = now, listener

    def send(self, event: Event) -> None:
        if self._listener:
            self._listener(event)
        self.session.send(event)

    # Time.

    def catch_up(self, now: float) -> None:
        ticks = int(max(0.0, now - self._clock) * TICKS_PER_SECOND)
        self._clock = min(now, self._clock + ticks / TICKS_PER_SECOND)
        self.let_pass(ticks)

    def let_pass(self, ticks: int) -> None:
        """So many have gone by since the last frame."""
        if self.tour:
            self.tour.advance(min(ticks, STALL_TICKS))
            if self.tour.finished:
                self._next_tour()
            return
        if ticks > STALL_TICKS:
            self.send(FocusLost())
        elif self.session.device.is_busy_with(THINKING):
            ticks = min(ticks, _BUSY_TICKS)
        self.send(Tick(ticks))

    def rest(self, now: float) -> float:
        """The seconds until the handheld next has something to do, if no input comes."""
        device = self.session.device
        if self.tour:
            return 1 / TICKS_PER_SECOND
        if (due := device.next_tick) is None:
            return inf
        return self._clock + (due - device.ticks) / TICKS_PER_SECOND - now

    @property
    def scene(self) -> Scene:
        """Ghosts fade and films run by the host's clock: the handheld's may lag or stand still."""
        scene = self.tour.scene if self.tour else Scene.of(self.session.device)
        return scene._replace(ticks=round(self._clock * TICKS_PER_SECOND))

    # A person.

    def give(self, gesture: Gesture) -> None:
        if isinstance(gesture, PenUp) or not self.session.startled:
            self.send(gesture)

    def look_away(self) -> None:
        if not self.tour:
            self.send(FocusLost())

    # Tours.

    def play(self, tours: Iterator[Performance]) -> None:
        self._tours = tours
        self._next_tour()

    def hand_over(self) -> None:
        """End the tour, and leave its handheld to whoever was watching."""
        self.tour = None
        self.session.device.strict = False
        self.session.send(PenLost())

    def _next_tour(self) -> None:
        if tour := next(self._tours, None):
            self.tour, self.session = tour, tour.session
        else:
            self.ended = True
