"""Getting a handheld's changes into its storage: trying again, and telling the user once."""

from functools import partial

from palmsim.events import TICKS_PER_SECOND, Notice
from palmsim.outputs import Changes, Save, size_of
from palmsim.storage import files
from palmsim.storage.base import DisplacedError, Storage
from palmsim.storage.memory import OWN, SYSTEM, Groups, Memory

_BUSY_TRIES = 10  # An install beside the handheld holds the file for a moment. That is no news.


class Saver:
    def __init__(self, storage: Storage, memory: Memory) -> None:
        self._storage, self._memory = storage, memory
        self.displaced = False
        self.notices: list[Notice] = []
        self._unsaved: dict[str, set[str]] = {}  # Keys. A later try takes their latest values.
        self._under_way: list[Save] = []
        self._urgent = False
        self._failures = self._ticks = 0
        self._rest = range(0)  # The ticks after a failure, in which no try is made.
        self._set_trouble(storage.trouble)

    @property
    def is_done(self) -> bool:
        return not (self._unsaved or self._under_way)

    @property
    def holds_a_result(self) -> bool:
        """A finished game is on its way to the storage, so its result must not show yet."""
        return any(save.urgent for save in self._under_way)

    @property
    def would_lose_something(self) -> bool:
        """More than which screen was showing."""
        return any(
            group not in (SYSTEM, "memo") or not key.startswith(OWN)
            for group, keys in self._unsaved.items()
            for key in keys
        )

    def add(self, save: Save) -> None:
        self._note(save.changes)
        self._urgent |= save.urgent

    def save(self, ticks: int, *, at_once: bool = False, last: bool = False) -> None:
        """Whatever is unsaved, unless a try has only just failed."""
        self._ticks, self._urgent = ticks, self._urgent or last
        resting = self._failures and ticks in self._rest
        wanted = self._unsaved or last  # Even an empty one finds out if the storage has gone.
        if not wanted or self.displaced or (resting and not (at_once or self._urgent)):
            return
        entries = self._memory.entries
        changes = {
            g: {key: entries(g).get(key) for key in keys} for g, keys in self._unsaved.items()
        }
        save = Save(changes, self._urgent)
        self._unsaved, self._urgent = {}, False
        self._under_way.append(save)
        self._storage.save(save, partial(self._saved, save))

    def without_ours(self, changes: Changes) -> Changes:
        """Of another's changes, those that nothing still to be saved will write over."""
        return {
            group: {k: text for k, text in changed.items() if k not in self._unsaved.get(group, ())}
            for group, changed in changes.items()
        }

    def _note(self, changes: Changes | Groups) -> None:
        for group, changed in changes.items():
            self._unsaved.setdefault(group, set()).update(changed)

    def _saved(self, save: Save, error: DisplacedError | OSError | None) -> None:
        self._under_way = [other for other in self._under_way if other is not save]
        if error is None:
            if not self._unsaved:
                self._failures = 0
                self._set_trouble("")
            return
        # What a displaced handheld did in its last moment was never shown as done.
        if isinstance(error, OSError) or self._failures:
            self._note(save.changes)
        if isinstance(error, DisplacedError):
            self.displaced = True
            return
        if isinstance(error, FileNotFoundError):  # What was saved has gone with it.
            self._note(self._memory.groups)
        self._failures += 1
        seconds = 1 + size_of(save.changes) // 2**20  # A large try holds up a frame.
        self._rest = range(self._ticks, self._ticks + seconds * TICKS_PER_SECOND)
        if not isinstance(error, TimeoutError) or save.urgent or self._failures > _BUSY_TRIES:
            self._set_trouble(self._memory.trouble or f"Cannot save: {files.cause(error)}.")

    def _set_trouble(self, trouble: str) -> None:
        if trouble and not self._memory.trouble:
            self.notices.append(Notice(f"{trouble} You can play on, unsaved."))
        self._memory.trouble = trouble
