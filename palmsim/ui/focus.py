"""Where the keyboard focus goes next."""

from math import dist

from palmsim.geometry import Rect
from palmsim.ui.widget import ARROWS, Widget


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


def nearest(widget: Widget | None, widgets: list[Widget]) -> Widget | None:
    """The widget itself. When it has gone, as a card does, the nearest stands in for it."""
    if widget is None or widget in widgets:
        return widget
    centre = widget.bounds.centre
    return min(widgets, key=lambda other: dist(other.bounds.centre, centre), default=None)


def next_in_line(current: Widget, widgets: list[Widget], key: str) -> Widget:
    """Where an arrow or Tab leads."""
    across, down = ARROWS.get(key, (1, 0))
    if across:  # Sideways goes round in the form's own order, so that it reaches everything.
        return widgets[(widgets.index(current) + across) % len(widgets)]
    return _vertical_neighbour(current, widgets, down)
