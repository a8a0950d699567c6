"""The memos as a Palm keeps them: the database MemoDB, which applets and other tools know."""

from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

from palmsim.errors import InputError
from palmsim.formats import latin
from palmsim.formats.pdb import BACK_UP, DELETED, DIRTY, PRIVATE, Pdb, PdbRecord
from palmsim.storage.memos import CATEGORY_COUNT, UNFILED, Memo, Memos, check_text

NAME, TYPE, CREATOR = "MemoDB", b"DATA", b"memo"

_CATEGORY = 0x0F  # Of a record's attributes.
_NUMBERS = 0xFFFFFF  # A unique ID has three bytes, and 0 is none.
_NAME_SIZE = 16
# Renamed flags, the names, their IDs, the last ID and a pad; then Memo Pad's own, sorted by hand.
_BLANK_BLOCK = bytes(2 + CATEGORY_COUNT * _NAME_SIZE) + bytes([*range(16), 15, 0]) + bytes(6)


def category_names(block: bytes) -> list[str]:
    """The sixteen in an application block. One that is not in use is empty."""
    return [_until_nul(block[_name_field(slot)])[:15] for slot in range(CATEGORY_COUNT)]


def memos_in(database: Pdb) -> Iterator[Memo]:
    """Each record that is not marked as deleted. Its text may be too long to keep."""
    names = [UNFILED, *category_names(database.app_info)[1:]]
    for data, attributes, number in database.records:
        if not attributes & DELETED:
            yield Memo(
                _until_nul(data),
                names[attributes & _CATEGORY] or UNFILED,
                private=bool(attributes & PRIVATE),
                dirty=bool(attributes & DIRTY),
                number=number,
            )


def adopt_block(memos: Memos, block: bytes) -> None:
    """Add an application block's categories, as far as there is room."""
    if "block" not in memos.extras and len(_BLANK_BLOCK) - 6 <= len(block) <= 512:
        memos.extras["block"] = block.hex()  # So that all else in it goes out as it came.
    for slot, name in enumerate(category_names(block)):
        if slot and name:  # The first is Unfiled, in whatever language.
            with suppress(InputError):
                memos.add_category(name, slot)


class MemoDatabase:
    """What is assigned is compared with what was last read, so others' changes since then stay."""

    def __init__(self, memos: Memos) -> None:
        self._memos = memos
        self._lent: list[Memo] | None = None  # Each under the number that its record has.
        self._lent_block = b""

    def build(self) -> Pdb:
        return self._database(_numbered(self._memos.all()))

    def lend(self) -> Pdb:
        self._lent = _numbered(self._memos.all())
        database = self._database(self._lent)
        self._lent_block = database.app_info
        return database

    def apply(self, database: Pdb) -> None:
        """Raises InputError, having changed nothing, if a record is too long. Or OSError."""
        if self._lent is None:
            self.lend()
        block = database.app_info or self._lent_block
        wanted = list(memos_in(database._replace(app_info=block)))
        for memo in wanted:
            check_text(memo.text)
        if block != self._lent_block:
            adopt_block(self._memos, block)
            self._lent_block = block
        self._lent = self._apply(wanted, list(self._lent or []))

    def _apply(self, wanted: list[Memo], lent: list[Memo]) -> list[Memo]:
        by_number: dict[int, list[Memo]] = {}
        for memo in reversed(lent):
            by_number.setdefault(memo.number, []).append(memo)
        kept: list[Memo] = []
        for new in wanted:
            same_number = by_number.get(new.number)
            old = same_number.pop() if same_number else Memo("", order=self._order_after(kept))
            order = old.order
            if kept and order <= kept[-1].order:
                order = kept[-1].order + 1
            memo = new._replace(order=order, dirty=old.dirty, key=old.key)
            kept.append(old if memo == old and old.key else self._memos.save(memo))
        for missing in by_number.values():
            for memo in missing:
                self._memos.delete(memo)
        return kept

    def _order_after(self, kept: list[Memo]) -> float:
        return kept[-1].order + 1 if kept else self._memos.next_order()

    def _database(self, memos: list[Memo]) -> Pdb:
        slots = self._memos.categories()
        records = tuple(_record(memo, slots[memo.category]) for memo in memos)
        return Pdb(NAME, TYPE, CREATOR, records, BACK_UP, app_info=self._block(slots))

    def _block(self, slots: dict[str, int]) -> bytes:
        block = bytearray(_BLANK_BLOCK)
        with suppress(KeyError, TypeError, ValueError):
            block = bytearray.fromhex(self._memos.extras["block"])
        names = {slot: name for name, slot in slots.items()}
        for slot, old in enumerate(category_names(bytes(block))):
            if (name := names.get(slot, "")) != old:
                block[_name_field(slot)] = latin.encode(name, "replace").ljust(_NAME_SIZE, b"\0")
        return bytes(block)


def _numbered(memos: list[Memo]) -> list[Memo]:
    numbered: dict[int, Memo] = {}
    for memo in memos:
        number = (memo.number or crc32(ascii(memo.id).encode())) & _NUMBERS
        while not number or number in numbered:
            number = (number + 1) & _NUMBERS
        numbered[number] = memo._replace(number=number)
    return list(numbered.values())


def _record(memo: Memo, slot: int) -> PdbRecord:
    attributes = slot | (PRIVATE if memo.private else 0) | (DIRTY if memo.dirty else 0)
    return PdbRecord(latin.encode(memo.text, "replace") + b"\0", attributes, memo.number)


def _name_field(slot: int) -> slice:
    return slice(2 + slot * _NAME_SIZE, 2 + (slot + 1) * _NAME_SIZE)


def _until_nul(data: bytes) -> str:
    return latin.decode(data.partition(b"\0")[0])
