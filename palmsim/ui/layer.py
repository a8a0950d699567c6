"""A form while it is open: which widget has the pen, and where each key goes."""

from math import dist

from palmsim.events import PenDown, PenMove, PenUp
from palmsim.geometry import Rect
from palmsim.graphics.art import PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Repeating
from palmsim.ui.field import Field
from palmsim.ui.form import Form, MenuItem
from palmsim.ui.widget import ARROWS, Target, Widget


class _Title(Widget):
    """Leads to the menus. The arrows can always reach it, and the pen if its form allows."""

    def __init__(self, form: Form) -> None:
        bounds = (1, 1, BOLD.width(form.title) + 3, 12)
        super().__init__("title", bounds, lambda: form.send_key("menu"))

    def hit(self, x: int, y: int) -> bool:
        return self.bounds.grown(1).contains(x, y)

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds, PAPER, dotted=True)


class Layer:
    def __init__(self, form: Form) -> None:
        self.form = form
        self.last_command: MenuItem | None = None  # The menu opens on it.
        self._held: Widget | None = None
        self._pen = (0, 0)

    def targets(self) -> list[Target]:
        return [target for widget in self.form.controls() for target in widget.targets()]

    def target_at(self, x: int, y: int) -> Target | None:
        """What is here, if a tap on its centre would do the same as one on this very point."""
        widget = self._widget_at(x, y)
        if not widget or not _takes_whole_targets(widget):
            return None
        here = [target for target in widget.targets() if target.bounds.contains(x, y)]
        alone = len(here) == 1 and self._widget_at(*here[0].bounds.centre) is widget
        return here[0] if alone else None

    def _widget_at(self, x: int, y: int) -> Widget | None:
        title = self._title() if self.form.title_opens_menus else []
        return next((w for w in reversed([*title, *self.form.controls()]) if w.hit(x, y)), None)

    def paint(self, screen: Screen) -> None:
        form = self.form
        form.draw_ground(screen)
        form.draw(screen)
        for widget in form.controls():
            widget.draw(screen)
        if focused := form.focused:
            focused.draw_focus(screen)

    def pen(self, event: PenDown | PenMove | PenUp) -> None:
        match event:
            case PenDown(x, y):
                self._press(x, y)
            case PenMove(x, y):
                self._drag(x, y)
            case PenUp():
                self._release()

    def _press(self, x: int, y: int) -> None:
        self._pen, self.form.focus_shown = (x, y), False
        self._held = self._widget_at(x, y)
        if self._held:
            self._held.press(self.form, x, y)
        else:
            self.form.pen_down(x, y)

    def _drag(self, x: int, y: int) -> None:
        self._pen = x, y
        if self._held:
            self._held.drag(self.form, x, y)
        else:
            self.form.pen_move(x, y)

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            held.release(self.form)
        else:
            self.form.pen_up(*self._pen)

    def cancel_stroke(self) -> None:
        """End a stroke without effect. Outside the widgets that is a lift off the screen."""
        held, self._held = self._held, None
        if held:
            held.cancel()
        else:
            self.form.pen_up(-1, -1)

    def in_focus(self) -> Widget | None:
        return _nearest(self.form.focus, self._focusable())

    def key(self, name: str) -> None:
        form = self.form
        if form.key(name):
            return
        current = self.in_focus()
        if current and current.key(form, name):
            return
        if any(widget.key(form, name) for widget in form.controls() if not widget.focusable):
            return
        if name in ARROWS or name == "tab":
            self._move_focus(name)
        elif name == "enter":
            if chosen := form.focused or form.default:
                chosen.activate(form)
            else:
                self._move_focus("tab")
        elif name == "escape" and form.escape:
            form.escape()

    def _move_focus(self, key: str) -> None:
        """The first press only shows where the focus is."""
        if widgets := self._focusable():
            current = _nearest(self.form.focus, widgets) or widgets[0]
            # Among several fields the caret has shown it already, and Tab goes on at once.
            in_fields = current.takes_text and sum(w.takes_text for w in widgets) > 1
            if self.form.focus_shown or (in_fields and key == "tab"):
                current = _next_in_line(current, widgets, key)
            self.form.focus_shown = True
            current.take_focus(self.form)

    def _focusable(self) -> list[Widget]:
        return [widget for widget in self.form.controls() if widget.focusable] + self._title()

    def _title(self) -> list[Widget]:
        form = self.form
        return [_Title(form)] if form.menus and form.opaque and form.title else []


def _takes_whole_targets(widget: Widget) -> bool:
    """A button does, and a list or a grid. One that follows the pen itself may be a slider."""
    if isinstance(widget, Field | Repeating):
        return False
    kind = type(widget)
    is_a_button = kind.press is Widget.press and kind.drag is Widget.drag
    return is_a_button or any(target.bounds != widget.bounds for target in widget.targets())


def _vertical_neighbour(current: Widget, widgets: list[Widget], down: int) -> Widget:
    """The nearest widget above or below, favouring those in line."""
    start = current.bounds

    def gap(end: Rect) -> int:
        return end.y - start.bottom if down > 0 else start.y - end.bottom

    def cost(widget: Widget) -> tuple[int, int]:
        end = widget.bounds
        aside = max(0, start.x - end.right + 1, end.x - start.right + 1)
        return 2 * gap(end) + aside, abs(end.centre[0] - start.centre[0])

    return min((w for w in widgets if gap(w.bounds) >= 0), key=cost, default=current)


def _nearest(widget: Widget | None, widgets: list[Widget]) -> Widget | None:
    """The widget itself. When it has gone, as a card does, the nearest stands in for it."""
    if widget is None or widget in widgets:
        return widget
    centre = widget.bounds.centre
    return min(widgets, key=lambda other: dist(other.bounds.centre, centre), default=None)


def _next_in_line(current: Widget, widgets: list[Widget], key: str) -> Widget:
    """Where an arrow or Tab leads."""
    across, down = ARROWS.get(key, (1, 0))
    if across:  # Sideways goes round in the form's own order, so that it reaches everything.
        return widgets[(widgets.index(current) + across) % len(widgets)]
    return _vertical_neighbour(current, widgets, down)
