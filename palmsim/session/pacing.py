"""A handheld in real time, for any host: its pace, stalls and the pause after a result.

The host says what time it is, in seconds. That should be the wall clock's time, since a
monotonic clock may stand still while a laptop sleeps.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from math import inf

from palmsim import events
from palmsim.events import THINKING, TICKS_PER_SECOND, Event, Gesture, PenUp
from palmsim.render.scene import Scene
from palmsim.session.double_tap import DoubleTapGuard
from palmsim.session.session import Session

STALL_TICKS = 100  # A longer gap is a dragged window or a sleeping laptop, not time to play in.
_BUSY_TICKS = 1  # While a solver runs, time slows down sooner than a frame grows long.
_MOST_DRIFT = timedelta(seconds=1)


class Pacer:
    def __init__(
        self, session: Session, now: float = 0, listener: Callable[[Event], None] | None = None
    ) -> None:
        """The listener hears every event that the handheld is sent, as a recorder must."""
        self.session = session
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
        if self.session is self._dated:
            # Ticks that are let go, or a change of the host's clock, would leave the date wrong.
            right = datetime.fromtimestamp(now) + self._ahead
            if abs(right - self.session.device.now) > _MOST_DRIFT:
                self.send(events.SetTime(right))

    def let_pass(self, ticks: int) -> None:
        """So many have gone by since the last frame."""
        if ticks > STALL_TICKS:
            self.send(events.FocusLost())
        elif self.session.device.is_busy_with(THINKING):
            ticks = min(ticks, _BUSY_TICKS)
        self.send(events.Tick(self.session.device.most_at_once(ticks)))

    def rest(self, now: float) -> float:
        """The seconds until the handheld next has something to do, if no input comes."""
        device = self.session.device
        if self._guard.unseen:
            return 0
        if (due := device.next_tick) is None:
            return inf
        return self._clock + (due - device.ticks) / TICKS_PER_SECOND - now

    @property
    def scene(self) -> Scene:
        """Ghosts fade and films run by the host's clock: the handheld's may lag or stand still."""
        scene = self._on_show()
        return scene._replace(ticks=round(self._clock * TICKS_PER_SECOND))

    def _on_show(self) -> Scene:
        return Scene.of(self.session.device)

    # A person.

    def give(self, gesture: Gesture) -> str | None:
        """It may return a note, to show in place of the last one."""
        heeded = isinstance(gesture, PenUp) or not self.session.ignores_input
        if heeded and self._guard.lets_through(gesture, self.session.device):
            self.send(gesture)
        return None

    def look_away(self) -> None:
        self.send(events.FocusLost())
