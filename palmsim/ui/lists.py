"""Lists, and the popups that hold them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Self

from palmsim.geometry import SCREEN, Rect, clamped
from palmsim.graphics.art import INK, PAPER, bitmap
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.ui.controls import draw_triangle, label_top
from palmsim.ui.form import Form, Target, Widget, check_call, scroll_distance

ROW = 11
_DOWN_ARROW = bitmap(["__###__"] * 3 + ["#######", "_#####_", "__###__", "___#___"])


def draw_shadowed_box(screen: Screen, inside: Rect) -> None:
    """The frame of a menu or a popup list."""
    outer = inside.grown(1)
    screen.rect((outer.right, outer.y + 2, 1, outer.height - 3))
    screen.rect((outer.x + 2, outer.bottom, outer.width - 3, 1))
    screen.rect((inside.right, inside.bottom, 1, 1))
    screen.rect(outer, INK, (1,))
    screen.rect(inside, PAPER)


class ListBox(Widget):
    def __init__(
        self,
        items: Sequence[str],
        bounds: Bounds,
        chosen: Callable[[int], object],
        selected: int = -1,
    ) -> None:
        check_call(chosen, "ListBox")
        super().__init__("list", bounds)
        self.items = items
        self.rows = self.bounds.height // ROW
        self.selected = self.top = -1
        self._chosen = chosen
        self._under_pen: int | None = None
        self._on_arrow = False
        self.select(selected)

    def select(self, index: int) -> None:
        self.selected = index
        self._scroll_to(clamped(self.top, index - self.rows + 1, index))

    def _scroll_to(self, top: int) -> None:
        self.top = clamped(top, 0, len(self.items) - self.rows)

    def _name_of(self, index: int) -> str:
        """Asked only of the rows in view, since there may be thousands."""
        return str(self.items[index])

    def _visible(self) -> dict[int, Rect]:
        x, y, width, _ = self.bounds
        indexes = range(self.top, min(self.top + self.rows, len(self.items)))
        return {index: Rect(x, y + (index - self.top) * ROW, width, ROW) for index in indexes}

    def _arrows(self) -> dict[int, Rect]:
        """The scroll arrows in use, by direction."""
        x, arrows = self.bounds.right - 8, {}
        if self.top > 0:
            arrows[-1] = Rect(x, self.bounds.y + 2, 7, 7)
        if self.top + self.rows < len(self.items):
            arrows[1] = Rect(x, self.bounds.bottom - 8, 7, 7)
        return arrows

    def targets(self) -> Iterator[Target]:
        yield from (Target(self._name_of(index), row) for index, row in self._visible().items())
        for way, arrow in self._arrows().items():
            yield Target("Scroll down" if way > 0 else "Scroll up", arrow)

    def draw(self, screen: Screen) -> None:
        self.draw_frame(screen)
        for way, arrow in self._arrows().items():
            screen.bitmap(arrow.x, arrow.y, _DOWN_ARROW[::way])
        lit = self.selected if self._under_pen is None else self._under_pen
        for index, row in self._visible().items():
            self.draw_item(screen, index, row)
            if index == lit:
                screen.invert(row)

    def draw_frame(self, screen: Screen) -> None:
        screen.frame(self.bounds)

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        room = row.width - (10 if len(self.items) > self.rows else 2)
        screen.text(row.x + 2, row.y, STANDARD.fit(self._name_of(index), room))

    def press(self, form: Form, x: int, y: int) -> None:
        ways = [way for way, arrow in self._arrows().items() if arrow.grown(1).contains(x, y)]
        self._on_arrow = bool(ways)
        if ways:
            self._scroll_to(self.top + ways[0] * max(1, self.rows - 1))
        self.drag(form, x, y)

    def drag(self, form: Form, x: int, y: int) -> None:
        rows = {} if self._on_arrow else self._visible()
        self._under_pen = next((index for index, row in rows.items() if row.contains(x, y)), None)

    def release(self, form: Form) -> None:
        index, self._under_pen = self._under_pen, None
        if index is not None:
            self.selected = index
            self.activate(form)

    def cancel(self) -> None:
        self._under_pen = None

    def activate(self, form: Form) -> None:
        if self.selected >= 0:
            form.click()
            self._chosen(self.selected)

    def key(self, form: Form, name: str) -> bool:
        step = scroll_distance(name, self.rows)
        if name == "enter":
            (form.default or self).activate(form)
            return True
        if not step or not self.items:
            return False
        before = self.selected
        self.select(clamped(before + step, 0, len(self.items) - 1))
        return self.selected != before


class _PopupList(ListBox):
    def draw_frame(self, screen: Screen) -> None:
        draw_shadowed_box(screen, self.bounds)

    def draw_focus(self, screen: Screen) -> None:
        pass


class Popup(Form):
    opaque = False

    def __init__(self, trigger: "PopupTrigger") -> None:
        super().__init__()
        self._trigger = trigger
        choices = _PopupList(trigger.items, trigger.list_bounds, self._choose, trigger.selected)
        self.widgets = [choices]
        self.focus, self.focus_shown = choices, True
        self.escape = self.close

    def _choose(self, index: int) -> None:
        self.close()
        self._trigger.select(index)
        self._trigger.chosen(index)

    def pen_down(self, x: int, y: int) -> None:
        self.beep()
        self.close()


class PopupTrigger(Widget):
    """Shows the choice made. The list opens when the pen lifts."""

    def __init__(
        self,
        items: Sequence[str],
        bounds: Bounds,
        selected: int,
        chosen: Callable[[int], object],
        *,
        rows: int = 10,
        right_aligned: bool = False,
    ) -> None:
        check_call(chosen, "PopupTrigger")
        super().__init__("", bounds)
        self.items, self.chosen, self._right_aligned = items, chosen, right_aligned
        x, y, width, _ = self.bounds
        height = ROW * min(rows, len(items))
        y = clamped(y, 1, SCREEN.bottom - 2 - height)
        self.list_bounds = Rect(min(x, SCREEN.right - 2 - width), y, width, height)
        self.select(selected)

    @classmethod
    def in_corner(
        cls, items: Sequence[str], selected: int, chosen: Callable[[int], object]
    ) -> Self:
        """At the right of the title bar, where a choice of category goes."""
        return cls(items, (100, 0, 60, 13), selected, chosen, right_aligned=True)

    def select(self, index: int) -> None:
        self.selected, self.name = index, str(self.items[index])
        if self._right_aligned:
            width = STANDARD.width(self.name) + 17
            self.bounds = self.bounds._replace(x=self.bounds.right - width, width=width)

    def draw(self, screen: Screen) -> None:
        x, y = self.bounds.x, label_top(self.bounds)
        draw_triangle(screen, x + 7, y + 4, range(8, 0, -2))
        screen.text(x + 15, y, STANDARD.fit(self.name, self.bounds.width - 15))
        if self.pressed:
            screen.invert(self.bounds)

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds.grown(-1), dotted=True)

    def activate(self, form: Form) -> None:
        form.click()
        form.show(Popup(self))
