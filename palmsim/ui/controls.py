"""Buttons, push buttons, checkboxes and selector triggers."""

from collections.abc import Callable, Mapping, Sequence

from palmsim.geometry import Rect
from palmsim.graphics.art import INK, PAPER, bitmap
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.timers import Timer
from palmsim.ui.widget import Action, Parent, Widget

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
        self, label: str, bounds: Bounds, action: Action | None = None, *, bold: bool = False
    ) -> None:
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
    _timer: Timer | None = None

    def press(self, form: Parent, x: int, y: int) -> None:
        def repeat() -> None:
            if self.pressed:
                self.activate(form)

        self.drag(form, x, y)
        self._timer = form.after(self.delay, repeat)
        self._timer.period = self.period
        self.activate(form)

    def release(self, form: Parent) -> None:
        self.cancel()

    def cancel(self) -> None:
        self.pressed = False
        if self._timer:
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
    ) -> None:
        super().__init__(label, bounds, self._toggle)
        self.ticked = ticked
        self._changed = changed

    def _toggle(self) -> None:
        self.ticked = not self.ticked
        if self._changed:
            self._changed(self.ticked)

    def draw(self, screen: Screen) -> None:
        x, y = self.bounds.x, label_top(self.bounds)
        screen.frame((x + 3, y + 3, 6, 6))
        if self.ticked != self.pressed:
            screen.bitmap(x + 2, y + 1, _TICK)
        screen.text(x + 17, y, STANDARD.fit(self.name, self.bounds.width - 17))


class Selector(Widget):
    """A value in a dotted frame. A tap opens whatever changes it."""

    def draw(self, screen: Screen) -> None:
        screen.frame(self.bounds, dotted=True)
        label = STANDARD.fit(self.name, self.bounds.width - 3)
        screen.text(self.bounds.x + 3, label_top(self.bounds), label)
        if self.pressed:
            screen.invert(self.bounds)
