"""The command line."""

import gc
from collections.abc import Sequence
from pkgutil import resolve_name

_START = "palmsim.cli.start:start"


def main(words: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # Loading makes no garbage to look for. This is undone once loaded.
    try:
        status: int = resolve_name(_START)(words)
    except KeyboardInterrupt:  # While it was still loading.
        return 130
    return status
