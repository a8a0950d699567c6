"""Sorts the pen's strokes by where they begin: screen, silkscreen, writing area or case.

The stream is repaired here, once, so that everything above sees only down, moves, up.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

from palmsim.events import PenDown, PenMove, PenUp
from palmsim.geometry import (
    BUTTONS,
    DIGIT_AREA,
    KEYBOARD_CORNERS,
    LETTER_AREA,
    SCREEN,
    SILK_BUTTONS,
)
from palmsim.graphics.art import PAPER, picture
from palmsim.graphics.screen import Screen
from palmsim.ui.desk import Desk
from palmsim.ui.form import CLICK, Form
from palmsim.ui.timers import Timer

Shift: TypeAlias = Literal["", "once", "lock"]

_NEXT_SHIFT: dict[Shift, Shift] = {"": "once", "once": "lock", "lock": ""}
_REGIONS = {"screen": SCREEN, "letters": LETTER_AREA, "digits": DIGIT_AREA, **BUTTONS}
_BACKLIGHT_HOLD = 100
_REPEAT_DELAY, _REPEAT_PERIOD = 50, 12
_LONGEST_TAP = 3  # Pixels that the pen may wander and still make a tap, not a letter.


class Digitiser:
    def __init__(self, desk: Desk, key: Callable[[str], None]) -> None:
        self._desk, self._key = desk, key
        self.awake = True
        self.lit = False
        self._shift: tuple[Shift, Form | None] = "", None  # And the form it was written on.
        self.pressed: str | None = None  # The button that is held down.
        self._region: str | None = None
        self._points: list[tuple[int, int]] = []
        self._hold: Timer | None = None

    @property
    def shift(self) -> Shift:
        shift, form = self._shift
        return shift if form is self._desk.top else ""

    def draw(self, screen: Screen) -> None:
        """Show a shift that is waiting for its letter."""
        if self.shift:
            screen.rect((148, 145, 9, 11), PAPER)
            screen.bitmap(149, 146, picture("icons", "shift"))
        if self.shift == "lock":
            screen.rect((149, 152, 7, 1), PAPER)

    def handle(self, event: PenDown | PenMove | PenUp) -> None:
        if isinstance(event, PenDown):
            self.cancel()
            self._begin(event)
        elif isinstance(event, PenUp):
            self._end()
        elif self._region and event != self._points[-1]:
            self._points.append(event)
            if self._region == "screen":
                self._desk.pen(event)
            elif self._region in SILK_BUTTONS:
                self.pressed = self._region if BUTTONS[self._region].contains(*event) else None

    def cancel(self) -> None:
        self._region = self.pressed = None
        if self._hold:
            self._hold.cancel()
        self._desk.cancel_stroke()

    def _begin(self, down: PenDown) -> None:
        region = next((name for name, area in _REGIONS.items() if area.contains(*down)), None)
        on_case = region in BUTTONS and region not in SILK_BUTTONS
        if region is None or not (self.awake or on_case):
            return
        self._region, self._points = region, [down]
        self.pressed = region if region in BUTTONS else None
        if region == "screen":
            self._desk.pen(down)
        elif region == "Power":
            self._while_held(_BACKLIGHT_HOLD, self._toggle_backlight)
        elif region in ("Up", "Down"):
            if self.awake:
                self._while_held(_REPEAT_DELAY, self._page, _REPEAT_PERIOD)
                self._page()
        elif on_case:
            self.awake = True
            self._press(region.lower())

    def _end(self) -> None:
        region, pressed = self._region, self.pressed
        brief = bool(self._hold and self._hold.active)
        if region == "screen":
            self._desk.pen(PenUp())
        self.cancel()
        if region in ("letters", "digits"):
            self._write(digits=region == "digits")
        elif pressed in SILK_BUTTONS:
            self._press(pressed.lower())
        elif region == "Power" and brief:
            self.awake, self.lit = not self.awake, False
            self._desk.interrupt()

    def _while_held(self, delay: int, call: Callable[[], None], period: int = 0) -> None:
        clock = self._desk.clock
        self._hold = clock.schedule(Timer(None, clock.ticks + delay, call, period))

    def _toggle_backlight(self) -> None:
        self.awake, self.lit = True, not self.lit

    def _page(self) -> None:
        self._press("pageup" if self._region == "Up" else "pagedown")

    def _press(self, key: str) -> None:
        self._desk.sound(CLICK)
        self._key(key)

    def _write(self, *, digits: bool) -> None:
        from palmsim.ui.graffiti import recognise

        x, y = self._points[0]
        if all(max(abs(x - a), abs(y - b)) <= _LONGEST_TAP for a, b in self._points):
            self._tap_writing_area(x, y)
            return
        written = recognise(self._points, digits)
        shift, top = self.shift, self._desk.top
        if written == "shift":
            self._shift = _NEXT_SHIFT[shift], top
        elif written:
            self._shift = "lock" if shift == "lock" else "", top
            self._key(written.upper() if shift and len(written) == 1 else written)

    def _tap_writing_area(self, x: int, y: int) -> None:
        from palmsim.ui.keyboard import PAGES, Keyboard

        for page, corner in KEYBOARD_CORNERS.items():
            if corner.contains(x, y):
                self._desk.sound(CLICK)
                if opened := next((f for f in self._desk.forms if isinstance(f, Keyboard)), None):
                    opened.turn(PAGES.index(page))
                else:
                    self._desk.show(Keyboard(self._desk.top, page))
