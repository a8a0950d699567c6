"""Reading a file, a zip or a folder that anyone may have made, within limits."""

import errno
import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

from palmsim.errors import InputError, printable
from palmsim.events import Delivered, News, Notice
from palmsim.formats import beam
from palmsim.storage import files

ZIP_LIMIT = 64 * 2**20
MEMBER_LIMIT = 2000
BACKUP_NAME = "palmsim-backup.zip"

_DONE = "done"
_BATCH = 256  # Files for one press of the HotSync button.
_FOLDER = b"a folder"  # The comment of a zip that stands for one.
_LITTER_ALLOWANCE = 4  # Listings for each member: a folder, and macOS's shadows of both.
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# The zipfile module cannot bound what the other methods unpack to.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError),
    *(NotImplementedError, OSError, OverflowError, ValueError),
)


def is_zip(data: bytes) -> bool:
    if data.startswith(b"MZ"):  # A program, which may be one that unpacks itself.
        try:
            return zipfile.is_zipfile(io.BytesIO(data))
        except _DAMAGE:
            return True
    return data.startswith((b"PK\3\4", b"PK\5\6", b"PK00PK\3\4"))


def limit_for(head: bytes) -> int:
    """The most bytes that a file may have, by how it starts."""
    return ZIP_LIMIT if head.startswith((b"PK", b"MZ")) else beam.SIZE_LIMIT


def read_incoming(path: Path) -> bytes:
    """A file's bytes, or just enough to refuse it. A folder comes as a zip. Raises OSError."""
    if not path.is_dir():
        return files.read_limited(path, limit_for(files.read_limited(path, 2)) + 1)
    found = _files_in(path)
    if (path / BACKUP_NAME).is_file():  # It holds the trash, which may be a great many files.
        found = (each for each in found if each.parent != path / "trash")
        found = (each for each in found if not each.match("palmsim-backup-*.zip"))
    paths = sorted(islice(found, MEMBER_LIMIT + 1))
    if len(paths) > MEMBER_LIMIT or sum(map(_size, paths)) > ZIP_LIMIT:
        raise OSError(errno.EFBIG, f"It is over the limit of 64 MiB or {MEMBER_LIMIT:,} files")
    members = ((each.relative_to(path).as_posix(), _content(each)) for each in paths)
    return pack(members, datetime.min, folder=True)


def _files_in(folder: Path) -> Iterator[Path]:
    """And then each inner folder that cannot be listed, so that it too gets a line."""
    closed: list[OSError] = []
    for parent, inner, names in os.walk(folder, onerror=closed.append):
        inner[:] = set(inner) - {".git"}  # It alone may be over the limit.
        yield from (Path(parent, name) for name in names)
    if closed and Path(closed[0].filename) == folder:
        raise closed[0]
    yield from (Path(error.filename) for error in closed)


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _content(path: Path) -> bytes | str:
    try:
        return files.read_limited(path, ZIP_LIMIT)
    except OSError as error:
        return "its files cannot be listed" if error.errno == errno.EISDIR else files.cause(error)


class InstallFolder:
    """Where files and folders wait for the HotSync button.

    Each moves to `done` only when what it became is on disk. After a kill it is still waiting.
    """

    def __init__(self, data_folder: Path) -> None:
        self._path = data_folder / "install"
        self._handed: dict[str, list[Path]] = {}  # By digest.

    def collect(self) -> list[News]:
        """One Delivered, then a Notice for whatever is not in it."""
        delivered, troubles = list[tuple[str, bytes]](), list[str]()
        try:
            self._path.mkdir(parents=True, exist_ok=True)  # So that the user can find it.
            waiting = sorted(filter(_is_waiting, self._path.iterdir()))
        except OSError as error:
            return [Delivered(()), Notice(f"Cannot read the install folder: {files.cause(error)}.")]
        for path in waiting:
            if len(delivered) == _BATCH or sum(len(data) for _, data in delivered) >= ZIP_LIMIT:
                troubles.insert(0, "More files are waiting: HotSync again.")
                break
            try:
                delivered.append((printable(path.name), data := read_incoming(path)))
                self._handed.setdefault(beam.digest(data), []).append(path)
            except OSError as error:
                troubles.append(f"Cannot read {printable(path.name)[-40:]}: {files.cause(error)}.")
        if troubles[3:]:
            troubles[3:] = [f"Cannot read {len(troubles) - 3:,} more."]
        return [Delivered(tuple(delivered)), *([Notice(" ".join(troubles))] if troubles else [])]

    def put_away(self, digest: str) -> None:
        """One that has changed since it was read, or that cannot be moved, goes on waiting."""
        for path in self._handed.pop(digest, []):
            with suppress(OSError):
                if beam.digest(read_incoming(path)) == digest:
                    (self._path / _DONE).mkdir(exist_ok=True)
                    path.rename(files.unused(self._path / _DONE / path.name))


