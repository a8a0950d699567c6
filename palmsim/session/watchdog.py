"""Getting back from code that does not return, such as an applet's endless loop.

A signal's handler runs in the main thread, in the midst of whatever that is doing. So it can see
whose code that is, and raise an exception there.
"""

import _thread
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import FrameType
from typing import Any, Self

PULSE_SECONDS = 1.0  # Longer than an idle window rests, so that it is not woken.


class Hang(BaseException):
    """Not an Exception, so that an applet's own handlers let it through."""


def is_interrupt(error: BaseException) -> bool:
    """Whether this is the user's Ctrl+C, and not a KeyboardInterrupt that some code has raised."""
    if not isinstance(error, KeyboardInterrupt):
        return False
    from dis import opname

    place = error.__traceback__
    while place and place.tb_next:
        place = place.tb_next
    return not place or opname[place.tb_frame.f_code.co_code[place.tb_lasti]] != "RAISE_VARARGS"


class Watchdog:
    """Watches the main thread for as long as it is entered. Elsewhere it does nothing.

    `suspect` names the file of a frame that may be stopped, or gives "". While such a frame runs
    with no `beat`, `should_stop` is asked at each pulse, with that file and the seconds so far.
    """

    def __init__(
        self, suspect: Callable[[FrameType], str], should_stop: Callable[[str, float], bool]
    ) -> None:
        self._suspect, self._should_stop = suspect, should_stop
        self._undo = ExitStack()
        self._timed = False
        self.beat()

    def __enter__(self) -> Self:
        if sys.platform != "emscripten":
            with suppress(ValueError):  # Only the main thread may handle signals.
                self._start_pulses()
        return self

    def __exit__(self, *_: object) -> None:
        self._timed = False
        self._undo.close()

    def beat(self) -> None:
        """All is well, so far."""
        self._seconds = 0.0  # Counted by pulses, as a laptop's sleep must not count.
        self._raised = False
        if self._timed and sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, PULSE_SECONDS, PULSE_SECONDS)

    def _start_pulses(self) -> None:
        if sys.platform == "win32":  # It has no timer signal, so a thread feigns another.
            from threading import Event, Thread

            def pulse() -> None:
                while not done.wait(PULSE_SECONDS):
                    _thread.interrupt_main(signal.SIGABRT)

            self._handle(signal.SIGABRT)
            done, thread = Event(), Thread(target=pulse, daemon=True)
            thread.start()
            self._undo.callback(thread.join)
            self._undo.callback(done.set)
        else:
            earlier = signal.getitimer(signal.ITIMER_REAL)
            self._handle(signal.SIGALRM)
            self._undo.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
            self._timed = True
            self.beat()

    def _handle(self, number: int) -> None:
        earlier = signal.signal(number, self._pulse)
        self._undo.callback(signal.signal, number, earlier or signal.SIG_DFL)

    def _pulse(self, _: int, frame: FrameType | None) -> None:
        suspects = []  # From the innermost out.
        while frame:
            if self._suspect(frame):
                suspects.append(frame)
            frame = frame.f_back
        if not suspects:
            return
        self._seconds += PULSE_SECONDS
        if not self._should_stop(self._suspect(suspects[0]), self._seconds):
            return
        if self._raised:
            _raise_again_when_caught(suspects)
        self._raised = True
        raise Hang("it stopped responding")


def _raise_again_when_caught(frames: list[FrameType]) -> None:
    """A loop round a bare `except` is left from inside that handler, where nothing guards it."""

    def trace(_: FrameType, event: str, __: object) -> Any:
        if event == "line":
            raise Hang("it stopped responding")
        return trace

    sys.settrace(lambda *_: None)  # Frames are traced only while there is such a function.
    for frame in frames:
        frame.f_trace = trace
