"""The data folder's `install` folder, where files wait for the HotSync button.

A file moves to `done` only when what it became is on disk. After a kill it is still waiting.
"""

from contextlib import suppress
from pathlib import Path

from palmsim.errors import printable
from palmsim.events import Delivered, News, Notice
from palmsim.formats import beam
from palmsim.hotsync import archive
from palmsim.hotsync.backup import MARK
from palmsim.storage import files

DONE = "done"
BATCH = 256  # Files for one press, which also stops once it has read as much as a backup may hold.


class InstallFolder:
    def __init__(self, data_folder: Path) -> None:
        self._path = data_folder / "install"
        self._handed: dict[Path, tuple[str, files.Stamp]] = {}  # Each one's digest, and its stamp.

    def collect(self) -> list[News]:
        """One Delivered, then a Notice for whatever is not in it."""
        delivered: list[tuple[str, bytes]] = []
        troubles: list[str] = []
        size = 0
        try:
            self._path.mkdir(parents=True, exist_ok=True)  # So that the user can find it.
            waiting = self._waiting()
        except OSError as error:
            return [Delivered(()), Notice(f"Cannot read the install folder: {files.cause(error)}.")]
        for path in waiting:
            if len(delivered) == BATCH or size >= archive.ZIP_LIMIT:
                troubles.insert(0, "More files are waiting: HotSync again.")
                break
            name = printable(path.relative_to(self._path).as_posix())
            try:
                stamp, data = files.stamp_of(path), archive.read_incoming(path)
            except OSError as error:
                troubles.append(f"Cannot read {name[-40:]}: {files.cause(error)}.")
                continue
            self._handed[path] = beam.digest(data), stamp
            delivered.append((name, data))
            size += len(data)
        if troubles[3:]:
            troubles[3:] = [f"Cannot read {len(troubles) - 3:,} more."]
        return [Delivered(tuple(delivered)), *([Notice(" ".join(troubles))] if troubles else [])]

    def put_away(self, synced: str) -> None:
        """One that has changed since it was read, or that cannot be moved, goes on waiting."""
        for path, (digest, stamp) in list(self._handed.items()):
            if digest == synced:
                del self._handed[path]
                with suppress(OSError):
                    if files.stamp_of(path) == stamp:
                        target = self._path / DONE / path.relative_to(self._path)
                        target.parent.mkdir(parents=True, exist_ok=True)
                        path.rename(files.unused(target))

    def _waiting(self) -> list[Path]:
        """Folders are searched too, since a zip is often unpacked into one."""
        found: list[Path] = []
        for path in sorted(self._path.iterdir()):
            if not path.is_dir():
                found.append(path)
            elif path.name != DONE and not path.name.startswith("."):
                found += _files_and_backups(path)
        return [path for path in found if not path.name.startswith(".")]


def _files_and_backups(folder: Path) -> list[Path]:
    """A backup's folder comes whole, since its files mean nothing one by one."""
    paths = sorted(path for path in folder.rglob("*") if not path.is_dir())
    backups = {path.parent for path in paths if path.name in (MARK, archive.BACKUP_NAME)}
    return [path for path in sorted([*backups, *paths]) if backups.isdisjoint(path.parents)]
