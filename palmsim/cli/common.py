"""What several commands need."""

import errno
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TextIO

from palmsim.errors import InputError, printable

_DEFAULT_DATA_FOLDER = "palmsim.storage.datafile:default_data_folder"  # So that --help stays quick.


class Terminated(KeyboardInterrupt):
    """SIGTERM. It breaks into a looping applet and lets the handheld save, as Ctrl+C does."""


def complain(message: str) -> None:
    lines = map(printable, f"palmsim: {message}".split("\n"))
    try:
        print("\n".join(lines), file=sys.stderr, flush=True)
    except OSError:  # The status must still tell.
        _silence(sys.stderr)


def flush(stream: TextIO, name: str) -> None:
    """A buffered write that has failed fails again here, where it can be given a name."""
    try:
        stream.flush()
    except OSError as error:
        _silence(stream)
        closed_pipe = error.errno == errno.EINVAL and sys.platform == "win32"
        raise OSError(errno.EPIPE if closed_pipe else error.errno, error.strerror, name) from None


def _silence(stream: TextIO) -> None:
    """Send what it still holds nowhere, or it would fail again as it closes."""
    with suppress(OSError, ValueError), Path(os.devnull).open("wb") as sink:
        os.dup2(sink.fileno(), stream.fileno())


def data_folder(options: Namespace) -> Path:
    folder: Path = options.data_dir or resolve_name(_DEFAULT_DATA_FOLDER)()
    if os.path.isfile(folder):  # noqa: PTH113 (Path.is_file raises where this says no)
        raise InputError(f"{printable(str(folder))}: the data folder is a file")
    return folder
