"""Memo Pad's memos and categories.

An entry is one version of one memo, and never changes: an edit removes it and writes another.
So two handhelds cannot write over each other, and if both edit one memo, both versions stay.
"""

import errno
import json
from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from palmsim.errors import InputError, printable
from palmsim.formats import latin
from palmsim.storage.memory import MEMOS, Entries, Memory
from palmsim.words import counted

MEMO_LIMIT = 4096  # Characters, without the NUL. CEditor, of 1999, writes a memo of just so many.
CATEGORY_COUNT = 16
CATEGORY_LIMIT = 15
UNFILED = "Unfiled"
ROOM_BYTES = 6 * 1024 * 1024  # Of entries, which leaves their file well within its limit.
ROOM_COUNT = 10_000

_USUAL_SLOTS = {"Business": 1, "Personal": 2}


class Memo(NamedTuple):
    text: str
    category: str = UNFILED
    private: bool = False
    order: float = 0  # The list runs from the lowest.
    dirty: bool = True  # A Palm's mark on a record that has changed since its last HotSync.
    number: int = 0  # The unique ID that it came with, if it came in a MemoDB.
    key: str = ""  # Of this version's entry.

    @property
    def id(self) -> str:
        """What its versions have in common. Store this to find the memo again."""
        return self.key.removeprefix("memo/").partition("/")[0]

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0]


def check_text(text: str, limit: int = MEMO_LIMIT, what: str = "a memo") -> None:
    """Raises InputError, with the reason, for text that cannot be kept as it is."""
    if len(text) > limit:
        raise InputError(f"{what} holds at most {limit:,} characters, not {len(text):,}")
    if lacking := latin.unfit(text):
        raise InputError(f"{what} cannot hold {printable(' '.join(lacking[:8]))}")
    if "\0" in text:
        raise InputError(f"{what} cannot hold a NUL")


