"""The Palm databases, as a running applet reaches them."""

from collections.abc import Callable, Iterator, MutableMapping

from palmsim.formats.pdb import HEADER_SIZE, Pdb
from palmsim.pocketc.builtins.shelf import size_of
from palmsim.storage.memory import SHELF, Memory
from palmsim.storage.shelf import Shelf

_STEPS_TO_OPEN = 60
_STEPS_A_RECORD = 4
_BYTES_A_STEP = 128


class Data(MutableMapping[str, Pdb]):
    """Each use costs the applet steps, so that large databases slow it down and not the window.

    An applet saves by making its database anew and then writing to it. So the old one stays on
    the shelf until there is something to put in its place, or until `commit`.
    """

    def __init__(self, memory: Memory, charge: Callable[[int], None]) -> None:
        self._memory, self._shelf, self._charge = memory, Shelf(memory), charge
        self.emptied: dict[str, Pdb] = {}

    def room(self) -> int:
        self._charge(len(self._memory.databases.get(SHELF, ())))
        going = (self._shelf.find(name) for name in self.emptied)
        return self._shelf.room + sum(old.size - HEADER_SIZE for old in going if old)

    def commit(self) -> None:
        while self.emptied:
            name, database = self.emptied.popitem()
            self._shelf[name] = database

    def __getitem__(self, name: str) -> Pdb:
        return self._paid_for(self.emptied.get(name) or self._shelf[name])

    def __setitem__(self, name: str, database: Pdb) -> None:
        self._paid_for(database)
        if not database.records and name in self._memory.databases.get(SHELF, ()) and name in self:
            self.emptied[name] = database
        else:
            self._shelf[name] = database
            self.emptied.pop(name, None)

    def __delitem__(self, name: str) -> None:
        del self._shelf[name]
        self.emptied.pop(name, None)

    def __contains__(self, name: object) -> bool:
        return name in self._shelf

    def __iter__(self) -> Iterator[str]:
        return iter(self._shelf)

    def __len__(self) -> int:
        return len(self._shelf)

    def _paid_for(self, database: Pdb) -> Pdb:
        records = _STEPS_A_RECORD * len(database.records)
        self._charge(_STEPS_TO_OPEN + records + size_of(database) // _BYTES_A_STEP)
        return database
