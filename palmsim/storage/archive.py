"""Reading a zip that anyone may have made, within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from palmsim.errors import InputError
from palmsim.storage.database import SIZE_LIMIT

MEMBER_LIMIT = 256

_LITTER_ALLOWANCE = 4  # Listings for each member: a folder, and macOS's shadows of both.
_ENCRYPTED = 0x1
# The zipfile module cannot bound what the other methods unpack to.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError),
    *(NotImplementedError, OSError, OverflowError, ValueError),
)


class Member(NamedTuple):
    name: str
    data: bytes = b""
    trouble: str = ""  # Why it has no data.


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6", b"PK00PK\3\4")) or (
        data.startswith(b"MZ") and b"PK\5\6" in data[-1024:]  # One that unpacks itself.
    )


def members(data: bytes, most: int = MEMBER_LIMIT, size: int = SIZE_LIMIT) -> Iterator[Member]:
    """Each file, unpacked when it is reached. Raises InputError before the first, or never."""
    too_many = InputError(f"this zip is over the limit of {most:,} members")
    if data.count(b"PK\1\2") > most * _LITTER_ALLOWANCE:  # Even listing them would take long.
        raise too_many
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise InputError("this zip is damaged or cut short") from None
    listed = [info for info in archive.infolist() if not info.filename.endswith("/")]
    wanted = [info for info in listed if not _is_litter(info.filename)]
    if len(wanted) > most:
        raise too_many
    if sum(info.file_size for info in wanted) > size:
        raise InputError(f"this zip's members are over the limit of {size >> 20} MiB")
    for info in listed:
        yield _unpack(archive, info)


def _is_litter(path: str) -> bool:
    *folders, name = path.replace("\\", "/").split("/")
    hidden = name.lower() in (".ds_store", "thumbs.db", "desktop.ini")
    return hidden or name.startswith("._") or "__MACOSX" in folders


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    if _is_litter(info.filename):
        return Member(info.filename, trouble="it is a desktop's own note about files")
    if info.flag_bits & _ENCRYPTED:
        return Member(info.filename, trouble="it is encrypted, so unzip it first")
    if info.compress_type not in _METHODS:
        return Member(info.filename, trouble="it is packed in an unusual way, so unzip it first")
    try:
        with archive.open(info) as file:
            # Asking for no more than was declared defuses a bomb, whose checksum then fails.
            return Member(info.filename, file.read(info.file_size + 1))
    except _DAMAGE:
        return Member(info.filename, trouble="it is damaged")
