"""A form while it is open: which widget has the pen, and where each key goes."""

from palmsim.events import PenDown, PenMove, PenUp
from palmsim.graphics.art import PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.focus import nearest, next_in_line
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
        title = self._title() if self.form.title_opens_menus else []
        self._held = next(
            (w for w in reversed([*title, *self.form.controls()]) if w.hit(x, y)), None
        )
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
        return nearest(self.form.focus, self._focusable())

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
            current = nearest(self.form.focus, widgets) or widgets[0]
            # Among several fields the caret has shown it already, and Tab goes on at once.
            in_fields = current.takes_text and sum(w.takes_text for w in widgets) > 1
            if self.form.focus_shown or (in_fields and key == "tab"):
                current = next_in_line(current, widgets, key)
            self.form.focus_shown = True
            current.take_focus(self.form)

    def _focusable(self) -> list[Widget]:
        return [widget for widget in self.form.controls() if widget.focusable] + self._title()

    def _title(self) -> list[Widget]:
        form = self.form
        return [_Title(form)] if form.menus and form.opaque and form.title else []
