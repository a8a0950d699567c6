"""A handheld in real time, for any host: its pace, stalls, tours and the pause after a result.

The host says what time it is, in seconds. That should be the wall clock's time, since a
monotonic clock may stand still while a laptop sleeps.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Literal, Protocol, TypeAlias

from palmsim.events import (
    THINKING,
    TICKS_PER_SECOND,
    Event,
    FocusLost,
    Gesture,
    Key,
    PenDown,
    PenLost,
    PenUp,
    Tick,
)
from palmsim.render.scene import Scene
from palmsim.session.session import Session

STALL_TICKS = 100  # A longer gap is a dragged window or a sleeping laptop, not time to play in.
_BUSY_TICKS = 1  # While a solver runs, time slows down sooner than a frame grows long.

Steering: TypeAlias = Literal[
    "paused", "resumed", "stepped", "loop toggled", "asked", "ignored", "taken over"
]


class Performance(Protocol):
    """Something that works a handheld while people watch, as a tour does."""

    session: Session
    loops: bool  # Unless the watcher says otherwise.

    @property
    def finished(self) -> bool: ...
    @property
    def scene(self) -> Scene: ...
    @property
    def at_cue(self) -> bool: ...
    def advance(self, ticks: int, *, to_cue: bool = False) -> None: ...
    def take_next_cue(self) -> None: ...
    def again(self) -> "Performance | None": ...


class Pacer:
    def __init__(
        self, session: Session, now: float = 0, listener: Callable[[Event], None] | None = None
    ) -> None:
        """The listener hears every event that the handheld is sent, as a recorder must."""
        self.session = session
        self.tour: Performance | None = None
        self.ended = False  # The last tour is over, and nobody has taken over.
        self.paused = self.looping = False
        self._stepping = False  # Paused, but playing on as far as the next cue.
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
            self._advance(self.tour, min(ticks, STALL_TICKS))
            return
        if ticks > STALL_TICKS:
            self.send(FocusLost())
        elif self.session.device.is_busy_with(THINKING):
            ticks = min(ticks, _BUSY_TICKS)
        self.send(Tick(self.session.device.most_at_once(ticks)))

    def rest(self, now: float) -> float:
        """The seconds until the handheld next has something to do, if no input comes."""
        device = self.session.device
        if self.tour:
            return inf if self.paused and not self._stepping else 1 / TICKS_PER_SECOND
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
        if isinstance(gesture, PenUp) or not self.session.ignores_input:
            self.send(gesture)

    def look_away(self) -> None:
        if not self.tour:
            self.send(FocusLost())

    # Tours.

    def play(self, tours: Iterator[Performance]) -> None:
        """Play each in turn. While `looping`, the one that is playing starts again instead."""
        self._tours = tours
        self.tour, self.ended, self.paused, self._stepping = None, False, False, False
        self._start(next(tours, None))

    def steer(self, gesture: Gesture) -> Steering:
        """Take a watcher's gesture while there is a `tour`, and say what became of it.

        Space pauses and resumes, Right plays the next caption or action and then waits, and L
        turns looping on and off. F1 asks for the `status`. Any other key or a press of the pen
        ends the tour. Only then, on "taken over", may the host `give` that gesture to the
        handheld. It should give a key, but not a press, which was aimed at a moving picture.
        """
        assert self.tour, "only a tour can be steered"
        match gesture:
            case Key(" "):
                self.paused, self._stepping = not self.paused, False
                return "paused" if self.paused else "resumed"
            case Key("right" | "pagedown"):  # A presenter's clicker sends the page keys.
                self._step(self.tour)
                return "stepped"
            case Key("pageup"):
                return "ignored"
            case Key("f1"):
                return "asked"
            case Key("l" | "L"):
                self.looping = not self.looping
                return "loop toggled"
            case Key() | PenDown():
                self.hand_over()
                return "taken over"
        return "ignored"

    @property
    def status(self) -> str:
        """The tour's state and its keys, in a few words to show. Empty when there is no tour."""
        if not self.tour:
            return ""
        state = "Paused. Space resumes" if self.paused else "Space pauses"
        loop = "L stops looping" if self.looping else "L loops"
        return f"{state}, Right steps, {loop}"

    def hand_over(self) -> None:
        """End the tour, and leave its handheld to whoever was watching."""
        self.tour, self.paused = None, False
        self.session.device.strict = False
        self.session.send(PenLost())

    def _advance(self, tour: Performance, ticks: int) -> None:
        if not self.paused:
            tour.advance(ticks)
            if tour.finished:
                self._go_on_from(tour)
        elif self._stepping:
            tour.advance(ticks, to_cue=True)
            self._stepping = not tour.at_cue

    def _step(self, tour: Performance) -> None:
        self.paused = self._stepping = True
        if tour.finished:
            self._go_on_from(tour)
        else:
            tour.take_next_cue()

    def _go_on_from(self, tour: Performance) -> None:
        repeat = tour.again() if self.looping else None
        self._start(repeat or next(self._tours, None))

    def _start(self, tour: Performance | None) -> None:
        if not tour:
            self.ended = True
            return
        if not self.tour:
            self.looping = tour.loops
        self.tour, self.session = tour, tour.session
