"""From the words of the command line to an exit status."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from palmsim.cli.arguments import parse
from palmsim.cli.common import complain
from palmsim.cli.streams import named, prepare_standard_streams
from palmsim.errors import InputError
from palmsim.session.catalog import COMMANDS, Catalog, find_applets
from palmsim.session.quarantine import is_marked


def main(words: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads cost time and memory.
    prepare_standard_streams()
    try:
        with redirect_stdout(named(sys.stdout, "standard output")):
            try:
                return _run(sys.argv[1:] if words is None else words)
            finally:
                sys.stdout.flush()
    except InputError as error:
        complain(str(error))
        return 2
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        return 0
    except OSError as error:
        complain(f"{error.filename or 'error'}: {error.strerror or error}")
        return 2
    except KeyboardInterrupt:
        return 130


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
    if options.command:
        options.command.run(options)
        return 0
    try:
        status: int | None = options.runner(options, catalog)
    finally:
        for path in filter(is_marked, catalog.left_out):
            complain(catalog.why_left_out(path))
    return status or 0


def _find_applets() -> Catalog:
    catalog = find_applets()
    if catalog.obstacle and sys.path[0] in ("", os.getcwd()):  # noqa: PTH109 (the path holds strings)
        del sys.path[0]  # `python -m` puts the current folder ahead of every package.
        return find_applets()
    return catalog
