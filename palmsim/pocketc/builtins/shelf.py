"""Working copies of the host's databases, so that a write need not store a whole one."""

from contextlib import suppress

from palmsim.errors import printable
from palmsim.formats.pdb import RECORD_LIMIT, Pdb, PdbRecord
from palmsim.pocketc.host import Host
from palmsim.pocketc.memory import Meter
from palmsim.pocketc.values import Fault

DELETED = 0x80  # These four are in a record's attributes.
CHANGED = 0x40
PRIVATE = 0x10
CATEGORY = 0x0F

_MOST_RECORDS = 0xFFFF
_LAST_ID = 0xFF_FFFF
_LISTING = 8  # The bytes that a record takes in its file, besides its own.
_HEADER = 80


class Draft:
    """A database with changes that may not be stored yet. Writes fail as on a full Palm."""

    def __init__(self, database: Pdb, host: Host, meter: Meter) -> None:
        self.header = database._replace(records=())
        self.records = list(database.records)
        self.changed = False
        self._host = host
        self._meter = meter
        self._growth = 0  # Since it was stored.
        self._last_id: int | None = None
        meter.charge_bytes(_LISTING * len(self.records))

    def live(self, index: int) -> PdbRecord | None:
        """The record, if it is there and not marked as deleted."""
        if 0 <= index < len(self.records) and not self.records[index].attributes & DELETED:
            return self.records[index]
        return None

    def append(self, data: bytes) -> bool:
        if len(self.records) == _MOST_RECORDS or not self._grow(len(data) + _LISTING, data):
            return False
        if self._last_id is None:
            self._meter.charge(len(self.records) // 8)
            self._last_id = max((record.unique_id for record in self.records), default=0)
        self._last_id = self._last_id % _LAST_ID + 1
        self.records.append(PdbRecord(data, CHANGED, self._last_id))
        return True

    def rewrite(self, index: int, data: bytes) -> bool:
        record = self.records[index]
        if not self._grow(len(data) - len(record.data), data):
            return False
        self.records[index] = record._replace(data=data, attributes=record.attributes | CHANGED)
        return True

    def mark(self, index: int, attributes: int) -> None:
        self.records[index] = self.records[index]._replace(attributes=attributes)
        self.changed = True

    def remove(self, index: int) -> None:
        self._grow(-len(self.records.pop(index).data) - _LISTING, b"")

    def save(self) -> None:
        """Raises OSError if the host cannot store it."""
        if not self.changed:
            return
        count = (self.header.modifications + 1) & 0xFFFF_FFFF
        self.header = self.header._replace(modified=self._host.now(), modifications=count)
        database = self.header._replace(records=tuple(self.records))
        self._meter.charge(len(self.records) + size_of(database) // 1024)
        self._host.databases[database.name] = database
        self.changed = False
        self._growth = 0

    def _grow(self, by: int, data: bytes) -> bool:
        if len(data) > RECORD_LIMIT or (by > 0 and self._growth + by > self._host.room()):
            return False
        self._meter.charge_bytes(len(data) // 16)
        self._growth += by
        self.changed = True
        return True


class Shelf:
    """The databases, of which one may be open."""

    def __init__(self, host: Host, meter: Meter) -> None:
        self.current: Draft | None = None
        self._host = host
        self._meter = meter

    @property
    def unsaved(self) -> bool:
        return self.current is not None and self.current.changed

    def find(self, name: str) -> Pdb | None:
        return self._host.databases.get(name)

    def names(self, type_code: bytes | None, creator: bytes | None) -> list[str]:
        """None matches any code."""
        self._meter.charge(len(self._host.databases))
        return [
            name
            for name, database in self._host.databases.items()
            if type_code in (None, database.type) and creator in (None, database.creator)
        ]

    def draft(self, name: str) -> Draft | None:
        """The open database if it has this name, so that there are never two drafts of one."""
        if self.current and self.current.header.name == name:
            return self.current
        database = self.find(name)
        return None if database is None else Draft(database, self._host, self._meter)

    def create(self, database: Pdb) -> bool:
        now = self._host.now()
        try:
            self._host.databases[database.name] = database._replace(created=now, modified=now)
        except OSError:
            return False
        return True

    def delete(self) -> None:
        """The open one."""
        draft, self.current = self.current, None
        if draft:
            with suppress(KeyError, OSError):
                del self._host.databases[draft.header.name]

    def flush(self) -> None:
        if self.current:
            self.current.save()

    def store(self, draft: Draft | None) -> None:
        """The writes seemed to succeed, so a failure now must not pass in silence."""
        if draft is None:
            return
        try:
            draft.save()
        except OSError as error:
            name = printable(draft.header.name)
            raise Fault(f"Unable to save database '{name}': {error.strerror or error}") from error

    def close(self) -> None:
        draft, self.current = self.current, None
        self.store(draft)


def size_of(database: Pdb) -> int:
    """The bytes of its file."""
    blocks = len(database.app_info) + len(database.sort_info)
    return _HEADER + blocks + sum(_LISTING + len(record.data) for record in database.records)
