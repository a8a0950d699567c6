"""Keeps the window answering while an applet's own code holds it up.

An applet may be slow and yet sound, so only the user stops it.
"""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame

from palmsim.session.catalog import Catalog
from palmsim.session.watchdog import Watchdog
from palmsim.window.controls import asks_to_quit, meaning

PATIENCE_SECONDS = 2.0
_PRESSES = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN)


class Lifeline:
    def __init__(
        self, catalog: Catalog, events: deque[pygame.event.Event], say: Callable[[str], None]
    ) -> None:
        """`events` are those that the window has yet to handle."""
        self._catalog, self._events, self._say = catalog, events, say
        self._blamed = ""  # The file of an applet that may yet come back.
        self._stopping = False
        self.watchdog = Watchdog(catalog.file_of, self._should_stop)

    def beat(self) -> None:
        self.watchdog.beat()
        self._stopping = False
        if self._blamed:
            self._catalog.pardon(self._blamed)
            self._blamed = ""

    def _should_stop(self, file: str, seconds: float) -> bool:
        if seconds < PATIENCE_SECONDS:
            return False
        if seconds == PATIENCE_SECONDS:
            self._blamed = file
            self._catalog.blame(file)  # Now, since the user may next kill the program.
        self._events += pygame.event.get()
        self._say(f"{Path(file).name} is not responding. Esc stops it")
        if any(asks_to_quit(event) for event in self._events):
            self._blamed, self._stopping = "", True
        if any(meaning(event) == "escape" for event in self._events):
            self._stopping = True
        if self._stopping:
            self._drop_presses()
        return self._stopping

    def _drop_presses(self) -> None:
        """They were meant for the applet, not for whatever takes its place."""
        for event in list(self._events):
            if event.type in _PRESSES and not asks_to_quit(event):
                self._events.remove(event)
