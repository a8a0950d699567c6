"""From the words of the command line to an exit status."""

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import NoReturn

from palmsim.cli.arguments import PLAY, parse
from palmsim.cli.common import Terminated, complain, flush
from palmsim.errors import InputError
from palmsim.session.catalog import Catalog, find_applets
from palmsim.session.python_file import COMMANDS


def start(words: Sequence[str] | None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads cost time and memory.
    _prepare_streams()
    earlier = signal.signal(signal.SIGTERM, _terminate)
    try:
        try:
            return _run(sys.argv[1:] if words is None else words)
        finally:
            flush(sys.stdout, "standard output")
    except InputError as error:
        complain(str(error))
        return 2
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        return 0
    except OSError as error:
        # A file's error has its name. That of unbuffered output has none.
        unnamed = "standard output" if error.errno == errno.ENOSPC else "error"
        complain(f"{error.filename or unnamed}: {error.strerror or error}")
        return 2
    except KeyboardInterrupt as interrupt:
        for note in getattr(interrupt, "__notes__", ()):
            complain(note)
        return 143 if isinstance(interrupt, Terminated) else 130
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _terminate(*_: object) -> NoReturn:
    raise Terminated


def _prepare_streams() -> None:
    """One that was closed is opened on nothing, so that no data file can take its number."""
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console shows every name.


def _run(words: Sequence[str]) -> int:
    catalog = _find_applets()
    if words and words[0] not in COMMANDS and not catalog.find(words[0]):
        for failure in catalog.failures:
            if failure.startswith(f"{words[0]} = "):
                heading, *_, cause = failure.splitlines()
                raise InputError(f"{heading} {cause}")
    if catalog.obstacle:
        complain(catalog.obstacle)
    options = parse(words, catalog.applets)
    if options.command or options.runner != PLAY:  # The window has more to load, and sets its own.
        gc.set_threshold(700)
    if options.command:
        options.command.run(options)
        return 0
    return resolve_name(options.runner)(options, catalog) or 0


def _find_applets() -> Catalog:
    catalog = find_applets()
    if catalog.obstacle and sys.path[0] in ("", os.getcwd()):  # noqa: PTH109 (the path holds strings)
        del sys.path[0]  # `python -m` puts the current folder ahead of every package.
        return find_applets()
    return catalog
