"""Reading and writing one file with care."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from palmsim.errors import InputError
from palmsim.formats.pdb import HEADER_SIZE
from palmsim.storage.database import SIZE_LIMIT, limit_for, stand_in
from palmsim.words import free_name


class Stamp(NamedTuple):
    """Changes whenever its file does."""

    inode: int
    modified: int  # Nanoseconds.
    size: int


def stamp_of(status: os.stat_result) -> Stamp:
    return Stamp(status.st_ino, status.st_mtime_ns, status.st_size)


def read_limited(path: Path, limit: int = SIZE_LIMIT + 1) -> bytes:
    """A regular file's bytes: by default, just enough of them to tell that it is too large."""
    if not path.is_file() and path.exists():  # Opening a pipe would wait for ever.
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    with path.open("rb") as file:
        return file.read(min(limit, os.fstat(file.fileno()).st_size))  # `read` allocates it all.


def read_incoming(path: Path) -> bytes:
    """A file from outside. One that is too large is not read: a stand-in takes its place."""
    head, size = read_limited(path, HEADER_SIZE), path.stat().st_size
    limit = limit_for(head)
    return stand_in(head, size) if size > limit else read_limited(path, limit + 1)


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever this is interrupted, even by a power cut, the file is all old or all new.

    A failure leaves nothing behind, and its OSError names `path`.
    """
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "It is a folder, not a file", str(path))
    draft = path.with_name(f".{path.name[-60:]}.tmp")  # Fixed, so that crashes leave no heap.
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    if sys.platform != "win32":
        with suppress(OSError):  # Some file systems cannot sync a folder.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)


def _sync(descriptor: int) -> None:
    """On macOS `fsync` leaves the bytes in the drive's cache, which a power cut empties."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Not every file system can do it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def unused(path: Path) -> Path:
    """The path, with a number after its stem if something has that name."""
    return path.with_stem(free_name(path.stem, lambda stem: os.path.lexists(path.with_stem(stem))))


def check_replaceable(path: Path, what: str, is_one: Callable[[bytes], object]) -> None:
    """An earlier file of its kind may be written over. Any other is more likely a slip."""
    if path.is_file() and (data := read_limited(path)) and not is_one(data):
        raise InputError(f"{path} exists and is not {what}: choose another name")


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file in the moment that someone is reading it."""
    for pause in 0.01, 0.05:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def stamps(folder: Path, suffixes: tuple[str, ...] = (".pdb",)) -> dict[str, Stamp]:
    """Each such regular file that is not hidden, by name. Raises OSError if they are unknown."""
    found = {}
    with suppress(FileNotFoundError):
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() in suffixes and not path.name.startswith("."):
                with suppress(OSError):  # It went while we looked.
                    status = path.lstat()
                    if stat.S_ISREG(status.st_mode):
                        found[path.name] = stamp_of(status)
    return found


def cause(error: OSError) -> str:
    """Why it failed, in a few words and with no path."""
    if isinstance(error, TimeoutError):
        return "another palmsim has the folder locked"
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is in the folder's place"
    words = error.strerror or "unknown error"
    return words[0].lower() + words[1:60]
