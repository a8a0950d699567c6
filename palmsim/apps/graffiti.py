"""Graffiti's reference card, with a line to practise on."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from palmsim.apps.application import Application
from palmsim.graphics.art import Bitmap
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import push_buttons
from palmsim.ui.field import Field
from palmsim.ui.graffiti import reference_strokes


class _Page(NamedTuple):
    label: str
    rows: Sequence[Sequence[str]]
    punctuation: bool = False


_CAPS_LOCK = "caps lock"  # The shift stroke, twice.
_LABELS = {" ": "space", "enter": "return"}
_GESTURES = (" ", "backspace", "enter", "command"), ("shift", _CAPS_LOCK, "left", "right")
_PAGES = (
    _Page("abc", ("abcdefg", "hijklmn", "opqrstu", "vwxyz")),
    _Page("123", ("01234", "56789", *_GESTURES)),
    _Page(". ? !", (".,'\"?!", ";:()-/", ("@", "$", "`", "_", "tab")), punctuation=True),
    _Page("+ { }", ("+*=<>%", "{}[]\\#", "&|^~"), punctuation=True),
)
_SIZE = 13
_ROW_HEIGHT = 31


@cache
def _stroke(name: str, punctuation: bool) -> Bitmap:
    sheet, stroke = Screen(), reference_strokes(punctuation)[name]
    points = [(1 + round(x * _SIZE), 1 + round(y * _SIZE)) for x, y in stroke]
    for start, end in pairwise(points):
        sheet.line(*start, *end)
    sheet.rect((points[0][0] - 1, points[0][1] - 1, 3, 3))
    return sheet.pixels[: _SIZE + 3, : _SIZE + 3].copy()


class Graffiti(Application):
    def start(self) -> None:
        super().start()
        self._page = 0
        field = Field((34, 147, 110, 11))
        field.take_focus(self.form)
        labels = [page.label for page in _PAGES]
        buttons = push_buttons((60, 1, 24, 10), labels, lambda: self._page, self._turn)
        self.widgets = [field, *buttons]

    def _turn(self, page: int) -> None:
        self._page = page % len(_PAGES)

    def key(self, name: str) -> bool:
        if name in ("pageup", "pagedown"):
            self._turn(self._page + (1 if name == "pagedown" else -1))
        return False

    def draw(self, screen: Screen) -> None:
        page, y = _PAGES[self._page], 19
        if page.punctuation:
            screen.text(80, y + 2, "Tap a dot, then make the stroke:", align="centre")
            y += 22
        for names in page.rows:
            pitch = 156 // (len(names) if names in _GESTURES else len(page.rows[0]))
            for column, name in enumerate(names):
                self._draw_stroke(screen, 3 + pitch * column + pitch // 2, y, name)
            y += _ROW_HEIGHT
        screen.text(1, 147, "Try it:")

    def _draw_stroke(self, screen: Screen, x: int, y: int, name: str) -> None:
        if name == _CAPS_LOCK:
            screen.paste(x - 16, y, _stroke("shift", False))
            screen.paste(x - 4, y, _stroke("shift", False))
        else:
            screen.paste(x - 8, y, _stroke(name, _PAGES[self._page].punctuation))
        screen.text(x, y + 16, _LABELS.get(name, name), align="centre")
