"""Hushing the system's libraries, which complain straight to the descriptor."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def standard_error_muted() -> Iterator[None]:
    kept, sink = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(sink, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(sink)
