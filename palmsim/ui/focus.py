"""Keyboard focus, which the real system lacks: it stays invisible until a key moves it."""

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


class Focus:
    def __init__(self) -> None:
        self.widget: Widget | None = None
        self.visible = False

    def among(self, widgets: list[Widget]) -> Widget | None:
        """The widget in focus. When it has gone, as a card does, the nearest stands in for it."""
        if self.widget is None or self.widget in widgets:
            return self.widget
        centre = complex(*self.widget.bounds.centre)
        return min(widgets, key=lambda w: abs(complex(*w.bounds.centre) - centre), default=None)

    def move(self, widgets: list[Widget], key: str) -> None:
        """Follow an arrow or Tab. The first press only shows where the focus is."""
        if not widgets:
            return
        current = self.among(widgets) or widgets[0]
        across, down = ARROWS.get(key, (1, 0))
        if self.visible and across:
            # Sideways goes round in the form's own order, so that it reaches everything.
            current = widgets[(widgets.index(current) + across) % len(widgets)]
        elif self.visible:
            current = _vertical_neighbour(current, widgets, down)
        self.widget, self.visible = current, True
