"""Memo Pad's memos and categories, which are the records and the header of MemoDB."""

import errno
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from palmsim.errors import InputError, printable
from palmsim.formats import latin, memodb, pdb
from palmsim.formats.memodb import CATEGORY_COUNT, UNFILED, USUAL_CATEGORIES, Memo
from palmsim.formats.pdb import CATEGORY, DELETED, DIRTY, Pdb, PdbRecord
from palmsim.formats.text import plain_line_ends
from palmsim.storage.databases import Database
from palmsim.storage.memory import SYSTEM, Memory
from palmsim.storage.trash import Trash
from palmsim.words import counted
from palmsim.work import Work, at_once, in_steps

MEMO_LIMIT = pdb.RECORD_LIMIT  # Characters.
SAMPLES_CATEGORY = "PocketC"

_FIRST_CATEGORIES = USUAL_CATEGORIES | {SAMPLES_CATEGORY: len(USUAL_CATEGORIES)}
_BATCH = 15  # Memos in one step of long work.


def check_text(text: str, what: str = "a memo") -> None:
    """Raises InputError, with the reason, for text that cannot be kept as it is."""
    if lacking := latin.unfit(text):
        raise InputError(f"{what} cannot hold {printable(' '.join(lacking[:8]))}")
    if "\0" in text:
        raise InputError(f"{what} cannot hold a NUL")


def title_key(text: str) -> str:
    """Its first line, without the spaces that PocketC leaves out of a program's name."""
    line = text.partition("\n")[0]
    return line[:2] + line[2:].strip()


