"""The handheld's databases while it runs. No files: the changes are collected at the edge."""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, TypeAlias

from palmsim.outputs import Changes

Entries: TypeAlias = dict[str, str]  # JSON text by key.

# No applet's word has a hyphen, so these names are free.
MEMOS = "memo-pad"
SHELF = "palm-shelf"  # An entry for each Palm database: its file in base64, under its name.
SYNCED = "hot-synced"  # Only signals: the digest of each file that a HotSync has dealt with.


def as_entry(data: bytes) -> str:
    return f'"{b2a_base64(data, newline=False).decode()}"'


def as_bytes(entry: str) -> bytes:
    return a2b_base64(entry)  # It passes over the quotes.


def installing(name: str) -> str:
    """The shelf's signal that an install, and not an applet, has written this database."""
    return f"\0{name}"


def differences(old: Entries, new: Entries) -> dict[str, str | None]:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def apply_changes(entries: Entries, changes: Mapping[str, str | None]) -> None:
    for key, text in changes.items():
        if text is None:
            entries.pop(key, None)
        else:
            entries[key] = text


class Memory:
    """Every database, by name.

    Handhelds that are open on one folder at once have different seats. Each keeps its games
    in progress under its own seat, and all share the rest.
    """

    def __init__(self, databases: dict[str, Entries] | None = None, seat: int = 1) -> None:
        self.databases = databases or {}
        self.seat = seat
        self.urgent = False  # The changes hold a finished game, which must not be lost.
        self._changes: Changes = {}

    def store(self, database: str, section: str) -> "Store":
        return Store(self, database, f"{section}/")

    def own_store(self, database: str) -> "Store":
        return self.store(database, f"seat{self.seat}")

    def write(self, database: str, key: str, text: str | None) -> None:
        entries = self.databases.setdefault(database, {})
        if entries.get(key) != text:
            apply_changes(entries, {key: text})
            self._changes.setdefault(database, {})[key] = text

    def signal(self, database: str, key: str) -> None:
        """Send word to the storage along with the changes, as the removal of a key never used.

        A storage that does not know the signal has nothing to remove, and so ignores it.
        """
        self._changes.setdefault(database, {})[key] = None

    def take_changes(self) -> Changes:
        changes, self._changes, self.urgent = self._changes, {}, False
        return changes


class Store(MutableMapping[str, Any]):
    """One section of a database, as a dictionary of JSON values. Assigning saves."""

    def __init__(self, memory: Memory, database: str, prefix: str) -> None:
        self._memory, self._database, self._prefix = memory, database, prefix

    @property
    def _entries(self) -> Entries:
        return self._memory.databases.get(self._database, {})

    def _path(self, key: str) -> str:
        if not isinstance(key, str):
            raise TypeError(f"a store's keys are strings, and {key!r} is not")
        return self._prefix + key

    def __getitem__(self, key: str) -> Any:
        return json.loads(self._entries[self._path(key)])

    def __setitem__(self, key: str, value: Any) -> None:
        text = json.dumps(value, separators=(",", ":"))
        self._memory.write(self._database, self._path(key), text)

    def __delitem__(self, key: str) -> None:
        if self._path(key) not in self._entries:
            raise KeyError(key)
        self._memory.write(self._database, self._path(key), None)

    def __iter__(self) -> Iterator[str]:
        prefix = self._prefix
        return iter([key.removeprefix(prefix) for key in self._entries if key.startswith(prefix)])

    def __len__(self) -> int:
        return sum(1 for _ in self)
