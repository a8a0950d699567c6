"""One zip of all that a handheld holds."""

import json
import re
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from palmsim.errors import InputError
from palmsim.formats import beam, memodb, pdb
from palmsim.formats.text import read_json
from palmsim.hotsync import archive
from palmsim.hotsync.archive import Archive
from palmsim.hotsync.log import Line
from palmsim.storage import files, migration
from palmsim.storage.databases import HEADERS, RECORDS, Databases
from palmsim.storage.memory import Groups, Memory
from palmsim.words import free_name

FORMAT = 2
MARK = "palmsim-backup.json"  # The member by which a backup is known.

_UNPACKED_LIMIT = 128 * 2**20  # A full handheld and its trash, which is in base64.
_GROUP = re.compile(r"palmsim/([a-z0-9][a-z0-9_-]{0,22})\.json")
# Windows keeps these for its devices, whatever suffix follows.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


@dataclass
class Backup:
    is_rescue: bool  # It holds what a handheld could not save, and so is the later word.
    groups: Groups = field(default_factory=dict)
    databases: list[bytes] = field(default_factory=list)
    troubles: list[Line] = field(default_factory=list)


def named_files(contents: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Palm databases, each under a form of its name that is its own on any disk."""
    named, taken = {}, set[str]()
    for count, (name, data) in enumerate(contents):
        stem = re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_-")[:40] or "database"
        if stem.lower() in taken or _DEVICE.fullmatch(stem.lower()):
            stem = free_name(f"{stem}-{count}", lambda each: each.lower() in taken)
        taken.add(stem.lower())
        named[stem + (".prc" if pdb.header(data).is_prc else ".pdb")] = data
    return named


def palm_files(memory: Memory) -> dict[str, bytes]:
    databases = Databases(memory)
    ordered = databases[memodb.NAME], *databases.installed()
    return named_files((database.name, database.file()) for database in ordered)


def pack(memory: Memory, *, rescue: bool = False, beside: Mapping[str, str] = {}) -> bytes:
    """`beside` has the digest of each file that is written next to the zip."""
    members = {MARK: json.dumps({"format": FORMAT, "rescue": rescue, "beside": beside}).encode()}
    for name, entries in sorted(memory.groups.items()):
        if entries and name != HEADERS and not name.startswith(RECORDS):
            members[f"palmsim/{name}.json"] = json.dumps(entries, indent=0, sort_keys=True).encode()
    members |= {f"palm/{name}": data for name, data in palm_files(memory).items()}
    return archive.pack(members.items(), memory.now())


def read_mark(zipped: Archive) -> tuple[dict[str, Any], datetime]:
    """What a backup says of itself, and when it was made. Raises InputError."""
    try:
        if not (info := zipped.named(MARK)):
            raise ValueError("it is missing")
        mark = _mapping(read_json(zipped.read(info).decode()))
        if type(mark.get("format")) is not int:
            raise ValueError("it is damaged")
        made = datetime(*info.date_time)
    except ValueError as error:
        raise InputError(f"{MARK}: {files.cause(error)}") from None
    if mark["format"] > FORMAT:
        raise InputError("this backup is from a newer release of palmsim")
    return mark, made


def files_beside(zipped: Archive) -> set[tuple[str, str]]:
    """The name and digest of each file that was written next to a backup. Raises InputError."""
    mark, _ = read_mark(zipped)
    if mark["format"] == 1:  # It had no list, but its members were the same files.
        named = ((info.filename.removeprefix("palm/"), info) for info in zipped.members)
        return {(name, beam.digest(zipped.read(info))) for name, info in named}
    beside = mark.get("beside")
    return (
        {(name, str(digest)) for name, digest in beside.items()} if type(beside) is dict else set()
    )


def unpack(zipped: Archive) -> Generator[None, None, Backup]:
    """Pauses after each member. Raises InputError unless some of it can be read."""
    if zipped.size > _UNPACKED_LIMIT:
        raise InputError(f"this backup holds over the limit of {_UNPACKED_LIMIT >> 20} MiB")
    mark, _ = read_mark(zipped)
    backup = Backup(bool(mark.get("rescue") or mark.get("before")))
    info = zipped.named(MARK)
    folder = info.filename.removesuffix(MARK) if info else ""
    for info in zipped.members:
        name = info.filename.removeprefix(folder)
        try:
            if name != MARK and not archive.is_litter(name):
                _take(backup, name, zipped.read(info))
        except (InputError, ValueError) as error:
            backup.troubles.append(Line(name, f"{files.cause(error)}.", error=True))
        yield
    if mark["format"] < FORMAT:
        _upgrade(backup)
    return backup


def _take(backup: Backup, name: str, data: bytes) -> None:
    if group := _GROUP.fullmatch(name):
        entries = _mapping(read_json(data.decode()))
        for key, text in entries.items():
            if not isinstance(text, str):
                raise ValueError("it is damaged")
            (key + text).encode()  # No save could take half a surrogate pair.
        backup.groups[group[1]] = entries
    elif name.startswith("palm/"):
        if not pdb.header(data).is_prc:
            pdb.check(data)
        backup.databases.append(data)
    else:
        raise ValueError("it is no part of a backup")


def _upgrade(backup: Backup) -> None:
    """In format 1 the memos were entries, and MemoDB was there only for other tools."""

    def tell(text: str) -> None:
        backup.troubles.append(Line("Format 1", text, error=True))

    memory = Memory(migration.upgrade(backup.groups, tell), lambda: datetime.min)
    others = [data for data in backup.databases if pdb.header(data).name != memodb.NAME]
    backup.databases = [Databases(memory)[memodb.NAME].file(), *others]
    backup.groups = {
        name: entries for name, entries in memory.groups.items() if not name.startswith(RECORDS)
    }


def _mapping(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("it is damaged")
    return value
