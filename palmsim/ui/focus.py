"""Where a key goes on a form, and how the arrows move its focus."""

from math import dist

from palmsim.geometry import Rect
from palmsim.graphics.art import PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.form import ARROWS, Form, Widget


def title_bounds(form: Form) -> Rect:
    return Rect(1, 1, min(BOLD.width(form.title) + 3, 158), 12)


class _Title(Widget):
    """Leads to the menus. The arrows can always reach it, and the pen if its form allows."""

    def __init__(self, form: Form) -> None:
        super().__init__(form.title, title_bounds(form), lambda: form.send_key("menu"))

    def hit(self, x: int, y: int) -> bool:
        return self.bounds.grown(1).contains(x, y)

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds, PAPER, dotted=True)


def title_of(form: Form) -> list[Widget]:
    """Its title as a widget, if that leads anywhere."""
    return [_Title(form)] if form.menus and form.opaque and form.title else []


def _focusable(form: Form) -> list[Widget]:
    return [widget for widget in form.controls() if widget.focusable] + title_of(form)


def in_focus(form: Form) -> Widget | None:
    return _nearest(form.focus, _focusable(form))


def _nearest(widget: Widget | None, widgets: list[Widget]) -> Widget | None:
    """The widget itself. When it has gone, as a card does, the nearest stands in for it."""
    if widget is None or widget in widgets:
        return widget
    centre = widget.bounds.centre
    return min(widgets, key=lambda other: dist(other.bounds.centre, centre), default=None)


def give_key(form: Form, name: str) -> None:
    if form.key(name):
        return
    current = in_focus(form)
    if current and current.key(form, name):
        return
    if any(widget.key(form, name) for widget in form.controls() if not widget.focusable):
        return
    if name == "enter" and (chosen := form.focused or form.default):
        chosen.activate(form)
    elif name in (*ARROWS, "tab", "enter"):
        _move_focus(form, name)
    elif name == "escape" and form.escape:
        form.escape()


def _move_focus(form: Form, key: str) -> None:
    """The first press only shows where the focus is."""
    if not (widgets := _focusable(form)):
        return
    current = _nearest(form.focus, widgets) or widgets[0]
    # Among several fields the caret has shown it already, and Tab goes on at once.
    in_fields = current.takes_text and sum(w.takes_text for w in widgets) > 1
    if form.focus_shown or (in_fields and key not in ARROWS):
        across, down = ARROWS.get(key, (1, 0))
        if across:  # Sideways goes round in the form's own order, so that it reaches everything.
            current = widgets[(widgets.index(current) + across) % len(widgets)]
        else:
            current = _vertical_neighbour(current, widgets, down)
    form.focus_shown = True
    current.take_focus(form)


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
