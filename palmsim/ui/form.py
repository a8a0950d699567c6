"""A form: a title, widgets and menus, with timers that end when it closes."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar

from palmsim.events import PenDown, PenMove, PenUp
from palmsim.geometry import SCREEN
from palmsim.graphics.art import PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.desk import Desk, Kind, Timer
from palmsim.ui.focus import Focus
from palmsim.ui.widget import ARROWS, Action, Target, Widget

T = TypeVar("T")

STEPS_PER_TICK = 8  # About 4 ms of a solver, which leaves most of each frame free.
URGENT_STEPS_PER_TICK = 12  # The player is waiting, and nothing else moves.


class MenuItem(NamedTuple):
    label: str
    action: Action
    shortcut: str = ""  # A capital: Ctrl, or the command stroke, and this letter.


Menus: TypeAlias = dict[str, list[MenuItem | None]]  # By title. None is a separator.


class _Title(Widget):
    """Lets the arrows reach the menus. As in Palm OS 3.3, tapping the title does nothing."""

    def hit(self, x: int, y: int) -> bool:
        return False

    def targets(self) -> Iterator[Target]:
        return iter(())

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds, PAPER, dotted=True)


class Form:
    opaque = True  # It hides the forms under it.

    def __init__(self, desk: Desk, title: str = "") -> None:
        self.desk = desk
        self.title = title
        self.widgets: list[Widget] = []
        self.menus: Menus = {}
        self.last_command: MenuItem | None = None
        self.default: Widget | None = None  # What Enter does while the focus is not shown.
        self.escape: Action | None = None
        self.focus = Focus()
        self._title = _Title("title", (0, 0, 0, 0), lambda: desk.key("menu"))
        self._held: Widget | None = None
        self._pen = (0, 0)

    # What a form may override.

    def controls(self) -> list[Widget]:
        """The widgets in use just now, in the order that the focus visits them."""
        return self.widgets

    def draw(self, screen: Screen) -> None:
        """Draw everything but the title and the widgets."""

    def pen_down(self, x: int, y: int) -> None:
        """The pen came down outside every widget."""

    def pen_move(self, x: int, y: int) -> None:
        pass

    def pen_up(self, x: int, y: int) -> None:
        pass

    def key(self, name: str) -> bool:
        """Return True to keep the key from the widgets."""
        return False

    def pause(self) -> None:
        """Another form has opened over this one."""

    def resume(self) -> None:
        """This form is on top again."""

    def interrupt(self) -> None:
        """The user has looked away, or turned the handheld off."""

    # What a form may call.

    def show(self) -> None:
        self.desk.show(self)

    def close(self) -> None:
        self.desk.close(self)

    def after(self, ticks: int, call: Action) -> Timer:
        return self.desk.schedule(Timer(self, self.desk.ticks + max(ticks, 1), call))

    def every(self, ticks: int, call: Action) -> Timer:
        timer = self.after(ticks, call)
        timer.period = max(ticks, 1)
        return timer

    def work(
        self, steps: Generator[None, None, T], done: Callable[[T], object], *, urgent: bool = False
    ) -> Timer:
        """Run a generator a few steps a tick. Input finishes urgent work at once, then counts."""
        if urgent:
            return self._step(steps, done, URGENT_STEPS_PER_TICK, "urgent work")
        return self._step(steps, done, STEPS_PER_TICK, "work")

    def animate(self, frames: Generator[None, None, None]) -> Timer:
        """Run a generator one step a tick. Input finishes it at once, then counts."""
        timer = self._step(frames, lambda _: None, 1, "animation")
        timer.call()
        return timer

    def _step(
        self, steps: Generator[None, None, T], done: Callable[[T], object], count: int, kind: Kind
    ) -> Timer:
        def proceed() -> None:
            try:
                for _ in range(count):
                    next(steps)
                return
            except StopIteration as end:
                answer: Any = end.value
            timer.cancel()
            done(answer)

        timer = self.every(1, proceed)
        timer.kind = kind
        return timer

    def cancel_timers(self) -> None:
        self.desk.cancel_timers(lambda timer: timer.owner is self)

    @property
    def focused(self) -> Widget | None:
        """The widget that shows the keyboard focus, if any does."""
        shown = self.focus.visible and self.desk.top is self
        return self.focus.among(self._focusable()) if shown else None

    # What the desk calls.

    def targets(self) -> list[Target]:
        return [target for widget in self.controls() for target in widget.targets()]

    def paint(self, screen: Screen) -> None:
        self.draw_ground(screen)
        self.draw(screen)
        for widget in self.controls():
            widget.draw(screen)
        if focused := self.focused:
            focused.draw_focus(screen)

    def draw_ground(self, screen: Screen) -> None:
        if self.title:
            title = BOLD.fit(self.title, SCREEN.width - 5)
            screen.rect((0, 0, BOLD.width(title) + 5, 14), corners=(1,))
            screen.rect((0, 13, SCREEN.width, 2))
            screen.text(3, 2, title, BOLD, PAPER)

    def handle_pen(self, event: PenDown | PenMove | PenUp) -> None:
        if not isinstance(event, PenUp):
            self._pen = (event.x, event.y)
        if isinstance(event, PenDown):
            self.focus.visible = False
            self._held = next((w for w in reversed(self.controls()) if w.hit(*event)), None)
            self._held.press(self, *event) if self._held else self.pen_down(*event)
        elif isinstance(event, PenMove):
            self._held.drag(self, *event) if self._held else self.pen_move(*event)
        else:
            held, self._held = self._held, None
            held.release(self) if held else self.pen_up(*self._pen)

    def cancel_stroke(self) -> None:
        """End a stroke without effect. Outside the widgets that is a lift off the screen."""
        held, self._held = self._held, None
        held.cancel() if held else self.pen_up(-1, -1)

    def handle_key(self, name: str) -> None:
        if self.key(name):
            return
        widgets = self._focusable()
        current = self.focus.among(widgets)
        if current and current.key(self, name):
            return
        if name in ARROWS or name == "tab":
            self.focus.move(widgets, name)
        elif name == "enter":
            if chosen := self.focused or self.default:
                chosen.activate(self)
            else:
                self.focus.move(widgets, "tab")
        elif name == "escape" and self.escape:
            self.escape()

    def _focusable(self) -> list[Widget]:
        widgets = [widget for widget in self.controls() if widget.focusable]
        if self.menus and self.opaque and self.title:
            self._title.bounds = SCREEN._replace(
                x=1, y=1, width=BOLD.width(self.title) + 3, height=12
            )
            widgets.append(self._title)
        return widgets
