"""The `db` calls. They share one open database, a record's number and a position in it."""

from collections.abc import Iterator

from palmsim.formats.pdb import RECORD_LIMIT, Pdb, PdbRecord
from palmsim.pocketc.builtins.formats import LETTERS, Item, items
from palmsim.pocketc.builtins.shelf import CATEGORY, DELETED, Shelf
from palmsim.pocketc.memory import Memory, Meter
from palmsim.pocketc.program import CREATOR
from palmsim.pocketc.values import Char, Fault, Value, as_text, from_text, to_string, type_of

_END = -1  # The position after the last byte.
_NAME_LIMIT = 31
_BACKUP = 0x8  # In a database's attributes.


class Databases:
    def __init__(self, shelf: Shelf, memory: Memory, meter: Meter) -> None:
        self._shelf = shelf
        self._memory = memory
        self._meter = meter
        self._index = 0
        self._position = 0
        self._listed: set[str] = set()  # What `dbenum` has given so far.

    # Whole databases

    def dbopen(self, name: bytes) -> int:
        self._shelf.close()
        self._index = self._position = 0
        draft = self._shelf.current = self._shelf.draft(as_text(name[:_NAME_LIMIT]))
        if draft is None:
            return 0
        if not draft.records:
            self._position = _END
        return 1

    def dbcreate(self, name: bytes) -> int:
        return self.dbcreatex(name, CREATOR, b"user")

    def dbcreatex(self, name: bytes, creator: bytes, type_code: bytes) -> int:
        self._shelf.close()
        self._position = _END
        new = Pdb(as_text(name[:_NAME_LIMIT]), _code(type_code), _code(creator))
        old = self._shelf.find(new.name) or new
        if not name or (old.type, old.creator) != (new.type, new.creator):
            return 0
        return self.dbopen(name) if self._shelf.create(new) else 0

    def dbclose(self) -> None:
        self._shelf.close()

    def dbdelete(self) -> None:
        self._shelf.delete()

    def dbbackup(self, setting: int) -> int:
        draft = self._shelf.current
        if draft is None:
            return 0
        old = draft.header.attributes
        new = {0: old & ~_BACKUP, 1: old | _BACKUP}.get(setting, old)
        if new != old:
            draft.header = draft.header._replace(attributes=new)
            draft.changed = True
        return 1 if new & _BACKUP else 0

    def dbenum(self, first: int, type_code: bytes, creator: bytes) -> Value:
        if first:
            self._listed.clear()
        codes = [_code(code) if code else None for code in (type_code, creator)]
        for name in self._shelf.names(*codes):
            if name not in self._listed:
                self._listed.add(name)
                return from_text(name)
        return 0

    # Records

    def dbnrecs(self) -> int:
        return len(self._shelf.current.records) if self._shelf.current else 0

    def dbrec(self, index: int) -> None:
        self._index, self._position = index & 0xFFFF, 0

    def dbsize(self) -> int:
        record = self._record()
        return len(record.data) if record else 0

    def dberase(self) -> int:
        if not (self._shelf.current and self._record()):
            return 0
        self._shelf.current.rewrite(self._index, b"")
        self._position = 0
        return 1

    def dbgetcat(self) -> int:
        record = self._record()
        return record.attributes & CATEGORY if record else 0

    def dbsetcat(self, category: int) -> int:
        record = self._record()
        if not (self._shelf.current and record):
            return 0
        self._shelf.current.mark(self._index, record.attributes & ~CATEGORY | category & CATEGORY)
        return 1

    def dbarcrec(self, index: int) -> int:
        draft = self._shelf.current
        if draft is None or not 0 <= index < len(draft.records):
            return 0
        draft.mark(index, draft.records[index].attributes | DELETED)
        if index == self._index:
            self._index = 0
        return 1

    def dbdelrec(self, index: int) -> int:
        if not (self._shelf.current and self.dbarcrec(index)):
            return 0
        self._shelf.current.rewrite(index, b"")
        return 1

    def dbremrec(self, index: int) -> int:
        if not (self._shelf.current and self.dbarcrec(index)):
            return 0
        self._shelf.current.remove(index)
        return 1

    # Values

    def dbpos(self) -> int:
        return self._position

    def dbseek(self, position: int) -> None:
        self._position = position

    def dbread(self, letter: Char) -> Value | None:
        if to_string(letter) not in LETTERS:
            raise Fault("Invalid type in dbread()", address=0)
        return self._read(Item.usual(LETTERS[to_string(letter)]))

    def dbreadx(self, address: int, letters: bytes) -> int:
        return self.dbreadxc(address, letters, 1)

    def dbreadxc(self, address: int, letters: bytes, times: int) -> int:
        if self._shelf.current is None:
            return 0
        done = 0
        for item in self._items(letters, times, "Invalid format in dbreadx/c()"):
            value = self._read(item)
            if value is None:
                break
            if isinstance(value, bytes):
                self._memory.admit(value)
            self._memory.store(address + done, value)
            done += 1
        return done

    def dbwrite(self, value: Value) -> int:
        self._position = _END
        return 1 if self._write(Item.usual(type_of(value)).pack(value)) else 0

    def dbwritex(self, address: int, letters: bytes) -> int:
        return self.dbwritexc(address, letters, 1)

    def dbwritexc(self, address: int, letters: bytes, times: int) -> int:
        data = bytearray()
        done = 0
        for item in self._items(letters, times, "Invalid format in dbwritex/c()"):
            data += item.pack(self._memory.load(address + done))
            done += 1
            if len(data) > RECORD_LIMIT:
                return 0
        return done if done and self._write(bytes(data)) else 0

    def _items(self, letters: bytes, times: int, error: str) -> Iterator[Item]:
        """As in the original, a format is used once at least."""
        run = []
        for item in items(letters, error, sized=True):
            self._meter.charge(4)
            run.append(item)
            yield item
        for _ in range(times - 1 if run else 0):
            self._meter.charge(2 * len(run))
            yield from run

    def _record(self) -> PdbRecord | None:
        return self._shelf.current.live(self._index) if self._shelf.current else None

    def _read(self, item: Item) -> Value | None:
        record = self._record()
        found = item.unpack(record.data, self._position) if record else None
        if found is None:
            return None
        value, end = found
        self._position = end if end < self.dbsize() else _END
        return value

    def _write(self, data: bytes) -> bool:
        """At the position, or in a new record if the number is past the last."""
        draft = self._shelf.current
        if draft is None:
            return False
        if self._index >= len(draft.records):
            if not draft.append(data):
                return False
            self._index, self._position = len(draft.records) - 1, len(data)
            return True
        record = self._record()
        if record is None or self._position > RECORD_LIMIT:
            return False
        old = record.data
        start = self._position if self._position >= 0 else len(old)
        end = start + len(data)
        if not draft.rewrite(self._index, old[:start].ljust(start, b"\0") + data + old[end:]):
            return False
        self._position = end
        return True


def _code(text: bytes) -> bytes:
    return text[:4].ljust(4, b"\0")
