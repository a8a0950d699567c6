"""The Palm databases. Each is a header, and records that are kept under their unique IDs.

A header's entry is a PDB file with no records, in hex. A .prc has no records, so its entry is the
whole file. A record's entry is its place (8 digits), attributes (2) and bytes, also in hex. So
the entries sort into the records' order, and their length gives the size, with nothing parsed.
"""

import errno
from collections.abc import Callable, Iterator, Mapping
from zlib import crc32

from palmsim.formats import memodb, pdb
from palmsim.formats.pdb import Header, Pdb, PdbRecord
from palmsim.storage.memory import RECORDS, Memory
from palmsim.storage.trash import Trash

HEADERS = "palm-headers"
ROOM_BYTES = 8 * 2**20  # For all of them together. MemoDB has as much again, to itself.
ROOM_COUNT = 512

_PLACE, _ATTRIBUTES, _DATA = slice(1, 9), slice(9, 11), slice(11, -1)
_FRAME = 12  # The characters of a record's entry that are not its bytes.
_ID_BITS = 24
_IDS = 2**_ID_BITS - 1
_BLANK_MEMOS = f'"{pdb.encode(memodb.blank()).hex()}"'


def _entry(place: int, attributes: int, data: bytes) -> str:
    return f'"{place:08x}{attributes:02x}{data.hex()}"'


