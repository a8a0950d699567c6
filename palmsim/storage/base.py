"""What a session needs of the place where its handheld's data is kept."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from palmsim.events import News
from palmsim.outputs import Save, StorageRequest
from palmsim.storage.memory import Groups, Memory


class DisplacedError(Exception):
    """Another window or tab has opened this handheld, so this one may save nothing more."""


class Reclaimed(NamedTuple):
    """The answer to `reclaim`: all that is stored, as the other left it."""

    groups: Groups


# Is told how a save ended: with None, a DisplacedError, or an OSError whose words are for the
# user. A TimeoutError only says that the storage is busy.
Saved: TypeAlias = Callable[[DisplacedError | OSError | None], None]
StorageNews: TypeAlias = News | DisplacedError | Reclaimed


class Storage:
    """Keeps nothing, so the handheld lives in memory alone. A host hands over a subclass."""

    place = ""  # Where the data is, in words for the user. Empty when nothing is kept.
    can_beam = False
    beam_place = ""  # Where a beam waits to be answered. Empty when no answer can come.
    on_page = False  # It is a browser's.
    address = ""  # Of that browser's page.
    trouble = ""  # Why nothing will be saved, if opening it showed that.

    @property
    def keeps(self) -> bool:
        return bool(self.place)

    def open(self) -> Groups:
        """Take the handheld from whoever has it. Returns all that was stored."""
        return {}

    def reclaim(self) -> None:
        """Take it back, now or soon. The news says when."""

    def save(self, save: Save, done: Saved) -> None:
        """One transaction, if this is still the owner. `done` is called now or soon."""
        done(None)

    def carry_out(self, request: StorageRequest) -> None:
        """Do it now or soon. A failure comes back as news."""

    def news(self, *, thoroughly: bool = False) -> list[StorageNews]:
        """What has come from outside. Asked thoroughly, it looks even if it has just looked."""
        return []

    def rest(self) -> None:
        """The user has looked away, so there is time for slow work."""

    def rescue(self, memory: Memory) -> str:
        """What is unsaved is about to be lost. Returns what to tell the user."""
        return ""

    def close(self) -> None:
        pass


class Borrowed(Storage):
    """Starts a handheld from these entries, and keeps nothing."""

    keeps = False

    def __init__(self, groups: Groups, like: Storage | None = None) -> None:
        """The handheld says and does what it would with the storage that this is `like`."""
        self._groups = {group: dict(entries) for group, entries in groups.items()}
        if like:
            self.place, self.can_beam, self.beam_place = like.place, like.can_beam, like.beam_place

    def open(self) -> Groups:
        return {group: dict(entries) for group, entries in self._groups.items()}
