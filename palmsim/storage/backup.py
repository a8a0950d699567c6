"""One zip of all that a handheld holds. A rescue file is one too."""

import io
import json
import zipfile
from collections.abc import Generator, Iterator
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from palmsim.errors import printable
from palmsim.formats import pdb
from palmsim.storage import archive, database, memodb
from palmsim.storage.database import BACKUP_LIMIT, BACKUP_MARK
from palmsim.storage.memory import SHELF, Entries, Memory, as_bytes, as_entry
from palmsim.storage.shelf import Shelf
from palmsim.storage.shelf_folder import plain_stem, suffix_for

FORMAT = 1

_MEMBER_LIMIT = 2048
_OURS, _PALM = "palmsim/", "palm/"
# Windows keeps these for its devices, whatever suffix follows.
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}

Before = dict[str, dict[str, str | None]]


class Backup(NamedTuple):
    databases: dict[str, Entries]
    before: Before  # In a rescue file: what the disk held, where that was out of date.
    troubles: list[tuple[str, str]]  # Each member that cannot be read, and why.


def palm_files(memory: Memory) -> dict[str, bytes]:
    """Each Palm database, MemoDB too, under a file name that is its own on any disk."""
    files = {f"{memodb.NAME}.pdb": Shelf(memory).raw(memodb.NAME)}
    taken = {*_DEVICES, memodb.NAME.lower()}
    for name, entry in sorted(memory.databases.get(SHELF, {}).items()):
        stem = next(stem for stem in _stems(plain_stem(name)) if stem.lower() not in taken)
        taken.add(stem.lower())
        data = as_bytes(entry)
        files[stem + suffix_for(data)] = data
    return files


def _stems(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def pack(memory: Memory, when: datetime, before: Before | None = None) -> bytes:
    members = {BACKUP_MARK: json.dumps({"format": FORMAT, "before": before or {}}).encode()}
    for name, entries in sorted(memory.databases.items()):
        if entries and name != SHELF:
            members[f"{_OURS}{name}.json"] = json.dumps(entries, indent=0, sort_keys=True).encode()
    members |= {_PALM + name: data for name, data in palm_files(memory).items()}
    packed = io.BytesIO()
    stamp = min(max(when, datetime(1980, 1, 1)), datetime(2107, 1, 1))  # All that a zip can say.
    with zipfile.ZipFile(packed, "w") as file:
        for name, data in members.items():
            info = zipfile.ZipInfo(name, stamp.timetuple()[:6])
            info.external_attr = 0o644 << 16
            file.writestr(info, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def members(data: bytes) -> Iterator[archive.Member]:
    return archive.members(data, _MEMBER_LIMIT, BACKUP_LIMIT)


def unpack(data: bytes) -> Generator[None, None, Backup]:
    """Pauses after each member. Raises InputError unless some of it can be read."""
    backup = Backup({}, {}, [])
    for member in members(data):
        try:
            _take(backup, member)
        except (ValueError, RecursionError) as error:
            cause = member.trouble or (str(error) if type(error) is ValueError else "it is damaged")
            backup.troubles.append((printable(member.name), cause))
        yield
    return backup


def _take(backup: Backup, member: archive.Member) -> None:
    """Raises ValueError."""
    name, data, trouble = member
    word = name.removeprefix(_OURS).removesuffix(".json")
    if trouble:
        raise ValueError(trouble)
    if name == BACKUP_MARK:
        mark = _mapping(json.loads(data))
        if mark.get("format") != FORMAT:
            raise database.NewerError
        for word, entries in _mapping(mark.get("before")).items():
            backup.before[word] = _entries(entries, none_allowed=True)
    elif name == f"{_OURS}{word}.json" and database.NAME.fullmatch(word) and word != SHELF:
        backup.databases[word] = _entries(json.loads(data))
    elif not name.startswith(_PALM):
        raise ValueError("it is no part of a backup")
    elif (title := pdb.header(data).name) != memodb.NAME:  # That is only for other tools.
        backup.databases.setdefault(SHELF, {})[title] = as_entry(data)


def _mapping(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("it is damaged")
    return value


def _entries(value: object, *, none_allowed: bool = False) -> dict[str, Any]:
    entries = _mapping(value)
    for text in entries.values():
        if isinstance(text, str):
            json.loads(text.encode())  # Checked here, so that no save or applet trips over it.
        elif text is not None or not none_allowed:
            raise ValueError("it is damaged")
    return entries
