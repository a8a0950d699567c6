"""Output that may be closed, cut short or on a full disk."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO, cast


def prepare_standard_streams() -> None:
    """One that was closed discards what it is given, and no data file can take its number."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console can show every name.


def named(stream: TextIO, name: str) -> TextIO:
    """The stream, with its name in the OSError of a write that fails."""
    return cast(TextIO, _Named(stream, name))


def silence(stream: TextIO) -> None:
    """Send what it still holds nowhere, or it would fail again as it closes."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as sink:  # noqa: PTH123
        os.dup2(sink.fileno(), stream.fileno())


class _Named:
    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._stream, attribute)

    def write(self, text: str) -> int:
        with self._naming():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._naming():
            self._stream.flush()

    @contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            silence(self._stream)
            closed_pipe = error.errno == errno.EINVAL and sys.platform == "win32"
            number = errno.EPIPE if closed_pipe else error.errno
            raise OSError(number, error.strerror, self._name) from None
