"""The mouse and keyboard, turned into the handheld's events."""

import time
from collections.abc import Iterator

import pygame

from palmsim.events import Event, Key, PenDown, PenMove, PenUp
from palmsim.geometry import CASE_BUTTONS
from palmsim.host.viewport import Viewport

_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_MENU: "menu",
    pygame.K_F1: "f1",
    pygame.K_F2: "applications",
    pygame.K_F3: "menu",
    pygame.K_F4: "find",
}
_BUTTONS = {
    pygame.K_F5: "Button 1",
    pygame.K_F6: "Button 2",
    pygame.K_F7: "Button 3",
    pygame.K_F8: "Button 4",
    pygame.K_F12: "Power",
}
_REPEATING = ("left", "right", "up", "down", "backspace", "pageup", "pagedown", "ctrl+z", "ctrl+y")
_SOONEST_REPEAT = 0.1  # Seconds. Sooner, it is a second press that SDL took for a held key.


def _is_command(event: pygame.event.Event) -> bool:
    """Cmd serves for Ctrl. Ctrl with Alt is AltGr on Windows, which types a character."""
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)
    return bool(control and not event.mod & pygame.KMOD_ALT)


def key_name(event: pygame.event.Event) -> str | None:
    if _is_command(event) and pygame.K_a <= event.key <= pygame.K_z:
        return f"ctrl+{chr(event.key)}"
    return _KEYS.get(event.key)


class Controls:
    def __init__(self) -> None:
        pygame.key.set_repeat(400, 60)
        self.let_go()

    def let_go(self) -> None:
        """The releases of whatever is held may never come."""
        self._held: set[int] = set()
        self._commanding = False  # Some desktops send the text of a shortcut too.
        self._typed, self._typed_at = "", 0.0  # By the last key to go down.
        self._pen: tuple[int, int] | None = None  # While the mouse has the pen,
        self._button_key: int | None = None  # or while this key has it on a button.

    def is_repeat(self, event: pygame.event.Event) -> bool:
        return event.key in self._held

    def translate(self, event: pygame.event.Event, viewport: Viewport) -> Iterator[Event]:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            point = viewport.to_handheld(*event.pos)
            if viewport.area.contains(*point):
                self._pen, self._button_key = point, None
                yield PenDown(*point)
        elif event.type == pygame.MOUSEMOTION:
            yield from self._move(viewport.to_handheld(*event.pos))
        elif (
            event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._pen
        ):
            yield from self._move(viewport.to_handheld(*event.pos))
            self._pen = None
            yield PenUp()
        elif event.type == pygame.MOUSEWHEEL and event.y:
            yield Key("pageup" if event.y > 0 else "pagedown")
        elif event.type == pygame.TEXTINPUT and not self._commanding:
            yield from self._type(event.text)
        elif event.type == pygame.KEYDOWN:
            yield from self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
            if not self._held:
                self._commanding, self._typed = False, ""
            if event.key == self._button_key:
                self._button_key = None
                yield PenUp()

    def _move(self, point: tuple[int, int]) -> Iterator[Event]:
        if self._pen not in (None, point):
            self._pen = point
            yield PenMove(*point)

    def _type(self, text: str) -> Iterator[Event]:
        """The desktop repeats a held key's text, and a held space would draw the whole pile."""
        if text != self._typed or time.time() < self._typed_at + _SOONEST_REPEAT:
            if self._held and text != self._typed:
                self._typed, self._typed_at = text, time.time()
            yield from (Key(letter) for letter in text if letter.isprintable())

    def _key_down(self, event: pygame.event.Event) -> Iterator[Event]:
        fresh = not self.is_repeat(event)
        if fresh:
            self._held.add(event.key)
            self._commanding, self._typed = _is_command(event), ""
        name = key_name(event)
        if name and (fresh or name in _REPEATING):
            yield Key(name)
        elif event.key in _BUTTONS and fresh:
            self._pen, self._button_key = None, event.key
            yield PenDown(*CASE_BUTTONS[_BUTTONS[event.key]].centre)
