"""What an applet can ask about its Palm, and the ways in which it can end."""

from palmsim.pocketc.host import TICKS_A_SECOND, Action, Host
from palmsim.pocketc.status import Ended, Finished
from palmsim.pocketc.values import Fault, Value, as_text, from_text

# Palm OS 3.1, as a number and as text; no serial number; and the clock's rate.
_FACTS: dict[int, Value] = {1: 0x0310_3000, 2: b"3.1", 3: b"", 4: TICKS_A_SECOND}


class SystemCalls:
    def __init__(self, host: Host, code_size: int) -> None:
        self.last_function = 0  # The one given to `atexit`.
        self._host = host
        self._code_size = code_size

    def getsysval(self, which: int) -> Value:
        if which == 0:
            return from_text(self._host.user_name())
        if which not in _FACTS:
            raise Fault("unsupported arg to getsysval()", address=0xFFFF)
        return _FACTS[which]

    def resetaot(self) -> None:
        self._host.perform(Action.STAY_AWAKE)

    def atexit(self, function: int) -> None:
        if not 0 <= function <= self._code_size:
            raise Fault("Invalid function pointer in atexit()")
        self.last_function = function

    def exit(self) -> None:
        raise Finished(Ended("exit"))

    def launch(self, creator: bytes) -> None:
        code = as_text(creator[:4])
        if self._host.has_application(code):
            raise Finished(Ended("exit", launch=code))
