"""Everything that can happen to the handheld."""

from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

TICKS_PER_SECOND = 100


class PenDown(NamedTuple):
    x: int
    y: int


class PenMove(NamedTuple):
    x: int
    y: int


class PenUp(NamedTuple):
    """The pen lifts where it last was."""


class PenLost(NamedTuple):
    """The stroke ends without effect: the pen has changed hands."""


class Key(NamedTuple):
    """A character, one of NAMED_KEYS, or "ctrl+" and a letter."""

    name: str


class Edit(NamedTuple):
    """A keyboard that works on whole text puts this in place of a range of the focused field."""

    start: int
    end: int
    text: str
    stage: Literal["select", "draft", ""] = ""  # Only select it; or only show how it would be.


class Tick(NamedTuple):
    ticks: int = 1


class SetTime(NamedTuple):
    """The date and time are now these, though no tick has passed."""

    now: datetime


class FocusLost(NamedTuple):
    """The user has looked away: the window lost focus, or the computer stalled."""


class Beamed(NamedTuple):
    """A file has arrived. One from the beam folder is offered once; a dropped one always."""

    file_name: str
    data: bytes
    dropped: bool = False


class Delivered(NamedTuple):
    """The answer to Collect: the name and bytes of each file that was waiting for a HotSync."""

    files: tuple[tuple[str, bytes], ...]


class Answered(NamedTuple):
    """Another handheld has accepted or refused the file with this digest, which this one beamed."""

    digest: str
    accepted: bool


class Stored(NamedTuple):
    """A command has changed these entries, by group and then key. None marks a removal."""

    changes: dict[str, dict[str, str | None]]


class Notice(NamedTuple):
    """Something that the user must be told, such as a save failing."""

    text: str
    title: str = "Warning"


class Clipboard(NamedTuple):
    """The computer's clipboard has come to hold this."""

    text: str


class Open(NamedTuple):
    """Start an applet or application. The request is what its `play` command read."""

    word: str
    request: object = None


class SetApplets(NamedTuple):
    """These manifests are now the list of applets: an author has saved a new version of one."""

    applets: list[Any]


class Hurry(NamedTuple):
    """Finish these kinds of work or animation, with no time passing."""

    kinds: tuple[str, ...]


class Seed(NamedTuple):
    number: int


class TakenOver(NamedTuple):
    """A person takes the handheld from a script: its stroke ends, and failures become alerts."""


class Restart(NamedTuple):
    """Close the handheld and open it again, with only what it has stored."""


class ShutDown(NamedTuple):
    """The last event: what is running stores what it must."""


Gesture: TypeAlias = PenDown | PenMove | PenUp | Key | Edit  # What a person does.
News: TypeAlias = Beamed | Answered | Delivered | Stored | Notice  # What the storage has to tell.
# From a host or a script.
Order: TypeAlias = Open | SetApplets | Hurry | Seed | TakenOver | Restart | ShutDown
Event: TypeAlias = Gesture | PenLost | Tick | SetTime | FocusLost | News | Clipboard | Order

THINKING = ("work", "urgent work")
UNSETTLED = ("animation", "urgent work")  # What must end before input can count.

_JUMPS = (
    *("wordleft", "wordright", "linestart", "lineend"),
    *("paragraphstart", "paragraphend", "textstart", "textend"),
)
MOVES = ("left", "right", "up", "down", *_JUMPS)
NAMED_KEYS = (
    *MOVES,
    *("enter", "escape", "tab", "backspace", "delete", "pageup", "pagedown"),
    *("applications", "menu", "calculator", "find", "command", "f1"),
    *(f"shift+{move}" for move in MOVES),
    *(f"delete+{jump}" for jump in _JUMPS),
)
