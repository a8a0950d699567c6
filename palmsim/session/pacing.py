"""A handheld in real time, for any host: its pace, stalls and the pause after a result.

The host says what time it is, in seconds. That should be the wall clock's time, since a
monotonic clock may stand still while a laptop sleeps.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from math import dist, inf

from palmsim import events
from palmsim.device.device import Device
from palmsim.events import THINKING, TICKS_PER_SECOND, Event, Gesture, Key, PenDown, PenUp
from palmsim.session.session import Session

STALL_TICKS = 100  # A longer gap is a dragged window or a sleeping laptop, not time to play in.
_BUSY_TICKS = 1  # While a solver runs, time slows down sooner than a frame grows long.
_MOST_DRIFT = timedelta(seconds=1)
_QUICK_TICKS = 40  # From the pen's lifting to its next press.
_SLOWEST_TAP = 100  # Ticks that opening an application may take, while the next press waits.
_NEAR = 8  # Pixels. A finger wanders further than a mouse.


class DoubleTapGuard:
    """Keeps the second half of a double tap off a screen that the first half has brought up."""

    def __init__(self) -> None:
        self._first: tuple[PenDown, object] | None = None  # A press, and what it was aimed at.
        self._lifted = 0  # The tick.
        self._dropping = False
        self.unseen = False  # The host has not come back since the pen lifted.

    def lets_through(self, gesture: Gesture, device: Device) -> bool:
        if isinstance(gesture, Key):
            self._first = None
            return True
        if isinstance(gesture, PenDown):
            self._dropping = self._is_second_half(gesture, device)
            if not self._dropping:
                self._first = gesture, device.setting_at(*gesture)
        elif isinstance(gesture, PenUp) and not self._dropping:
            self._lifted, self.unseen = device.ticks, True
        return not self._dropping

    def note_spent(self, press: PenDown) -> None:
        """The press did something other than work this handheld, so its whole screen is new."""
        self._first, self._dropping = (press, None), False

    def keep_time(self, gone_by: int, sent: int) -> None:
        """The host's ticks count, even those let go, but not those that the tap itself took."""
        self._lifted += sent - gone_by + (min(gone_by, _SLOWEST_TAP) if self.unseen else 0)
        self.unseen = False

    def _is_second_half(self, press: PenDown, device: Device) -> bool:
        if not self._first or abs(device.ticks - self._lifted) >= _QUICK_TICKS:
            return False
        first, aimed_at = self._first
        return dist(first, press) <= _NEAR and device.setting_at(*first) != aimed_at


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

    # A person.

    def give(self, gesture: Gesture) -> str | None:
        """It may return a note, to show in place of the last one."""
        heeded = isinstance(gesture, PenUp) or not self.session.ignores_input
        if heeded and self._guard.lets_through(gesture, self.session.device):
            self.send(gesture)
        return None