def _is_waiting(path: Path) -> bool:
    if path.name.startswith("."):
        return False
    return not path.is_dir() or (path.name != _DONE and any(names for _, _, names in os.walk(path)))


def pack(
    members: Iterable[tuple[str, bytes | str]], when: datetime, *, folder: bool = False
) -> bytes:
    """For a file that could not be read, give the reason. It becomes the member's comment."""
    packed = io.BytesIO()
    stamp = min(max(when, datetime(1980, 1, 1)), datetime(2107, 1, 1))  # All that a zip can say.
    with zipfile.ZipFile(packed, "w") as file:
        file.comment = _FOLDER if folder else b""
        for name, data in members:
            info = zipfile.ZipInfo(name.encode(errors="replace").decode(), stamp.timetuple()[:6])
            info.external_attr = 0o644 << 16
            info.comment = data.encode() if isinstance(data, str) else b""
            file.writestr(info, data, zipfile.ZIP_STORED if folder else zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class Archive:
    """A zip's files, each unpacked only when it is asked for. Raises InputError."""

    def __init__(self, data: bytes) -> None:
        too_many = InputError(f"this zip is over the limit of {MEMBER_LIMIT:,} members")
        if data.count(b"PK\1\2") > MEMBER_LIMIT * _LITTER_ALLOWANCE:  # Even a list would be slow.
            raise too_many
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise InputError("this zip is damaged or cut short") from None
        self.is_folder = self._zip.comment == _FOLDER
        self.members = [info for info in self._zip.infolist() if not info.filename.endswith("/")]
        for info in self.members:
            if not info.flag_bits & _UTF8_NAME:  # macOS and Linux write UTF-8 and do not say so.
                with suppress(UnicodeError):
                    info.filename = info.filename.encode("cp437").decode()
            info.filename = info.filename.replace("\\", "/")
        wanted = [info for info in self.members if not is_litter(info.filename)]
        if len(wanted) > MEMBER_LIMIT:
            raise too_many
        self.size = sum(info.file_size for info in wanted)

    def named(self, name: str) -> zipfile.ZipInfo | None:
        """In any folder, since a folder is often zipped with its own name."""
        found = (info for info in self.members if info.filename.rpartition("/")[2] == name)
        return min(found, key=lambda info: len(info.filename), default=None)

    def folder_of(self, name: str) -> str:
        info = self.named(name)
        return info.filename.removesuffix(name) if info else ""

    def read(self, info: zipfile.ZipInfo) -> bytes:
        if is_litter(info.filename):
            raise InputError("it is a desktop's own note about files")
        if self.is_folder and info.comment:
            raise InputError(f"cannot read it: {info.comment.decode(errors='replace')[:200]}")
        if info.flag_bits & _ENCRYPTED:
            raise InputError("it is encrypted, so unzip it first")
        if info.compress_type not in _METHODS:
            raise InputError("it is packed in an unusual way, so unzip it first")
        try:
            with self._zip.open(info) as file:
                # Asking for no more than was declared defuses a bomb, whose checksum then fails.
                return file.read(min(info.file_size, ZIP_LIMIT) + 1)
        except _DAMAGE:
            raise InputError("it is damaged") from None


def is_litter(path: str) -> bool:
    *folders, name = path.split("/")
    hidden = name.lower() in (".ds_store", "thumbs.db", "desktop.ini")
    return hidden or name.startswith("._") or bool({"__MACOSX", ".git"} & set(folders))
