"""A four-function calculator with a memory."""

from collections.abc import Iterator
from decimal import Context, Decimal
from functools import cache, partial

import numpy as np

from palmsim.apps.application import Application
from palmsim.graphics.art import INK, PAPER, picture
from palmsim.graphics.fonts import LARGE_BOLD, LED
from palmsim.graphics.screen import Bounds, Mask, Screen
from palmsim.ui.form import Widget

DIGITS = 10
_CONTEXT = Context(prec=DIGITS, Emax=99, Emin=-99)
_OPERATIONS = {
    "+": _CONTEXT.add,
    "-": _CONTEXT.subtract,
    "×": _CONTEXT.multiply,
    "÷": _CONTEXT.divide,
}
_PAD = ("789", "456", "123", "0.=")
_LEFT_KEYS, _RIGHT_KEYS = ("%", "MC", "MR", "M+", "CE", "C"), "±÷×-+"
_KEYS = {"*": "×", "x": "×", "/": "÷", ",": ".", "c": "C", "escape": "C", "backspace": "CE"}
_ROUND = (7, 5, 3, 2, 2, 1, 1)


def _written(number: Decimal) -> str:
    number = number.normalize(_CONTEXT) + 0  # Adding drops the sign of -0.
    return f"{number:f}" if -7 < number.adjusted() < DIGITS else f"{number.normalize():e}"


def _layout() -> Iterator[tuple[str, Bounds]]:
    for row, name in enumerate(_LEFT_KEYS):
        yield name, (0, 25 + 23 * row, 28, 19)
    for row, name in enumerate(_RIGHT_KEYS):
        yield name, (132, 25 + 23 * row, 28, 42 if name == "+" else 19)
    for row, names in enumerate(_PAD):
        for column, name in enumerate(names):
            yield name, (33 + 33 * column, 25 + 35 * row, 29, 29)


@cache
def _pebble(width: int, height: int) -> Mask:
    """A key's shape: an oval, drawn out if it is tall, with a glint at its top left."""
    across, down = width / 2, min(width, height) / 2
    y, x = np.indices((height, width)) + 0.5
    x, y = x - across, y - y.clip(down, height - down)
    power = 2 if width == height else 2.3  # A fuller curve, with room for two letters.

    def within(inset: float) -> Mask:
        inside: Mask = abs(x / (across - inset)) ** power + abs(y / (down - inset)) ** power < 1
        return inside

    glint = within(1.5) & ~within(2.7) & (np.maximum(x / across, y / down) < -0.25)
    shape: Mask = within(0) & ~glint
    return shape


@cache
def _label(name: str) -> Mask:
    return np.equal(picture("calc", name), INK)


class _Key(Widget):
    def draw(self, screen: Screen) -> None:
        left, top, width, height = self.bounds
        screen.stencil(left, top, _pebble(width, height))
        if self.pressed:
            screen.stencil(left + 1, top + 1, _pebble(width - 2, height - 2), PAPER)
        label = _label(self.name)
        x, y = left + (width - label.shape[1] + 1) // 2, top + (height - len(label)) // 2
        screen.stencil(x, y, label, INK if self.pressed else PAPER)

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds, dotted=True)


class Calc(Application):
    def start(self) -> None:
        super().start()
        self.title = ""
        state = self.system.store.get("calc", ("0", "0", "", "", "0"))
        # The entry is "typing", "given" for a whole number such as the memory's, or "" for none.
        self._shown, self._left, self._operator, self._entry, self._memory = state
        self.widgets = [_Key(name, at, partial(self._strike, name)) for name, at in _layout()]
        self.form.default = self.widgets[-1]

    def snapshot(self) -> object:
        return [self._shown, self._left, self._operator, self._entry, self._memory]

    def key(self, name: str) -> bool:
        name = _KEYS.get(name, name)
        known = any(name == key.name for key in self.widgets)
        if known:
            self.form.focus_shown = False
            self._strike(name)
        return known

    def _strike(self, name: str) -> None:
        if name == "C" or self._shown == "Error":
            self._shown, self._operator, self._entry = "0", "", ""
        try:
            self._work(name, Decimal(self._shown))
        except ArithmeticError:
            self._shown, self._operator = "Error", ""
        self.system.store["calc"] = self.snapshot()

    def _work(self, name: str, value: Decimal) -> None:
        if name in ("CE", "MR"):
            self._shown, self._entry = "0" if name == "CE" else self._memory, "given"
        elif name == "MC":
            self._memory = "0"
        elif name == "M+":
            self._memory = _written(_CONTEXT.add(Decimal(self._memory), value))
            if self._entry:
                self._entry = "given"
        elif name == "%":
            whole = Decimal(self._left if self._operator in ("+", "-") else 1)
            self._shown, self._entry = _written(whole * value / 100), "given"
        elif name == "±":
            if self._entry != "typing" and (not value or (self._operator and not self._entry)):
                self._shown, self._entry = "0", "typing"  # It is the sign of the number to come.
            self._shown = f"-{self._shown}".removeprefix("--")
        elif name.isdigit() or name == ".":
            self._enter(name)
        elif name in _OPERATIONS or name == "=":
            if self._operator and (self._entry or name == "="):
                value = _OPERATIONS[self._operator](Decimal(self._left), value)
            self._shown = self._left = _written(value)
            self._operator, self._entry = name.strip("="), ""

    def _enter(self, digit: str) -> None:
        shown = self._shown if self._entry == "typing" else "0"
        full = sum(map(str.isdigit, shown)) >= DIGITS or (digit == "." and "." in shown)
        if not full:
            shown = (shown[:-1] if shown in ("0", "-0") and digit != "." else shown) + digit
        self._shown, self._entry = shown, "typing"

    def draw(self, screen: Screen) -> None:
        screen.rect((0, 0, 160, 23), INK, _ROUND)
        screen.rect((2, 2, 157, 20), PAPER, _ROUND)  # Sunken, with a shadow at its top left.
        screen.text(7, 6, "M" if Decimal(self._memory) else "")
        screen.text(18, 4, self._operator, LARGE_BOLD)
        fits = "e" not in self._shown.lower() and LED.width(self._shown) < 126  # It has no letters.
        font = LED if fits else LARGE_BOLD
        screen.text(153, 12 - font.height // 2, self._shown, font, align="right")
