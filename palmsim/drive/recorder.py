"""Writes live play as a script, line by line, so that even a crash leaves it whole."""

from typing import TextIO

from palmsim.drive.script import Step
from palmsim.events import TICKS_PER_SECOND, Event, FocusLost, Key, PenDown, PenMove, PenUp, Tick

_LONGEST_WAIT = 3600 * TICKS_PER_SECOND


class Recorder:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._ticks = 0

    def note(self, event: Event) -> None:
        match event:
            case Tick(ticks):
                self._ticks += ticks
            case PenDown() | PenMove():
                self.write("down" if isinstance(event, PenDown) else "move", *event)
            case PenUp():
                self.write("up")
            case Key(name):
                self.write("key", "space" if name == " " else name)
            case FocusLost():
                self.write("blur")

    def write(self, verb: str, *arguments: object) -> None:
        self.catch_up()
        print(Step(verb, arguments), file=self._file, flush=True)

    def catch_up(self) -> None:
        while ticks := min(self._ticks, _LONGEST_WAIT):
            self._ticks -= ticks
            print(Step("wait", (ticks / TICKS_PER_SECOND,)), file=self._file, flush=True)
