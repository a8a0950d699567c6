"""Everything that the handheld gives to the outside, but for its picture."""

from typing import NamedTuple, TypeAlias

Changes: TypeAlias = dict[str, dict[str, str | None]]  # By group, then key. None removes.


def size_of(changes: Changes) -> int:
    """In characters."""
    return sum(len(text or "") for changed in changes.values() for text in changed.values())


class Tone(NamedTuple):
    """A note of the one square-wave voice."""

    hertz: int
    milliseconds: int
    duty: float = 0.5
    volume: float = 1.0


class IgnoreInput(NamedTuple):
    """The screen has changed without warning. Until this tick, input is meant for the last one."""

    until: int


class Copy(NamedTuple):
    """Text for the computer's clipboard."""

    text: str


class Paste(NamedTuple):
    """The clipboard has been read, and held this. A recording needs no other text of it."""

    text: str


class Crashed(NamedTuple):
    """The applet with this word has ended in an error. `alert` has its author's line, if known."""

    word: str
    alert: str


class Save(NamedTuple):
    """Entries that have changed. Urgent ones hold a finished game, and are waited for."""

    changes: Changes
    urgent: bool = False


class Send(NamedTuple):
    """A file to beam."""

    data: bytes
    what: str  # It holds, in words for the user.
    digest: str


class Answer(NamedTuple):
    """Tell whoever beamed the file with this digest what became of it."""

    digest: str
    accepted: bool


class Uninstall(NamedTuple):
    """The user has deleted the Python applet that this file holds."""

    name: str
    file: str


class Collect(NamedTuple):
    """The HotSync button asks for the files that wait to be installed. Delivered answers."""


class AskClipboard(NamedTuple):
    """A browser's can be read only by asking. Clipboard answers, and then the key to paste."""


class Synced(NamedTuple):
    """A HotSync has dealt with the file that has this digest. Passed on once that is saved."""

    digest: str


StorageRequest: TypeAlias = Send | Answer | Uninstall | Collect | AskClipboard | Synced
Output: TypeAlias = Tone | IgnoreInput | Copy | Paste | Crashed | Save | StorageRequest
