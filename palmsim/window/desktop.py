"""The window as the desktop sees it: its monitor, its size and full screen."""

import os

import pygame

from palmsim.errors import InputError
from palmsim.geometry import DIGITISER
from palmsim.window import sdl
from palmsim.window.viewport import first_size

_BARS = 80  # Room for a title bar and a task bar.
_NO_DISPLAY = (
    "there is no display to open a window on. "
    "`palmsim run SCRIPT` and `palmsim demo --gif FILE` work without one"
)


def open_desktop() -> None:
    """Connect to the display."""
    try:
        with sdl.standard_error_muted():
            sdl.start_video()
            pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{_NO_DISPLAY} ({error})") from None
    # With no display SDL quietly picks a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise InputError(_NO_DISPLAY)
    if driver == "x11":  # OpenGL would triple the memory. On Wayland SDL has no other way to draw.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


class DesktopWindow:
    def __init__(self, scale: int | None, *, case: bool) -> None:
        self._scale = scale
        self.full = False
        self.size_for(case=case)

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def size_for(self, *, case: bool) -> None:
        """Take the best size for the handheld, with or without its case, on this monitor."""
        monitor = sdl.current_monitor()
        desktop = pygame.display.get_desktop_sizes()[monitor]
        self._size = first_size(desktop, self._scale, case=case)  # Out of full screen.
        if not self.full:
            pygame.display.set_mode(self._size, pygame.RESIZABLE, display=monitor)

    def grow(self, rows: int) -> None:
        """Become taller, as far as the monitor allows."""
        width, height = self._size if self.full else self.surface.get_size()
        most = pygame.display.get_desktop_sizes()[sdl.current_monitor()][1] - _BARS
        self._size = width, max(height, min(height + rows, most))
        if not self.full:
            pygame.display.set_mode(self._size, pygame.RESIZABLE)

    def toggle_full(self) -> None:
        if not self.full:
            self._size = self.surface.get_size()
        self.full = not self.full
        sdl.fill_monitor(self.full)
        if not self.full and self.surface.get_size() != self._size:
            sdl.resize(*self._size)

    def room(self) -> tuple[int, int]:
        """Its size, once it is large enough to hold the screen and silkscreen."""
        width, height = self.surface.get_size()
        size = max(width, DIGITISER.width), max(height, DIGITISER.height)
        if size != (width, height) and not self.full:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        return self.surface.get_size()
