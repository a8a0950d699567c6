"""Our own file, inside a PDB: an entry to a record, a version, and a checksum of it all.

Beams are such files, and so were the data files of format 1.
"""

import json
from datetime import datetime

from palmsim.errors import InputError, printable
from palmsim.formats import pdb
from palmsim.formats.text import read_json
from palmsim.hashing import sha256

VERSION = 1
SIZE_LIMIT = 8 * 1024 * 1024
DATA, BEAM = b"DATA", b"Beam"  # The PDB's type: one of the data folder's, or records to send.

_CREATOR = b"PSim"
_CONTINUED = b"+"  # Starts each further record of a long entry. A first one starts with a quote.
_CHECKSUM_SIZE = 32
_VERSION_FIELD = slice(34, 36)


def pack(name: str, entries: dict[str, str], when: datetime, kind: bytes = BEAM) -> bytes:
    """Raises ValueError rather than make a file that could not be read back."""
    room = pdb.RECORD_LIMIT - len(_CONTINUED)
    blocks = []
    for key, text in sorted(entries.items()):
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
    return body + sha256(body)


def digest(data: bytes) -> str:
    """What a beamed file is known by."""
    return sha256(data).hex()[:16]


def beam_name(data: bytes, its_digest: str) -> str:
    return f"{'records' if is_ours(data) else 'palm'}-{its_digest}.pdb"


def kind_of(data: bytes) -> bytes | None:
    """DATA or BEAM if the header is one of ours, whatever state the rest is in."""
    return data[60:64] if data[64:68] == _CREATOR else None


def is_ours(data: bytes) -> bool:
    """Whether it begins as our files do, even if too little is left to say of which kind."""
    return bool(kind_of(data)) or (data.startswith(b"palmsim ") and b"\0" in data[:32])


def is_whole(data: bytes) -> bool:
    return sha256(data[:-_CHECKSUM_SIZE]) == data[-_CHECKSUM_SIZE:]


def unpack(data: bytes) -> dict[str, str]:
    """The entries exactly as they were packed. Raises InputError."""
    # The version comes first, since a later one may have another limit or checksum.
    if kind_of(data) and int.from_bytes(data[_VERSION_FIELD]) > VERSION:
        mended = bytearray(data)
        mended[_VERSION_FIELD] = VERSION.to_bytes(2)
        if not is_whole(bytes(mended)):  # Else the version is all that has changed: it is damage.
            raise InputError("this file is from a newer release of palmsim")
    if len(data) > SIZE_LIMIT:
        raise InputError("this file is over the limit of 8 MiB")
    if not is_ours(data):
        raise _what_else(data)
    if not is_whole(data):
        raise InputError("this file is damaged or cut short")
    try:
        return _read_entries(pdb.decode(data).records[:-1])
    except ValueError as error:
        raise InputError(f"an entry of this file cannot be read: {error}") from None


def _read_entries(records: tuple[pdb.PdbRecord, ...]) -> dict[str, str]:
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
        read_json(text)  # Checked here, so that no applet trips over it later.
        entries[read_json(key)] = text
    return entries


def _what_else(data: bytes) -> InputError:
    try:
        name = printable(pdb.decode(data).name)
    except ValueError as error:
        return InputError(f"this is not a Palm database: {error}")
    article = "an" if name[0] in "AEIOUaeiou" else "a"
    return InputError(f"this is {article} {name}, not a record database")
