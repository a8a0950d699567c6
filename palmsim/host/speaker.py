"""Sound. The audio device is opened on need, in a thread, since that can be slow."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

import pygame

from palmsim.hardware.sound import square_wave
from palmsim.host.quiet import standard_error_muted
from palmsim.outputs import Tone

_LINGER_SECONDS = 10.0  # An open device is fed silence, which costs as much as an idle window.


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
        with suppress(pygame.error, NotImplementedError, OSError):  # No audio: play on, quietly.
            while tones := self._next_tones():
                if not pygame.mixer.get_init():
                    with standard_error_muted():
                        pygame.mixer.init(44100, -16, 1, 512, allowedchanges=0)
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
