"""What several commands need."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from palmsim.cli.streams import silence
from palmsim.errors import InputError, printable


def complain(message: str) -> None:
    lines = map(printable, f"palmsim: {message}".split("\n"))
    try:
        print("\n".join(lines), file=sys.stderr, flush=True)
    except OSError:  # The status must still tell.
        silence(sys.stderr)


def data_folder(options: Namespace) -> Path:
    from palmsim.storage.datafile import default_data_folder  # Late, so that --help stays quick.

    folder: Path = options.data_dir or default_data_folder()
    if os.path.isfile(folder):  # noqa: PTH113 (Path.is_file raises where this says no)
        raise InputError(f"{folder}: the data folder is a file")
    return folder
