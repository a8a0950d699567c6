"""The scrollbar."""

from collections.abc import Callable, Iterator

from palmsim.geometry import Rect, clamped
from palmsim.graphics.art import PAPER
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.controls import Repeating, draw_triangle
from palmsim.ui.widget import Parent, Target, scroll_distance


class Scrollbar(Repeating):
    """`value` runs from 0 to `most`, and `page` lines are in view. Hidden when all of them are."""

    focusable = False
    delay = period = 10

    def __init__(
        self,
        bounds: Bounds,
        page: int,
        most: int = 0,
        value: int = 0,
        changed: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__("scrollbar", bounds)
        self.page, self.most, self.value = page, most, value
        self._trough = Rect(bounds[0] + 2, bounds[1] + 6, 3, bounds[3] - 12)
        self._changed = changed
        self._pen_y = 0
        self._grip: int | None = None  # Where on the thumb the pen holds it.

    def scroll(self, lines: int) -> None:
        before, self.value = self.value, clamped(self.value + lines, 0, self.most)
        if self._changed and self.value != before:
            self._changed(self.value)

    def key(self, form: Parent, name: str) -> bool:
        """The page keys work it. The arrows are left to the focus."""
        paging = name in ("pageup", "pagedown")
        if paging:
            self.scroll(scroll_distance(name, self.page))
        return paging

    def _thumb(self) -> Rect:
        x, y, width, length = self._trough
        height = max(6, length * self.page // (self.most + self.page))
        return Rect(x, y + (length - height) * self.value // max(self.most, 1), width, height)

    def hit(self, x: int, y: int) -> bool:
        return self.most > 0 and super().hit(x, y)

    def targets(self) -> Iterator[Target]:
        if self.most:
            arrow = self.bounds._replace(height=6)
            yield Target("Scroll up", arrow)
            yield Target("Scroll down", arrow._replace(y=self._trough.bottom))

    def draw(self, screen: Screen) -> None:
        if self.most:
            thumb, centre = self._thumb(), self._trough.centre[0]
            draw_triangle(screen, centre, self.bounds.y + 1, range(1, 8, 2))
            draw_triangle(screen, centre, self.bounds.bottom - 5, range(7, 0, -2))
            screen.checker(self._trough, odd=True)
            screen.rect(thumb.grown(1), PAPER)
            screen.rect(thumb)

    def press(self, form: Parent, x: int, y: int) -> None:
        thumb = self._thumb()
        self._grip = y - thumb.y if thumb.y <= y < thumb.bottom else None
        super().press(form, x, y)

    def drag(self, form: Parent, x: int, y: int) -> None:
        self.pressed, self._pen_y = self.hit(x, y), y
        if self._grip is not None:
            thumb = self._thumb()
            travel = max(1, self._trough.height - thumb.height)
            self.scroll(round((y - self._grip - thumb.y) * self.most / travel))

    def activate(self, form: Parent) -> None:
        y, thumb = self._pen_y, self._thumb()
        if self._grip is None:
            lines = self.page if self._trough.y <= y < self._trough.bottom else 1
            if y < thumb.y:
                self.scroll(-lines)
            elif y >= thumb.bottom:
                self.scroll(lines)
