"""The stack of open forms, and the time, pen and voice that they share."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from palmsim.events import PenDown, PenMove, PenUp
from palmsim.graphics.screen import Screen
from palmsim.outputs import Tone

if TYPE_CHECKING:
    from palmsim.ui.form import Form

CLICK = Tone(200, 18, duty=0.12)
BEEP = Tone(500, 75, duty=0.22)

# All but a plain timer can be hurried: run to their end with no time passing.
Kind: TypeAlias = Literal["timer", "work", "urgent work", "animation"]


@dataclass(eq=False)
class Timer:
    """A call that is due at some tick, and again every `period` ticks if that is not 0."""

    owner: "Form | None"  # It ends when this form closes.
    due: int
    call: Callable[[], object]
    period: int = 0
    kind: Kind = "timer"
    active: bool = True

    def cancel(self) -> None:
        self.active = False


class Desk:
    def __init__(self) -> None:
        self.ticks = 0
        self.startled_until = 0  # Before this tick, a person's input was meant for another screen.
        self.forms: list[Form] = []
        self.tones: deque[Tone] = deque(maxlen=32)
        self._timers: list[Timer] = []
        self._pen_owner: Form | None = None

    @property
    def top(self) -> "Form":
        return self.forms[-1]

    def show(self, form: "Form") -> None:
        self.cancel_stroke()
        self.forms.append(form)
        if len(self.forms) > 1:
            self.forms[-2].pause()

    def close(self, form: "Form") -> None:
        """Close a form and everything over it."""
        if form not in self.forms:
            return
        self.cancel_stroke()
        del self.forms[self.forms.index(form) :]
        self.cancel_timers(lambda timer: timer.owner not in [None, *self.forms])
        if self.forms:
            self.top.resume()

    def abandon(self) -> None:
        """Drop every form without calling it again."""
        self.forms, self._pen_owner = [], None
        self.cancel_timers(lambda timer: timer.owner is not None)

    def interrupt(self) -> None:
        for form in list(self.forms):
            form.interrupt()

    def draw(self, screen: Screen) -> None:
        base = max(index for index, form in enumerate(self.forms) if form.opaque)
        for form in self.forms[base:]:
            form.paint(screen)

    def pen(self, event: PenDown | PenMove | PenUp) -> None:
        """A stroke belongs to the form that was on top when it began."""
        if isinstance(event, PenDown):
            self._pen_owner = self.top
        owner = self._pen_owner
        if isinstance(event, PenUp):
            self._pen_owner = None
        if owner:
            owner.handle_pen(event)

    def cancel_stroke(self) -> None:
        owner, self._pen_owner = self._pen_owner, None
        if owner:
            owner.cancel_stroke()

    def key(self, name: str) -> None:
        self.top.handle_key(name)

    def sound(self, tone: Tone, *, game: bool = False) -> None:
        self.tones.append(tone)

    def click(self) -> None:
        self.sound(CLICK)

    def beep(self) -> None:
        self.sound(BEEP)

    def schedule(self, timer: Timer) -> Timer:
        self._timers.append(timer)
        return timer

    def cancel_timers(self, which: Callable[[Timer], bool]) -> None:
        for timer in filter(which, self._timers):
            timer.cancel()

    def next_timer(self) -> Timer | None:
        self._timers = [timer for timer in self._timers if timer.active]
        return min(self._timers, key=lambda timer: timer.due, default=None)

    def fire_next_timer(self) -> None:
        """Move the clock on to the next timer, and call it."""
        if timer := self.next_timer():
            self.ticks = timer.due
            timer.due += timer.period
            timer.active = timer.period > 0
            timer.call()

    def first_timer(self, kinds: tuple[Kind, ...]) -> Timer | None:
        return next((timer for timer in self._timers if timer.active and timer.kind in kinds), None)
