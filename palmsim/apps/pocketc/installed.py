"""Compiled applets as manifests, so that they are listed and started as any other applet is."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from palmsim.applet.applet import Applet
from palmsim.applet.system import System
from palmsim.errors import printable
from palmsim.events import Event
from palmsim.manifest import Manifest
from palmsim.storage.databases import HEADERS, Databases
from palmsim.words import free_name

if TYPE_CHECKING:
    from palmsim.pocketc.program import Program

_COMPILED = "palmsim.apps.pocketc.running:Compiled"  # It brings the whole machine.


def manifest_for(source: "Program | str", others: Sequence[Manifest]) -> Manifest:
    """For an applet, or the name of its database. Its name and word differ from the others'."""

    def load() -> Callable[..., Applet]:
        return partial(resolve_name(_COMPILED), source)

    taken = {text for other in others for text in (other.name, other.word)}
    name = printable(source if isinstance(source, str) else source.name)
    stem = re.sub("[^a-z0-9]+", "_", name.lower())
    stem = free_name(stem, lambda each: f"{each}.pdb" in taken, "{}_{}")
    if name in taken:
        mark = free_name("PocketC", lambda each: f"{name} ({each})" in taken, "{} {}")
        name = f"{name} ({mark})"
    return Manifest(name, f"{stem}.pdb", load, database=source if isinstance(source, str) else "")


def list_installed(system: System) -> None:
    """Put the installed PocketC applets after the others."""
    applets = [applet for applet in system.applets if not applet.database]
    for name in _names(system):
        applets.append(manifest_for(name, applets))
    system.applets[:] = applets


def _names(system: System) -> list[str]:
    files = (database.summary for database in Databases(system.memory).installed())
    # The only programs that HotSync keeps are PocketC's.
    names = [file.name for file in files if file.type == b"PCvm" or file.is_prc]
    return sorted(names, key=str.casefold)


class Installs:
    """The service that keeps the system's applets in step with the Palm databases."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._list()

    def wants(self, event: Event) -> bool:
        return self._system.memory.revisions[HEADERS] != self._seen

    def handle(self, event: Event) -> None:
        self._list()
        for form in self._system.desk.forms:
            if form.applets_changed:
                form.applets_changed()

    def _list(self) -> None:
        self._seen = self._system.memory.revisions[HEADERS]
        list_installed(self._system)
