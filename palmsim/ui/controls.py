"""Buttons, push buttons, checkboxes, selector triggers and the scrollbar."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from palmsim.geometry import Rect, clamped
from palmsim.graphics.art import INK, PAPER, bitmap
from palmsim.graphics.fonts import STANDARD, Font
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.form import Action, Form, Target, Widget, check_call, scroll_distance
from palmsim.ui.timers import NO_TIMER

_TICK = bitmap(
    [
        "________##",
        "______.###",
        "______###_",
        "__##_###._",
        "__#####.__",
        "___###____",
        "____#_____",
    ]
)


def draw_triangle(
    screen: Screen, centre: int, top: int, widths: range, *, grey: bool = False
) -> None:
    fill = screen.checker if grey else screen.rect
    for row, width in enumerate(widths):
        fill((centre - width // 2, top + row, width, 1))


def label_top(bounds: Rect) -> int:
    return bounds.y + (bounds.height - STANDARD.height) // 2


def draw_label(screen: Screen, bounds: Rect, label: str, grey: int = INK) -> None:
    """A label in the middle of its control."""
    label = STANDARD.fit(label, bounds.width + 1)
    x = bounds.x + (bounds.width - STANDARD.width(label) + 1) // 2
    screen.text(x, label_top(bounds), label, grey=grey)


class Button(Widget):
    """A rounded button. Its frame lies outside its bounds."""

    def __init__(
        self, label: str, bounds: Bounds, action: Action = lambda: None, *, bold: bool = False
    ) -> None:
        check_call(action, f"The button {label!r}")
        super().__init__(label, bounds, action)
        self.bold = bold

    @property
    def inverted(self) -> bool:
        """Override this to catch the eye."""
        return self.pressed

    def draw(self, screen: Screen) -> None:
        inverted = self.inverted
        outer, inner = ((5, 3, 2, 1, 1), (4, 2, 1, 1)) if self.bold else ((3, 1, 1), (2, 1))
        screen.rect(self.bounds.grown(2 if self.bold else 1), INK, outer)
        if not inverted:
            screen.rect(self.bounds, PAPER, inner)
        draw_label(screen, self.bounds, self.name, PAPER if inverted else INK)

    def draw_focus(self, screen: Screen) -> None:
        """A thicker frame. It grows inward, since a button often touches the screen's edge."""
        x, y, width, height = self.bounds
        screen.invert(self.bounds, (2, 1))
        screen.invert((x + 2, y + 1, width - 4, height - 2), (2, 1))


def button_row(x: int, y: int, actions: Mapping[str, Action], height: int = 12) -> list[Button]:
    """Buttons side by side, each as wide as its label needs."""
    buttons = []
    for label, action in actions.items():
        width = max(36, STANDARD.width(label) + 9)
        buttons.append(Button(label, (x, y, width, height), action))
        x += width + 6
    return buttons


class Repeating(Widget):
    """Acts as the pen comes down, and again and again while it is held."""

    delay, period = 30, 9
    _timer = NO_TIMER

    def press(self, form: Form, x: int, y: int) -> None:
        def repeat() -> None:
            if self.pressed:
                self.activate(form)

        self.drag(form, x, y)
        self._timer = form.after(self.delay, repeat)
        self._timer.period = self.period
        self.activate(form)

    def release(self, form: Form) -> None:
        self.cancel()

    def cancel(self) -> None:
        self.pressed = False
        self._timer.cancel()


class RepeatingButton(Repeating, Button):
    pass


class PushButton(Widget):
    """One of a row of choices. It shows as chosen while the pen is on it."""

    def __init__(self, label: str, bounds: Bounds, action: Action, chosen: Callable[[], bool]):
        super().__init__(label, bounds, action)
        self.chosen = chosen
        self.row: Sequence[PushButton] = ()

    def draw(self, screen: Screen) -> None:
        screen.frame(self.bounds)
        draw_label(screen, self.bounds, self.name)
        if self.pressed or (self.chosen() and not any(other.pressed for other in self.row)):
            screen.invert(self.bounds)


def push_buttons(
    first: Bounds, labels: Sequence[str], chosen: Callable[[], int], choose: Callable[[int], object]
) -> list[PushButton]:
    """A row of push buttons that share their frame lines."""

    def button(index: int) -> PushButton:
        bounds = Rect(*first).moved(index * (first[2] + 1), 0)
        return PushButton(labels[index], bounds, lambda: choose(index), lambda: chosen() == index)

    row = [button(index) for index in range(len(labels))]
    for member in row:
        member.row = row
    return row


class Checkbox(Widget):
    def __init__(
        self,
        label: str,
        bounds: Bounds,
        ticked: bool,
        changed: Callable[[bool], object] | None = None,
        *,
        font: Font = STANDARD,
    ) -> None:
        super().__init__(label, bounds, self._toggle)
        self.ticked = ticked
        self._changed, self._font = changed, font

    def _toggle(self) -> None:
        self.ticked = not self.ticked
        if self._changed:
            self._changed(self.ticked)

    def draw(self, screen: Screen) -> None:
        x, y = self.bounds.x, label_top(self.bounds)
        screen.frame((x + 3, y + 3, 6, 6))
        if self.ticked != self.pressed:
            screen.bitmap(x + 2, y + 1, _TICK)
        screen.text(x + 17, y, self._font.fit(self.name, self.bounds.width - 17), self._font)


class Selector(Widget):
    """A value in a dotted frame. A tap opens whatever changes it."""

    def draw(self, screen: Screen) -> None:
        screen.frame(self.bounds, dotted=True)
        label = STANDARD.fit(self.name, self.bounds.width - 3)
        screen.text(self.bounds.x + 3, label_top(self.bounds), label)
        if self.pressed:
            screen.invert(self.bounds)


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

    def key(self, form: Form, name: str) -> bool:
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

    def press(self, form: Form, x: int, y: int) -> None:
        thumb = self._thumb()
        self._grip = y - thumb.y if thumb.y <= y < thumb.bottom else None
        super().press(form, x, y)

    def drag(self, form: Form, x: int, y: int) -> None:
        self.pressed, self._pen_y = self.hit(x, y), y
        if self._grip is not None:
            thumb = self._thumb()
            travel = max(1, self._trough.height - thumb.height)
            self.scroll(round((y - self._grip - thumb.y) * self.most / travel))

    def activate(self, form: Form) -> None:
        y, thumb = self._pen_y, self._thumb()
        if self._grip is None:
            lines = self.page if self._trough.y <= y < self._trough.bottom else 1
            if y < thumb.y:
                self.scroll(-lines)
            elif y >= thumb.bottom:
                self.scroll(lines)
