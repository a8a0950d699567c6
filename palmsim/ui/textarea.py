"""A field of many lines, with a scrollbar."""

from collections.abc import Callable, Iterator

from palmsim.events import Edit
from palmsim.formats.text import plain_line_ends
from palmsim.geometry import Rect, clamped
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.controls import Scrollbar
from palmsim.ui.dialogs import Alert
from palmsim.ui.field import Field
from palmsim.ui.form import Form, Target, scroll_distance
from palmsim.ui.rows import Row, Rows, edges
from palmsim.ui.timers import NO_TIMER

_BAR_WIDTH = 7
_SCROLL_TICKS = 8  # A row, while the pen is held above or below the text.
_WRITTEN = {"enter": "\n", "tab": "\t"}


class TextArea(Field):
    """Enter and Tab are text here. Up at its start, or Down at its end, passes the focus on."""

    has_lines = True

    def __init__(
        self,
        bounds: Bounds,
        text: str = "",
        limit: int = 4096,
        changed: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(bounds, "", limit, changed)
        self.text = text  # Whole, even if it is over the limit: then it can only shrink.

    def _settle_in(self, bounds: Rect) -> None:
        super()._settle_in(bounds)
        self._paper = bounds._replace(width=bounds.width - _BAR_WIDTH)
        self._wrapped = Rows(self._paper.width - 2)
        bar = (self._paper.right, bounds.y + 2, _BAR_WIDTH, bounds.height)
        self._bar = Scrollbar(bar, self._page)
        self._on_bar = False
        self._pen = (0, 0)
        self._scrolling = NO_TIMER
        self._aim: tuple[int, int] | None = None  # Where Up or Down left the caret; its first x.

    # What is in view.

    def _scrollbar(self) -> Scrollbar:
        """Fitted to the text, which a twin may have changed."""
        bar = self._bar
        bar.most = max(0, len(self._rows()) - self._page)
        bar.value = clamped(bar.value, 0, bar.most)
        return bar

    @property
    def top(self) -> int:
        """The first row in view, from 0."""
        return self._scrollbar().value

    @top.setter
    def top(self, row: int) -> None:
        self._bar.value = row

    def select(self, start: int, end: int) -> None:
        """If the selection is out of view, it comes to the middle."""
        self.buffer.select(start, end)
        first, last = map(self._rows().number_at, self.buffer.span)
        if first < self.top or last >= self.top + self._page:
            self.top = min(first, (first + last + 1 - self._page) // 2)

    def _follow_caret(self) -> None:
        row = self._rows().number_at(self.buffer.shown.caret)
        self.top = clamped(self.top, row + 1 - self._page, row)

    def take_focus(self, form: Form) -> None:
        super().take_focus(form)
        self._follow_caret()

    def _has_caret(self, form: Form) -> bool:
        return form.focus is self

    def _in_view(self) -> list[Row]:
        return self._rows().part(self.top, self._page)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        self._scrollbar().draw(screen)

    def draw_focus(self, screen: Screen) -> None:
        self._draw_caret(screen)

    def targets(self) -> Iterator[Target]:
        yield Target(self.name, self._paper)
        yield from self._scrollbar().targets()

    # The pen.

    def hit(self, x: int, y: int) -> bool:
        return self._paper.contains(x, y) or self._scrollbar().hit(x, y)

    def press(self, form: Form, x: int, y: int) -> None:
        self._on_bar, self._pen = self._scrollbar().hit(x, y), (x, y)
        if self._on_bar:
            self._bar.press(form, x, y)
        else:
            self._point_at(x, y)
            form.click()
            self.take_focus(form)
            self._scrolling = form.every(_SCROLL_TICKS, self._scroll_to_pen)

    def drag(self, form: Form, x: int, y: int) -> None:
        self._pen = x, y
        if self._on_bar:
            self._bar.drag(form, x, y)
        else:
            self._select_to_pen()

    def _select_to_pen(self) -> None:
        anchor = self.buffer.anchor
        self._point_at(*self._pen)
        self.buffer.select(anchor, self.buffer.caret)

    def _scroll_to_pen(self) -> None:
        _, y = self._pen
        if not self._paper.y <= y < self._paper.bottom:
            self.top += -1 if y < self._paper.y else 1
            self._select_to_pen()

    def cancel(self) -> None:
        self._bar.cancel()
        self._scrolling.cancel()

    # Keys.

    def key(self, form: Form, name: str) -> bool:
        buffer = self.buffer
        if name in ("pageup", "pagedown"):
            self._scrollbar().scroll(scroll_distance(name, max(1, self._page - 1)))
            return True
        if buffer.anchor == buffer.caret == {"up": 0, "down": len(self.text)}.get(name):
            self._caret_shown = False
            return False
        if not super().key(form, _WRITTEN.get(name, name)):
            return False
        if name not in ("ctrl+a", "ctrl+c"):
            self._follow_caret()
        return True

    def take_edit(self, form: Form, edit: Edit) -> None:
        super().take_edit(form, edit)
        self._follow_caret()

    def _destination(self, move: str) -> int | None:
        rows, caret = self._rows(), self.buffer.caret
        number = rows.number_at(caret)
        row = rows[number]
        if move in ("linestart", "lineend"):
            return row.start if move == "linestart" else row.last
        if move not in ("up", "down"):
            return super()._destination(move)
        number += scroll_distance(move, 1)
        if number not in range(len(rows)):
            return 0 if number < 0 else len(self.text)
        x = edges(row.text)[caret - row.start]
        if self._aim and self._aim[0] == caret:  # A short row on the way does not move it left.
            x = self._aim[1]
        self._aim = rows[number].place_at(x), x
        return self._aim[0]

    def _pasted(self, clipboard: str) -> str:
        return plain_line_ends(clipboard)

    def insert(self, form: Form, text: str) -> None:
        if (over := len(text) - self._room()) > 0:
            message = f"There is room for {self.limit:,} characters. "
            message += f"That would be {over:,} too many, so nothing was added."
            form.show(Alert("No Room", message, "warning"))
        else:
            self._write(text)
            self._follow_caret()
