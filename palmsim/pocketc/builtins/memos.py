"""The `mm` calls, on Memo Pad's database. Each change is stored at once."""

from palmsim.formats.pdb import Pdb
from palmsim.pocketc.builtins.shelf import DELETED, PRIVATE, Draft, Shelf
from palmsim.pocketc.memory import Meter
from palmsim.pocketc.values import STRING_LIMIT, until_nul

# Sixteen categories, of which the first has a name, their numbers, and Memo Pad's own settings.
_CATEGORIES = bytes(2) + b"Unfiled".ljust(256, b"\0") + bytes([*range(16), 15]) + bytes(7)
NO_MEMOS = Pdb("MemoDB", b"DATA", b"memo", app_info=_CATEGORIES)

_NONE = _END = -1


class Memos:
    def __init__(self, shelf: Shelf, meter: Meter) -> None:
        self._shelf = shelf
        self._meter = meter
        self._index = _NONE
        self._position = _END

    def mmcount(self) -> int:
        draft = self._draft()
        return len(draft.records) if draft else 0

    def mmnew(self) -> int:
        self._shelf.store(self._shelf.current)
        if self._shelf.find(NO_MEMOS.name) is None:
            self._shelf.create(NO_MEMOS)
        draft = self._draft()
        if draft is None or not draft.append(b"\0"):
            return 0
        self._shelf.store(draft)
        self._index = len(draft.records) - 1
        return 1

    def mmfind(self, title: bytes) -> int:
        return 0 if self.mmfindx(title) == _NONE else 1

    def mmfindx(self, title: bytes) -> int:
        self._index = _NONE
        draft = self._draft()
        for index, record in enumerate(draft.records if draft else ()):
            self._meter.charge(1 + len(record.data) // 4096)
            first_line = until_nul(record.data.partition(b"\n")[0])
            if first_line.strip(b" \t") == title and not record.attributes & (DELETED | PRIVATE):
                self._index, self._position = index, 0
                break
        return self._index

    def mmopen(self, index: int) -> int:
        self._index = index
        if self._text(self._draft()) is None:
            self._index = _NONE
            return 0
        self._position = 0
        return 1

    def mmclose(self) -> None:
        self._index, self._position = _NONE, _END

    def mmputs(self, more: bytes) -> int:
        self._position = _END
        self._shelf.store(self._shelf.current)  # It may have been promised the room that is left.
        draft = self._draft()
        text = self._text(draft)
        if draft is None or text is None or not draft.rewrite(self._index, text + more + b"\0"):
            return 0
        self._shelf.store(draft)
        return 1

    def mmgetl(self) -> bytes | None:
        text = self._text(self._draft())
        if text is None or self._position == _END:
            return None
        line, newline, rest = text[self._position :].partition(b"\n")
        self._position = len(text) - len(rest) if rest else _END
        return line[:STRING_LIMIT] if line or newline else None

    def mmeof(self) -> int:
        return 1 if self._position == _END else 0

    def mmrewind(self) -> None:
        self._position = 0

    def mmdelete(self) -> int:
        draft = self._draft()
        if draft is None or draft.live(self._index) is None:
            return 0
        draft.remove(self._index)
        self._shelf.store(draft)
        self._index = _NONE
        return 1

    def _draft(self) -> Draft | None:
        return self._shelf.draft(NO_MEMOS.name)

    def _text(self, draft: Draft | None) -> bytes | None:
        record = draft.live(self._index) if draft else None
        return None if record is None else until_nul(record.data)
