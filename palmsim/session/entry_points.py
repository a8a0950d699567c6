"""Reads the installed packages' entry points.

importlib.metadata does this too, but importing it would add a tenth to the time of every launch.
Unlike it, this does not look inside zip files.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def entry_points(group: str) -> Iterator[tuple[str, str]]:
    """The name and the "module:object" of each entry in a group."""
    for folder in _metadata_folders():
        with suppress(OSError, UnicodeError):
            text = (folder / "entry_points.txt").read_text(encoding="utf-8")
            section = text.partition(f"[{group}]")[2].partition("\n[")[0]
            for line in section.splitlines():
                name, equals, value = line.strip().partition("=")
                if equals and not name.startswith(("#", ";")):
                    reference = value.partition("[")[0]  # What follows is its extras.
                    yield name.strip(), "".join(reference.split())


def _metadata_folders() -> list[Path]:
    """One for each package: the first on the path, as for an import."""
    found: dict[str, Path] = {}
    for place in sys.path:
        with suppress(OSError):
            for name in os.listdir(place or "."):  # noqa: PTH208 (a Path for each name is slow)
                if name.endswith((".dist-info", ".egg-info")):
                    package = name.rpartition(".")[0].partition("-")[0]
                    found.setdefault(package.lower().replace(".", "_"), Path(place, name))
    return list(found.values())
