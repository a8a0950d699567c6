"""One zip of all that a handheld holds, and the files that `palmsim backup` writes beside it."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from palmsim.errors import InputError
from palmsim.formats import beam, memodb, pdb
from palmsim.formats.text import read_json
from palmsim.hotsync import archive
from palmsim.hotsync.archive import BACKUP_NAME, Archive, read_incoming
from palmsim.storage import files
from palmsim.storage.databases import HEADERS, Databases
from palmsim.storage.memory import RECORDS, Memory
from palmsim.storage.trash import Trash
from palmsim.words import free_name

FORMAT = 2
MARK = "palmsim-backup.json"  # The member by which a backup is known.
TRASH, APPLETS = "trash", "applets"  # Folders beside it.

# Windows keeps these for its devices, whatever suffix follows.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


def _named_files(contents: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Palm databases, each under a form of its name that is its own on any disk."""
    named, taken = {}, set[str]()
    for count, (name, data) in enumerate(contents):
        stem = re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_-")[:40] or "database"
        if stem.lower() in taken or _DEVICE.fullmatch(stem.lower()):
            stem = free_name(f"{stem}-{count}", lambda each: each.lower() in taken)
        taken.add(stem.lower())
        named[stem + (".prc" if pdb.header(data).is_prc else ".pdb")] = data
    return named


def _palm_files(memory: Memory) -> dict[str, bytes]:
    databases = Databases(memory)
    ordered = databases[memodb.NAME], *databases.installed()
    return _named_files((database.name, database.file()) for database in ordered)


def pack(memory: Memory, *, rescue: bool = False, beside: Mapping[str, str] = {}) -> bytes:
    """`beside` has the digest of each file that is written next to the zip."""
    members = {MARK: json.dumps({"format": FORMAT, "rescue": rescue, "beside": beside}).encode()}
    for name, entries in sorted(memory.groups.items()):
        if entries and name != HEADERS and not name.startswith(RECORDS):
            members[f"palmsim/{name}.json"] = json.dumps(entries, indent=0, sort_keys=True).encode()
    members |= {f"palm/{name}": data for name, data in _palm_files(memory).items()}
    return archive.pack(members.items(), memory.now())


def read_mark(zipped: Archive) -> dict[str, Any]:
    """What a backup says of itself. Raises InputError."""
    try:
        if not (info := zipped.named(MARK)):
            raise ValueError("it is missing")
        mark = read_json(zipped.read(info).decode())
        if type(mark) is not dict or type(mark.get("format")) is not int:
            raise ValueError("it is damaged")
    except ValueError as error:
        raise InputError(f"{MARK}: {files.cause(error)}") from None
    if mark["format"] > FORMAT:
        raise InputError("this backup is from a newer release of palmsim")
    return mark


def files_beside(zipped: Archive) -> set[tuple[str, str]]:
    """The name and digest of each file that was written next to a backup. Raises InputError."""
    mark = read_mark(zipped)
    if mark["format"] == 1:  # It had no list, but its members were the same files.
        named = ((info.filename.removeprefix("palm/"), info) for info in zipped.members)
        return {(name, beam.digest(zipped.read(info))) for name, info in named}
    beside = mark["beside"] if type(mark.get("beside")) is dict else {}
    return {(name, str(digest)) for name, digest in beside.items()}


def write_backup(memory: Memory, applets: list[Path], folder: Path) -> tuple[Path, Path | None]:
    """Returns the zip, and where the one that it replaced is now. Raises OSError.

    The zip goes first, and lists the rest. So even after a kill the next backup knows which files
    are its own to replace, and each of those is still in a zip.
    """
    loose = _palm_files(memory)
    loose |= {f"{TRASH}/{name}": data for name, data in _trashed_files(memory).items()}
    loose |= {f"{APPLETS}/{path.name}": path.read_bytes() for path in applets}
    folder.mkdir(parents=True, exist_ok=True)
    ours = _written_before(folder)
    loose = {_free(folder, name, data, ours): data for name, data in loose.items()}

    target, kept = folder / BACKUP_NAME, None
    if target.exists():  # It is copied, so that no kill leaves the folder without one.
        kept = files.unused(target.with_stem(f"{target.stem}-{_date_of(target):%Y-%m-%d-%H%M%S}"))
        files.write_atomically(kept, target.read_bytes())
    beside = {name: beam.digest(data) for name, data in loose.items()}
    files.write_atomically(target, pack(memory, beside=beside))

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
    return _named_files(contents)


def _date_of(path: Path) -> datetime:
    """A backup's own, since copying it changes the file's."""
    with suppress(InputError, OSError, ValueError):
        if info := Archive(read_incoming(path)).named(MARK):
            return datetime(*info.date_time)
    return datetime.fromtimestamp(path.stat().st_mtime)


def _written_before(folder: Path) -> set[str]:
    """The files that are still just as one of the backups here left them."""
    digests = set()
    for path in folder.glob("palmsim-backup*.zip"):
        with suppress(InputError, OSError):
            digests |= files_beside(Archive(read_incoming(path)))
    names = {name for name, _ in digests}
    paths = (path for inner in ("", TRASH, APPLETS) for path in (folder / inner).glob("*"))
    here = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    listed = ((name, files.read_limited(path)) for name, path in here.items() if name in names)
    return {name for name, data in listed if (name, beam.digest(data)) in digests}


def _free(folder: Path, name: str, data: bytes, ours: set[str]) -> str:
    stem, _, suffix = name.rpartition(".")

    def taken(stem: str) -> bool:
        path = folder / f"{stem}.{suffix}"
        if not path.exists() or f"{stem}.{suffix}" in ours:
            return False
        return not path.is_file() or files.read_limited(path) != data

    return f"{free_name(stem, taken, '{} ({})')}.{suffix}"
