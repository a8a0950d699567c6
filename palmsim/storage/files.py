"""Reading and writing one file with care."""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from palmsim.errors import InputError, printable
from palmsim.formats.beam import SIZE_LIMIT
from palmsim.formats.text import decode
from palmsim.words import free_name

STDIN = "-"


def read_limited(path: Path, limit: int = SIZE_LIMIT + 1, *, pipes: bool = False) -> bytes:
    """At most so many of a file's bytes: by default, just enough to tell that it is too large.

    A pipe may wait for ever, so it is read only where the user has named it.
    """
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "It is a folder, not a file", str(path))
    if path.is_file():
        limit = min(limit, path.stat().st_size)  # `read` allocates it all.
    elif path.exists() and not pipes:
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    with path.open("rb") as file:
        return file.read(limit)


def name_of(source: str) -> str:
    """What a message calls this path, or "-"."""
    return "standard input" if source == STDIN else printable(source) or '""'


def read_text(source: str, limit: int, what: str) -> str:
    """The text of a path, or of standard input for "-", with plain line ends.

    `limit` is in bytes, and `what` is a noun for messages, such as "script". Raises InputError.
    """
    name = name_of(source)
    try:
        if source != STDIN:
            data = read_limited(Path(source), limit + 1, pipes=True)
        elif sys.stdin:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            raise OSError("it is closed")
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot read the {what}: {cause(error)}") from None
    if len(data) > limit:
        raise InputError(f"{name}: larger than {_size(limit)}, the limit for a {what} file")
    if not (decoded := decode(data)):
        raise InputError(f"{name}: cannot read the {what}: it is binary data, not text")
    return decoded.text


def _size(count: int) -> str:
    for unit, size in (("MiB", 2**20), ("KiB", 2**10)):
        if count % size == 0:
            return f"{count // size} {unit}"
    return f"{count:,} bytes"


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Whenever this is interrupted the file is all old or all new: if durable, even by a power cut.

    A failure leaves nothing behind, and its OSError names `path`.
    """
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "It is a folder, not a file", str(path))
    draft = path.with_name(f".{path.name[-60:]}.tmp")  # Fixed, so that crashes leave no heap.
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
        (put_in_place if durable else _replace)(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a file, once its bytes are safe from a power cut."""
    with draft.open("r+b") as file:
        _sync(file.fileno())
    _replace(draft, path)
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
        raise InputError(f"{name_of(str(path))} exists and is not {what}: choose another name")


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file in the moment that someone is reading it."""
    for pause in 0.01, 0.05:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def cause(error: Exception) -> str:
    """Why it failed, in a few words and with no path."""
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is in the folder's place"
    words = getattr(error, "strerror", None) or str(error) or "unknown error"
    return words[0].lower() + words[1:200].rstrip(".")
