"""A running applet. It works in slices, never blocks, and says why it has stopped."""

from collections.abc import Callable, Generator

from palmsim.pocketc.builtins.databases import DatabaseCalls, MemoCalls
from palmsim.pocketc.builtins.events import Events
from palmsim.pocketc.builtins.graphics import Graphics
from palmsim.pocketc.builtins.heap import Heap
from palmsim.pocketc.builtins.numbers import MATHS, Random
from palmsim.pocketc.builtins.strings import Strings
from palmsim.pocketc.builtins.system import FIXED_ANSWERS, SystemCalls, palm_seconds
from palmsim.pocketc.builtins.table import BUILTINS, BY_NAME
from palmsim.pocketc.host import Event, Host
from palmsim.pocketc.memory import STACK_LIMIT, AddressSpace
from palmsim.pocketc.processor import Processor
from palmsim.pocketc.program import LoadError, Program
from palmsim.pocketc.status import Answer, Dialog, Ended, Running, Status, Stop, Waiting
from palmsim.pocketc.values import CONVERSIONS, Fault, Value

# Told of each built-in as it returns: its name, its arguments and its result.
Watcher = Callable[[str, list[Value], Value], None]
_Function = Callable[..., Value | Waiting | None]  # None stands for 0.

_ABSENT = "Attempt to call non-present builtin function"
_PARAMETERS = tuple(builtin.parameters for builtin in BUILTINS)
_LEAVING_STEPS = 150_000  # Ten seconds of a Palm III, for the function given to `atexit`.


class VirtualMachine:
    """Call `run` until it says Ended. Between calls, `post` events and `answer` dialogs.

    `seed` starts the random numbers; without one the clock does, as in the original.
    """

    def __init__(
        self, program: Program, host: Host, seed: int | None = None, watch: Watcher | None = None
    ) -> None:
        self.program = program
        self.status: Status = Running()
        self._watch = watch
        self._allowed = 0  # The steps of all its slices so far.
        self._memory = memory = AddressSpace(program.cells)
        self._meter = memory.meter
        self._processor = Processor(program, memory, self._call_builtin)
        self._events = Events(host)
        self._system = SystemCalls(host, len(program.instructions))
        self._functions = _functions_of(
            self._events,
            self._system,
            Strings(memory),
            Random(palm_seconds(host.now()) if seed is None else seed),
            Heap(memory),
            Graphics(host),
            DatabaseCalls(host, memory),
            MemoCalls(host),
        )
        self._waiting: Waiting | None = None
        self._answer: Answer | None = None
        self._leaving = False
        self.failed_at = 0  # Just past the instruction. The original's alert may give another.
        if program.missing_library:
            self.status = Ended("load_error", program.missing_library)

    @property
    def steps(self) -> int:
        """How many it has taken: one for an instruction, and more for bulk work."""
        return self._meter.steps

    @property
    def hooks_buttons(self) -> bool:
        """Whether the four application buttons are the applet's, and not the system's."""
        return self._events.hooks_buttons and not isinstance(self.status, Ended)

    @property
    def hooks_menu(self) -> bool:
        return self._events.hooks_menu and not isinstance(self.status, Ended)

    def run(self, steps: int) -> Status:
        """Take up to so many steps. It does no harm to run a machine that is still waiting."""
        if isinstance(self.status, Ended | Dialog):
            return self.status
        self._allowed += steps
        self.status = Running()
        try:
            self._resume()
            self._processor.run(self._allowed)
            # Calls check the stack. This is for wild code that only pushes, round and round.
            self._memory.check_stack(-STACK_LIMIT)
        except Stop as stop:
            self.status = stop.status
        except (Fault, LoadError) as error:
            self.failed_at = self._processor.pc
            address = error.address if isinstance(error, Fault) else None
            if address is None:
                address = self.failed_at
            self.status = Ended("vm_error", str(error), address, self.program.function_at(address))
        self._allowed = min(self._allowed, self.steps)  # Steps are not saved up.
        return self.status

    def post(self, event: Event) -> None:
        self._events.post(event)

    def answer(self, answer: Answer = "") -> None:
        """Close the dialog that it is waiting on. The next `run` goes on from there."""
        if isinstance(self.status, Dialog):
            self._answer = answer
            self.status = Running()
            self._events.drop_taps_and_keys()

    def charge(self, steps: int) -> None:
        """Count the host's work against the applet, as drawing took time on a Palm."""
        self._meter.charge(steps)

    def stop(self) -> Ended:
        """End it now, as Stop does."""
        if not isinstance(self.status, Ended):
            self.status = Ended("stopped")
        return self.status

    def leave(self) -> Ended:
        """End it for another application. First its `atexit` function runs, and never waits."""
        function = self._system.last_function
        if function and not isinstance(self.status, Ended):
            self._waiting = self._answer = None
            self._leaving = True
            self.status = Running()
            self._processor.call_last(function)
            self.run(_LEAVING_STEPS)
        return self.stop()

    def _call_builtin(self, number: int) -> None:
        if number >= len(BUILTINS):
            raise Fault(_ABSENT)
        name = BUILTINS[number].name
        if name not in self._functions:
            raise Fault(f"{_ABSENT}: {name}")
        stack, arguments = self._memory.stack, []
        first = len(stack) - len(_PARAMETERS[number])
        if first < 0:
            raise Fault("Stack underflow")
        # The compiler of 1999 sometimes left a conversion out, so each is made again.
        for value, kind in zip(stack[first:], _PARAMETERS[number], strict=True):
            arguments.append(value if kind is None else CONVERSIONS[kind](value))
            if isinstance(value, bytes):
                self._meter.charge_bytes(len(value))
        del stack[first:]
        result = self._functions[name](*arguments)
        if isinstance(result, Generator):
            self._waiting, self._waiting_call = result, (name, arguments)
            self._resume()
        else:
            self._give(name, arguments, 0 if result is None else result)

    def _resume(self) -> None:
        if self._waiting is None:
            return
        answer, self._answer = self._answer, None
        try:
            wait = self._waiting.send(answer)
        except StopIteration as end:
            self._waiting = None
            self._give(*self._waiting_call, end.value)
            return
        if not self._leaving:
            raise Stop(wait)
        self._waiting = None
        self._memory.stack.append(0)

    def _give(self, name: str, arguments: list[Value], result: Value) -> None:
        if isinstance(result, bytes):
            self._memory.admit(result)
        self._memory.stack.append(result)
        if self._watch:
            self._watch(name, arguments, result)


def _functions_of(*groups: object) -> dict[str, _Function]:
    """A group has a method for each of its built-ins, under that built-in's name."""
    functions: dict[str, _Function] = {**MATHS}
    for name, answer in FIXED_ANSWERS.items():
        functions[name] = lambda *_, answer=answer: answer
    for group in groups:
        functions |= {name: getattr(group, name) for name in BY_NAME if hasattr(group, name)}
    return functions
