"""The stack of open forms, and the time, pen and voice that they share."""

from collections.abc import Callable
from functools import partial
from operator import setitem

from palmsim.events import Key, PenDown
from palmsim.graphics.art import INK, PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.outputs import AskClipboard, Copy, IgnoreInput, Output, Paste, Tone
from palmsim.ui.controls import Repeating
from palmsim.ui.field import Field
from palmsim.ui.focus import give_key, in_focus, title_of
from palmsim.ui.form import Form, MenuItem, Target, Widget
from palmsim.ui.menu import CommandPrompt, MenuBar, find_shortcut
from palmsim.ui.timers import NO_TIMER, Clock

_BANNER_TICKS = 300


class Desk:
    def __init__(self, emit: Callable[[Output], None], volume: Callable[[str], float]) -> None:
        self.clock = Clock()
        self.clipboard, self.clipboard_stale = "", False
        self.forms: list[Form] = []  # From the bottom up. Only ever replaced, so safe to loop over.
        self._emit, self._volume = emit, volume
        self._last_chosen: dict[int, MenuItem] = {}  # By a form's depth. Its menu opens on it.
        self._stroke_on: Form | None = None  # The form that was on top when the stroke began,
        self._held: Widget | None = None  # and the widget of it that has the pen.
        self._pen = (0, 0)
        self._banner, self._banner_timer = "", NO_TIMER  # It shows while that is active.

    @property
    def top(self) -> Form:
        return self.forms[-1]

    def _depth_of(self, form: Form) -> int | None:
        return next((depth for depth, other in enumerate(self.forms) if other is form), None)

    def forms_over(self, form: Form) -> list[Form]:
        """Over a form that has closed, all of them."""
        depth = self._depth_of(form)
        return self.forms if depth is None else self.forms[depth + 1 :]

    def show(self, form: Form) -> None:
        self.cancel_stroke()
        Form._put_on(form, self)
        self._last_chosen.pop(len(self.forms), None)
        self.forms = [*self.forms, form]
        if len(self.forms) > 1:
            self.forms[-2].pause()
        form.start()

    def close(self, form: Form) -> None:
        """Close a form and everything over it. The application's own stays, for as long as it."""
        if self._depth_of(form):
            self.cancel_stroke()
        if depth := self._depth_of(form):  # Asked again, since ending a stroke can close it too.
            self._drop(depth)
            self.top.resume()

    def leave(self) -> None:
        """Tell every form that its application is ending."""
        self.cancel_stroke()
        for form in reversed(self.forms):
            form.leave()

    def abandon(self) -> None:
        """Drop every form without calling it again."""
        self._stroke_on = None
        self._banner_timer.cancel()
        self._drop(0)

    def _drop(self, depth: int) -> None:
        for form in self.forms[depth:]:
            self.clock.cancel_timers(form)
        self.forms = self.forms[:depth]

    def interrupt(self) -> None:
        for form in self.forms:
            form.interrupt()

    # The picture.

    def draw(self, screen: Screen) -> None:
        base = max(depth for depth, form in enumerate(self.forms) if form.opaque)
        for form in self.forms[base:]:
            form.draw_ground(screen)
            form.draw(screen)
            for widget in form.controls():
                widget.draw(screen)
            if focused := form.focused:
                focused.draw_focus(screen)
        if self._banner and self._banner_timer.active:
            screen.rect((0, 0, 160, 15), INK)
            screen.text(80, 2, BOLD.fit(self._banner, 156), BOLD, PAPER, align="centre")

    def tell(self, text: str, ticks: int = _BANNER_TICKS) -> None:
        """A few words over the title bar. Input removes them, and then counts."""
        self._banner_timer.cancel()
        self._banner, self._banner_timer = text, self.clock.after(ticks, lambda: None)

    # The pen.

    def targets(self) -> list[Target]:
        return [target for widget in self.top.controls() for target in widget.targets()]

    def target_at(self, x: int, y: int) -> Target | None:
        """What is here, if a tap on its centre would do the same as one on this very point."""
        widget = self._widget_at(x, y)
        if not widget or not _takes_whole_targets(widget):
            return None
        here = [target for target in widget.targets() if target.bounds.contains(x, y)]
        at_centre = self._widget_at(*here[0].bounds.centre) if len(here) == 1 else None
        return here[0] if at_centre and at_centre.bounds == widget.bounds else None

    def _widget_at(self, x: int, y: int) -> Widget | None:
        title = title_of(self.top) if self.top.title_opens_menus else []
        return next((w for w in reversed([*title, *self.top.controls()]) if w.hit(x, y)), None)

    def is_broken_in_on_by(self, event: PenDown | Key) -> bool:
        """Whether this works a widget, such as Cancel, that must not wait for an animation."""
        urgent = [widget for widget in self.top.controls() if widget.breaks_in]
        if isinstance(event, Key):
            return bool(urgent) and event.name == "escape"
        return any(widget.hit(*event) for widget in urgent)

    def press(self, x: int, y: int) -> None:
        self._banner_timer.cancel()
        form = self._stroke_on = self.top
        self._pen, form.focus_shown = (x, y), False
        self._held = self._widget_at(x, y)
        if self._held:
            self._held.press(form, x, y)
        else:
            form.pen_down(x, y)

    def drag(self, x: int, y: int) -> None:
        form, self._pen = self._stroke_on, (x, y)
        if form is not None and self._held:
            self._held.drag(form, x, y)
        elif form is not None:
            form.pen_move(x, y)

    def release(self) -> None:
        form, self._stroke_on = self._stroke_on, None
        if form is not None and self._held:
            self._held.release(form)
        elif form is not None:
            form.pen_up(*self._pen)

    def cancel_stroke(self) -> None:
        """End a stroke without effect. Outside the widgets that is a lift off the screen."""
        form, self._stroke_on = self._stroke_on, None
        if form is not None and self._held:
            self._held.cancel()
        elif form is not None:
            form.pen_up(-1, -1)

    # Keys.

    def focused(self, form: Form) -> Widget | None:
        return in_focus(form) if form.focus_shown and form is self.top else None

    @property
    def field(self) -> Field | None:
        """The one that has the focus."""
        return self.top.focus if isinstance(self.top.focus, Field) else None

    def key(self, name: str) -> None:
        self._banner_timer.cancel()
        form, menus, depth = self.top, self.top.menus, len(self.forms) - 1
        if name == "menu" and isinstance(form, MenuBar):
            form.close()
        elif name == "menu" and menus:
            remember = partial(setitem, self._last_chosen, depth)
            self.show(MenuBar(menus, self._last_chosen.get(depth), remember))
        elif name == "command" and menus:
            self.show(CommandPrompt(menus))
        elif name.startswith("ctrl+") and (item := find_shortcut(menus, name[5:])):
            item.action()
        else:
            give_key(form, name)

    # The outside.

    def sound(self, tone: Tone, kind: str = "system") -> None:
        if volume := self._volume(kind):
            self._emit(tone._replace(volume=volume))

    def copy(self, text: str) -> None:
        self.clipboard = text
        self._emit(Copy(text))

    def paste(self) -> str:
        self._emit(Paste(self.clipboard))
        return self.clipboard

    def awaits_clipboard(self) -> bool:
        if self.clipboard_stale:
            self._emit(AskClipboard())
        return self.clipboard_stale

    def ignore_input(self, ticks: int) -> None:
        self._emit(IgnoreInput(self.clock.ticks + ticks))


def _takes_whole_targets(widget: Widget) -> bool:
    """A button does, and a list or a grid. One that follows the pen itself may be a slider."""
    if isinstance(widget, Field | Repeating):
        return False
    kind = type(widget)
    is_a_button = kind.press is Widget.press and kind.drag is Widget.drag
    return is_a_button or any(target.bounds != widget.bounds for target in widget.targets())