class Database:
    """A view of the entries under one name, so it is never out of date.

    A write that there is no room for raises OSError, as on a full Palm.
    """

    def __init__(self, memory: Memory, name: str) -> None:
        self._memory, self.name, self._group = memory, name, RECORDS + name

    @property
    def _head(self) -> str:
        """MemoDB is always there, though its header has no entry until it is changed."""
        usual = _BLANK_MEMOS if self.name == memodb.NAME else ""
        return self._memory.entries(HEADERS).get(self.name, usual)

    @property
    def _records(self) -> Mapping[str, str]:
        return self._memory.entries(self._group)

    @property
    def exists(self) -> bool:
        return bool(self._head)

    @property
    def revision(self) -> tuple[int, str]:
        """Differs after any change."""
        return self._memory.revisions[self._group], self._head

    # The header.

    @property
    def summary(self) -> Header:
        """Its name, type, creator and count of records or resources."""
        summary = pdb.header(bytes.fromhex(self._head[1 : 1 + 2 * pdb.HEADER_SIZE]))
        return summary if summary.is_prc else summary._replace(entries=len(self._records))

    @property
    def header(self) -> Pdb:
        """All but its records. Raises ValueError for a .prc."""
        return pdb.decode(bytes.fromhex(self._head[1:-1]))

    @header.setter
    def header(self, header: Pdb) -> None:
        self._set_head(pdb.encode(header._replace(records=())))

    def _set_head(self, data: bytes) -> None:
        self._memory.write(HEADERS, self.name, f'"{data.hex()}"')

    @property
    def header_size(self) -> int:
        return max(len(self._head) // 2 - 1, 0)

    @property
    def size(self) -> int:
        """Of its file, in bytes."""
        count = len(self._records)
        digits = self._memory.sizes[self._group] - _FRAME * count
        return self.header_size + digits // 2 + pdb.LISTING_SIZE * count

    @property
    def room(self) -> int:
        """The bytes by which it may grow."""
        if self.name == memodb.NAME:
            return max(ROOM_BYTES - self.size, 0)
        return Databases(self._memory).room

    # Records.

    @property
    def ids(self) -> list[int]:
        """In the records' order. The list is not a copy: do not change it."""
        if self._group not in self._memory.orders:
            keys = sorted(self._records, key=self._records.__getitem__)
            self._memory.orders[self._group] = list(map(int, keys))
        return self._memory.orders[self._group]

    def __contains__(self, number: int) -> bool:
        return str(number) in self._records

    def ids_where(self, wanted: Callable[[int], bool]) -> list[int]:
        """Of the records whose attributes are wanted, in order."""
        records, digits = self._records, {f"{byte:02x}" for byte in range(256) if wanted(byte)}
        return [number for number in self.ids if records[str(number)][_ATTRIBUTES] in digits]

    def attributes(self, number: int) -> int:
        return int(self._records[str(number)][_ATTRIBUTES], 16)

    def record(self, number: int) -> PdbRecord | None:
        if not (entry := self._records.get(str(number))):
            return None
        return PdbRecord(bytes.fromhex(entry[_DATA]), self.attributes(number), number & _IDS)

    def records(self) -> Iterator[PdbRecord]:
        """Each is read when it is reached, so long work can pause between them."""
        return filter(None, map(self.record, list(self.ids)))

    def starting_with(self, starts: tuple[bytes, ...]) -> Iterator[tuple[int, int, bytes]]:
        """The ID, attributes and bytes of each record that starts so. No other is decoded."""
        records, digits = self._records, tuple(start.hex() for start in starts)
        for number in self.ids:
            if (entry := records[str(number)]).startswith(digits, _DATA.start):
                yield number, self.attributes(number), bytes.fromhex(entry[_DATA])

    def add(self, data: bytes, attributes: int = pdb.DIRTY, number: int = 0) -> int:
        """A record at the end, under that ID if it is free. Returns its ID."""
        ids = self.ids
        if len(ids) >= pdb.MOST_RECORDS:
            raise OSError(errno.ENOSPC, f"{self.name} has the most records that it can")
        self.check_room(len(data) + pdb.LISTING_SIZE)
        place = int(self._records[str(ids[-1])][_PLACE], 16) + 1 if ids else 0
        if not number or number in self:
            # Not the next in line, which an install beside this handheld could also take.
            moment = f"{self._memory.now()} {self._memory.revisions[self._group]}"
            number = crc32(data, crc32(moment.encode())) & _IDS
            while not number or number in self:
                number = (number + 1) & _IDS
        self._write(number, _entry(place, attributes, data))
        ids.append(number)
        return number

    def rewrite(self, number: int, data: bytes, attributes: int) -> None:
        old = self._records[str(number)]
        self.check_room(len(data) - (len(old) - _FRAME) // 2)
        self._write(number, _entry(int(old[_PLACE], 16), attributes, data))

    def remove(self, number: int, place: int = 0) -> None:
        """If it is still at that place, it need not be searched for."""
        ids = self.ids
        del ids[place if ids[place : place + 1] == [number] else ids.index(number)]
        self._write(number, None)

    def check_room(self, growth: int) -> None:
        if growth > 0 and growth > self.room:
            what = "The memos" if self.name == memodb.NAME else "The Palm databases"
            raise OSError(errno.ENOSPC, f"{what} would be over the limit of 8 MiB")

    def _write(self, number: int, entry: str | None) -> None:
        self._memory.write(self._group, str(number), entry)
        if self.name != memodb.NAME:  # Its header is its categories, which others may be editing.
            header, now = self.header, self._memory.now().replace(microsecond=0)
            if header.modified != now:
                count = (header.modifications + 1) % 2**32
                self.header = header._replace(modified=now, modifications=count)

    # The whole.

    def read(self) -> Pdb:
        """Raises ValueError for a .prc."""
        return self.header._replace(records=tuple(self.records()))

    def file(self) -> bytes:
        """As a .pdb or a .prc."""
        if self.summary.is_prc:
            return bytes.fromhex(self._head[1:-1])
        if self.name == memodb.NAME:
            return pdb.encode(pdb.dated(self.read(), self._memory.now()))
        return pdb.encode(self.read())

    def holds(self, data: bytes) -> bool:
        """Whether it has just what this file has, whatever the dates."""
        if not self.exists or self.summary.is_prc or pdb.header(data).is_prc:
            return self.exists and self.file() == data
        return pdb.content(self.read()) == pdb.content(pdb.decode(data))

    def copy_to_trash(self, reason: str) -> None:
        if self.name == memodb.NAME:
            Trash(self._memory).put("memo", "All memos", reason, self.file())
        elif self.exists:
            Trash(self._memory).put("database", self.name, reason, self.file())

    def erase_records(self) -> None:
        self._memory.clear(self._group)

    def load(self, data: bytes) -> None:
        """Become this file, with no look at the room and no copy. Raises ValueError."""
        whole = None if pdb.header(data).is_prc else pdb.decode(data)
        self.erase_records()
        if not whole:
            self._set_head(data)
            return
        self.header = whole
        for place, (content, attributes, number) in enumerate(whole.records):
            if not number or number in self:  # Many tools leave every ID at 0.
                number += place + 1 << _ID_BITS
            self._memory.write(self._group, str(number), _entry(place, attributes, content))


class Databases:
    """All of them, by name. Whatever is replaced or deleted here goes to the trash."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def __getitem__(self, name: str) -> Database:
        """It may not exist."""
        return Database(self._memory, name)

    def __iter__(self) -> Iterator[Database]:
        """By name, MemoDB among them."""
        names = sorted({memodb.NAME, *self._memory.entries(HEADERS)})
        return (self[name] for name in names)

    def installed(self) -> list[Database]:
        """All but MemoDB."""
        return [database for database in self if database.name != memodb.NAME]

    @property
    def room(self) -> int:
        memory, heads = self._memory, self._memory.entries(HEADERS)
        count, memos = memory.record_count, self[memodb.NAME]
        digits = memory.sizes[HEADERS] - 2 * len(heads) + memory.record_size - _FRAME * count
        memo_bytes = memos.size - (0 if memodb.NAME in heads else memos.header_size)
        return max(ROOM_BYTES - (digits // 2 + pdb.LISTING_SIZE * count - memo_bytes), 0)

    def install(self, data: bytes, *, copy: bool = True) -> Database:
        """Keep a .pdb or .prc under the name in its header. Raises OSError or ValueError."""
        database = self[pdb.check(data).name]
        if database.name == memodb.NAME:
            raise OSError(errno.EPERM, f"The name {memodb.NAME} is Memo Pad's")
        if not database.exists and len(self.installed()) >= ROOM_COUNT:
            raise OSError(errno.ENOSPC, f"The handheld holds at most {ROOM_COUNT} Palm databases")
        database.check_room(len(data) - database.size)
        if copy:
            database.copy_to_trash("replaced")
        database.load(data)
        return database

    def delete(self, name: str, *, copy: bool = True) -> None:
        """MemoDB is only emptied."""
        if copy:
            self[name].copy_to_trash("deleted")
        self[name].erase_records()
        if name != memodb.NAME:
            self._memory.write(HEADERS, name, None)
