"""A running applet. It works in slices, never blocks, and says why it has stopped."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

from palmsim.pocketc.builtins.library import Library
from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.host import Event, Host
from palmsim.pocketc.memory import STACK_LIMIT, AddressSpace, Meter
from palmsim.pocketc.processor import Processor
from palmsim.pocketc.program import LoadError, Program
from palmsim.pocketc.status import Answer, Dialog, Ended, Finished, Running, Status, Waiting
from palmsim.pocketc.values import Fault, Value

# Told of each built-in as it returns: its name, its arguments and its result.
Watcher = Callable[[str, list[Value], Value], None]

_LEAVING_STEPS = 150_000  # Ten seconds of a Palm III, for the function given to `atexit`.


class _Suspended(Exception):
    """A built-in has begun to wait."""


class Machine:
    """Call `run` until it says Ended. Between calls, `post` events and `answer` dialogs.

    `seed` starts the random numbers; without one the clock does, as in the original.
    """

    def __init__(
        self, program: Program, host: Host, seed: int | None = None, watch: Watcher | None = None
    ) -> None:
        self.program = program
        self.status: Status = Running()
        self._watch = watch
        self._meter = Meter()
        self._granted = 0
        self._memory = AddressSpace(program.cells, self._meter)
        self._library = Library(program, host, self._memory, self._meter, seed)
        self._processor = Processor(program, self._memory, self._meter, self._call_builtin)
        self._waiting: Waiting | None = None
        self._answer: Answer | None = None
        self._leaving = False
        if program.missing_library:
            self.status = Ended("load_error", program.missing_library)

    @property
    def steps(self) -> int:
        """How many it has taken: one for an instruction, and more for bulk work."""
        return self._granted - self._meter.left

    @property
    def hooks_buttons(self) -> bool:
        """Whether the four application buttons are the applet's, and not the system's."""
        return self._library.events.hooks_buttons and not isinstance(self.status, Ended)

    @property
    def hooks_menu(self) -> bool:
        return self._library.events.hooks_menu and not isinstance(self.status, Ended)

    def run(self, steps: int) -> Status:
        """Take up to so many steps. It does no harm to run a machine that is still waiting."""
        if isinstance(self.status, Ended | Dialog):
            return self.status
        self._grant(steps)
        with self._stopping():
            self.status = Running()
            self._resume()
            self._processor.run()
            # Calls check the stack. This is for wild code that only pushes, round and round.
            self._memory.check_stack(-STACK_LIMIT)
        self._grant(-max(self._meter.left, 0))  # Steps are not saved up.
        return self.status

    def post(self, event: Event) -> None:
        self._library.events.post(event)

    def answer(self, answer: Answer = "") -> None:
        """Close the dialog that it is waiting on. The next `run` goes on from there."""
        if isinstance(self.status, Dialog):
            self._answer = answer
            self.status = Running()
            self._library.events.drop_taps_and_keys()

    def charge(self, steps: int) -> None:
        """Count the host's work against the applet, as drawing took time on a Palm."""
        self._meter.charge(steps)

    def stop(self) -> Ended:
        """End it now, as Stop does."""
        if isinstance(self.status, Ended):
            return self.status
        return self._end(Ended("stopped"))

    def leave(self) -> Ended:
        """End it for another application. First its `atexit` function runs, and never waits."""
        function = self._library.system.last_function
        if function and not isinstance(self.status, Ended):
            self._waiting = self._answer = None
            self._leaving = True
            self.status = Running()
            with self._stopping():
                self._processor.call_last(function)
            self.run(_LEAVING_STEPS)
        return self.stop()

    def _grant(self, steps: int) -> None:
        self._granted += steps
        self._meter.left += steps

    @contextmanager
    def _stopping(self) -> Iterator[None]:
        """Turn whatever interrupts the processor into a status."""
        try:
            yield
        except _Suspended:
            pass
        except Finished as finished:
            self._end(finished.ended)
        except Fault as fault:
            self._fail(str(fault), fault.address)
        except LoadError as error:
            self._fail(str(error), None)

    def _fail(self, message: str, address: int | None) -> None:
        if address is None:
            address = self._processor.pc
        self._end(Ended("vm_error", message, address, self.program.function_at(address)))

    def _end(self, ended: Ended) -> Ended:
        self._waiting = None
        self.status = ended
        return ended

    def _call_builtin(self, number: int) -> None:
        arguments, result = self._library.call(number)
        if isinstance(result, Generator):
            self._waiting = self._await(number, arguments, result)
            self._resume()
        else:
            self._give(number, arguments, result)

    def _await(self, number: int, arguments: list[Value], call: Waiting) -> Waiting:
        result = yield from call
        self._give(number, arguments, result)
        return result

    def _resume(self) -> None:
        if self._waiting is None:
            return
        answer, self._answer = self._answer, None
        try:
            wait = self._waiting.send(answer)
        except StopIteration:
            self._waiting = None
            return
        if self._leaving:
            self._waiting = None
            self._memory.stack.append(0)
        else:
            self.status = wait
            raise _Suspended

    def _give(self, number: int, arguments: list[Value], result: Value) -> None:
        if isinstance(result, bytes):
            self._memory.admit(result)
        self._memory.stack.append(result)
        if self._watch:
            self._watch(BUILTINS[number].name, arguments, result)
