"""Why the machine has stopped: its slice is used, it waits for something, or it has ended."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal

from palmsim.errors import at_line
from palmsim.pocketc.place import Place
from palmsim.pocketc.values import Value


@dataclass(frozen=True)
class Running:
    """It has used its steps, and wants more."""


@dataclass(frozen=True)
class Listening:
    """Run it again once an event is posted, or at the tick, if it gives one."""

    until: int | None = None


@dataclass(frozen=True)
class Sleeping:
    """Run it again at this tick. Events queue meanwhile."""

    until: int


@dataclass(frozen=True)
class Tell:
    """A message with OK. Any answer will do."""

    text: str


@dataclass(frozen=True)
class AskYesNo:
    """A question. The answer is True for Yes."""

    text: str


@dataclass(frozen=True)
class Ask:
    """The input form. The answer is the text, or "" for Cancel."""

    prompt: str
    default: str = ""


@dataclass(frozen=True)
class AskInField:
    """A bare field on the screen, with OK on its right. The answer is the text."""

    x: int
    y: int
    width: int
    lines: int
    default: str


@dataclass(frozen=True)
class Ended:
    """`ok` is the end of `main`, and `stopped` is the host's doing."""

    how: Literal["ok", "exit", "stopped", "vm_error", "load_error"]
    message: str | None = None
    address: int | None = None
    function: str | None = None
    launch: str | None = None  # After `exit`: the creator code of the application to start.

    @property
    def alert(self) -> str:
        """The text of the original's alert, if it was an error."""
        lines = []
        if self.address is not None:
            lines.append(f"Addr: {self.address}")
        if self.function is not None:
            lines.append(f"Func: {self.function}")
        return "\n".join([*lines, (self.message or "").replace("\t", " ")])

    def at(self, place: Place, file: str) -> str:
        """The error, for an author who has the source."""
        return at_line(file, place.row, (self.message or "").replace("\t", " "), place.text)


Dialog = Tell | AskYesNo | Ask | AskInField
Wait = Listening | Sleeping | Dialog
Status = Running | Wait | Ended
Answer = str | bool

# A built-in that waits is a generator. It yields why, and is sent the answer to a dialog.
Waiting = Generator[Wait, Answer | None, Value]


class Stop(Exception):
    """Carries a wait or an ending out from the middle of an instruction."""

    def __init__(self, status: Wait | Ended) -> None:
        self.status = status
