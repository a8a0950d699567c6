"""The data folder's one SQLite file, and the snapshot that stands in if that is damaged."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from zlib import crc32

from platformdirs import user_data_path

from palmsim.outputs import Changes, size_of
from palmsim.storage import files
from palmsim.storage.base import DisplacedError
from palmsim.storage.memory import Groups, Memory

FORMAT = 2
NAME, SNAPSHOT = "palmsim.sqlite", "snapshot.sqlite"
PATIENCE = 5.0  # Seconds to wait for another process, where no frame is waiting too.

_BRIEF_PATIENCE = 0.02
_BRIEF_BYTES = 6 * 2**20
_LONG_LOG = 2**20  # Characters that have been saved since a checkpoint.
_MIGRATION = "palmsim.storage.migration"  # Most launches have no use for it.
_TABLES = [
    # SQLite checks its own structure, but not what is in a row.
    "CREATE TABLE entries (grp TEXT, key TEXT, value TEXT, crc INTEGER, PRIMARY KEY (grp, key))",
    "CREATE TABLE owner (token TEXT)",
    # What commands have changed beside the open handheld.
    "CREATE TABLE news (grp TEXT, key TEXT)",
]
_SCHEMA = (*_TABLES, "INSERT INTO owner VALUES ('')", f"PRAGMA user_version = {FORMAT}")
# REPLACE would write the index's page again too.
_PUT = """
    INSERT INTO entries VALUES (?, ?, ?, ?)
    ON CONFLICT (grp, key) DO UPDATE SET value = excluded.value, crc = excluded.crc
"""
_NEWS = """
    SELECT news.rowid, grp, key, value FROM news LEFT JOIN entries USING (grp, key)
    WHERE news.rowid > ?
"""


class DamagedError(OSError):
    def __init__(self) -> None:
        super().__init__(errno.EIO, "The data file is damaged")


def default_data_folder() -> Path:
    return user_data_path("palmsim", appauthor=False)


def default_beam_folder() -> Path:
    return default_data_folder() / "beam"


def _crc(group: str, key: str, value: str) -> int:
    return crc32(f"{group}\0{key}\0{value}".encode())


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """So that callers know one kind of failure, in words for the user."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote damage.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL):
            raise TimeoutError(errno.ETIMEDOUT, "The data file cannot be locked") from None
        # A plain error is a table that is not there.
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise DamagedError from None
        words = "The disk is full" if code == sqlite3.SQLITE_FULL else str(error)
        raise OSError(errno.EIO, words) from None


def _tables(link: sqlite3.Connection) -> list[str]:
    """None in a file that is new, or whose first transaction was cut short."""
    if link.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
        raise OSError(errno.EPERM, "The data is from a newer palmsim, and is left as it is")
    return [sql for (sql,) in link.execute("SELECT sql FROM sqlite_master") if sql]


def _read(link: sqlite3.Connection) -> Groups:
    if _tables(link) != _TABLES or link.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise DamagedError
    groups: Groups = {}
    for group, key, value, crc in link.execute("SELECT * FROM entries ORDER BY grp, key"):
        if crc != _crc(group, key, value):
            raise DamagedError
        groups.setdefault(group, {})[key] = value
    return groups


def _read_still(path: Path) -> Groups:
    """With no lock, and no file made beside it."""
    address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    with _as_os_errors(), closing(sqlite3.connect(address, uri=True)) as link:
        return _read(link)


def _write(link: sqlite3.Connection, changes: Changes | Groups) -> None:
    for group, changed in changes.items():
        gone = ((group, key) for key, text in changed.items() if text is None)
        rows = ((group, k, text, _crc(group, k, text)) for k, text in changed.items() if text)
        link.executemany("DELETE FROM entries WHERE grp = ? AND key = ?", gone)
        link.executemany(_PUT, rows)


