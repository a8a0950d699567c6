"""Compiled applets as manifests, so that they are listed and started as any other applet is."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import chain, count
from typing import TYPE_CHECKING

from palmsim.applet.applet import Applet
from palmsim.applet.system import System
from palmsim.errors import printable
from palmsim.manifest import Manifest
from palmsim.storage.memory import SHELF, Entries

if TYPE_CHECKING:
    from palmsim.pocketc.program import Program


def _load(source: "Program | str") -> type[Applet]:
    from palmsim.apps.pocketc.running import Compiled  # Late: it brings the machine.

    return type("Compiled", (Compiled,), {"source": source})


def manifest_for(source: "Program | str", others: Sequence[Manifest]) -> Manifest:
    """For an applet, or the name of its database. Its name and word differ from the others'."""
    name = printable(source if isinstance(source, str) else source.name)
    stem = re.sub("[^a-z0-9]+", "_", name.lower())
    names = chain([name, f"{name} (PocketC)"], (f"{name} (PocketC {n})" for n in count(2)))
    words = chain([f"{stem}.pdb"], (f"{stem}_{n}.pdb" for n in count(2)))
    taken = {text for other in others for text in (other.name, other.word)}
    name, word = (next(text for text in tries if text not in taken) for tries in (names, words))
    return Manifest(name, word, partial(_load, source))


def database_of(manifest: Manifest) -> str | None:
    """The name under which the shelf has this applet, if it is an installed one."""
    load = manifest.load
    if isinstance(load, partial) and load.func is _load and isinstance(load.args[0], str):
        return load.args[0]
    return None


def list_installed(system: System) -> None:
    """Put the shelf's applets after the others."""
    applets = [applet for applet in system.applets if database_of(applet) is None]
    for name in _names(system):
        applets.append(manifest_for(name, applets))
    system.applets[:] = applets


def _names(system: System) -> list[str]:
    if not system.memory.databases.get(SHELF):
        return []
    from palmsim.storage.shelf import Shelf  # Late: most handhelds have nothing on it.

    files = Shelf(system.memory).files()
    # The only programs that HotSync keeps are PocketC's.
    names = [file.name for file in files if file.type == b"PCvm" or file.is_prc]
    return sorted(names, key=str.casefold)


class Installs:
    """Keeps the system's applets in step with the shelf."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._seen: Entries | None = None

    def catch_up(self) -> bool:
        """Returns whether the shelf has changed."""
        entries = self._system.memory.databases.get(SHELF, {})
        if entries == self._seen:
            return False
        self._seen = dict(entries)
        list_installed(self._system)
        return True
