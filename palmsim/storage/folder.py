"""The data folder: a file and a last good copy for each database, shared by any processes."""

import errno
from collections import deque
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from palmsim.errors import InputError
from palmsim.outputs import Changes
from palmsim.storage import database, files, room
from palmsim.storage.memory import SHELF, SYNCED, Entries, apply_changes, differences

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from palmsim.storage.shelf_folder import ShelfFolder

SHELF_FOLDER = "palm"
LOCK_SECONDS = 3.0

_COPY = ".lastgood"


def default_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("palmsim", appauthor=False)


def default_beam_folder() -> Path:
    return default_data_folder() / "beam"


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        self._seat = ExitStack()
        self._known: dict[str, Entries] = {}  # What this process has loaded, written or heard of.
        self._stamps: dict[str, files.Stamp] = {}
        self._notices: deque[str] = deque()
        self._told: set[str] = set()
        self.withheld: Changes = {}  # Meant for a newer release's files, so never written.

    def take_seat(self) -> int:
        """The lowest seat that no other handheld holds. Ours until `close`, or until we die."""
        self.close()
        seat = 1
        with suppress(OSError):  # Where nothing can be written, there is nothing to compete for.
            while not self._sit(seat):
                seat += 1
        return seat

    def close(self) -> None:
        self._seat.close()

    def load(self) -> dict[str, Entries]:
        """Every database. Nothing is written, except to repair damage."""
        self._known = {}
        try:
            self._stamps = files.stamps(self.path)
            names = {path.stem for path in self.path.iterdir() if path.suffix in (".pdb", _COPY)}
        except FileNotFoundError:
            return {}
        except OSError as error:
            self._tell(f"Cannot read the data folder: {files.cause(error)}.")
            return {}
        for name in filter(self._is_ours, sorted(names)):
            self._known[name] = self._load(name)
        vars(self).pop("_shelf", None)
        self._poll_shelf()
        return self.known()

    def known(self) -> dict[str, Entries]:
        """A copy of what this process last knew to be on disk."""
        known = {name: dict(entries) for name, entries in list(self._known.items())}
        if self._has_shelf() and self._shelf.known:
            known[SHELF] = dict(self._shelf.known)
        return known

    def update(self, changes: Changes) -> None:
        """Apply the changes to what is on disk now, key by key. Raises OSError."""
        for name, changed in changes.items():
            if not database.NAME.fullmatch(name):
                raise OSError(errno.EINVAL, "A database's name must be a short lower-case word")
            if name == SYNCED:
                continue
            with self._lock("write", LOCK_SECONDS):
                if name == SHELF:
                    self._shelf.update(changed)
                    continue
                try:
                    entries = self._recover(name)
                except database.NewerError:
                    self.withheld.setdefault(name, {}).update(changed)
                    continue
                apply_changes(entries, changed)
                self._write(name, entries)
                apply_changes(self._known.setdefault(name, {}), changed)

    def poll(self) -> Changes:
        """What other processes have changed since `load` or the last poll."""
        changes: Changes = {SHELF: self._poll_shelf()}
        with suppress(OSError):
            for file_name, stamp in files.stamps(self.path).items():
                name = file_name.removesuffix(".pdb")
                if stamp != self._stamps.get(file_name):
                    # Damage waits for the next update; a failed read, for the next poll.
                    with suppress(OSError):
                        with suppress(InputError):
                            changes[name] = self._catch_up(name) if self._is_ours(name) else {}
                        self._stamps[file_name] = stamp
        return {name: changed for name, changed in changes.items() if changed}

    def take_notices(self) -> list[str]:
        return [self._notices.popleft() for _ in range(len(self._notices))]

    @cached_property
    def _shelf(self) -> "ShelfFolder":
        from palmsim.storage.shelf_folder import ShelfFolder  # Most launches have none.

        return ShelfFolder(self.path / SHELF_FOLDER, self._tell)

    def _has_shelf(self) -> bool:
        with suppress(OSError):
            return (self.path / SHELF_FOLDER).is_dir()
        return False

    def _poll_shelf(self) -> dict[str, str | None]:
        try:
            return self._shelf.poll() if self._has_shelf() else {}
        except OSError as error:
            self._tell(f"Cannot read the Palm databases: {files.cause(error)}.")
            return {}

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._notices.append(text)

    def _lock(self, name: str, seconds: float) -> "BaseFileLock":
        from filelock import FileLock

        self.path.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path / f"{name}.lock", timeout=seconds, thread_local=False)

    def _sit(self, seat: int) -> bool:
        with suppress(TimeoutError):
            self._seat.enter_context(self._lock(f"seat{seat}", 0))
            return True
        return False

    def _files(self, name: str) -> tuple[Path, Path]:
        return self.path / f"{name}.pdb", self.path / f"{name}{_COPY}"

    def _is_ours(self, name: str) -> bool:
        """Whether it has our header, or has had. Other files are none of our business."""
        main, copy = self._files(name)
        with suppress(OSError):
            return (
                bool(database.NAME.fullmatch(name))
                and name != SHELF
                and (
                    copy.exists() or database.kind_of(files.read_limited(main, 78)) == database.DATA
                )
            )
        return False

    def _read(self, path: Path) -> Entries:
        data = files.read_limited(path)
        if database.claims_newer(data):
            self._compare_with_twin(path, data)
        entries = database.unpack(data)
        if database.kind_of(data) != database.DATA:
            raise database.ForeignError("this is a beamed file")
        return entries

    def _compare_with_twin(self, path: Path, data: bytes) -> None:
        """A file and its copy are written alike, so they can tell a new version from damage."""
        main, copy = self._files(path.stem)
        try:
            twin = files.read_limited(copy if path == main else main)
        except OSError:
            return
        if twin == data:  # No accident alters both in the same way.
            raise database.NewerError
        if database.checksum(twin) == database.checksum(data) and not database.claims_newer(twin):
            raise database.DamagedError("this file differs from its twin")

    def _load(self, name: str) -> Entries:
        main, copy = self._files(name)
        try:
            entries = self._read(main)
            if room.is_crowded(entries):
                with suppress(OSError):  # An update will try again.
                    return self._repair(name)
            return entries
        except database.NewerError:
            self._tell_newer(main)
        except (InputError, OSError):
            try:
                with suppress(database.NewerError):
                    return self._repair(name)
            except OSError as error:
                self._tell(f"Cannot repair {main.name}: {files.cause(error)}. Trying its copy.")
        with suppress(InputError, OSError):
            return self._read(copy)
        return {}

    def _repair(self, name: str) -> Entries:
        with self._lock("write", LOCK_SECONDS):
            entries = self._recover(name)
            with suppress(OSError):  # The copy still serves, and an update will try again.
                self._write(name, entries)
            return entries

    def _recover(self, name: str) -> Entries:
        """The best that there is, with any damaged file set aside. Call it under the lock."""
        main, copy = self._files(name)
        trouble = ""
        for path in main, copy:
            try:
                entries = self._read(path)
            except FileNotFoundError:
                continue
            except database.NewerError:
                self._tell_newer(path)
                raise
            except InputError:
                aside = self._set_aside(path)
                trouble = trouble or f"{path.name} was damaged and is now {aside.name}."
            else:
                if path == copy:
                    self._tell(
                        f"{trouble or f'{main.name} was missing.'} Using the last good copy."
                    )
                return entries
        known = self._known.get(name, {})
        if trouble:
            self._tell(f"{trouble} {'Saved afresh' if known else 'There is no good copy'}.")
        return dict(known)

    def _set_aside(self, path: Path) -> Path:
        names = (path.with_suffix(f".damaged{number}") for number in count(1))
        return path.rename(next(aside for aside in names if not aside.exists()))

    def _tell_newer(self, path: Path) -> None:
        self._tell(f"{path.name} is from a newer palmsim. It is left as it is, and not saved to.")

    def _write(self, name: str, entries: Entries) -> None:
        """The copy is a twin, not the version before, so that it holds the latest game too."""
        if room.is_crowded(entries) and (surplus := room.make_room(entries)):
            aside = files.unused(self.path / f"{name}.received")
            files.write_atomically(aside, self._pack(name, surplus, database.BEAM))
            self._tell(f"Friends' records took too much room. The longest are now in {aside.name}.")
        data = self._pack(name, entries, database.DATA)
        for path in self._files(name):
            files.write_atomically(path, data)

    def _pack(self, name: str, entries: Entries, kind: bytes) -> bytes:
        try:
            return database.pack(name, entries, datetime.now(), kind)
        except ValueError as error:
            raise OSError(errno.EFBIG, str(error), str(self._files(name)[0])) from None

    def _catch_up(self, name: str) -> dict[str, str | None]:
        old, new = self._known.get(name, {}), self._read(self._files(name)[0])
        self._known[name] = new
        return differences(old, new)
