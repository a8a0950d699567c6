"""The Palm databases as one run of an applet reaches them: at a price, and destroying nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from palmsim.formats import memodb, pdb
from palmsim.formats.pdb import Header, Pdb, PdbRecord
from palmsim.storage.databases import Database, Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos

# The prices, in steps. They make large databases slow the applet, and not the window.
_STEPS_A_WRITE = 10
_STEPS_A_COPY = 200
_STEPS_A_RECORD = 4
_BYTES_A_STEP = 2048
_COPIED_BYTES_A_STEP = 128

_OVERWRITTEN, _DELETED = "changed by an applet", "deleted by an applet"


@dataclass
class _Expendable:
    """What needs no copy in one database, since this run made it or has copied it."""

    revision: object = None  # After any change by another, such as an install, nothing is.
    whole: bool = False
    ids: set[int] = field(default_factory=set)


class DatabaseAccess:
    """It is a `host.PalmDatabases`."""

    def __init__(self, memory: Memory, charge: Callable[[int], None]) -> None:
        self._databases, self._memos, self._charge = Databases(memory), Memos(memory), charge
        self._memory = memory
        self._expendable: dict[str, _Expendable] = {}
        # A record is read a value at a time, so the last one is kept decoded.
        self._last: tuple[object, PdbRecord | None] = None, None
        self.written = False  # Its host may clear this.

    def names(self) -> list[str]:
        names = [database.name for database in self._databases]
        self._charge(len(names))
        return names

    def summary(self, name: str) -> Header | None:
        self._charge(_STEPS_A_RECORD)
        database = self._databases[name]
        return database.summary if database.exists and not database.summary.is_prc else None

    def attributes(self, name: str) -> int:
        return self._header(name).attributes if self.summary(name) else 0

    def set_attributes(self, name: str, attributes: int) -> None:
        if self.summary(name):
            with self._changing(name) as (database, _):
                database.header = self._header(name)._replace(attributes=attributes)

    def create(self, header: Pdb) -> bool:
        name = header.name
        if self._databases[name].exists and not self.summary(name):
            return False
        self._charge(_STEPS_A_COPY)
        with self._changing(name) as (database, expendable):
            self._protect_whole(database, expendable, _OVERWRITTEN)
            self._charge(_STEPS_A_RECORD * len(database.ids))
            if name == memodb.NAME:  # Its header is the categories, which stay.
                database.erase_records()
            else:
                dated = pdb.dated(header, self._memory.now())
                self._databases.install(pdb.encode(dated), copy=False)
            return True
        return False

    def delete(self, name: str) -> None:
        with self._changing(name) as (database, expendable):
            self._protect_whole(database, expendable, _DELETED)
            self._charge(_STEPS_A_RECORD * len(database.ids))
            self._databases.delete(name, copy=False)
        del self._expendable[name]

    def ids(self, name: str) -> Sequence[int]:
        return self._databases[name].ids

    def record(self, name: str, number: int) -> PdbRecord | None:
        database = self._databases[name]
        key = name, number, database.revision
        if self._last[0] != key:
            self._last = key, (record := database.record(number))
            self._charge(1 + len(record.data if record else b"") // _BYTES_A_STEP)
        return self._last[1]

    def add(self, name: str, data: bytes) -> int | None:
        if not self.summary(name):
            return None
        with self._changing(name, data) as (database, expendable):
            expendable.ids.add(number := database.add(data))
            return number
        return None

    def rewrite(self, name: str, number: int, data: bytes, attributes: int) -> bool:
        with self._changing(name, data) as (database, expendable):
            reason = _DELETED if attributes & pdb.DELETED else _OVERWRITTEN
            self._protect(database, expendable, number, reason)
            database.rewrite(number, data, attributes)
            return True
        return False

    def remove(self, name: str, number: int, place: int) -> None:
        with self._changing(name) as (database, expendable):
            self._protect(database, expendable, number, _DELETED)
            database.remove(number, place)

    def _header(self, name: str) -> Pdb:
        header = self._databases[name].header
        self._charge(len(header.app_info + header.sort_info) // _COPIED_BYTES_A_STEP)
        return header

    @contextmanager
    def _changing(self, name: str, data: bytes = b"") -> Iterator[tuple[Database, _Expendable]]:
        """On a full Palm the block ends early, and the applet's call returns 0."""
        database, expendable = self._databases[name], self._expendable.get(name)
        if not expendable or expendable.revision != database.revision:
            expendable = _Expendable()
        self._charge(_STEPS_A_WRITE + (len(data) + database.header_size) // _BYTES_A_STEP)
        with suppress(OSError):
            yield database, expendable
        expendable.revision, self.written = database.revision, True
        self._expendable[name] = expendable

    def _protect(
        self, database: Database, expendable: _Expendable, number: int, reason: str
    ) -> None:
        """A record is about to change. A memo is copied alone, and any other with its database."""
        if number in expendable.ids:
            return
        if database.name != memodb.NAME:
            self._protect_whole(database, expendable, _OVERWRITTEN)
        elif memo := self._memos.get(number):
            self._charge(_STEPS_A_COPY + len(memo.text) // _COPIED_BYTES_A_STEP)
            self._memos.copy_to_trash(memo, reason)
            expendable.ids.add(number)

    def _protect_whole(self, database: Database, expendable: _Expendable, reason: str) -> None:
        if database.name == memodb.NAME:
            needed = not expendable.ids.issuperset(database.ids)
        else:
            needed = database.exists and not expendable.whole
        if needed:
            records = _STEPS_A_RECORD * len(database.ids)
            self._charge(_STEPS_A_COPY + records + database.size // _COPIED_BYTES_A_STEP)
            database.copy_to_trash(reason)
        expendable.whole = True
