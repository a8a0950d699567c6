"""The `db` calls, on any database, and the `mm` calls, on Memo Pad's."""

from collections.abc import Iterator, Sequence

from palmsim.formats import pdb
from palmsim.formats.memodb import NAME
from palmsim.formats.pdb import DELETED, DIRTY, RECORD_LIMIT, PdbRecord
from palmsim.pocketc import values
from palmsim.pocketc.builtins.formats import LETTERS, Item, items
from palmsim.pocketc.host import Host
from palmsim.pocketc.memory import AddressSpace
from palmsim.pocketc.program import CREATOR
from palmsim.pocketc.values import STRING_LIMIT, Char, Fault, Value, to_string, until_nul

_END = -1  # The position after the last byte.
_NO_ID = 0  # No record has this ID. A `db` write then makes a new one.
_NOT_FOUND = -1


class _OpenRecord:
    """The calls of each kind share a database, one record's ID and a position in the record."""

    def __init__(self, host: Host, name: str, position: int) -> None:
        self._databases = host.databases
        self._open = name  # The database's, or "" for none.
        self._id = _NO_ID
        self._position = position

    def _ids(self) -> Sequence[int]:
        return self._databases.ids(self._open) if self._open else ()

    def _id_at(self, place: int) -> int:
        ids = self._ids()
        return ids[place] if 0 <= place < len(ids) else _NO_ID

    def _record(self) -> PdbRecord | None:
        record = self._databases.record(self._open, self._id)
        return None if record is None or record.attributes & DELETED else record


class DatabaseCalls(_OpenRecord):
    def __init__(self, host: Host, memory: AddressSpace) -> None:
        super().__init__(host, "", 0)
        self._memory = memory
        self._meter = memory.meter
        self._unlisted: Iterator[str] | None = None  # What `dbenum` has yet to look at.

    # Whole databases

    def dbopen(self, name: bytes) -> int:
        self._open = _name(name) if self._databases.summary(_name(name)) else ""
        self.dbrec(0)
        if self._open and self._id == _NO_ID:
            self._position = _END
        return 1 if self._open else 0

    def dbcreatex(self, name: bytes, creator: bytes = CREATOR, type_code: bytes = b"user") -> int:
        self._open, self._position = "", _END
        new = pdb.Pdb(_name(name), _code(type_code), _code(creator))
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
        new = {0: old & ~pdb.BACK_UP, 1: old | pdb.BACK_UP}.get(setting, old)
        if new != old:
            self._databases.set_attributes(self._open, new)
        return 1 if new & pdb.BACK_UP else 0

    def dbenum(self, first: int, type_code: bytes, creator: bytes) -> Value:
        if first or self._unlisted is None:
            self._unlisted = iter(self._databases.names())
        for found in filter(None, map(self._databases.summary, self._unlisted)):
            if _matches(type_code, found.type) and _matches(creator, found.creator):
                return values.from_text(found.name)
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
        return record.attributes & pdb.CATEGORY if record else 0

    def dbsetcat(self, category: int) -> int:
        if not (record := self._record()):
            return 0
        attributes = record.attributes & ~pdb.CATEGORY | category & pdb.CATEGORY
        self._databases.rewrite(self._open, self._id, record.data, attributes)
        return 1

    def dbdelrec(self, place: int, keep_data: bool = False) -> int:
        number = self._id_at(place)
        if not (record := self._databases.record(self._open, number)):
            return 0
        data, marks = (record.data, DELETED) if keep_data else (b"", DELETED | DIRTY)
        self._databases.rewrite(self._open, number, data, record.attributes | marks)
        self._let_go_of(number)
        return 1

    def dbarcrec(self, place: int) -> int:
        return self.dbdelrec(place, keep_data=True)

    def dbremrec(self, place: int) -> int:
        if (number := self._id_at(place)) == _NO_ID:
            return 0
        self._databases.remove(self._open, number, place)
        self._let_go_of(number)
        return 1

    def _let_go_of(self, number: int) -> None:
        if number == self._id:
            self._id = self._id_at(0)

    # Values

    def dbpos(self) -> int:
        return self._position

    def dbseek(self, position: int) -> None:
        self._position = position

    def dbread(self, letter: Char) -> Value | None:
        if to_string(letter) not in LETTERS:
            raise Fault("Invalid type in dbread()", address=0)
        return self._read(Item.usual(LETTERS[to_string(letter)]))

    def dbreadxc(self, address: int, letters: bytes, times: int = 1) -> int:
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
        return 1 if self._write(Item.usual(values.type_of(value)).pack(value)) else 0

    def dbwritexc(self, address: int, letters: bytes, times: int = 1) -> int:
        data = bytearray()
        done = 0
        for item in self._items(letters, times, "Invalid format in dbwritex/c()"):
            data += item.pack(self._memory.load(address + done))
            done += 1
            if len(data) > RECORD_LIMIT:
                return 0
        return done if done and self._write(bytes(data)) else 0

    dbcreate, dbreadx, dbwritex = dbcreatex, dbreadxc, dbwritexc  # With fewer arguments.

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
        if self._id == _NO_ID:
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


class MemoCalls(_OpenRecord):
    def __init__(self, host: Host) -> None:
        super().__init__(host, NAME, _END)
        self._place = 0  # Where it was when it was opened.

    def mmcount(self) -> int:
        return len(self._ids())

    def mmnew(self) -> int:
        number = self._databases.add(NAME, b"\0")
        if number is None:
            return 0
        self._id, self._place = number, self.mmcount() - 1
        return 1

    def mmfind(self, title: bytes) -> int:
        return 0 if self.mmfindx(title) == _NOT_FOUND else 1

    def mmfindx(self, title: bytes) -> int:
        self._id = _NO_ID
        for place, number in enumerate(self._ids()):
            record = self._databases.record(NAME, number)
            if record is None or record.attributes & (DELETED | pdb.PRIVATE):
                continue
            if until_nul(record.data.partition(b"\n")[0]).strip(b" \t") == title:
                self.mmopen(place)
                return place
        return _NOT_FOUND

    def mmopen(self, place: int) -> int:
        self._id = self._id_at(place)
        if self._record() is None:
            return 0
        self._place, self._position = place, 0
        return 1

    def mmclose(self) -> None:
        self._id, self._position = _NO_ID, _END

    def mmputs(self, more: bytes) -> int:
        self._position = _END
        record = self._record()
        if record is None or len(text := until_nul(record.data) + more) > RECORD_LIMIT:
            return 0
        return int(self._databases.rewrite(NAME, self._id, text + b"\0", record.attributes | DIRTY))

    def mmgetl(self) -> bytes | None:
        record = self._record()
        if record is None or self._position == _END:
            return None
        text = until_nul(record.data)
        line, newline, rest = text[self._position :].partition(b"\n")
        self._position = len(text) - len(rest) if rest else _END
        return line[:STRING_LIMIT] if line or newline else None

    def mmeof(self) -> int:
        return 1 if self._position == _END else 0

    def mmrewind(self) -> None:
        self._position = 0

    def mmdelete(self) -> int:
        if self._record() is None:
            return 0
        self._databases.remove(NAME, self._id, self._place)
        self._id = _NO_ID
        return 1


def _name(text: bytes) -> str:
    return values.as_text(until_nul(text[: pdb.NAME_LIMIT]))


def _matches(wanted: bytes, code: bytes) -> bool:
    return not wanted or _code(wanted) == code


def _code(text: bytes) -> bytes:
    return text[:4].ljust(4, b"\0")