class DataFile:
    """Every method raises OSError if it fails, having changed nothing."""

    def __init__(self, folder: Path, tell: Callable[[str], object] = lambda _: None) -> None:
        self.folder, self._path, self._snapshot = folder, folder / NAME, folder / SNAPSHOT
        self._migrating = folder / ".migrating"  # Marks old files as read, until they are moved.
        self._tell = tell  # The user, of anything that was damaged.
        self._link: sqlite3.Connection | None = None
        self._durable: bool | None = None  # How the link is set.
        self._token = os.urandom(8).hex()
        self._inode = self._news_seen = self._version_seen = 0
        self._changed = False  # Since the snapshot.
        self._logged = 0  # Characters saved since the last checkpoint.

    # Commands.

    def read(self) -> Groups:
        """All that is stored, with nothing mended or migrated."""
        try:
            if self._path.exists():
                with _as_os_errors(), closing(sqlite3.connect(self._path, PATIENCE)) as link:
                    if _tables(link):
                        return _read(link)
        except DamagedError:
            if not self._snapshot.exists():
                raise
        return self._stand_in()

    def glance(self) -> Groups:
        """What can be read of a folder that cannot be locked or written. It may be a little old."""
        with suppress(OSError):
            return _read_still(self._path) if self._path.exists() else self._stand_in()
        return {}

    @contextmanager
    def editing(self) -> Iterator[Memory]:
        """One transaction, beside any open handheld, which will hear of it."""
        with self._opening() as (link, groups):
            memory = Memory(groups)
            yield memory
            changes = memory.take_changes()
            _write(link, changes)
            keys = ((group, key) for group, changed in changes.items() for key in changed)
            link.executemany("INSERT INTO news VALUES (?, ?)", keys)
            self._changed |= bool(changes)

    # A handheld.

    def take(self) -> Groups:
        """Become the owner. Returns all that is stored."""
        with self._opening() as (link, groups):
            link.execute("UPDATE owner SET token = ?", [self._token])
            link.execute("DELETE FROM news")
            self._news_seen = 0
        return groups

    def save(self, changes: Changes, *, durable: bool) -> None:
        """Any save outlives a kill, and a durable one a power cut. Raises DisplacedError too."""
        with self._transaction(durable=durable) as link:
            self._check_owner(link)
            _write(link, changes)
        self._changed = True
        self._logged += size_of(changes)

    def checkpoint(self) -> None:
        """Empty a long log now. Left to SQLite, that would hold up some later save."""
        if self._link and self._logged > _LONG_LOG:
            self._logged = 0
            with _as_os_errors():
                self._link.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def news(self) -> Changes:
        """What commands have changed since the last call. Raises DisplacedError too."""
        changes: Changes = {}
        with _as_os_errors():
            link = self._connection()
            version = link.execute("PRAGMA data_version").fetchone()[0]
            if version == self._version_seen:
                return changes
            rows = link.execute(_NEWS, [self._news_seen]).fetchall()
            self._check_owner(link)
        for number, group, key, value in rows:
            changes.setdefault(group, {})[key] = value
            self._news_seen = max(self._news_seen, number)
        self._version_seen = version
        return changes

    def take_brief_snapshot(self) -> None:
        """Only of a file that is small enough to hold up no frame."""
        with suppress(OSError):
            if sum(path.stat().st_size for path in self.folder.glob(f"{NAME}*")) < _BRIEF_BYTES:
                self.take_snapshot()

    def take_snapshot(self) -> None:
        """If anything has changed. A failure leaves the snapshot before."""
        if not (self._changed and self._link):
            return
        draft = self.folder / f".{SNAPSHOT}.tmp"
        with suppress(OSError), _as_os_errors(), self._transaction(durable=True):
            # The lock keeps others from the draft. SQLite makes no copy inside a transaction.
            with closing(sqlite3.connect(self._path)) as link:
                draft.unlink(missing_ok=True)
                link.execute("VACUUM INTO ?", [str(draft)])
            _read_still(draft)  # So that damage never takes the place of a good copy.
            files.put_in_place(draft, self._snapshot)
            self._changed = False
        with suppress(OSError):
            draft.unlink()

    def close(self) -> None:
        self.take_snapshot()
        self._disconnect()

    # Inside.

    def _disconnect(self) -> None:
        if self._link:
            self._link.close()
        self._link, self._version_seen = None, 0

    def _connection(self) -> sqlite3.Connection:
        if self._link:
            return self._link
        self.folder.mkdir(parents=True, exist_ok=True)
        link = sqlite3.connect(self._path, PATIENCE, isolation_level=None)
        try:
            _tables(link)
            link.execute("PRAGMA page_size = 16384")  # The usual size wastes a third on long memos.
            link.executescript("PRAGMA journal_mode = WAL; PRAGMA fullfsync = ON")
            link.execute("PRAGMA wal_autocheckpoint = 4000")  # Pages. `checkpoint` comes first.
        except BaseException:
            link.close()
            raise
        self._link, self._inode, self._durable = link, self._path.stat().st_ino, None
        return link

    @contextmanager
    def _transaction(self, *, durable: bool) -> Iterator[sqlite3.Connection]:
        with _as_os_errors():
            link = self._connection()
            if durable != self._durable:  # Setting them costs a third of a small save.
                link.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                seconds = PATIENCE if durable else _BRIEF_PATIENCE
                link.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
                self._durable = durable
            with link:
                link.execute("BEGIN IMMEDIATE")
                yield link

    def _check_owner(self, link: sqlite3.Connection) -> None:
        # SQLite would go on writing to a file that has been deleted.
        if not self._path.exists() or self._path.stat().st_ino != self._inode:
            raise OSError(errno.ENOENT, "The data file has been removed")
        if link.execute("SELECT token FROM owner").fetchone() != (self._token,):
            raise DisplacedError

    @contextmanager
    def _opening(self) -> Iterator[tuple[sqlite3.Connection, Groups]]:
        """A transaction on a file that is whole and in today's format, and all that is in it."""
        self._disconnect()
        with ExitStack() as stack:
            try:
                link, groups = stack.enter_context(self._reading_all())
            except DamagedError:
                self._set_aside()
                link, groups = stack.enter_context(self._reading_all())
            self._changed |= bool(groups) and not self._snapshot.exists()
            yield link, groups
        if self._has_old_files():
            self.take_snapshot()
            resolve_name(_MIGRATION).put_old_files_aside(self._migrating, self._tell)

    @contextmanager
    def _reading_all(self) -> Iterator[tuple[sqlite3.Connection, Groups]]:
        with self._transaction(durable=True) as link:
            yield link, _read(link) if _tables(link) else self._create(link)

    def _create(self, link: sqlite3.Connection) -> Groups:
        try:
            groups = self._stand_in()
        except DamagedError:
            aside = self._snapshot.rename(files.unused(self.folder / "damaged-snapshot.sqlite"))
            self._tell(f"The snapshot was damaged, and is now {aside.name}.")
            groups = self._stand_in()
        if self._has_old_files():
            self._migrating.touch()
        for statement in _SCHEMA:
            link.execute(statement)
        _write(link, groups)
        return groups

    def _has_old_files(self) -> bool:
        names = (path.name for path in self.folder.iterdir()) if self.folder.is_dir() else ()
        return any(name.endswith((".pdb", ".lastgood")) or name == "palm" for name in names)

    def _stand_in(self) -> Groups:
        """For a data file that is missing or damaged: the snapshot, or else format 1's files."""
        if self._snapshot.exists():
            groups = _read_still(self._snapshot)
            self._tell("The data file is lost or damaged: using the last snapshot.")
            return groups
        if not self._has_old_files():
            return {}
        old: Groups = resolve_name(_MIGRATION).read_folder(self.folder, self._tell)
        return old

    def _set_aside(self) -> None:
        self._disconnect()
        aside = files.unused(self.folder / "damaged.sqlite")
        for suffix in "-wal", "-shm", "":
            with suppress(FileNotFoundError):
                Path(f"{self._path}{suffix}").rename(f"{aside}{suffix}")
        self._tell(f"The data file was damaged, and is now {aside.name}.")
