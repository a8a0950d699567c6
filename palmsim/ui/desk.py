"""The stack of open forms, and the time, pen and voice that they share."""

from collections.abc import Callable
from typing import Protocol

from palmsim.events import Key, PenDown, PenMove, PenUp
from palmsim.graphics.art import INK, PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.outputs import Copy, IgnoreInput, Output, Paste, Tone
from palmsim.ui.form import Form, MenuItem
from palmsim.ui.layer import Layer
from palmsim.ui.menu import CommandPrompt, MenuBar, find_shortcut
from palmsim.ui.timers import Clock, Timer
from palmsim.ui.widget import Target, Widget

_BANNER_TICKS = 300


class Volume(Protocol):
    def __call__(self, *, game: bool) -> float: ...


class Desk:
    def __init__(self, emit: Callable[[Output], None], volume: Volume) -> None:
        self.clock = Clock()
        self.clipboard = ""
        self._emit, self._volume = emit, volume
        self._layers: list[Layer] = []
        self._pen_owner: Layer | None = None
        self._banner = ""
        self._banner_timer: Timer | None = None

    @property
    def forms(self) -> list[Form]:
        return [layer.form for layer in self._layers]

    @property
    def top(self) -> Form:
        return self._layers[-1].form

    def _depth_of(self, form: Form) -> int | None:
        return next((n for n, layer in enumerate(self._layers) if layer.form is form), None)

    def forms_over(self, form: Form) -> list[Form]:
        """Over a form that has closed, all of them."""
        depth = self._depth_of(form)
        return self.forms if depth is None else self.forms[depth + 1 :]

    def show(self, form: Form) -> None:
        self.cancel_stroke()
        Form._put_on(form, self)
        self._layers.append(Layer(form))
        if len(self._layers) > 1:
            self._layers[-2].form.pause()
        form.start()

    def close(self, form: Form) -> None:
        """Close a form and everything over it. The application's own stays, for as long as it."""
        if self._depth_of(form):
            self.cancel_stroke()
        if depth := self._depth_of(form):  # Asked again, since ending a stroke can close it too.
            self._drop(depth)
            self.top.resume()

    def tell(self, text: str, ticks: int = _BANNER_TICKS) -> None:
        """A few words over the title bar. Input removes them, and then counts."""
        self._hide_banner()
        timer = Timer(None, self.clock.ticks + ticks, self._hide_banner)
        self._banner, self._banner_timer = text, self.clock.schedule(timer)

    def _hide_banner(self) -> None:
        self._banner = ""
        if self._banner_timer:
            self._banner_timer.cancel()

    def leave(self) -> None:
        """Tell every form that its application is ending."""
        self.cancel_stroke()
        for form in reversed(self.forms):
            form.leave()

    def abandon(self) -> None:
        """Drop every form without calling it again."""
        self._pen_owner = None
        self._hide_banner()
        self._drop(0)

    def _drop(self, depth: int) -> None:
        for layer in self._layers[depth:]:
            self.clock.cancel_timers(layer.form)
        del self._layers[depth:]

    def interrupt(self) -> None:
        for form in self.forms:
            form.interrupt()

    def draw(self, screen: Screen) -> None:
        base = max(depth for depth, layer in enumerate(self._layers) if layer.form.opaque)
        for layer in self._layers[base:]:
            layer.paint(screen)
        if self._banner:
            screen.rect((0, 0, 160, 15), INK)
            screen.text(80, 2, BOLD.fit(self._banner, 156), BOLD, PAPER, align="centre")

    def targets(self) -> list[Target]:
        return self._layers[-1].targets()

    def target_at(self, x: int, y: int) -> Target | None:
        return self._layers[-1].target_at(x, y)

    def is_broken_in_on_by(self, event: PenDown | Key) -> bool:
        """Whether this works a widget, such as Cancel, that must not wait for an animation."""
        urgent = [widget for widget in self.top.controls() if widget.breaks_in]
        if isinstance(event, Key):
            return bool(urgent) and event.name == "escape"
        return any(widget.hit(*event) for widget in urgent)

    def focused(self, form: Form) -> Widget | None:
        return self._layers[-1].in_focus() if form.focus_shown and form is self.top else None

    def pen(self, event: PenDown | PenMove | PenUp) -> None:
        """A stroke belongs to the form that was on top when it began."""
        if isinstance(event, PenDown):
            self._hide_banner()
            self._pen_owner = self._layers[-1]
        owner = self._pen_owner
        if isinstance(event, PenUp):
            self._pen_owner = None
        if owner:
            owner.pen(event)

    def cancel_stroke(self) -> None:
        owner, self._pen_owner = self._pen_owner, None
        if owner:
            owner.cancel_stroke()

    def key(self, name: str) -> None:
        self._hide_banner()
        layer = self._layers[-1]
        menus = layer.form.menus

        def remember(item: MenuItem) -> None:
            layer.last_command = item

        if name == "menu" and isinstance(layer.form, MenuBar):
            layer.form.close()
        elif name == "menu" and menus:
            self.show(MenuBar(menus, layer.last_command, remember))
        elif name == "command" and menus:
            self.show(CommandPrompt(menus))
        elif name.startswith("ctrl+") and (item := find_shortcut(menus, name[5:])):
            item.action()
        else:
            layer.key(name)

    def sound(self, tone: Tone, *, game: bool = False) -> None:
        if volume := self._volume(game=game):
            self._emit(tone._replace(volume=volume))

    def copy(self, text: str) -> None:
        self.clipboard = text
        self._emit(Copy(text))

    def paste(self) -> str:
        self._emit(Paste(self.clipboard))
        return self.clipboard

    def ignore_input(self, ticks: int) -> None:
        self._emit(IgnoreInput(self.clock.ticks + ticks))
