"""Graffiti's reference card, with a line to practise on."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from palmsim.apps.application import Application
from palmsim.graphics.art import Bitmap
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import push_buttons
from palmsim.ui.field import Field
from palmsim.ui.graffiti import reference_strokes

_LABELS = {" ": "space", "enter": "return"}
_PAGES: dict[str, Sequence[Sequence[str]]] = {
    "abc": ("abcdefg", "hijklmn", "opqrstu", "vwxyz"),
    "123": ("01234", "56789", (" ", "backspace", "enter"), ("shift", "command")),
}
_SIZE = 13


@cache
def _stroke(name: str) -> Bitmap:
    sheet = Screen()
    points = [(1 + round(x * _SIZE), 1 + round(y * _SIZE)) for x, y in reference_strokes()[name]]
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
        self.widgets = [
            field,
            *push_buttons((110, 1, 24, 10), list(_PAGES), lambda: self._page, self._turn),
        ]

    def _turn(self, page: int) -> None:
        self._page = page

    def key(self, name: str) -> bool:
        if name in ("pageup", "pagedown"):
            self._turn(1 - self._page)
        return False

    def draw(self, screen: Screen) -> None:
        rows = list(_PAGES.values())[self._page]
        for row, names in enumerate(rows):
            pitch = 156 // len(rows[0]) if isinstance(names, str) else 52
            for column, name in enumerate(names):
                x, y = 3 + pitch * column + pitch // 2, 19 + 31 * row
                screen.paste(x - 8, y, _stroke(name))
                screen.text(x, y + 16, _LABELS.get(name, name), align="centre")
        screen.text(1, 147, "Try it:")
