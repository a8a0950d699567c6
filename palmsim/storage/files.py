"""Reading and writing one file with care."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from palmsim.storage.database import SIZE_LIMIT

Stamp: TypeAlias = tuple[int, int, int]  # Changes whenever its file does.


def read_limited(path: Path, limit: int = SIZE_LIMIT + 1) -> bytes:
    """A regular file's bytes: by default, just enough of them to tell that it is too large."""
    if not path.is_file() and path.exists():  # Opening a pipe would wait for ever.
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    with path.open("rb") as file:
        return file.read(min(limit, os.fstat(file.fileno()).st_size))  # `read` allocates it all.


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever this is interrupted, even by a power cut, the file is all old or all new."""
    draft = path.with_name(f".{path.name}.tmp")  # A fixed name, so that crashes leave no heap.
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    if sys.platform != "win32":
        with suppress(OSError):  # Some file systems cannot sync a folder.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file in the moment that someone is reading it."""
    for pause in 0.01, 0.05:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def stamps(folder: Path) -> dict[str, Stamp]:
    """Each regular .pdb file that is not hidden, by name. Raises OSError if they are unknown."""
    found = {}
    with suppress(FileNotFoundError):
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() == ".pdb" and not path.name.startswith("."):
                with suppress(OSError):  # It went while we looked.
                    status = path.lstat()
                    if stat.S_ISREG(status.st_mode):
                        found[path.name] = status.st_ino, status.st_mtime_ns, status.st_size
    return found


def cause(error: OSError) -> str:
    """Why it failed, in a few words and with no path."""
    if isinstance(error, TimeoutError):
        return "another palmsim has the folder locked"
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is in the folder's place"
    words = error.strerror or "unknown error"
    return words[0].lower() + words[1:60]
