"""The on-screen keyboard."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from palmsim.geometry import Rect
from palmsim.graphics.art import picture
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button, draw_label, push_buttons
from palmsim.ui.desk import Desk
from palmsim.ui.dialogs import Dialog
from palmsim.ui.field import Field
from palmsim.ui.form import CLICK, Form, Widget

PAGES = ("abc", "123", "Int'l")
_TIPS = """\
Tap the keys to type, then tap Done. Shift gives one capital, and cap gives capitals until it is \
tapped again.

The text goes into the field that you were in. Where there is none, it is typed into the \
application."""

# The x of the lines between the keys of each row.
_LINES = (
    (1, *range(14, 132, 13), 158),
    (1, *range(17, 135, 13), 146, 158),
    (1, *range(22, 140, 13), 158),
    (1, 31, 132, 145, 158),
)
_ROWS = {
    "abc": ("q w e r t y u i o p backspace", "tab a s d f g h j k l ; '",
            "cap z x c v b n m , . return", "shift space - /"),
    "Int'l": ("á à ä â å ã æ ç ñ ø backspace", "tab é è ë ê í ì ï î ß ý ÿ",
              "cap ó ò ö ô õ ú ù ü û return", "shift space ¿ «"),
}  # fmt: skip
_ONE_LINE_KEYS = {"space": " ", "tab": " "}
_MANY_LINE_KEYS = {"space": " ", "return": "enter"}
_SHIFTED = dict(zip(";',.-/¿«ßÿ", ':"<>_?¡»ßÿ', strict=True))


def _row(keys: str, lines: Sequence[int], y: int, height: int = 14) -> Iterator[tuple[str, Rect]]:
    for key, (left, right) in zip(keys.split(), pairwise(lines), strict=True):
        yield key, Rect(left + 1, y + 1, right - left - 1, height - 1)


def _layout(page: str) -> Iterator[tuple[str, Rect]]:
    if page in _ROWS:
        for row, keys in enumerate(_ROWS[page]):
            yield from _row(keys, _LINES[row], 79 + 14 * row)
        return
    symbols = ("$ € £ ¥", "[ ] { }", "< > \\ =", "@ ~ & #")
    digits = ("1 2 3", "4 5 6", "7 8 9", "( 0 )")
    signs = (("- + backspace", (123, 135)), ("/ * : !", (123, 135, 146)),
             (". , return", (123, 135)), ("space %", (146,)))  # fmt: skip
    for row in range(4):
        yield from _row(symbols[row], range(1, 50, 12), 81 + 14 * row)
        yield from _row(digits[row], range(51, 109, 19), 73 + 16 * row, 16)
        yield from _row(signs[row][0], (111, *signs[row][1], 158), 81 + 14 * row)
    yield from _row("^ | `", (111, 127, 143, 158), 137)


class _Key(Widget):
    lit = False

    def draw(self, screen: Screen) -> None:
        screen.frame(self.bounds)
        if self.name in ("backspace", "return", "tab"):
            symbol = picture("icons", self.name)
            x, y = self.bounds.centre
            screen.bitmap(x - symbol.shape[1] // 2, y - symbol.shape[0] // 2, symbol)
        else:
            draw_label(screen, self.bounds, self.name)
        if self.pressed or self.lit:
            screen.invert(self.bounds)

    def draw_focus(self, screen: Screen) -> None:
        screen.invert(self.bounds.grown(-1))


class Keyboard(Dialog):
    def __init__(self, owner: Form, page: str) -> None:
        super().__init__("Keyboard", 14, tips=_TIPS)
        self._target = next(
            (w for w in (owner.focus, *owner.controls()) if isinstance(w, Field)), None
        )
        self._owner = owner
        self._field = (self._target or Field(self.bounds)).twin((4, 26, 152, 44))
        self._field.capitalises = False
        self._page, self._shift, self._caps = page, False, False
        self.default = Button("Done", (7, 140, 38, 13), self._done)
        self.escape = self._done
        pages = push_buttons((51, 140, 19, 13), PAGES, lambda: PAGES.index(self._page), self.turn)
        self._fixed: list[Widget] = [self.default, *pages]
        self._lay_out()

    def start(self) -> None:
        self._field.take_focus(self)

    def _lay_out(self) -> None:
        self.widgets = [self._field]
        for name, bounds in _layout(self._page):
            if len(name) == 1 and self._page in _ROWS and self._shift != self._caps:
                name = _SHIFTED.get(name, name.upper())
            key = _Key(name, bounds, partial(self._strike, name))
            key.lit = {"shift": self._shift, "cap": self._caps}.get(name, False)
            self.widgets.append(key)
        self.widgets += self._fixed

    def turn(self, page: int) -> None:
        self._page = PAGES[page]
        self._lay_out()

    def _strike(self, name: str) -> None:
        if name == "return" and not self._field.has_lines:
            self._done()
            return
        if name == "cap":
            self._caps = not self._caps
        self._shift = name == "shift" and not self._shift
        self._lay_out()
        keys = _MANY_LINE_KEYS if self._field.has_lines else _ONE_LINE_KEYS
        self._field.key(self, keys.get(name, name))

    def key(self, name: str) -> bool:
        return (len(name) == 1 or name == "backspace") and self._field.key(self, name)

    def _done(self) -> None:
        self.close()
        if target := self._target:
            target.buffer.select(target.buffer.caret, target.buffer.caret)
            if target.has_lines:
                target.take_focus(self._owner)
        else:
            for letter in self._field.text:
                self.send_key(letter)


def open_keyboard(desk: Desk, page: str) -> None:
    """One that is open already turns to the page."""
    desk.sound(CLICK)
    if opened := next((form for form in desk.forms if isinstance(form, Keyboard)), None):
        opened.turn(PAGES.index(page))
    else:
        desk.show(Keyboard(desk.top, page))
