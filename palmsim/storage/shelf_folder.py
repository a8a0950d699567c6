"""The Palm databases on disk: ordinary .pdb and .prc files, and copies of those that have gone."""

import os
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from palmsim.formats import pdb
from palmsim.storage import files
from palmsim.storage.database import SIZE_LIMIT
from palmsim.storage.memory import (
    Entries,
    apply_changes,
    as_bytes,
    as_entry,
    differences,
    installing,
)

# Each reason for a copy has a folder and bounds of its own, so that none pushes out another.
REPLACED = "replaced"  # By an install.
DELETED = "deleted"
FOUND = "found"  # As a handheld found it, before an applet there first saved over it.
PREVIOUS = "previous"  # The save before the latest.
COPIES_OF_EACH = {REPLACED: 8, DELETED: 4, FOUND: 4, PREVIOUS: 1}
COPIES_BYTES = 16 * 1024 * 1024
COPIES_COUNT = 1024

_SUFFIXES = (".pdb", ".prc")
_FILE = re.compile(r"[\w-]+-[0-9a-f]{10}\.p(db|rc)")
_COPY = re.compile(r"([\w-]+-[0-9a-f]{10})\.[0-9a-f]{8}\.p(db|rc)")
_CLOCK_GRAIN = 3e9  # Nanoseconds. Some file systems keep times only to two seconds.


def plain_stem(name: str) -> str:
    """As much of a database's name as any file system can take."""
    return re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_-") or "database"


def suffix_for(data: bytes) -> str:
    return ".prc" if pdb.header(data).is_prc else ".pdb"


def _stem(name: str) -> str:
    """The digest tells apart names that differ only by case or marks, and makes CON harmless."""
    return f"{plain_stem(name)}-{sha256(name.encode()).hexdigest()[:10]}"


class ShelfFolder:
    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._path, self._tell = path, tell
        self.known: Entries = {}  # What this process has loaded, written or heard of.
        self._seen: dict[str, tuple[files.Stamp, Entries]] = {}  # What each file held.
        self._written: dict[str, str] = {}  # The entries that this process last wrote.
        self._quiet_since: int | None = None

    def poll(self) -> dict[str, str | None]:
        """What has changed since the last poll, which at first is everything. Raises OSError."""
        modified = self._path.stat().st_mtime_ns
        if modified == self._quiet_since:  # Every write is a rename, which the folder shows.
            return {}
        quiet = time.time_ns() - modified > _CLOCK_GRAIN
        stamps = files.stamps(self._path, _SUFFIXES)
        self._seen = {name: seen for name, seen in self._seen.items() if name in stamps}
        entries: Entries = {}
        # Where a kill has left both a .pdb and a .prc of one name, the later stands.
        for name in sorted(filter(_FILE.fullmatch, stamps), key=lambda n: stamps[n].modified):
            try:
                if name not in self._seen or self._seen[name][0] != stamps[name]:
                    self._seen[name] = stamps[name], self._read(self._path / name)
            except OSError as error:
                quiet = False
                if not isinstance(error, FileNotFoundError):
                    self._tell(f"Cannot read {name}: {files.cause(error)}.")
            if name in self._seen:
                entries.update(self._seen[name][1])
        self._quiet_since = modified if quiet else None
        old, self.known = self.known, entries
        return differences(old, entries)

    def update(self, changes: Mapping[str, str | None]) -> None:
        """Call it under the lock. Raises OSError, but not before it has tried every database."""
        failure, self._quiet_since = None, None
        for name, text in changes.items():
            try:
                if text is not None:
                    self._write(name, text, installed=installing(name) in changes)
                elif "\0" not in name:
                    self._delete(name)
                apply_changes(self.known, {name: text})
            except OSError as error:
                failure = error
        for reason in COPIES_OF_EACH:
            with suppress(OSError):
                _prune(self._path / reason, COPIES_OF_EACH[reason])
        if failure:
            raise failure

    def _read(self, path: Path) -> Entries:
        data = files.read_limited(path)
        try:
            header = pdb.header(data)
            if _stem(header.name) != path.stem or len(data) > SIZE_LIMIT:
                raise ValueError("it is not the database that its name says")
            if not header.is_prc:
                pdb.check(data)
        except ValueError:
            self._tell(f"{path.name} is damaged, and is left out. See the copies beside it.")
            return {}
        return {header.name: as_entry(data)}

    def _files(self, name: str) -> list[Path]:
        paths = (self._path / f"{_stem(name)}{suffix}" for suffix in _SUFFIXES)
        return [path for path in paths if path.is_file()]

    def _write(self, name: str, text: str, *, installed: bool) -> None:
        data = as_bytes(text)
        target = self._path / f"{_stem(name)}{suffix_for(data)}"
        self._path.mkdir(exist_ok=True)
        olds = self._files(name)
        for path in olds:
            if (old := files.read_limited(path)) != data:
                ours = self._written.get(name) == as_entry(old)
                reason = PREVIOUS if ours else FOUND
                files.write_atomically(
                    self._copy(path, old, REPLACED if installed else reason), old
                )
        files.write_atomically(target, data)
        self._written[name] = "" if installed else text
        for path in olds:
            if path != target:
                path.unlink()

    def _delete(self, name: str) -> None:
        for path in self._files(name):
            copy = path.replace(self._copy(path, files.read_limited(path), DELETED))
            os.utime(copy)  # Copies are kept by when they were made.

    def _copy(self, path: Path, data: bytes, reason: str) -> Path:
        """Named by content, so that trying a failed write again makes no further copy."""
        (self._path / reason).mkdir(exist_ok=True)
        return self._path / reason / f"{path.stem}.{sha256(data).hexdigest()[:8]}{path.suffix}"


def _prune(folder: Path, of_each: int) -> None:
    """Remove the oldest copies past the bounds."""
    stamps = files.stamps(folder, _SUFFIXES)
    kept: Counter[str] = Counter()
    size = count = 0
    for file_name in sorted(stamps, key=lambda file_name: -stamps[file_name].modified):
        if not (copy := _COPY.fullmatch(file_name)):
            continue
        needed = size + stamps[file_name].size
        if kept[copy[1]] >= of_each or count >= COPIES_COUNT or needed > COPIES_BYTES:
            (folder / file_name).unlink()
        else:
            kept[copy[1]] += 1
            size, count = needed, count + 1
