"""What is being pointed out to the player, and the one timer that drives it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from games.common.search import Search
from palmsim import Form, Timer

T = TypeVar("T")

_FLASHES, _FLASH_TICKS = 6, 20


class Cue:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._timer: Timer | None = None
        self.message = ""  # For the status line.
        self.lit: str | None = None  # A move.

    def clear(self) -> None:
        self.message, self.lit = "", None
        if self._timer:
            self._timer.cancel()

    def think(self, search: Search[T], done: Callable[[T], None]) -> None:
        def finish(answer: T) -> None:
            self.clear()
            done(answer)

        self.message = "Thinking…"
        self._timer = self._form.work(search, finish)
        self._timer.call()

    def flash(self, move: str, message: str) -> None:
        def flashes() -> Iterator[int]:
            for flash in range(_FLASHES):
                self.lit = None if flash % 2 else move
                yield _FLASH_TICKS
            self.lit = move

        self.run(flashes(), message)

    def run(self, steps: Iterator[int], message: str) -> None:
        """Take each step, after the pause in ticks that the one before it yields."""

        def step() -> None:
            if (ticks := next(steps, None)) is not None:
                self._timer = self._form.after(ticks, step)

        self.message = message
        step()
