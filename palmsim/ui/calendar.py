"""The date picker: a month's days, under choosers of the year and the month."""

from calendar import monthrange
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from palmsim.geometry import Rect, clamped
from palmsim.graphics.art import INK, PAPER, Bitmap
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Repeating, push_buttons
from palmsim.ui.form import ARROWS, Action, Form, Target, Widget, scroll_distance
from palmsim.words import MONTHS

_WIDTH, _HEIGHT = 22, 12  # Of a day.
_DIM = 8  # The palest grey that a 1-bit screen still shows.


class _YearArrow(Repeating):
    def __init__(self, way: int, top: int, action: Action) -> None:
        name = "Next year" if way > 0 else "Previous year"
        super().__init__(name, (74 + 23 * way, top, 13, 11), action)
        self._way = way

    def draw(self, screen: Screen) -> None:
        x, y = self.bounds.centre
        for step in range(5):
            screen.rect((x + self._way * (2 - step), y - step, 1, 2 * step + 1))
        if self.pressed:
            screen.invert(self.bounds)


class Calendar(Widget):
    """122 rows from `top`. Give the form its `widgets`, which are it and its choosers."""

    def __init__(
        self,
        top: int,
        day: date,
        chosen: Callable[[date], object],
        mark: Callable[[date], Bitmap | None] | None = None,
        first: date = date(1904, 1, 1),
        last: date = date(2031, 12, 31),
    ) -> None:
        super().__init__("calendar", (3, top + 50, 7 * _WIDTH, 6 * _HEIGHT))
        self.day, self._mark = day, mark
        self.action = lambda: chosen(self.day)
        self._first, self._last = min(first, day), max(last, day)
        self._top = top
        arrows = [_YearArrow(way, top, partial(self._turn, 12 * way)) for way in (-1, 1)]
        self.widgets = [self, *arrows, *self._months(1, top + 13), *self._months(7, top + 25)]

    def _months(self, first: int, top: int) -> list[Widget]:
        def choose(index: int) -> None:
            self._turn(first + index - self.day.month)

        names = MONTHS[first - 1 : first + 5]
        return [*push_buttons((6, top, 24, 11), names, lambda: self.day.month - first, choose)]

    def _turn(self, months: int) -> None:
        year, month = divmod(12 * self.day.year + self.day.month - 1 + months, 12)
        year = clamped(year, date.min.year, date.max.year)
        day = date(year, month + 1, min(self.day.day, monthrange(year, month + 1)[1]))
        self.day = max(self._first, min(day, self._last))

    def _cells(self) -> dict[date, Rect]:
        """Where each day of the month lies. A week begins on Sunday."""
        weekday, length = monthrange(self.day.year, self.day.month)
        corner, cells = self.bounds._replace(width=_WIDTH, height=_HEIGHT), {}
        for index in range(length):
            row, column = divmod((weekday + 1) % 7 + index, 7)
            cells[self.day.replace(day=index + 1)] = corner.moved(_WIDTH * column, _HEIGHT * row)
        return cells

    def _open_cells(self) -> dict[date, Rect]:
        return {day: at for day, at in self._cells().items() if self._first <= day <= self._last}

    def targets(self) -> Iterator[Target]:
        return (Target(str(day.day), cell) for day, cell in self._open_cells().items())

    def hit(self, x: int, y: int) -> bool:
        return any(cell.contains(x, y) for cell in self._open_cells().values())

    def drag(self, form: Form, x: int, y: int) -> None:
        under = [day for day, cell in self._open_cells().items() if cell.contains(x, y)]
        self.day, self.pressed = under[0] if under else self.day, bool(under)

    def key(self, form: Form, name: str) -> bool:
        """Past the month's top or bottom, the focus leaves."""
        if name in ("pageup", "pagedown"):
            self._turn(scroll_distance(name, 1))
            return True
        if name not in ARROWS:
            return False
        across, down = ARROWS[name]
        form.focus_shown, days = True, {day.day: day for day in self._open_cells()}
        moved = days.get(self.day.day + across + 7 * down)
        self.day = moved or self.day
        return bool(moved or across)

    def draw(self, screen: Screen) -> None:
        screen.text(81, self._top, str(self.day.year), BOLD, align="centre")
        middle = 9 if self._mark else 12  # Of a day's number, which makes room for a mark.
        for column, letter in enumerate("SMTWTFS"):
            x = self.bounds.x + _WIDTH * column + middle
            screen.text(x, self._top + 38, letter, BOLD, align="centre")
        for day, cell in self._cells().items():
            grey = INK if self._first <= day <= self._last else _DIM
            screen.text(cell.x + middle, cell.y, str(day.day), grey=grey, align="centre")
            if grey == _DIM and screen.depth == 1:
                screen.checker(cell, PAPER)
            if self._mark and (mark := self._mark(day)) is not None:
                screen.bitmap(cell.x + 14, cell.y + 2, mark)
            if day == self.day:
                screen.invert(cell._replace(height=_HEIGHT - 1), (1,))

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self._cells()[self.day]._replace(height=_HEIGHT - 1).grown(1), dotted=True)
