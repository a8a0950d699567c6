"""A four-function calculator with a memory."""

from collections.abc import Iterator
from decimal import Context, Decimal
from functools import cache, partial

import numpy as np

from palmsim.apps.application import Application
from palmsim.graphics.art import INK, PAPER, picture
from palmsim.graphics.fonts import BOLD, LARGE_BOLD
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
_SIGNS = {"+": "plus", "-": "minus", "×": "times", "÷": "divide"}
_SIGNS |= {"=": "equals", "±": "sign", ".": "point"}
_KEYS = {"*": "×", "x": "×", "/": "÷", ",": ".", "c": "C", "escape": "C", "backspace": "CE"}
_ROUND = (7, 5, 3, 2, 2, 1, 1)


def _written(number: Decimal) -> str:
    number = number.normalize(_CONTEXT) + 0  # Adding drops the sign of -0.
    return f"{number:f}" if -7 < number.adjusted() < DIGITS else f"{number.normalize():e}"


def _layout() -> Iterator[tuple[str, Bounds]]:
    for row, name in enumerate(_LEFT_KEYS):
        yield name, (1, 28 + 22 * row, 27, 20)
    for row, name in enumerate(_RIGHT_KEYS):
        yield name, (132, 28 + 22 * row, 27, 42 if name == "+" else 20)
    for row, names in enumerate(_PAD):
        for column, name in enumerate(names):
            yield name, (32 + 33 * column, 28 + 100 * row // 3, 30, 30)


@cache
def _pebble(width: int, height: int) -> Mask:
    """A key's shape, round at the ends, with a glint at its top left."""
    radius = min(width, height) / 2
    y, x = np.indices((height, width)) + 0.5
    x, y = x - x.clip(radius, width - radius), y - y.clip(radius, height - radius)
    depth = radius - np.hypot(x, y)
    glint = (abs(depth - 2.4) < 0.6) & (np.maximum(x, y) < -radius / 4)
    shape: Mask = (depth > 0) & ~glint
    return shape


@cache
def _label(name: str) -> Mask:
    if name in _SIGNS:
        return np.equal(picture("icons", _SIGNS[name]), INK)
    letters = BOLD.mask(name)[2:9, :-1]  # Only the rows of the capitals.
    return letters.repeat(2, axis=0).repeat(2, axis=1) if name.isdigit() else letters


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
        elif name == "±" and value:
            self._shown = self._shown[1:] if value < 0 else "-" + self._shown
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
            shown = digit if shown == "0" and digit != "." else shown + digit
        self._shown, self._entry = shown, "typing"

    def draw(self, screen: Screen) -> None:
        screen.rect((0, 0, 160, 25), INK, _ROUND)
        screen.rect((1, 1, 158, 23), PAPER, _ROUND)
        screen.text(8, 7, "M" if Decimal(self._memory) else "")
        screen.text(26, 5, self._operator, LARGE_BOLD)
        screen.text(151, 5, self._shown, LARGE_BOLD, align="right")
