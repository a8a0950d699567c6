"""Sorts the pen's strokes by where they begin: screen, silkscreen, writing area or case.

The stream is repaired here, once, so that everything above sees only down, moves, up.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Literal, NamedTuple, TypeAlias

from palmsim import geometry
from palmsim.events import PenDown, PenMove, PenUp
from palmsim.geometry import BUTTONS, DIGIT_AREA, KEYBOARD_CORNERS, LETTER_AREA, SILK_BUTTONS
from palmsim.graphics.art import PAPER, picture
from palmsim.graphics.screen import Screen
from palmsim.ui.desk import Desk
from palmsim.ui.form import CLICK, Form
from palmsim.ui.timers import NO_TIMER

Shift: TypeAlias = Literal["", "once", "lock", "punctuation"]

# Imported at the first stroke, for a quick start.
_RECOGNISE = "palmsim.ui.graffiti:recognise"
_OPEN_KEYBOARD = "palmsim.ui.keyboard:open_keyboard"

_NEXT_SHIFT: dict[Shift, Shift] = {"": "once", "once": "lock", "lock": ""}
_SHIFT_ICONS = {"once": "shift", "lock": "caps-lock", "punctuation": "punctuation"}
_REGIONS = {"screen": geometry.SCREEN, "letters": LETTER_AREA, "digits": DIGIT_AREA, **BUTTONS}
_WRITING_AREAS = ("letters", "digits")
_BACKLIGHT_HOLD = 100
_REPEAT_DELAY, _REPEAT_PERIOD = 50, 12
_LONGEST_TAP = 3  # Pixels that the pen may wander and still make a tap, not a letter.
_LONGEST_INK = 400  # Points. Only a scribble has more.
_INK_SHADES, _SHADE_TICKS = 4, 10


class Ink(NamedTuple):
    """A stroke on the writing area. Its strength falls from 1 once the pen has lifted."""

    points: tuple[tuple[int, int], ...]
    strength: float = 1.0


class Digitiser:
    def __init__(self, desk: Desk, key: Callable[[str], None]) -> None:
        self._desk, self._key = desk, key
        self.awake = True
        self.lit = False
        self._shift: tuple[Shift, Form | None] = "", None  # And the form it was written on.
        self._declined: object = None  # The capital that the shift stroke last turned off.
        self.pressed: str | None = None  # The button that is held down.
        self.ink: Ink | None = None
        self._fading = NO_TIMER
        self._shift_before: Shift = ""  # What a punctuation shift has interrupted.
        self._region: str | None = None
        self._points: list[tuple[int, int]] = []
        self._hold = NO_TIMER

    @property
    def _written_shift(self) -> Shift:
        shift, form = self._shift
        return shift if form is self._desk.top else ""

    @property
    def _capital_due(self) -> object:
        """Where a field shifts by itself, if it does just now."""
        field = self._desk.field
        return (field, field.buffer.shown) if field and field.expects_a_capital else None

    @property
    def shift(self) -> Shift:
        return self._written_shift or (
            "" if self._capital_due in (None, self._declined) else "once"
        )

    def draw(self, screen: Screen) -> None:
        if self.shift:
            screen.rect((143, 146, 10, 11), PAPER)
            screen.bitmap(144, 147, picture("icons", _SHIFT_ICONS[self.shift]))

    def handle(self, event: PenDown | PenMove | PenUp) -> None:
        if isinstance(event, PenDown):
            self.cancel()
            self._begin(event)
        elif isinstance(event, PenUp):
            self._end()
        elif self._region and event != self._points[-1]:
            self._points.append((event.x, event.y))
            if self._region == "screen":
                self._desk.drag(*event)
            elif self._region in _WRITING_AREAS:
                self._show_ink()
            elif self._region in SILK_BUTTONS:
                self.pressed = self._region if BUTTONS[self._region].contains(*event) else None

    def _show_ink(self) -> None:
        self._fading.cancel()
        self.ink = Ink(tuple(self._points[-_LONGEST_INK:]))

    def _fade_ink(self) -> None:
        if self.ink and self.ink.strength > 1 / _INK_SHADES:
            self.ink = self.ink._replace(strength=self.ink.strength - 1 / _INK_SHADES)
            self._fading = self._desk.clock.after(_SHADE_TICKS, self._fade_ink)
        else:
            self.ink = None

    def cancel(self) -> None:
        if self.ink and not self._fading.active:
            self._fading = self._desk.clock.after(_SHADE_TICKS, self._fade_ink)
        self._region = self.pressed = None
        self._hold.cancel()
        self._desk.cancel_stroke()

    def _begin(self, down: PenDown) -> None:
        region = next((name for name, area in _REGIONS.items() if area.contains(*down)), None)
        on_case = region in BUTTONS and region not in SILK_BUTTONS
        if region is None or not (self.awake or on_case):
            return
        self._region, self._points = region, [(down.x, down.y)]
        self.pressed = region if region in BUTTONS else None
        if region == "screen":
            self._desk.press(*down)
        elif region == "Power":
            self._hold = self._desk.clock.after(_BACKLIGHT_HOLD, self._toggle_backlight)
        elif region in ("Up", "Down"):
            if self.awake:
                self._hold = self._desk.clock.after(_REPEAT_DELAY, self._page, _REPEAT_PERIOD)
                self._page()
        elif on_case:
            self.awake = True
            self._press(region.lower())

    def _end(self) -> None:
        region, pressed = self._region, self.pressed
        brief = self._hold.active
        if region == "screen":
            self._desk.release()
        self.cancel()
        if region in _WRITING_AREAS:
            self._write(digits=region == "digits")
        elif pressed in SILK_BUTTONS:
            self._press(pressed.lower())
        elif region == "Power" and brief:
            self.switch(on=not self.awake)

    def switch(self, *, on: bool) -> None:
        self.cancel()
        self.awake, self.lit = on, False
        self._desk.interrupt()

    def _toggle_backlight(self) -> None:
        self.awake, self.lit = True, not self.lit

    def _page(self) -> None:
        self._press("pageup" if self._region == "Up" else "pagedown")

    def _press(self, key: str) -> None:
        self._desk.sound(CLICK)
        self._key(key)

    def _write(self, *, digits: bool) -> None:
        recognise = resolve_name(_RECOGNISE)
        x, y = self._points[0]
        dot = all(max(abs(x - a), abs(y - b)) <= _LONGEST_TAP for a, b in self._points)
        page = next((name for name, area in KEYBOARD_CORNERS.items() if area.contains(x, y)), None)
        shift, top = self.shift, self._desk.top
        if dot and page:
            resolve_name(_OPEN_KEYBOARD)(self._desk, page)
        elif shift == "punctuation":
            self._shift = self._shift_before, top
            if mark := "." if dot else recognise(self._points, digits, punctuation=True):
                self._key(mark)
        elif dot:
            self._shift_before, self._shift = self._written_shift, ("punctuation", top)
        elif (written := recognise(self._points, digits)) == "shift":
            self._shift = _NEXT_SHIFT[shift] if shift == self._written_shift else "", top
            self._declined = self._capital_due
        elif written:
            self._shift = "lock" if shift == "lock" else "", top
            self._key(written.upper() if shift and len(written) == 1 else written)
