"""The few calls of SDL that pygame lacks, or that its two editions wrap differently.

They go to the library that pygame has loaded. Unlike pygame's, they let other threads run.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CDLL, byref, c_int, c_void_p, string_at
from itertools import count

import pygame

_AUDIO, _VIDEO = 0x10, 0x20
_FULLSCREEN_DESKTOP = 0x1001

# Elsewhere the file's name varies, but a module leads to the libraries that it depends on.
_SDL = CDLL("SDL2.dll" if sys.platform == "win32" else sys.modules["pygame.base"].__file__)
_SDL.SDL_GetWindowFromID.restype = _SDL.SDL_GetClipboardText.restype = c_void_p


@contextmanager
def standard_error_muted() -> Iterator[None]:
    """The libraries under SDL complain straight to the descriptor."""
    kept, sink = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(sink, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(sink)


def start_video() -> None:
    """A failure is left for pygame's own start to report."""
    if not _SDL.SDL_WasInit(_VIDEO):
        _SDL.SDL_InitSubSystem(_VIDEO)


def wait_for_event(seconds: float) -> None:
    """Sleep until one is in the queue. pygame's own wait wakes 900 times a second."""
    _SDL.SDL_WaitEventTimeout(None, round(seconds * 1000))


def layout_has(letter: str) -> bool:
    """Whether a key of the keyboard's present layout gives this small letter."""
    return bool(_SDL.SDL_GetScancodeFromKey(ord(letter)))


def clipboard_text() -> str:
    text = c_void_p(_SDL.SDL_GetClipboardText())
    try:
        return string_at(text).decode(errors="replace") if text else ""
    finally:
        _SDL.SDL_free(text)


def set_clipboard_text(text: str) -> None:
    _SDL.SDL_SetClipboardText(text.replace("\0", "").encode(errors="replace"))


def count_audio_outputs() -> int:
    """Below 0 if the sound system cannot say."""
    if _SDL.SDL_InitSubSystem(_AUDIO):
        raise OSError("there is no sound system")
    outputs: int = _SDL.SDL_GetNumAudioDevices(0)
    _SDL.SDL_QuitSubSystem(_AUDIO)
    return outputs


def current_monitor() -> int:
    """The one that holds the window. Before there is a window, the one that holds the mouse."""
    if pygame.display.get_surface():
        return max(0, int(_SDL.SDL_GetWindowDisplayIndex(_window())))
    x, y, bounds = c_int(), c_int(), (c_int * 4)()
    _SDL.SDL_GetGlobalMouseState(byref(x), byref(y))
    for monitor in range(pygame.display.get_num_displays()):
        _SDL.SDL_GetDisplayBounds(monitor, bounds)
        if pygame.Rect(*bounds).collidepoint(x.value, y.value):
            return monitor
    return 0


def fill_monitor(fill: bool) -> None:
    """pygame.FULLSCREEN would change the video mode, which can switch another monitor off."""
    _SDL.SDL_SetWindowFullscreen(_window(), _FULLSCREEN_DESKTOP if fill else 0)


def resize(width: int, height: int) -> None:
    """Unlike pygame's way, this leaves the window where it is."""
    _SDL.SDL_SetWindowSize(_window(), width, height)


def _window() -> c_void_p:
    """There is only one, but SDL may have numbered others before it."""
    assert pygame.display.get_surface()
    windows = (_SDL.SDL_GetWindowFromID(number) for number in count(1))
    return c_void_p(next(window for window in windows if window))
