"""The `db` calls. They share one open database, one record's ID and a position in the record."""

from collections.abc import Iterator, Sequence

from palmsim.formats.pdb import (
    BACK_UP,
    CATEGORY,
    DELETED,
    DIRTY,
    NAME_LIMIT,
    RECORD_LIMIT,
    Pdb,
    PdbRecord,
)
from palmsim.pocketc.builtins.formats import LETTERS, Item, items
from palmsim.pocketc.host import Host
from palmsim.pocketc.memory import AddressSpace, Meter
from palmsim.pocketc.program import CREATOR
from palmsim.pocketc.values import (
    Char,
    Fault,
    Value,
    as_text,
    from_text,
    to_string,
    type_of,
    until_nul,
)

_END = -1  # The position after the last byte.
_NEW = 0  # In place of an ID: past the last record, where a write makes one.


class DatabaseCalls:
    def __init__(self, host: Host, memory: AddressSpace, meter: Meter) -> None:
        self._host = host
        self._databases = host.databases
        self._memory = memory
        self._meter = meter
        self._open = ""  # The database's name.
        self._id = _NEW
        self._position = 0
        self._unlisted: Iterator[str] | None = None  # What `dbenum` has yet to look at.

    # Whole databases

    def dbopen(self, name: bytes) -> int:
        self._open = _name(name) if self._databases.summary(_name(name)) else ""
        self.dbrec(0)
        if self._open and self._id == _NEW:
            self._position = _END
        return 1 if self._open else 0

    def dbcreate(self, name: bytes) -> int:
        return self.dbcreatex(name, CREATOR, b"user")

    def dbcreatex(self, name: bytes, creator: bytes, type_code: bytes) -> int:
        self._open, self._position = "", _END
        now = self._host.now()
        new = Pdb(_name(name), _code(type_code), _code(creator), created=now, modified=now)
        old = self._databases.summary(new.name) or new
        if not new.name or (old.type, old.creator) != (new.type, new.creator):
            return 0
        return self.dbopen(name) if self._databases.create(new) else 0

    def dbclose(self) -> None:
        self._open = ""

    def dbdelete(self) -> None:
        if self._open:
            self._databases.delete(self._open)
        self._open = ""

    def dbbackup(self, setting: int) -> int:
        if not self._open:
            return 0
        old = self._databases.attributes(self._open)
        new = {0: old & ~BACK_UP, 1: old | BACK_UP}.get(setting, old)
        if new != old:
            self._databases.set_attributes(self._open, new)
        return 1 if new & BACK_UP else 0

    def dbenum(self, first: int, type_code: bytes, creator: bytes) -> Value:
        if first or self._unlisted is None:
            self._unlisted = iter(self._databases.names())
        for found in filter(None, map(self._databases.summary, self._unlisted)):
            if _matches(type_code, found.type) and _matches(creator, found.creator):
                return from_text(found.name)
        return 0

    # Records

    def dbnrecs(self) -> int:
        return len(self._ids())

    def dbrec(self, place: int) -> None:
        self._id, self._position = self._id_at(place & 0xFFFF), 0

    def dbsize(self) -> int:
        record = self._record()
        return len(record.data) if record else 0

    def dberase(self) -> int:
        if not (record := self._record()):
            return 0
        self._databases.rewrite(self._open, self._id, b"", record.attributes | DIRTY)
        self._position = 0
        return 1

    def dbgetcat(self) -> int:
        record = self._record()
        return record.attributes & CATEGORY if record else 0

    def dbsetcat(self, category: int) -> int:
        if not (record := self._record()):
            return 0
        attributes = record.attributes & ~CATEGORY | category & CATEGORY
        self._databases.rewrite(self._open, self._id, record.data, attributes)
        return 1

    def dbarcrec(self, place: int) -> int:
        return self._mark_deleted(place, keep_data=True)

    def dbdelrec(self, place: int) -> int:
        return self._mark_deleted(place, keep_data=False)

    def dbremrec(self, place: int) -> int:
        if (number := self._id_at(place)) == _NEW:
            return 0
        self._databases.remove(self._open, number, place)
        self._let_go_of(number)
        return 1

    def _mark_deleted(self, place: int, *, keep_data: bool) -> int:
        number = self._id_at(place)
        if not (record := self._databases.record(self._open, number)):
            return 0
        data, marks = (record.data, DELETED) if keep_data else (b"", DELETED | DIRTY)
        self._databases.rewrite(self._open, number, data, record.attributes | marks)
        self._let_go_of(number)
        return 1

    def _let_go_of(self, number: int) -> None:
        if number == self._id:
            self._id = self._id_at(0)

    def _ids(self) -> Sequence[int]:
        return self._databases.ids(self._open) if self._open else ()

    def _id_at(self, place: int) -> int:
        ids = self._ids()
        return ids[place] if 0 <= place < len(ids) else _NEW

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
        if not self._open:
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
        record = self._databases.record(self._open, self._id)
        return None if record is None or record.attributes & DELETED else record

    def _read(self, item: Item) -> Value | None:
        record = self._record()
        found = item.unpack(record.data, self._position) if record else None
        if record is None or found is None:
            return None
        value, end = found
        self._position = end if end < len(record.data) else _END
        return value

    def _write(self, data: bytes) -> bool:
        """At the position, or in a new record."""
        if not self._open or len(data) > RECORD_LIMIT:
            return False
        if self._id == _NEW:
            if (number := self._databases.add(self._open, data)) is None:
                return False
            self._id, self._position = number, len(data)
            return True
        record = self._record()
        if record is None or self._position > RECORD_LIMIT:
            return False
        old = record.data
        start = self._position if self._position >= 0 else len(old)
        end = start + len(data)
        new = old[:start].ljust(start, b"\0") + data + old[end:]
        if len(new) > RECORD_LIMIT:
            return False
        if not self._databases.rewrite(self._open, self._id, new, record.attributes | DIRTY):
            return False
        self._position = end
        return True


def _name(text: bytes) -> str:
    return as_text(until_nul(text[:NAME_LIMIT]))


def _matches(wanted: bytes, code: bytes) -> bool:
    return not wanted or _code(wanted) == code


def _code(text: bytes) -> bytes:
    return text[:4].ljust(4, b"\0")
