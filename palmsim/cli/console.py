"""Runs an applet with no screen: text in and out, and a clock that its own steps drive."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from palmsim.apps.pocketc.access import DatabaseAccess
from palmsim.pocketc import status
from palmsim.pocketc.builtins.system import palm_seconds
from palmsim.pocketc.host import STEPS_A_TICK, TICKS_A_SECOND, Effect, Held, Print, SetClipboard
from palmsim.pocketc.machine import VirtualMachine, Watcher
from palmsim.pocketc.program import Program
from palmsim.pocketc.values import Fault, from_text
from palmsim.storage.memory import Memory

START = datetime(1999, 8, 4, 12)
DEFAULT_STEPS = 50_000_000
OUTPUT_LIMIT = 16 << 20

_SLICE = 100_000
_CLOCK_SPAN = 2**32 * TICKS_A_SECOND  # A Palm's clock goes round in 136 years.
_LETTER_WIDTH, _ASCENT = 5, 9  # Near enough to the standard font, where nothing is drawn.


class ConsoleRun(NamedTuple):
    out: str  # All that it gave `puts`: a letter for each byte, as in Latin-1.
    end: str  # ok, exit, vm_error, compile_error, load_error, steps or input.
    message: str | None = None
    line: int | None = None  # Of a compile error.
    address: int | None = None  # These are of a VM error.
    function: str | None = None
    report: str = ""  # With the source's line, if that is known.


class Console:
    """A host. `write` is given what the applet prints, and its alerts.

    `read_line` is given a prompt, and returns a line, or None when there are no more.
    """

    def __init__(
        self,
        program: Program,
        read_line: Callable[[str], str | None] = lambda prompt: None,
        write: Callable[[str], object] = lambda text: None,
        watch: Watcher | None = None,
    ) -> None:
        self.memory = Memory(now=self.now)  # It lasts for one run.
        self.databases = DatabaseAccess(self.memory, lambda steps: self.machine.charge(steps))
        self.held = Held()
        self._read_line = read_line
        self._write = write
        self._out = bytearray()
        self._written = 0
        self._mid_line = False
        self._clipboard = ""
        self._slept = 0
        self.machine = VirtualMachine(program, self, palm_seconds(START), watch)

    def run(self, steps: int = DEFAULT_STEPS) -> ConsoleRun:
        machine = self.machine
        state = machine.status
        while not isinstance(state, status.Ended):
            if machine.steps >= steps:
                return self._result("steps", machine.stop())
            state = machine.run(min(steps - machine.steps, _SLICE))
            try:
                if not self._serve(state):
                    return self._result("input", machine.stop())
            except Fault as fault:
                machine.stop()
                state = status.Ended("vm_error", str(fault))
        return self._result(state.how, state)

    def perform(self, effect: Effect) -> None:
        if isinstance(effect, Print):
            self._print(effect.text)
            self._out += from_text(effect.text)
        elif isinstance(effect, SetClipboard):
            self._clipboard = effect.text

    def now(self) -> datetime:
        return START + timedelta(seconds=self.ticks() % _CLOCK_SPAN // TICKS_A_SECOND)

    def ticks(self) -> int:
        return self._slept + self.machine.steps // STEPS_A_TICK

    def width(self, text: str, font: int) -> int:
        return _LETTER_WIDTH * len(text)

    def ascent(self, font: int) -> int:
        return _ASCENT

    def clipboard(self) -> str:
        return self._clipboard

    def user_name(self) -> str:
        return ""

    def has_application(self, creator: str) -> bool:
        return False

    def _serve(self, wait: status.Status) -> bool:
        """Give the machine what it waits for, if that can come."""
        match wait:
            case status.Sleeping(until) | status.Listening(until):
                if until is None:
                    return False
                self._slept += max(until - self.ticks(), 0)
            case status.Tell(text):
                self._print(f"\n{text}\n" if self._mid_line else f"{text}\n")
                self.machine.answer()
            case status.AskYesNo(text):
                line = self._read_line(text)
                if line is None:
                    return False
                self.machine.answer(line.strip().lower().startswith(("y", "1")))
            case status.Ask() | status.AskInField():
                line = self._read_line(wait.prompt if isinstance(wait, status.Ask) else "")
                if line is None:
                    return False
                self.machine.answer(line.rstrip("\r\n") or wait.default)
        return True

    def _print(self, text: str) -> None:
        self._written += len(text)
        if self._written > OUTPUT_LIMIT:
            raise Fault(f"Out of memory -- the output is over {OUTPUT_LIMIT >> 20} MiB")
        if text:
            self._mid_line = not text.endswith("\n")
            self._write(text)

    def _result(self, end: str, ended: status.Ended) -> ConsoleRun:
        out = self._out.decode("latin-1")
        place = self.machine.program.place_before(self.machine.failed_at)
        report = ended.at(place, place.source.file) if place else ""
        return ConsoleRun(out, end, ended.message, None, ended.address, ended.function, report)
