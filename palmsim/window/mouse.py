"""Where the mouse is and what it rests on, which the handheld itself never knows."""

import pygame

from palmsim.render.scene import Scene
from palmsim.window.viewport import Viewport

_REST_SECONDS = 0.4
_TAP_SECONDS = 0.12  # However quick a tap is, a film shows it for this long.
_LINGER_SECONDS = 1.5  # A stylus left lying would hide play by the keys.


class Mouse:
    def __init__(self) -> None:
        self._point: tuple[int, int] | None = None  # On the handheld.
        self._down = False
        self._arrived = False  # It has moved since it last clicked.
        self._moved_at = self._pressed_at = 0.0

    def follow(self, event: pygame.event.Event, viewport: Viewport, now: float) -> None:
        if event.type in (pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST):
            self._point, self._down = None, False
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return
        point = viewport.to_handheld(*event.pos)
        self._point, self._moved_at = point if viewport.area.contains(*point) else None, now
        self._arrived = event.type == pygame.MOUSEMOTION and not self._down
        if event.type != pygame.MOUSEMOTION and event.button == pygame.BUTTON_LEFT:
            self._down, self._pressed_at = event.type == pygame.MOUSEBUTTONDOWN, now

    def forget_rest(self) -> None:
        self._arrived = False

    def resting_place(self, now: float) -> tuple[int, int] | None:
        """Where it has come to rest, unless it has clicked there already."""
        return self._point if self._arrived and now >= self._moved_at + _REST_SECONDS else None

    def is_about(self, now: float) -> bool:
        return self._down or now < self._moved_at + _LINGER_SECONDS

    def as_stylus_in(self, scene: Scene, now: float) -> Scene:
        if not (self._point and self.is_about(now)):
            return scene
        touching = self._down or now < self._pressed_at + _TAP_SECONDS
        return scene._replace(stylus=self._point, touching=touching)
