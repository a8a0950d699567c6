"""A four-function calculator."""

from decimal import Context, Decimal
from functools import partial

from palmsim.apps.application import Application
from palmsim.graphics.art import INK, PAPER
from palmsim.graphics.fonts import LARGE_BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.widget import Widget

DIGITS = 10
_CONTEXT = Context(prec=DIGITS, Emax=99, Emin=-99)
_OPERATIONS = {
    "+": _CONTEXT.add,
    "-": _CONTEXT.subtract,
    "×": _CONTEXT.multiply,
    "÷": _CONTEXT.divide,
}
_ROWS = ("C CE ± ÷", "7 8 9 ×", "4 5 6 -", "1 2 3 +", "0 . =")
_KEYS = {"*": "×", "x": "×", "/": "÷", ",": ".", "c": "C", "escape": "C", "backspace": "CE"}
_ROUND = (7, 5, 3, 2, 2, 1, 1)


def _written(number: Decimal) -> str:
    number = number.normalize(_CONTEXT) + 0  # Adding drops the sign of -0.
    return f"{number:f}" if -7 < number.adjusted() < DIGITS else f"{number.normalize():e}"


class _Key(Widget):
    def draw(self, screen: Screen) -> None:
        screen.rect(self.bounds, INK, _ROUND)
        x, y = self.bounds.centre
        screen.text(x + 1, y - 7, self.name, LARGE_BOLD, PAPER, "centre")
        if self.pressed:
            screen.invert(self.bounds.grown(-1), _ROUND[1:])

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds, dotted=True)


class Calc(Application):
    def start(self) -> None:
        super().start()
        self.title = ""
        self._shown, self._left, self._operator, self._typing = self.system.store.get(
            "calc", ("0", "0", "", False)
        )
        for row, names in enumerate(_ROWS):
            for column, name in enumerate(names.split()):
                bounds = (2 + 40 * column, 31 + 26 * row, 76 if name == "=" else 36, 23)
                self.widgets.append(_Key(name, bounds, partial(self._strike, name)))
        self.default = self.widgets[-1]

    def snapshot(self) -> object:
        return [self._shown, self._left, self._operator, self._typing]

    def key(self, name: str) -> bool:
        name = _KEYS.get(name, name)
        known = any(name == key.name for key in self.widgets)
        if known:
            self.focus.visible = False
            self._strike(name)
        return known

    def _strike(self, name: str) -> None:
        if name == "C" or self._shown == "Error":
            self._shown, self._operator, self._typing = "0", "", False
        if name == "CE":
            self._shown, self._typing = "0", True
        elif name == "±" and Decimal(self._shown):
            self._shown = self._shown[1:] if self._shown[0] == "-" else "-" + self._shown
        elif name.isdigit() or name == ".":
            self._enter(name)
        elif name in _OPERATIONS or name == "=":
            self._calculate(name)
        self.system.store["calc"] = self.snapshot()

    def _enter(self, digit: str) -> None:
        shown = self._shown if self._typing else "0"
        full = sum(map(str.isdigit, shown)) >= DIGITS or (digit == "." and "." in shown)
        if not full:
            shown = digit if shown == "0" and digit != "." else shown + digit
        self._shown, self._typing = shown, True

    def _calculate(self, operator: str) -> None:
        value = Decimal(self._shown)
        try:
            if self._operator and (self._typing or operator == "="):
                value = _OPERATIONS[self._operator](Decimal(self._left), value)
            self._shown = self._left = _written(value)
        except ArithmeticError:
            self._shown, operator = "Error", "="
        self._operator, self._typing = operator.strip("="), False

    def draw(self, screen: Screen) -> None:
        screen.rect((0, 1, 160, 26), INK, _ROUND)
        screen.rect((1, 2, 158, 24), PAPER, _ROUND)
        screen.text(10, 7, self._operator, LARGE_BOLD)
        screen.text(151, 7, self._shown, LARGE_BOLD, align="right")
