"""The mark beside an installed applet that has stopped responding, so that it is left out.

The mark holds the time of the applet's file. Editing or installing it again thus gives it another
chance.
"""

from contextlib import suppress
from pathlib import Path


def mark(applet: Path) -> None:
    with suppress(OSError):
        _mark_of(applet).write_bytes(_version(applet))


def unmark(applet: Path) -> None:
    with suppress(OSError):
        _mark_of(applet).unlink()


def is_marked(applet: Path) -> bool:
    with suppress(OSError):
        return _mark_of(applet).read_bytes() == _version(applet)
    return False


def _mark_of(applet: Path) -> Path:
    return applet.with_suffix(".stuck")


def _version(applet: Path) -> bytes:
    return b"%d" % applet.stat().st_mtime_ns
