"""Sound. The audio device is opened on first need, in a thread, since that can be slow."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread

import pygame

from palmsim.events import Tone
from palmsim.look.sound import square_wave


@contextmanager
def _standard_error_muted() -> Iterator[None]:
    """ALSA complains straight to the descriptor when it finds no device."""
    kept, sink = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(sink, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(sink)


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
            with _standard_error_muted():
                pygame.mixer.init(44100, -16, 1, 512, allowedchanges=0)
            while tones := self._queue.get():
                # One voice, as on the real device: a new sound cuts the last one short.
                pygame.mixer.Channel(0).play(
                    pygame.mixer.Sound(buffer=square_wave(tones).tobytes())
                )
