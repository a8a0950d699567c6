"""What `palmsim backup` writes: the zip, and beside it files that other tools can read.

The zip goes first, and lists the rest. So even after a kill the next backup knows which files are
its own to replace, and each of those is still in a zip.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from palmsim.errors import InputError
from palmsim.formats import pdb
from palmsim.formats.beam import digest
from palmsim.hotsync import backup
from palmsim.hotsync.archive import BACKUP_NAME, Archive, read_incoming
from palmsim.storage import files
from palmsim.storage.memory import Memory
from palmsim.storage.trash import Trash
from palmsim.words import free_name

TRASH, APPLETS = "trash", "applets"


def write_backup(memory: Memory, applets: list[Path], folder: Path) -> tuple[Path, Path | None]:
    """Returns the zip, and where the one that it replaced is now. Raises OSError."""
    loose = backup.palm_files(memory)
    loose |= {f"{TRASH}/{name}": data for name, data in _trashed_files(memory).items()}
    loose |= {f"{APPLETS}/{path.name}": path.read_bytes() for path in applets}
    folder.mkdir(parents=True, exist_ok=True)
    earlier, ours = _earlier_backups(folder)
    loose = {_free(folder, name, data, ours): data for name, data in loose.items()}

    target, kept = folder / BACKUP_NAME, None
    if target.exists():  # It is copied, so that no kill leaves the folder without one.
        made = earlier.get(target) or datetime.fromtimestamp(target.stat().st_mtime)
        kept = files.unused(target.with_stem(f"{target.stem}-{made:%Y-%m-%d-%H%M%S}"))
        files.write_atomically(kept, target.read_bytes())
    beside = {name: digest(data) for name, data in loose.items()}
    files.write_atomically(target, backup.pack(memory, beside=beside))

    for name, data in loose.items():
        (folder / name).parent.mkdir(exist_ok=True)
        files.write_atomically(folder / name, data, durable=False)
    for name in ours - loose.keys():
        if not name.startswith(f"{APPLETS}/"):  # Those are in no zip.
            (folder / name).unlink(missing_ok=True)
    return target, kept


def _trashed_files(memory: Memory) -> dict[str, bytes]:
    trash, contents = Trash(memory), []
    for item in trash.items():
        data = trash.content(item)
        if item.kind == "memo":  # It is kept undated, so that it is in the trash only once.
            data = pdb.encode(pdb.dated(pdb.decode(data), memory.now()))
        if item.kind != "game":
            contents.append((item.name, data))
    return backup.named_files(contents)


def _earlier_backups(folder: Path) -> tuple[dict[Path, datetime], set[str]]:
    """When each zip here was made, and the files that are still just as one of them left them."""
    dates, digests = {}, set()
    for path in folder.glob("palmsim-backup*.zip"):
        with suppress(InputError, OSError):
            zipped = Archive(read_incoming(path))
            _, dates[path] = backup.read_mark(zipped)
            digests |= backup.files_beside(zipped)
    names = {name for name, _ in digests}
    paths = (path for inner in ("", TRASH, APPLETS) for path in (folder / inner).glob("*"))
    here = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    listed = ((name, files.read_limited(path)) for name, path in here.items() if name in names)
    return dates, {name for name, data in listed if (name, digest(data)) in digests}


def _free(folder: Path, name: str, data: bytes, ours: set[str]) -> str:
    stem, _, suffix = name.rpartition(".")

    def taken(stem: str) -> bool:
        path = folder / f"{stem}.{suffix}"
        if not path.exists() or f"{stem}.{suffix}" in ours:
            return False
        return not path.is_file() or files.read_limited(path) != data

    return f"{free_name(stem, taken, '{} ({})')}.{suffix}"