class Memos:
    """Text that does not fit raises InputError, and a full Memo Pad raises OSError."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._slots = memory.store(MEMOS, "category")  # By name. Null removes a usual one.
        self.extras = memory.store(MEMOS, "extra")

    @property
    def _entries(self) -> Entries:
        return self._memory.databases.get(MEMOS, {})

    def all(self) -> list[Memo]:
        """In order. A memo whose category has gone is Unfiled."""
        entries, categories = self._entries, self.categories()
        found = (_parse(key, text) for key, text in entries.items() if key.startswith("memo/"))
        memos = (
            memo if memo.category in categories else memo._replace(category=UNFILED)
            for memo in found
            if memo and _gone(memo.key) not in entries
        )
        return sorted(memos, key=lambda memo: (memo.order, memo.key))

    def get(self, memo_id: str) -> Memo | None:
        """The memo as it is now, perhaps as another handheld has edited it."""
        return next((memo for memo in self.all() if memo.id == memo_id), None)

    def is_current(self, memo: Memo) -> bool:
        """False once this version has been edited or deleted, here or elsewhere."""
        return memo.key in self._entries and _gone(memo.key) not in self._entries

    def add(self, text: str = "", category: str = UNFILED, *, private: bool = False) -> Memo:
        """A new memo, at the end."""
        return self.save(Memo(text, category, private, self.next_order()))

    def add_once(self, name: str, text: str, category: str = UNFILED) -> None:
        """A sample. Once it has been edited or deleted, it never comes back."""
        key = f"memo/{_digest(name)}/sample"
        if key in self._entries or _gone(key) in self._entries:
            return
        check_text(text)
        if any(memo.text == text for memo in self.all()):  # It came in a backup or a beam.
            self._memory.write(MEMOS, _gone(key), "true")
        else:
            self._write(Memo(text, category, order=self.next_order(), key=key))

    def save(self, memo: Memo) -> Memo:
        """Keep an edited memo, such as `memo._replace(text=text)`. Edit the result next.

        If another handheld has edited it meanwhile, that version stays too, as a memo of its own.
        """
        check_text(memo.text)
        if self.is_current(memo) and memo == _parse(memo.key, self._entries[memo.key]):
            return memo
        prefix, version = f"memo/{memo.id}/", _digest(memo)
        kin = {key for key in self._entries if key.startswith(prefix)}
        if not memo.key or kin - {memo.key, prefix + version}:
            prefix = f"memo/{self._fresh_id(memo)}/"
        saved = memo._replace(key=prefix + version)
        if memo.key:
            saved = saved._replace(dirty=True)
        self._write(saved, replacing=memo.key)
        self.delete(memo)
        return saved

    def delete(self, memo: Memo) -> None:
        """Remove this version. An edit that another handheld has made meanwhile stays."""
        if memo.key.endswith("/sample"):
            self._memory.write(MEMOS, _gone(memo.key), "true")
        self._memory.write(MEMOS, memo.key, None)

    def move(self, memo: Memo, before: Memo | None) -> Memo:
        """Put it just before another, or at the end."""
        if before is None:
            return self.save(memo._replace(order=self.next_order()))
        earlier = [other.order for other in self.all() if other.order < before.order]
        order = (max(earlier, default=before.order - 2) + before.order) / 2
        return self.save(memo._replace(order=order))

    def next_order(self) -> float:
        return max((memo.order for memo in self.all()), default=0) + 1

    def lacking(self, memos: Iterable[Memo]) -> list[Memo]:
        """Those whose text is not here, or not as many times, ready to be saved at the end."""
        here, order, new = Counter(memo.text for memo in self.all()), self.next_order(), []
        for place, memo in enumerate(memos):
            here[memo.text] -= 1
            if here[memo.text] < 0:
                new.append(memo._replace(order=order + place, key=""))
        return new

    def categories(self) -> dict[str, int]:
        """Each one's place among a Palm's sixteen, by name and in that order. Unfiled is first."""
        wishes = _USUAL_SLOTS | dict(self._slots)
        names, crowded_out = {0: UNFILED}, []
        for name, slot in sorted(wishes.items()):
            if name == UNFILED or type(slot) is not int or slot not in range(CATEGORY_COUNT):
                continue
            if names.setdefault(slot, name) != name:  # Two handhelds took one place at once.
                crowded_out.append(name)
        free = [slot for slot in range(CATEGORY_COUNT) if slot not in names]
        names.update(zip(free, crowded_out, strict=False))
        return {names[slot]: slot for slot in sorted(names)}

    def add_category(self, name: str, slot: int | None = None) -> None:
        """It takes that place if it is free. One that is here already stays as it is."""
        categories = self.categories()
        if name not in categories:
            _check_category(name)
            free = [place for place in range(CATEGORY_COUNT) if place not in categories.values()]
            if not free:
                raise InputError(f"there can be at most {CATEGORY_COUNT} categories")
            self._slots[name] = slot if slot in free else free[0]

    def rename_category(self, old: str, new: str) -> None:
        """Its memos go with it. If there is a category of the new name, they join that."""
        _check_category(new)
        categories = self.categories()
        if old == UNFILED:
            raise InputError(f"{UNFILED} cannot be renamed or deleted")
        if old == new or old not in categories:
            return
        if new not in categories:
            self._slots[new] = categories[old]
        for memo in self.all():
            if memo.category == old:
                self.save(memo._replace(category=new))
        if old in _USUAL_SLOTS:
            self._slots[old] = None
        else:
            del self._slots[old]

    def delete_category(self, name: str) -> None:
        """Its memos become Unfiled."""
        self.rename_category(name, UNFILED)

    def _fresh_id(self, memo: Memo) -> str:
        """Open handhelds differ in their seats, and each counts the memos that it has made."""
        seat = self._memory.own_store(MEMOS)
        seat["made"] = made = seat.get("made", 0) + 1
        return _digest(self._memory.seat, made, memo)

    def _write(self, memo: Memo, replacing: str = "") -> None:
        fields = memo._asdict()
        del fields["key"]
        text, entries = json.dumps(fields, separators=(",", ":")), self._entries
        growth = len(text) - len(entries.get(replacing, ""))
        too_long = growth > 0 and sum(map(len, entries.values())) + growth > ROOM_BYTES
        if too_long or (replacing not in entries and len(entries) >= ROOM_COUNT):
            raise OSError(errno.ENOSPC, "Memo Pad is full")
        self._memory.write(MEMOS, memo.key, text)


def import_memos(memos: Memos, incoming: list[Memo]) -> Generator[None, None, str]:
    """Add those that are not here, pausing after each. Returns the outcome in words."""
    new, categories = memos.lacking(incoming), memos.categories()
    for added, memo in enumerate(new):
        try:
            memos.save(memo if memo.category in categories else memo._replace(category=UNFILED))
        except OSError:
            left = f"Memo Pad is full: added {added:,} of {counted(len(new), 'memo')}"
            raise OSError(errno.ENOSPC, left) from None
        yield
    sentences = [f"Added {counted(len(new), 'memo')}."]
    if already := len(incoming) - len(new):
        sentences.append(f"{already:,} already here.")
    if placeless := sorted({memo.category for memo in new} - categories.keys()):
        sentences.append(f"No room for more categories, so {', '.join(placeless)} went to Unfiled.")
    return " ".join(sentences)


def _check_category(name: str) -> None:
    check_text(name, CATEGORY_LIMIT, "a category's name")
    if not name:
        raise InputError("a category needs a name")


def _gone(key: str) -> str:
    """The key of the entry that hides a sample, even if another handheld adds it again."""
    return f"gone/{key}"


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:16]


@lru_cache(maxsize=ROOM_COUNT)
def _parse(key: str, text: str) -> Memo | None:
    """One odd entry must not cost the list."""
    with suppress(TypeError):
        fields = json.loads(text)
        memo = Memo(**{name: fields[name] for name in Memo._fields if name in fields})
        types = str, str, bool, int | float, bool, int, str
        if all(map(isinstance, memo, types)):
            return memo._replace(key=key)
    return None
