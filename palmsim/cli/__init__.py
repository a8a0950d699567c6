"""The command line. Each command imports what it needs only when it runs."""

import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from palmsim.cli.arguments import parse
from palmsim.errors import InputError, printable
from palmsim.runtime.catalog import COMMANDS, find_applets


def complain(message: str) -> None:
    lines = map(printable, f"palmsim: {message}".split("\n"))
    print("\n".join(lines), file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads cost time and memory.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console can show every name.
    try:
        catalog = find_applets()
        words = sys.argv[1:] if words is None else words
        if words and words[0] not in COMMANDS and not catalog.find(words[0]):
            for failure in catalog.failures:
                if failure.startswith(f"{words[0]} = "):
                    heading, *_, cause = failure.splitlines()
                    raise InputError(f"{heading} {cause}")
        options = parse(words, catalog.applets)
        if options.command:
            options.command.run(options)
            status = 0
        else:
            status = resolve_name(f"palmsim.cli.{options.runner}")(options, catalog) or 0
        sys.stdout.flush()
    except InputError as error:
        complain(str(error))
        return 2
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        complain(f"{error.filename or 'error'}: {error.strerror or error}")
        return 2
    except KeyboardInterrupt:
        return 130
    return status
