"""Joins the table of built-ins to the code that carries them out.

A group is a class with a method for each of its built-ins, under that built-in's name.
"""

from collections.abc import Callable

from palmsim.pocketc.builtins.clock import ClockCalls, palm_seconds
from palmsim.pocketc.builtins.databases import DatabaseCalls
from palmsim.pocketc.builtins.dialogs import Dialogs
from palmsim.pocketc.builtins.events import Events
from palmsim.pocketc.builtins.graphics import Graphics
from palmsim.pocketc.builtins.heap import Heap
from palmsim.pocketc.builtins.memos import MemoCalls
from palmsim.pocketc.builtins.numbers import MATHS, Random
from palmsim.pocketc.builtins.strings import Strings
from palmsim.pocketc.builtins.system import SystemCalls
from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.host import Host
from palmsim.pocketc.memory import AddressSpace, Meter
from palmsim.pocketc.program import Program
from palmsim.pocketc.status import Waiting
from palmsim.pocketc.values import CONVERSIONS, Fault, Value

Function = Callable[..., Value | Waiting | None]  # None stands for 0.

_ABSENT = "Attempt to call non-present builtin function"
_PARAMETERS = tuple(builtin.parameters for builtin in BUILTINS)
_FIXED_ANSWERS = {
    "mathlib": 1,
    "version": 714,
    # The serial port never opens.
    "seropen": -1,
    "sersend": -1,
    "serrecv": 256,
    **dict.fromkeys(("serclose", "serdata", "serbuffsize"), 0),
    # The screen is black and white, as it was before Palm OS 3.5.
    "getcolordepth": 1,
    **dict.fromkeys(("setfgi", "setbgi", "settextcolori", "setfg", "setbg", "settextcolor"), 0),
    **dict.fromkeys(("rgbtoi", "setcolordepth", "getuicolor", "choosecolori"), 0),
    **dict.fromkeys(("pushdraw", "popdraw", "drawnative", "bitmaprm", "enableresize"), 0),
}


class Library:
    def __init__(
        self, program: Program, host: Host, memory: AddressSpace, meter: Meter, seed: int | None
    ) -> None:
        self._stack = memory.stack
        self._meter = meter
        self.events = Events(host)
        self.system = SystemCalls(host, len(program.instructions))
        groups = (
            self.events,
            self.system,
            ClockCalls(host),
            Dialogs(host),
            Strings(memory, meter),
            Random(palm_seconds(host.now()) if seed is None else seed),
            Heap(memory, meter),
            Graphics(host),
            DatabaseCalls(host, memory, meter),
            MemoCalls(host.databases),
        )
        self.functions: dict[str, Function] = {**MATHS}
        for name, answer in _FIXED_ANSWERS.items():
            self.functions[name] = _always(answer)
        for group in groups:
            names = (builtin.name for builtin in BUILTINS if hasattr(group, builtin.name))
            self.functions.update({name: getattr(group, name) for name in names})

    def call(self, number: int) -> tuple[list[Value], Value | Waiting]:
        """Pop a built-in's arguments and call it. Returns them, and its result."""
        if number >= len(BUILTINS):
            raise Fault(_ABSENT)
        name = BUILTINS[number].name
        if name not in self.functions:
            raise Fault(f"{_ABSENT}: {name}")
        first = len(self._stack) - len(_PARAMETERS[number])
        if first < 0:
            raise Fault("Stack underflow")
        arguments = []
        # The compiler of 1999 sometimes left a conversion out, so each is made again.
        for value, kind in zip(self._stack[first:], _PARAMETERS[number], strict=True):
            arguments.append(value if kind is None else CONVERSIONS[kind](value))
            if isinstance(value, bytes):
                self._meter.charge_bytes(len(value))
        del self._stack[first:]
        result = self.functions[name](*arguments)
        return arguments, 0 if result is None else result


def _always(answer: int) -> Function:
    return lambda *_: answer
