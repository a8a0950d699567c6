"""The handheld's entries while it runs. No files: the changes are collected at the edge."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from datetime import datetime
from typing import Any, TypeAlias

from palmsim.outputs import Changes

Entries: TypeAlias = dict[str, str]  # JSON text, by key.
Groups: TypeAlias = dict[str, Entries]  # An applet's group is named by its word.

SYSTEM = "system"
RECORDS = "palm/"  # How the group of a Palm database's records begins. Its name follows.
OWN = "store:"  # How the keys of an applet's `store` begin. A section's begin with "NAME/".


class Memory:
    def __init__(
        self, groups: Groups | None = None, now: Callable[[], datetime] = datetime.now
    ) -> None:
        self.groups = groups or {}
        self.now = now
        self.urgent = False  # The changes hold a finished game, which must outlive a power cut.
        self.holding = False  # An applet is half-way through writing, so the changes wait.
        self.trouble = ""  # Why its changes are not being saved, if they are not.
        self.revisions: Counter[str] = Counter()  # Each group's rises whenever it changes.
        self.orders: dict[str, list[int]] = {}  # Of Palm databases' records, once worked out.
        self.outdated: set[str] = set()  # Applets whose store was replaced under them.
        self._changes: Changes = {}
        self.sizes: Counter[str] = Counter()  # The length of each group's values together.
        self.record_size = self.record_count = 0  # Of all the Palm databases' records.
        for group, entries in self.groups.items():
            self._measure(group, sum(map(len, entries.values())), len(entries))

    def entries(self, group: str) -> Mapping[str, str]:
        return self.groups.get(group, {})

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def store(self, group: str, section: str) -> "Store":
        return Store(self, group, f"{section}/")

    def own_store(self, group: str) -> "Store":
        return Store(self, group, OWN)

    def write(self, group: str, key: str, text: str | None) -> None:
        """None removes the entry."""
        if self.entries(group).get(key) != text:
            self._set(group, key, text)
            self._changes.setdefault(group, {})[key] = text

    def clear(self, group: str) -> None:
        for key in list(self.entries(group)):
            self.write(group, key, None)
        self.orders.pop(group, None)

    def replace_own(self, group: str, values: Mapping[str, Any]) -> None:
        """Put another game in progress in an applet's store, though the applet may be running."""
        self.outdated.discard(group)
        store = self.own_store(group)
        store.clear()
        store.update(values)
        self.outdated.add(group)

    def take_changes(self) -> Changes:
        if self.holding and not self.urgent:
            return {}
        changes, self._changes, self.urgent = self._changes, {}, False
        return changes

    def accept(self, changes: Changes) -> None:
        """Take in what another process has saved already."""
        for group, changed in changes.items():
            self.orders.pop(group, None)
            for key, text in changed.items():
                if key not in self._changes.get(group, ()):  # Ours is the later word.
                    self._set(group, key, text)
                if key.startswith(OWN) and group != SYSTEM:
                    self.outdated.add(group)

    def _set(self, group: str, key: str, text: str | None) -> None:
        entries = self.groups.setdefault(group, {})
        growth, more = len(text or "") - len(entries.get(key, "")), bool(text) - (key in entries)
        self._measure(group, growth, more)
        self.revisions[group] += 1
        if text is None:
            entries.pop(key, None)
        else:
            entries[key] = text

    def _measure(self, group: str, growth: int, more: int) -> None:
        self.sizes[group] += growth
        if group.startswith(RECORDS):
            self.record_size += growth
            self.record_count += more


class Store(MutableMapping[str, Any]):
    """One section of a group, as a dictionary of JSON values. Assigning saves."""

    def __init__(self, memory: Memory, group: str, prefix: str) -> None:
        self._memory, self._group, self._prefix = memory, group, prefix

    def _path(self, key: str) -> str:
        if not isinstance(key, str):
            raise TypeError(f"a store's keys are strings, and {key!r} is not")
        key.encode()  # Half a surrogate pair fails now, and not in every save from now on.
        return self._prefix + key

    def _write(self, key: str, text: str | None) -> None:
        # An applet that still plays the game before must not save that over the new one.
        if self._prefix != OWN or self._group not in self._memory.outdated:
            self._memory.write(self._group, self._path(key), text)

    def __getitem__(self, key: str) -> Any:
        return json.loads(self._memory.entries(self._group)[self._path(key)])

    def __setitem__(self, key: str, value: Any) -> None:
        self._write(key, json.dumps(value, separators=(",", ":")))

    def __delitem__(self, key: str) -> None:
        if self._path(key) not in self._memory.entries(self._group):
            raise KeyError(key)
        self._write(key, None)

    def clear(self) -> None:
        for key in self:
            self._write(key, None)

    def __iter__(self) -> Iterator[str]:
        prefix, keys = self._prefix, self._memory.entries(self._group)
        return iter([key[len(prefix) :] for key in keys if key.startswith(prefix)])

    def __len__(self) -> int:
        return sum(1 for _ in self)
