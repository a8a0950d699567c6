"""MemoDB, the database in which a Palm keeps its memos, and the categories in its header."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from palmsim.formats import latin
from palmsim.formats.pdb import BACK_UP, CATEGORY, DIRTY, PRIVATE, Pdb, PdbRecord

NAME, TYPE, CREATOR = "MemoDB", b"DATA", b"memo"
CATEGORY_COUNT = 16
CATEGORY_LIMIT = 15  # Characters in a name.
UNFILED, ALL = "Unfiled", "All"
USUAL_CATEGORIES = {UNFILED: 0, "Business": 1, "Personal": 2}

_NAME_SIZE = CATEGORY_LIMIT + 1
# Renamed flags, the names, their IDs, the last ID and a pad; then Memo Pad's own, sorted by hand.
_BLANK_BLOCK = bytes(2 + CATEGORY_COUNT * _NAME_SIZE) + bytes([*range(16), 15, 0]) + bytes(6)


class Memo(NamedTuple):
    text: str
    category: str = UNFILED
    private: bool = False
    id: int = 0  # None is 0.

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0]


def blank() -> Pdb:
    return with_categories(Pdb(NAME, TYPE, CREATOR, attributes=BACK_UP), USUAL_CATEGORIES)


def category_names(header: Pdb) -> list[str]:
    """By slot. One that is not in use is empty. The first is Unfiled, in whatever language."""
    names = (_text(header.app_info[_name_field(slot)]) for slot in range(1, CATEGORY_COUNT))
    return [UNFILED, *(name[:CATEGORY_LIMIT] for name in names)]


def with_categories(header: Pdb, slots: Mapping[str, int]) -> Pdb:
    """All else in its block stays as it came."""
    block = bytearray(header.app_info + _BLANK_BLOCK[len(header.app_info) :])
    names = {slot: name for name, slot in slots.items()}
    for slot, old in enumerate(category_names(header)):
        if (name := names.get(slot, "")) != old or not header.app_info:
            block[_name_field(slot)] = latin.encode(name, "replace").ljust(_NAME_SIZE, b"\0")
    return header._replace(app_info=bytes(block))


def memo_of(record: PdbRecord, names: list[str]) -> Memo:
    category = names[record.attributes & CATEGORY] or UNFILED
    return Memo(_text(record.data), category, bool(record.attributes & PRIVATE), record.unique_id)


def record_of(memo: Memo, slots: Mapping[str, int]) -> PdbRecord:
    """A memo whose category is not among the slots is Unfiled."""
    attributes = slots.get(memo.category, 0) | (PRIVATE if memo.private else 0) | DIRTY
    return PdbRecord(latin.encode(memo.text, "replace") + b"\0", attributes, memo.id)


def holding(memos: Iterable[Memo]) -> Pdb:
    """A MemoDB of just these memos and their categories."""
    memos = list(memos)
    names = dict.fromkeys([UNFILED, *(memo.category for memo in memos)])
    slots = dict(zip(names, range(CATEGORY_COUNT), strict=False))
    records = tuple(record_of(memo, slots) for memo in memos)
    return with_categories(blank(), slots)._replace(records=records)


def _name_field(slot: int) -> slice:
    return slice(2 + slot * _NAME_SIZE, 2 + (slot + 1) * _NAME_SIZE)


def _text(data: bytes) -> str:
    return latin.decode(data.partition(b"\0")[0])
