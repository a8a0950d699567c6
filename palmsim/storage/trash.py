"""The one place where whatever is deleted or replaced goes. The oldest leaves first."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from palmsim.hashing import sha256
from palmsim.storage.memory import SYSTEM, Memory

LABELS, CONTENTS = "trash-labels", "trash-contents"  # No applet's word has a hyphen.
ROOM_BYTES = 24 * 2**20  # Three times the largest database.
ROOM_COUNT = 20_000

Kind: TypeAlias = Literal["memo", "database", "game"]


class TrashItem(NamedTuple):
    serial: int  # Rises with each that comes in.
    kind: Kind
    name: str  # A game's is its applet's word.
    reason: str  # Such as "deleted".
    key: str  # The digest of its content, so that nothing is here twice.


def item_of(key: str, label: str) -> TrashItem:
    return TrashItem._make([*json.loads(label), key])


class Trash:
    def __init__(self, memory: Memory, *, bounded: bool = True) -> None:
        self._memory, self._bounded = memory, bounded

    def put(self, kind: Kind, name: str, reason: str, data: bytes, *, again: bool = True) -> None:
        """A memo is a MemoDB file, a database its own file, and a game its store as JSON.

        One that is here already becomes the newest `again`, or else stays as it is.
        """
        memory, key = self._memory, sha256(name.encode() + data).hex()[:32]
        if key in memory.entries(LABELS) and not again:
            return
        counter = memory.store(SYSTEM, "trash")
        counter["serial"] = serial = counter.get("serial", 0) + 1
        memory.write(LABELS, key, json.dumps([serial, kind, name, reason]))
        memory.write(CONTENTS, key, f'"{b64encode(data).decode()}"')
        if self._bounded and self._is_over(1):
            # It makes a little more room than is needed, so that this sorting is seldom done.
            for oldest in self.keys()[:0:-1]:
                if not self._is_over(0.997):
                    break
                self.erase(oldest)

    def put_game(
        self, word: str, store: Mapping[str, Any], reason: str, *, again: bool = True
    ) -> None:
        if store:
            data = json.dumps(dict(store), sort_keys=True).encode()
            self.put("game", word, reason, data, again=again)

    def keys(self) -> list[str]:
        """The newest first. Much quicker than `items`, since it reads only each label's serial."""
        labels = self._memory.entries(LABELS)
        return sorted(labels, key=lambda key: int(labels[key][1:].partition(",")[0]), reverse=True)

    def items(self) -> list[TrashItem]:
        labels = self._memory.entries(LABELS)
        return [item_of(key, labels[key]) for key in self.keys()]

    def __contains__(self, item: TrashItem) -> bool:
        return item.key in self._memory.entries(CONTENTS)

    def content(self, item: TrashItem) -> bytes:
        return b64decode(self._memory.entries(CONTENTS)[item.key])  # It passes over the quotes.

    def erase(self, key: str) -> None:
        for group in LABELS, CONTENTS:
            self._memory.write(group, key, None)

    def _is_over(self, share: float) -> bool:
        size, count = self._memory.sizes[CONTENTS] * 3 / 4, len(self._memory.entries(LABELS))
        return size > share * ROOM_BYTES or count > share * ROOM_COUNT
