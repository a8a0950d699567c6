"""Sound. The audio device is opened on need, in a thread, since that can be slow."""

import sys
from contextlib import suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Thread

import pygame

from palmsim.outputs import Tone
from palmsim.render.sound import square_wave
from palmsim.window import sdl

_LINGER_SECONDS = 10.0  # An open device is fed silence, which costs as much as an idle window.


def _open_audio() -> None:
    """The mixer holds up every thread while it opens, so it is not asked in vain."""
    with sdl.standard_error_muted():
        # Windows would retry for 8 seconds. ALSA may list no output, and yet have a default.
        if sdl.count_audio_outputs() == 0 and sys.platform == "win32":
            raise OSError("there is no audio output")
        pygame.mixer.init(44100, -16, 1, 512, allowedchanges=0)


class Speaker:
    def __init__(self) -> None:
        self._queue: SimpleQueue[list[Tone]] = SimpleQueue()
        self._thread: Thread | None = None

    def play(self, tones: list[Tone]) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._run, daemon=True)
            self._thread.start()
        if self._thread.is_alive():
            self._queue.put(tones)

    def close(self) -> None:
        if self._thread:
            self._queue.put([])
            self._thread.join(2)

    def _run(self) -> None:
        with suppress(pygame.error, ImportError, OSError):  # No audio: play on, quietly.
            import_module("pygame.mixer")
            while tones := self._next_tones():
                if not pygame.mixer.get_init():
                    _open_audio()
                # One voice, as on the real device: a new sound cuts the last one short.
                sound = pygame.mixer.Sound(buffer=square_wave(tones).tobytes())
                pygame.mixer.Channel(0).play(sound)

    def _next_tones(self) -> list[Tone]:
        while pygame.mixer.get_init():
            with suppress(Empty):
                return self._queue.get(timeout=_LINGER_SECONDS)
            if not pygame.mixer.get_busy():
                pygame.mixer.quit()
        return self._queue.get()
