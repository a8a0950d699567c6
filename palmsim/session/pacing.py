"""A handheld in real time, for any host: its pace, stalls, tours and the pause after a result.

The host says what time it is, in seconds. That should be the wall clock's time, since a
monotonic clock may stand still while a laptop sleeps.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from math import inf
from typing import Protocol

from palmsim import events
from palmsim.events import THINKING, TICKS_PER_SECOND, Event, Gesture, Key, PenDown, PenUp
from palmsim.geometry import CASE_BUTTONS
from palmsim.render.scene import Scene
from palmsim.session.double_tap import DoubleTapGuard
from palmsim.session.session import Session

STALL_TICKS = 100  # A longer gap is a dragged window or a sleeping laptop, not time to play in.
_BUSY_TICKS = 1  # While a solver runs, time slows down sooner than a frame grows long.
_MOST_DRIFT = timedelta(seconds=1)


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
        self._own: tuple[Session, float] | None = None  # What waits for a tour, and since when.
        self._clock, self._listener = now, listener
        self._guard = DoubleTapGuard()
        # A recording's date is made up, and must be the same when it is replayed.
        self._dated = None if listener else session
        self._ahead = session.device.now - datetime.fromtimestamp(now)

    def send(self, event: Event) -> None:
        if self._listener:
            self._listener(event)
        self.session.send(event)

    # Time.

    def catch_up(self, now: float) -> None:
        ticks = int(max(0.0, now - self._clock) * TICKS_PER_SECOND)
        self._clock = min(now, self._clock + ticks / TICKS_PER_SECOND)
        before = self.session.device.ticks
        self.let_pass(ticks)
        self._guard.keep_time(ticks, self.session.device.ticks - before)
        if self.session is self._dated and not self.tour:
            # Ticks that are let go, or a change of the host's clock, would leave the date wrong.
            right = datetime.fromtimestamp(now) + self._ahead
            if abs(right - self.session.device.now) > _MOST_DRIFT:
                self.send(events.SetTime(right))

    def let_pass(self, ticks: int) -> None:
        """So many have gone by since the last frame."""
        if self.tour:
            self._advance(self.tour, min(ticks, STALL_TICKS))
            return
        if ticks > STALL_TICKS:
            self.send(events.FocusLost())
        elif self.session.device.is_busy_with(THINKING):
            ticks = min(ticks, _BUSY_TICKS)
        self.send(events.Tick(self.session.device.most_at_once(ticks)))

    def rest(self, now: float) -> float:
        """The seconds until the handheld next has something to do, if no input comes."""
        device = self.session.device
        if self.tour:
            return inf if self.paused and not self._stepping else 1 / TICKS_PER_SECOND
        if self._guard.unseen:
            return 0
        if (due := device.next_tick) is None:
            return inf
        return self._clock + (due - device.ticks) / TICKS_PER_SECOND - now

    @property
    def scene(self) -> Scene:
        """Ghosts fade and films run by the host's clock: the handheld's may lag or stand still."""
        scene = self.tour.scene if self.tour else Scene.of(self.session.device)
        return scene._replace(ticks=round(self._clock * TICKS_PER_SECOND))

    # A person.

    def give(self, gesture: Gesture) -> str | None:
        """During a tour it steers, and may return a note to show in place of the last one."""
        if self.tour:
            return self._steer(self.tour, gesture)
        heeded = isinstance(gesture, PenUp) or not self.session.ignores_input
        if heeded and self._guard.lets_through(gesture, self.session.device):
            self.send(gesture)
        return None

    def look_away(self) -> None:
        if not self.tour:
            self.send(events.FocusLost())

    # Tours.

    def play(self, tours: Iterator[Performance], *, come_back: bool = False) -> None:
        """Play each in turn. While `looping`, the one that is playing starts again instead.

        With `come_back`, the present handheld waits, and is the watcher's again afterwards.
        """
        if come_back and not self._own:
            self._own = self.session, self._clock
        self._tours = tours
        self.tour, self.ended, self.paused, self._stepping = None, False, False, False
        self._start(next(tours, None))

    def end_tour(self) -> None:
        """The watcher gets the handheld that was waiting, or else the tour's."""
        if not self.tour:
            return
        self.tour, self.paused = None, False
        if self._own:
            (self.session, since), self._own = self._own, None
            self.let_pass(round(max(0, self._clock - since) * TICKS_PER_SECOND))
        else:
            self.session.send(events.TakenOver())

    @property
    def status(self) -> str:
        """The tour's state and its keys, in a few words to show. Empty when there is no tour."""
        if not self.tour:
            return ""
        state = "Paused. Space resumes" if self.paused else "Space pauses"
        loop = "L stops looping" if self.looping else "L loops"
        return f"{state}, Right steps, {loop}"

    def _steer(self, tour: Performance, gesture: Gesture) -> str | None:
        match gesture:
            case Key(" "):
                self.paused, self._stepping = not self.paused, False
            case Key("right" | "pagedown"):  # A presenter's clicker sends the page keys.
                presenting = self.paused
                self._step(tour)
                if presenting:
                    return ""  # An audience is watching.
            case Key("l" | "L"):
                self.looping = not self.looping
            case Key("f1"):
                pass
            case Key() | PenDown() if gesture != Key("pageup"):
                return self._take_over(gesture)
            case _:
                return None
        return self.status

    def _take_over(self, gesture: Key | PenDown) -> str:
        """The gesture counts too, unless it was aimed at another handheld or a moving picture."""
        watched = self.session
        self.end_tour()
        steady = isinstance(gesture, Key) or any(
            button.contains(*gesture) for button in CASE_BUTTONS.values()
        )
        if steady and self.session is watched:
            self.give(gesture)
        elif isinstance(gesture, PenDown):
            self._guard.note_spent(gesture)
        unsaved = "" if self.session.storage.place else ", but nothing is saved"
        return f"Over to you{unsaved}. F1 shows the keys"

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
        if tour:
            self.looping = self.looping if self.tour else tour.loops
            self.tour, self.session = tour, tour.session
        elif self._own:
            self.end_tour()
        else:
            self.ended = True
