"""What every part of a form has in common: a name, bounds, and the way it tracks the pen."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

from palmsim.geometry import Rect
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.timers import Timer

Action: TypeAlias = Callable[[], object]
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def scroll_distance(key: str, page: int) -> int:
    """How many lines a key scrolls: 0 for a key that does not."""
    return {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)


class Target(NamedTuple):
    """Something that can be tapped."""

    name: str
    bounds: Rect


class Parent(Protocol):
    """What a widget needs of the form that holds it."""

    focus: "Widget | None"
    default: "Widget | None"
    clipboard: str

    @property
    def focused(self) -> "Widget | None": ...
    @property
    def on_top(self) -> bool: ...
    def controls(self) -> "list[Widget]": ...
    def show(self, form: Any) -> None: ...
    def after(self, ticks: int, call: Action) -> Timer: ...
    def every(self, ticks: int, call: Action) -> Timer: ...
    def click(self) -> None: ...
    def beep(self) -> None: ...


class Widget:
    """A named area that acts when the pen goes down and lifts inside it. Draws nothing itself."""

    focusable = True
    clicks = True
    breaks_in = False  # A tap on it does not wait for animation or urgent work to finish.
    takes_text = False  # In focus, it calls up a phone's keyboard.

    def __init__(self, name: str, bounds: Bounds, action: Action | None = None) -> None:
        self.name = name
        self.bounds = Rect(*bounds)
        self.action = action
        self.pressed = False

    def draw(self, screen: Screen) -> None:
        pass

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds.grown(2), dotted=True)

    def targets(self) -> Iterator[Target]:
        yield Target(self.name, self.bounds)

    def hit(self, x: int, y: int) -> bool:
        return self.bounds.contains(x, y)

    def press(self, form: Parent, x: int, y: int) -> None:
        self.drag(form, x, y)

    def drag(self, form: Parent, x: int, y: int) -> None:
        self.pressed = self.hit(x, y)

    def release(self, form: Parent) -> None:
        chosen = self.pressed
        self.cancel()
        if chosen:
            self.activate(form)

    def cancel(self) -> None:
        self.pressed = False

    def take_focus(self, form: Parent) -> None:
        form.focus = self

    def activate(self, form: Parent) -> None:
        """Do what a tap, or Enter, does."""
        if self.clicks:
            form.click()
        if self.action:
            self.action()

    def key(self, form: Parent, name: str) -> bool:
        """Take a key while in focus, or if never focusable, a spare one. False passes it on."""
        return False
