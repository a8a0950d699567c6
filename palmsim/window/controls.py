"""pygame's mouse and keyboard events, in the terms that every host shares."""

import sys
import time
from string import ascii_lowercase

import pygame

from palmsim.device.device import Device
from palmsim.events import Gesture
from palmsim.session.keymap import Held, KeysAndMouse, meaning_of
from palmsim.window import sdl
from palmsim.window.viewport import Viewport

_APPLICATION_KEY = 0x40000065  # The Menu key of a PC's keyboard, which pygame does not name.
_NAMES = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_MENU: "menu",
    _APPLICATION_KEY: "menu",
}
_KEYPAD = {
    pygame.K_KP7: "home",
    pygame.K_KP8: "up",
    pygame.K_KP9: "pageup",
    pygame.K_KP4: "left",
    pygame.K_KP6: "right",
    pygame.K_KP1: "end",
    pygame.K_KP2: "down",
    pygame.K_KP3: "pagedown",
    pygame.K_KP_PERIOD: "delete",
}
_BY_POSITION = dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A))  # As on QWERTY.
_KEPT_BY_MACOS = ("h", "m", "w")  # With Cmd: hide, minimise and close.


def _held(event: pygame.event.Event) -> Held:
    """Cmd serves for Ctrl. Ctrl with Alt is AltGr on Windows, which types a character."""
    mac = sys.platform == "darwin"
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
        return "cmd" if mac and event.mod & pygame.KMOD_META else "ctrl"
    return "option" if mac and event.mod & pygame.KMOD_ALT else ""


def meaning(event: pygame.event.Event) -> str | None:
    """The handheld's name for the key that this event presses, if it presses one."""
    if event.type != pygame.KEYDOWN:
        return None
    return meaning_of(_name(event), _held(event))


def _name(event: pygame.event.Event) -> str:
    # A Mac has no Num Lock, and its keypad always types.
    types = sys.platform == "darwin" or event.mod & (pygame.KMOD_NUM | pygame.KMOD_SHIFT)
    if event.key in _KEYPAD and not types:
        return _KEYPAD[event.key]
    name = _NAMES.get(event.key) or _stand_in(event) or pygame.key.name(event.key)
    if name in _KEPT_BY_MACOS and event.mod & pygame.KMOD_META:
        return f"cmd+{name}"
    return name or str(event.key)


def _stand_in(event: pygame.event.Event) -> str:
    """The digit at a key's position, or the letter there if the layout has it nowhere else."""
    character = _BY_POSITION.get(getattr(event, "scancode", 0), "")
    return "" if character.isalpha() and sdl.layout_has(character) else character


def _is_played_by_keys(device: Device) -> bool:
    """An applet that lists its keys takes them as commands. Any other may take them as text."""
    listed = any(applet.word == device.running and applet.keys for applet in device.applets)
    return listed and not device.wants_text


class Controls:
    def __init__(self) -> None:
        self._inputs = KeysAndMouse()
        self.let_go()

    def let_go(self) -> None:
        self._inputs.let_go()
        self._names: dict[int, str] = {}  # Of the held keys: a modifier may be let go first.
        self._stand_in = ""  # For the text of the last key to go down.

    def is_fresh_press(self, event: pygame.event.Event) -> bool:
        return event.type == pygame.KEYDOWN and event.key not in self._names

    def translate(
        self, event: pygame.event.Event, viewport: Viewport, device: Device, *, steering: bool
    ) -> list[Gesture]:
        """While `steering` a tour, the keys are commands, whatever the handheld is doing."""
        inputs, editing = self._inputs, device.wants_text and not steering
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                point = viewport.to_handheld(*event.pos)
                return inputs.press(*point) if viewport.area.contains(*point) else []
            case pygame.MOUSEMOTION:
                return inputs.move(*viewport.to_handheld(*event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return inputs.release(*viewport.to_handheld(*event.pos))
            case pygame.MOUSEWHEEL if event.y:
                return inputs.scroll(up=event.y > 0)
            case pygame.TEXTINPUT:
                commands = steering or _is_played_by_keys(device)
                text = self._stand_in if self._stand_in and commands else event.text
                return inputs.type(text, time.time(), editing=editing)
            # A key seems held for as long as a tour takes to go back, so there it must not repeat.
            case pygame.KEYDOWN if self.is_fresh_press(event) or not steering:
                return self._key_down(event, editing=editing)
            case pygame.KEYUP if event.key in self._names:
                name = self._names.pop(event.key)
                if name == self._stand_in:
                    self._stand_in = ""
                return inputs.key_up(name)
        return []

    def _key_down(self, event: pygame.event.Event, *, editing: bool) -> list[Gesture]:
        name = self._names.setdefault(event.key, _name(event))
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        self._stand_in = _stand_in(event)
        if self._stand_in.isdigit() and event.mod & (pygame.KMOD_SHIFT | pygame.KMOD_ALT):
            self._stand_in = ""  # The sign above the digit is meant.
        return self._inputs.key_down(name, _held(event), shift=shift, editing=editing)