class Memos:
    """Text that does not fit raises InputError, and a full Memo Pad raises OSError."""

    things = "memos"

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.samples = memory.store(SYSTEM, "samples")  # The ID that each was given, by name.
        self.database = Database(memory, memodb.NAME)
        # Categories that the owner has deleted or renamed, which no restore brings back empty.
        self._given_up = memory.store(SYSTEM, "categories given up")
        # IDs, as of the last `index`, so that many files in one HotSync cost one reading.
        self.by_text, self.by_title = dict[str, list[int]](), dict[str, int]()
        self._indexed = -1  # The revision of the records that those two are of.

    def ids(self, category: str | None = None) -> list[int]:
        """In order, with no text read. None is every category."""
        names = [name or UNFILED for name in memodb.category_names(self.database.header)]
        slots = {slot for slot, name in enumerate(names) if category in (None, name)}
        return self.database.ids_where(lambda flags: flags & (CATEGORY | DELETED) in slots)

    def __contains__(self, number: int) -> bool:
        return number in self.database and not self.database.attributes(number) & DELETED

    def get(self, number: int) -> Memo | None:
        return self._get(number, memodb.category_names(self.database.header))

    def __iter__(self) -> Iterator[Memo]:
        """Each is read when it is reached, so long work can pause between them."""
        names = memodb.category_names(self.database.header)
        return filter(None, (self._get(number, names) for number in list(self.database.ids)))

    def _get(self, number: int, names: list[str]) -> Memo | None:
        record = self.database.record(number)
        if not record or record.attributes & DELETED:
            return None
        return memodb.memo_of(record, names)._replace(id=number)

    def texts_among(self, texts: Iterable[str]) -> set[str]:
        """Those of them that some memo has. No other memo is read."""
        wanted = {memodb.record_of(Memo(text), {}).data: text for text in texts}
        found = self.database.starting_with(tuple(wanted))
        return {wanted[data] for _, _, data in found if data in wanted}

    def save(self, memo: Memo) -> Memo:
        """One that is not here is added at the end. Edit the result next, since it has the ID."""
        check_text(memo.text)
        data, attributes, _ = memodb.record_of(memo, self.categories())
        if memo.id not in self.database:
            return memo._replace(id=self.database.add(data, attributes, memo.id))
        self.database.rewrite(memo.id, data, attributes)
        return memo

    def delete(self, number: int) -> None:
        if memo := self.get(number):
            self.copy_to_trash(memo, "deleted")
            self.database.remove(number)

    def copy_to_trash(self, memo: Memo, reason: str) -> None:
        if text := memo.text.strip():
            data = pdb.encode(memodb.holding([memo._replace(id=0)]))
            Trash(self._memory).put("memo", Memo(text).title[:60], reason, data)

    # Categories.

    def categories(self) -> dict[str, int]:
        """Each one's slot among a Palm's sixteen, by name and in that order. Unfiled is first."""
        slots: dict[str, int] = {}
        for slot, name in enumerate(memodb.category_names(self.database.header)):
            if name:
                slots.setdefault(name, slot)
        return slots

    def _set_categories(self, slots: dict[str, int]) -> None:
        self.database.header = memodb.with_categories(self.database.header, slots)

    def add_category(self, name: str) -> None:
        if name not in (slots := self.categories()):
            _check_category(name)
            if len(slots) == CATEGORY_COUNT:
                raise InputError(f"there can be at most {CATEGORY_COUNT} categories")
            slot = min(set(range(CATEGORY_COUNT)) - set(slots.values()))
            at_once(self._refile(slot, 0))  # An applet may have left some there.
            self._set_categories(slots | {name: slot})
            self._given_up.pop(name, None)

    def rename_category(self, old: str, new: str) -> Work[None]:
        """If there is a category of the new name, the memos join that. Unfiled deletes the old."""
        _check_category(new)
        if old == UNFILED:
            raise InputError(f"{UNFILED} cannot be renamed or deleted")
        slots = self.categories()
        if old == new or old not in slots:
            return
        if new in slots:
            yield from self._refile(slots[old], slots[new])
            slots = self.categories()
        if slot := slots.pop(old, None):
            self._set_categories({new: slot} | slots)
            self._given_up[old] = True

    def _refile(self, old: int, new: int) -> Work[None]:
        database = self.database

        def move(number: int) -> None:
            if record := database.record(number):
                database.rewrite(number, record.data, record.attributes & ~CATEGORY | new | DIRTY)

        return in_steps(move, database.ids_where(lambda flags: flags & CATEGORY == old), _BATCH)

    # Installing.

    def index(self) -> Work[None]:
        if self._indexed != (revision := self.database.revision[0]):
            self.by_text, self.by_title = {}, {}
            yield from in_steps(self._note, self, 4 * _BATCH)
            self._indexed = revision

    def _note(self, memo: Memo) -> None:
        self.by_text.setdefault(plain_line_ends(memo.text), []).append(memo.id)
        title = title_key(memo.text)
        if title not in self.by_title or memo.id not in self.samples.values():
            self.by_title[title] = memo.id  # The owner's own Hello comes before the sample.

    def put(self, memo: Memo, old: Memo | None = None) -> Memo:
        """As `save`, in place of the old one or else at the end. The index keeps up."""
        was_fresh = self._indexed == self.database.revision[0]
        memo = self.save(memo if old or memo.id not in self.database else memo._replace(id=0))
        if was_fresh:
            if old:
                self.by_text[plain_line_ends(old.text)].remove(old.id)
            self._note(memo)
            self._indexed = self.database.revision[0]
        return memo

    def merge(self, source: Pdb) -> Work[str]:
        """Add its categories, and the memos whose text is not here. Returns what to say."""
        live = [record for record in source.records if not record.attributes & DELETED]
        new = yield from self._not_here(live, memodb.category_names(source))
        self._merge_categories(source, {memo.category for memo in new})
        for count, memo in enumerate(new):
            if count % _BATCH == 0:
                yield
            try:
                self.put(memo)
            except OSError:
                left = f"No room in Memo Pad: added {count:,} of {counted(len(new), 'memo')}"
                raise OSError(errno.ENOSPC, left) from None
        sentences = [f"Added {counted(len(new), 'memo')}." if new else "No new memos."]
        if already := len(live) - len(new):
            sentences.append(f"{already:,} already here.")
        if homeless := sorted({memo.category for memo in new} - self.categories().keys()):
            sentences.append(f"No room for more categories: {', '.join(homeless)} went to Unfiled.")
        if deleted := len(source.records) - len(live):
            sentences.append(f"Left out {deleted:,} marked as deleted.")
        return " ".join(sentences)

    def _not_here(self, records: list[PdbRecord], names: list[str]) -> Work[list[Memo]]:
        """Each memo here answers for one record of the same text."""
        yield from self.index()
        new, answered = list[Memo](), Counter[str]()

        def compare(record: PdbRecord) -> None:
            memo = memodb.memo_of(record, names)
            twins = self.by_text.get(text := plain_line_ends(memo.text), [])
            if answered[text] == len(twins):
                new.append(memo._replace(text=text))
                return
            number = twins[answered[text]]
            answered[text] += 1
            if memo.private and (twin := self.get(number)) and not twin.private:
                self.save(twin._replace(private=True))  # The safer of the two.

        yield from in_steps(compare, records, 4 * _BATCH)
        return new

    def _merge_categories(self, source: Pdb, needed: set[str]) -> None:
        """The categories that a handheld comes with give way, while they are nobody's choice."""
        theirs = [name for name in memodb.category_names(source) if name]
        chosen = set(theirs) - USUAL_CATEGORIES.keys() - set(self._given_up)

        def turn(name: str) -> tuple[bool, bool, int]:
            return name == SAMPLES_CATEGORY, name not in needed, theirs.index(name)

        for name in sorted(needed | chosen, key=turn):
            slots = self.categories()
            if name not in slots and len(slots) == CATEGORY_COUNT:
                spare = (n for n in _FIRST_CATEGORIES if n in slots and n not in (UNFILED, *needed))
                if idle := next(filter(self._has_only_samples, spare), None):
                    del slots[idle]
                    self._set_categories(slots)
            with suppress(InputError):  # Its memos are Unfiled, and the outcome says so.
                self.add_category(name)

    def _has_only_samples(self, category: str) -> bool:
        samples = list(self.samples.values()) if category == SAMPLES_CATEGORY else []
        return all(number in samples for number in self.ids(category))

    def take_categories_if_new(self, source: Pdb) -> None:
        """A Memo Pad whose categories were never touched takes a backup's, just as they are."""
        blank, samples = memodb.blank(), self.ids(SAMPLES_CATEGORY)
        untouched = (
            self.database.header in (blank, memodb.with_categories(blank, _FIRST_CATEGORIES))
            and not self._given_up
            and self._has_only_samples(SAMPLES_CATEGORY)
            and len(self.ids(UNFILED)) + len(samples) == len(self.database.ids)
        )
        if untouched and (header := blank._replace(app_info=source.app_info)) != blank:
            memos = list(filter(None, map(self.get, samples)))
            self.database.header = header
            for memo in memos:  # Their slot may now be another category's.
                self.save(memo)


def _check_category(name: str) -> None:
    check_text(name, "a category's name")
    if not 0 < len(name) <= memodb.CATEGORY_LIMIT:
        raise InputError(f"a category's name has 1 to {memodb.CATEGORY_LIMIT} characters")
