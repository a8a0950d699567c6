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
from palmsim.formats.pdb import Header
from palmsim.manifest import Manifest
from palmsim.storage.databases import HEADERS, Databases
from palmsim.words import free_name

if TYPE_CHECKING:
    from palmsim.pocketc.program import Program

_COMPILED = "palmsim.apps.pocketc.running:Compiled"  # It brings the whole machine.


def manifest_for(source: "Program | str", others: Sequence[Manifest]) -> Manifest:
    """For an applet, or the name of its database. Its name and word differ from the others'."""
    return _manifest(source, _words_and_names(others))


def _words_and_names(applets: Sequence[Manifest]) -> set[str]:
    return {text for applet in applets for text in (applet.name, applet.word)}


def _manifest(source: "Program | str", taken: set[str]) -> Manifest:
    def load() -> Callable[..., Applet]:
        return partial(resolve_name(_COMPILED), source)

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
    taken = _words_and_names(applets)
    files = (database.summary for database in Databases(system.memory).installed())
    for name in sorted((file.name for file in files if is_program(file)), key=str.casefold):
        applets.append(applet := _manifest(name, taken))
        taken |= {applet.name, applet.word}
    system.applets[:] = applets


def is_program(file: Header) -> bool:
    """The only programs that HotSync keeps are PocketC's."""
    return file.type == b"PCvm" or file.is_prc


class Installs:
    """The service that keeps the system's applets in step with the Palm databases."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._note_headers()
        list_installed(system)

    def wants(self, event: Event) -> bool:
        return self._system.memory.revisions[HEADERS] != self._revision

    def handle(self, event: Event) -> None:
        """An applet's writes change a header every second, so only what has changed is read."""
        before, databases = self._headers, Databases(self._system.memory)
        self._note_headers()
        changed = (databases[name] for name in dict(before.items() ^ self._headers.items()))
        listed = {applet.database for applet in self._system.applets}
        if any(
            database.name in listed or (database.exists and is_program(database.summary))
            for database in changed
        ):
            list_installed(self._system)
            for form in self._system.desk.forms:
                if form.applets_changed:
                    form.applets_changed()

    def _note_headers(self) -> None:
        memory = self._system.memory
        self._revision, self._headers = memory.revisions[HEADERS], dict(memory.entries(HEADERS))
