"""The `mm` calls, on Memo Pad's database. The open memo is held by its ID."""

from palmsim.formats.memodb import NAME
from palmsim.formats.pdb import DELETED, DIRTY, PRIVATE, RECORD_LIMIT, PdbRecord
from palmsim.pocketc.host import PalmDatabases
from palmsim.pocketc.values import STRING_LIMIT, until_nul

_NOT_FOUND = _END = -1
_NO_ID = 0


class MemoCalls:
    def __init__(self, databases: PalmDatabases) -> None:
        self._databases = databases
        self._id = _NO_ID
        self._place = 0  # Where it was when it was opened.
        self._position = _END

    def mmcount(self) -> int:
        return len(self._databases.ids(NAME))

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
        for place, number in enumerate(self._databases.ids(NAME)):
            record = self._databases.record(NAME, number)
            if record is None or record.attributes & (DELETED | PRIVATE):
                continue
            if until_nul(record.data.partition(b"\n")[0]).strip(b" \t") == title:
                self.mmopen(place)
                return place
        return _NOT_FOUND

    def mmopen(self, place: int) -> int:
        ids = self._databases.ids(NAME)
        self._id = ids[place] if 0 <= place < len(ids) else _NO_ID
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

    def _record(self) -> PdbRecord | None:
        record = self._databases.record(NAME, self._id)
        return None if record is None or record.attributes & DELETED else record
