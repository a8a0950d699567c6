"""Our own format, inside a PDB: an entry to a record, a version, and a checksum of it all."""

import json
import re
from datetime import datetime
from hashlib import sha256

from palmsim.errors import InputError, printable
from palmsim.formats import pdb
from palmsim.storage.memory import Entries

VERSION = 1
SIZE_LIMIT = 8 * 1024 * 1024
BACKUP_LIMIT = 64 * 1024 * 1024  # A backup holds many databases, each of which may be full.
BACKUP_MARK = "palmsim-backup.json"  # The name of its first member.
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,22}")
DATA, BEAM = b"DATA", b"Beam"  # The PDB's type: one of the data folder's, or records to send.

_CREATOR = b"PSim"
_CONTINUED = b"+"  # Starts each further record of a long entry. A first one starts with a quote.
_CHECKSUM_SIZE = sha256().digest_size
_VERSION_FIELD = slice(34, 36)
_LEFT_UNREAD = b"\0palmsim left the rest unread\0"


class DamagedError(InputError):
    """One of our files, cut short or altered."""


class NewerError(InputError):
    """One of our files, in a format that came after this release."""

    def __init__(self, message: str = "this file is from a newer release of palmsim") -> None:
        super().__init__(message)


class ForeignError(InputError):
    """Another program's PDB, no PDB at all, or a file too large to be ours."""


def pack(name: str, entries: Entries, when: datetime, kind: bytes = DATA) -> bytes:
    """Raises ValueError rather than make a file that could not be read back."""
    room = pdb.RECORD_LIMIT - len(_CONTINUED)
    blocks = []
    for key, text in sorted(entries.items()):
        json.loads(text)
        entry = f"{json.dumps(key)}\n{text}".encode()
        blocks.append(entry[:room])
        blocks += [_CONTINUED + entry[at : at + room] for at in range(room, len(entry), room)]
    blocks.append(bytes(_CHECKSUM_SIZE))
    records = tuple(pdb.PdbRecord(block, unique_id=n) for n, block in enumerate(blocks, 1))
    database = pdb.Pdb(
        f"palmsim {name}", kind, _CREATOR, records, version=VERSION, created=when, modified=when
    )
    body = pdb.encode(database)[:-_CHECKSUM_SIZE]
    if len(body) + _CHECKSUM_SIZE > SIZE_LIMIT:
        raise ValueError("it would be over the limit of 8 MiB")
    return body + sha256(body).digest()


def digest(data: bytes) -> str:
    """What a beamed file is known by."""
    return sha256(data).hexdigest()[:16]


def beam_name(data: bytes) -> str:
    return f"{'records' if is_ours(data) else 'palm'}-{digest(data)}.pdb"


def kind_of(data: bytes) -> bytes | None:
    """DATA or BEAM if the header is one of ours, whatever state the rest is in."""
    return data[60:64] if data[64:68] == _CREATOR else None


def is_ours(data: bytes) -> bool:
    """Whether it begins as our files do, even if too little is left to say of which kind."""
    return bool(kind_of(data)) or (data.startswith(b"palmsim ") and b"\0" in data[:32])


def claims_newer(data: bytes) -> bool:
    return bool(kind_of(data)) and int.from_bytes(data[_VERSION_FIELD]) > VERSION


def checksum(data: bytes) -> bytes:
    """The one that the file carries."""
    return data[-_CHECKSUM_SIZE:]


def is_whole(data: bytes) -> bool:
    return sha256(data[:-_CHECKSUM_SIZE]).digest() == checksum(data)


def stand_in(head: bytes, size: int) -> bytes:
    """A few bytes that take the place of a file too large to read, and are refused as it is."""
    return head[: pdb.HEADER_SIZE] + _LEFT_UNREAD + size.to_bytes(8)


def is_backup(data: bytes) -> bool:
    return data.startswith(b"PK\3\4") and data.startswith(BACKUP_MARK.encode(), 30)


def limit_for(head: bytes) -> int:
    """The most bytes that a file may have, by how it starts."""
    return BACKUP_LIMIT if is_backup(head) else SIZE_LIMIT


def is_oversize(data: bytes, limit: int = SIZE_LIMIT) -> bool:
    return len(data) > limit or data.startswith(_LEFT_UNREAD, pdb.HEADER_SIZE)


def unpack(data: bytes) -> Entries:
    """The entries exactly as they were packed, or one of the three errors above."""
    # The version comes first, since a later format may have another limit or checksum.
    if claims_newer(data):
        mended = bytearray(data)
        mended[_VERSION_FIELD] = VERSION.to_bytes(2)
        if not is_whole(bytes(mended)):  # Else the version is all that has changed: it is damage.
            raise NewerError
    if is_oversize(data):
        raise ForeignError("this file is over the limit of 8 MiB")
    if not kind_of(data):
        raise _what_else(data)
    if not is_whole(data):
        raise DamagedError("this file is damaged or cut short")
    try:
        return _read_entries(pdb.decode(data).records[:-1])
    except (ValueError, RecursionError):
        raise DamagedError("this file is damaged: an entry cannot be read") from None


def _read_entries(records: tuple[pdb.PdbRecord, ...]) -> Entries:
    joined: list[bytearray] = []
    for record in records:
        if joined and record.data.startswith(_CONTINUED):
            joined[-1] += record.data.removeprefix(_CONTINUED)
        elif record.data.startswith(b'"'):
            joined.append(bytearray(record.data))
        else:
            raise ValueError("an entry has no key")
    entries = {}
    for entry in joined:
        key, text = entry.decode().split("\n", 1)
        json.loads(text)  # Checked here, so that no applet trips over it later.
        entries[json.loads(key)] = text
    return entries


def _what_else(data: bytes) -> InputError:
    if data.startswith(b"palmsim ") and (len(data) < 32 or data[31] == 0):
        return DamagedError("this file is damaged or cut short")
    try:
        name = printable(pdb.decode(data).name)
    except ValueError as error:
        return ForeignError(f"this is not a Palm database: {error}")
    article = "an" if name[0] in "AEIOUaeiou" else "a"
    return ForeignError(f"this is {article} {name}, not a record database")
