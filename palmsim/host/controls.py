"""pygame's mouse and keyboard events, in the terms that every host shares."""

import time

import pygame

from palmsim.events import Gesture
from palmsim.host.viewport import Viewport
from palmsim.runtime.hands import Hands

_NAMES = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_MENU: "menu",
}


def is_command(event: pygame.event.Event) -> bool:
    """Cmd serves for Ctrl. Ctrl with Alt is AltGr on Windows, which types a character."""
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)
    return bool(control and not event.mod & pygame.KMOD_ALT)


def key_of(event: pygame.event.Event) -> str:
    return _NAMES.get(event.key) or pygame.key.name(event.key) or str(event.key)


def translate(event: pygame.event.Event, hands: Hands, viewport: Viewport) -> list[Gesture]:
    match event.type:
        case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
            point = viewport.to_handheld(*event.pos)
            return hands.press(*point) if viewport.area.contains(*point) else []
        case pygame.MOUSEMOTION:
            return hands.move(*viewport.to_handheld(*event.pos))
        case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
            return hands.release(*viewport.to_handheld(*event.pos))
        case pygame.MOUSEWHEEL if event.y:
            return hands.scroll(up=event.y > 0)
        case pygame.TEXTINPUT:
            return hands.type(event.text, time.time())
        case pygame.KEYDOWN:
            return hands.key_down(key_of(event), command=is_command(event))
        case pygame.KEYUP:
            return hands.key_up(key_of(event))
    return []
