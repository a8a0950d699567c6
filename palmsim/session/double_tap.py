"""Keeps the second half of a double tap off a screen that the first half has brought up."""

from math import dist

from palmsim.device.device import Device
from palmsim.events import Gesture, Key, PenDown, PenUp

_QUICK_TICKS = 40  # From the pen's lifting to its next press.
_SLOWEST_TAP = 100  # Ticks that opening an application may take, while the next press waits.
_NEAR = 8  # Pixels. A finger wanders further than a mouse.


class DoubleTapGuard:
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
