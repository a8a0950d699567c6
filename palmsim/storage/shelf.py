"""The Palm databases: applets, their data and long texts, each kept as the file that it is."""

import errno
from collections.abc import Iterator, MutableMapping
from itertools import count
from typing import NamedTuple

from palmsim.errors import InputError
from palmsim.formats import latin, pdb
from palmsim.formats.pdb import Pdb
from palmsim.storage import memodb
from palmsim.storage.memory import SHELF, Entries, Memory, as_bytes, as_entry, installing
from palmsim.storage.memos import Memos

ROOM_BYTES = 8 * 1024 * 1024
ROOM_COUNT = 512


class Listed(NamedTuple):
    name: str
    type: bytes
    creator: bytes
    size: int  # Of its file, in bytes.
    records: int  # How many, or how many resources.
    is_prc: bool  # It holds resources, so it can be read only with `raw`.


class Shelf(MutableMapping[str, Pdb]):
    """The record databases by name, MemoDB among them. A write that fails raises OSError.

    A .prc is no `Pdb`, so it is not among the keys. `listing`, `raw` and `del` do reach it.
    """

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._memo_database = memodb.MemoDatabase(Memos(memory))

    @property
    def _entries(self) -> Entries:
        return self._memory.databases.get(SHELF, {})

    @property
    def room(self) -> int:
        """The bytes that are free."""
        return max(ROOM_BYTES - sum(map(_size, self._entries.values())), 0)

    def listing(self) -> list[Listed]:
        """Everything, by name. Only the headers are read."""
        memos = pdb.encode(self._memo_database.build())
        found = [_listed(memos, len(memos)), *self.files()]
        return sorted(found)

    def files(self) -> list[Listed]:
        """The listing without MemoDB, which has to be built."""
        return [self._describe(name) for name in sorted(self._entries)]

    def find(self, name: str) -> Listed | None:
        if name == memodb.NAME:
            data = self.raw(name)
            return _listed(data, len(data))
        return self._describe(name) if name in self._entries else None

    def raw(self, name: str) -> bytes:
        """The .pdb or .prc file."""
        if name == memodb.NAME:
            return pdb.encode(self._memo_database.build())
        return as_bytes(self._entries[name])

    def install(self, data: bytes) -> None:
        """Keep a .pdb or .prc file as it is, under the name in its header.

        Unlike an applet's save, this has the data folder take special care of what it replaces.
        Raises ValueError if it is not a Palm database.
        """
        header = pdb.header(data)
        name = header.name
        if not header.is_prc:
            pdb.check(data)
        if name == memodb.NAME:
            raise OSError(errno.EEXIST, f"The name {name} is Memo Pad's")
        self._put(name, data)
        self._memory.signal(SHELF, installing(name))

    def spare_name(self, name: str, data: bytes) -> str:
        """This name or a numbered one, under which the file would replace nothing but itself."""
        spare, numbers = name, count(2)
        while self.find(spare) and self.raw(spare)[32:] != data[32:]:
            spare = f"{name[: pdb.NAME_LIMIT - 4]} {next(numbers)}"
        return spare

    def __getitem__(self, name: str) -> Pdb:
        if name == memodb.NAME:
            return self._memo_database.lend()
        if name not in self:
            raise KeyError(name)
        return pdb.decode(self.raw(name))

    def __setitem__(self, name: str, database: Pdb) -> None:
        if not 0 < len(name) <= pdb.NAME_LIMIT or "\0" in name or latin.unfit(name):
            raise OSError(errno.EINVAL, "A database's name is 1 to 31 characters of Palm Latin")
        if database.attributes & pdb.RESOURCES:
            raise OSError(errno.EINVAL, "A database of records cannot be marked as a .prc")
        try:
            if name != memodb.NAME:
                self._put(name, pdb.encode(database._replace(name=name)))
            elif (database.type, database.creator) == (memodb.TYPE, memodb.CREATOR):
                self._memo_database.apply(database)
            else:
                raise OSError(errno.EEXIST, f"The name {name} is Memo Pad's")
        except (ValueError, InputError) as error:
            raise OSError(errno.EFBIG, str(error)) from None

    def __delitem__(self, name: str) -> None:
        if name == memodb.NAME:  # Nothing could bring the memos back.
            raise OSError(errno.EPERM, f"{name} is part of the handheld")
        if name not in self._entries:
            raise KeyError(name)
        self._memory.write(SHELF, name, None)

    def __contains__(self, name: object) -> bool:
        if isinstance(name, str) and name in self._entries:
            return not self._describe(name).is_prc
        return name == memodb.NAME

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(name for name in [*self._entries, memodb.NAME] if name in self))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _describe(self, name: str) -> Listed:
        text = self._entries[name]
        return _listed(as_bytes(text[: 1 + pdb.HEADER_SIZE * 4 // 3]), _size(text))

    def _put(self, name: str, data: bytes) -> None:
        old = self._entries.get(name)
        if old is None and len(self._entries) >= ROOM_COUNT:
            raise OSError(errno.ENOSPC, f"The handheld holds at most {ROOM_COUNT} Palm databases")
        if len(data) > self.room + (_size(old) if old else 0):
            raise OSError(errno.ENOSPC, "The Palm databases would be over the limit of 8 MiB")
        self._memory.write(SHELF, name, as_entry(data))


def _size(text: str) -> int:
    """The bytes in an entry: three for each four characters between its quotes, less padding."""
    return (len(text) - 2) // 4 * 3 - text[-3:].count("=")


def _listed(head: bytes, size: int) -> Listed:
    header = pdb.header(head)
    return Listed(header.name, header.type, header.creator, size, header.entries, header.is_prc)
