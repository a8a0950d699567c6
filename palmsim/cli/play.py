"""`palmsim play`: an applet's file in the window, started afresh whenever it is saved."""

import os
import time
from argparse import Namespace
from pathlib import Path

from palmsim.cli import live
from palmsim.cli.applets import add_file
from palmsim.cli.common import complain
from palmsim.cli.programs import ProgramError
from palmsim.errors import InputError, printable
from palmsim.events import Notice, Open, SetApplets
from palmsim.manifest import Manifest
from palmsim.session.catalog import Catalog
from palmsim.session.session import Session

# Seconds between looks at the files, and how long a change must stand, for a save takes steps.
_LOOK, _SETTLE = 0.3, 0.1


def play_file(options: Namespace, catalog: Catalog) -> None:
    options.file.stat()  # A mistyped name opens no window.
    live.add_installed(options, catalog)  # First, so that they keep their names.
    draft = _Draft(options.file, catalog)
    try:
        options.manifest = draft.load([])
    except InputError as error:
        if options.record or (isinstance(error, ProgramError) and error.end == "load_error"):
            raise
        draft.failure = str(error)
    live.play(options, catalog, None if options.record else draft.watch)  # A script has no edits.


def _stamp(path: Path) -> object:
    """It differs once the file has been written, replaced or removed."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


class _Draft:
    """The file that an author is working on."""

    def __init__(self, path: Path, catalog: Catalog) -> None:
        self.failure = ""  # Until it has been shown.
        self._path, self._catalog = path, catalog
        self._manifest: Manifest | None = None
        self._seen = self._loaded = {path: _stamp(path)}
        self._next_look = 0.0

    def load(self, installed: list[Manifest]) -> Manifest:
        """Put it in the catalog, in place of its last version. Raises InputError."""
        catalog, used = self._catalog, {self._path}
        if self._manifest in catalog.applets:
            catalog.applets.remove(self._manifest)
        try:
            self._manifest = add_file(self._path, catalog, installed, used)
        finally:
            # The stamps from before the reading, so that a save during it is not missed.
            self._seen = self._loaded = {path: self._seen.get(path, _stamp(path)) for path in used}
        return self._manifest

    def watch(self, session: Session) -> float:
        """Returns the seconds until it should be called again."""
        if time.monotonic() >= self._next_look:
            before, self._seen = self._seen, {path: _stamp(path) for path in self._seen}
            if self._loaded != self._seen == before:
                self._reload(session)
            self._next_look = time.monotonic() + (_LOOK if self._seen == self._loaded else _SETTLE)
        while session.crashes:
            complain(session.crashes.popleft().alert)
        if self.failure:
            self._show_failure(session)
        return self._next_look - time.monotonic()

    def _reload(self, session: Session) -> None:
        session.send(Open("pocketc"))  # The old version stops, and saves, before the new one runs.
        installed = [applet for applet in session.device.applets if applet.database]
        try:
            word = self.load(installed).word
            print(printable(f"Reloaded {self._path}"), flush=True)
        except InputError as error:
            word, self.failure = "pocketc", str(error)
        session.send(SetApplets([*self._catalog.applets, *installed]))
        session.send(Open(word))

    def _show_failure(self, session: Session) -> None:
        report, self.failure = self.failure, ""
        complain(report)
        # The small screen has no room for folders, and a caret needs letters of one width.
        lines = map(str.strip, report.split("\n"))
        brief = "\n".join(line for line in lines if line != "^")
        session.send(Open("pocketc"))
        session.send(Notice(brief.removeprefix(f"{self._path.parent}{os.sep}"), "Compile Error"))
