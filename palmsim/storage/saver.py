"""The one thread that waits for the disk, so that a tap never does."""

import threading
import time
from pathlib import Path

from palmsim.errors import printable
from palmsim.events import Beamed, Delivered, Event, Notice, Stored
from palmsim.outputs import Answer, Changes, Send
from palmsim.storage import files
from palmsim.storage.beams import BeamFolder
from palmsim.storage.folder import DataFolder
from palmsim.storage.inbox import Inbox
from palmsim.storage.memory import SYNCED

GATHER_SECONDS = 0.1  # A burst of taps makes one write.
POLL_SECONDS = 1.0  # Between looks at the folders, and between tries at a write that failed.
CLOSE_SECONDS = 10.0


def _failure(error: OSError) -> str:
    if error.filename and Path(error.filename).suffix not in ("", ".lock"):
        return f"{files.cause(error)} ({printable(Path(error.filename).name)[:48]})"
    return files.cause(error)


class Saver:
    """Owns the folder from now on: call its `load` first. With no folder it only beams."""

    def __init__(self, folder: DataFolder | None, beam_folder: Path | None) -> None:
        self._folder = folder
        self._beam_folder = BeamFolder(beam_folder) if beam_folder else None
        self._inbox = Inbox(folder.path) if folder else None
        self._complained = False  # Of this spell of failures.

        self._state = threading.Condition()  # Guards all below. Never held while the disk works.
        self._pending: Changes = {}
        self._writing: Changes = {}
        self._beams: list[Send | Answer] = []
        self._stored: Changes = {}
        self._events: list[Event] = []
        self._next_poll = 0.0
        self._due = 0.0  # When the thread next has work.
        self._rounds_begun = self._rounds_done = 0
        self._failing = self._closing = self._patient = self._collecting = False

        self._thread = threading.Thread(target=self._run, name="saver", daemon=True)
        self._thread.start()

    def save(self, changes: Changes) -> None:
        with self._state:
            for name, changed in changes.items():
                self._pending.setdefault(name, {}).update(changed)
                for key in changed:  # Ours is the later word.
                    self._stored.get(name, {}).pop(key, None)
            if changes and not self._failing:
                self._wake(GATHER_SECONDS)

    def beam(self, errand: Send | Answer) -> None:
        with self._state:
            self._beams.append(errand)
            self._wake(0)

    def collect(self) -> None:
        with self._state:
            self._collecting = True
            self._wake(0)

    def flush(self, timeout: float, *, poll: bool = False) -> bool:
        """Write now, and look for news if asked. True if all is on disk before the time is up."""
        with self._state:
            wanted = self._rounds_begun + 1
            if poll:
                self._next_poll, self._patient = 0.0, True
            self._wake(0)
            done = self._state.wait_for(lambda: self._rounds_done >= wanted, timeout)
            return done and not self._failing

    def events(self) -> list[Event]:
        """What has happened since the last call. Save the latest changes before asking."""
        with self._state:
            stored = [Stored(name, changed) for name, changed in self._stored.items() if changed]
            events, self._events, self._stored = self._events, [], {}
        notices = self._folder.take_notices() if self._folder else []
        return [*map(Notice, notices), *stored, *events]

    def close(self) -> None:
        with self._state:
            self._closing = True
            self._wake(0)
        self._thread.join(CLOSE_SECONDS)
        if self._folder:
            self._folder.close()

    def unsaved(self) -> Changes:
        """All that is not on disk, whether the disk has refused it or has yet to answer."""
        unsaved: Changes = {}
        with self._state:
            withheld = self._folder.withheld if self._folder else {}
            for changes in withheld, self._writing, self._pending:
                for name, changed in list(changes.items()):
                    unsaved.setdefault(name, {}).update(changed)
        return unsaved

    def _wake(self, delay: float) -> None:
        if (due := time.monotonic() + delay) < self._due:
            self._due = due
            self._state.notify_all()

    def _run(self) -> None:
        while True:
            with self._state:
                while (delay := self._due - time.monotonic()) > 0:
                    self._state.wait(delay)
                if polling := time.monotonic() >= self._next_poll:
                    self._next_poll = time.monotonic() + POLL_SECONDS
                changes, beams, closing = self._pending, self._beams, self._closing
                self._pending, self._beams, self._due = {}, [], self._next_poll
                self._writing, patient, self._patient = changes, self._patient, False
                collecting, self._collecting = self._collecting, False
                self._rounds_begun += 1
            self._write(changes, beams)
            if collecting:
                for event in self._inbox.collect() if self._inbox else [Delivered(())]:
                    self._post(event)
            if polling and not closing:
                self._poll_data()
                self._poll_beams(patient)
            elif closing and self._failing:
                self._poll_data()  # A write may have got half way, and a rescue must know how far.
            with self._state:
                self._rounds_done += 1
                self._state.notify_all()
            if closing:
                return

    def _write(self, changes: Changes, beams: list[Send | Answer]) -> None:
        failed = {
            name: changed for name, changed in changes.items() if not self._try(name, changed)
        }
        if SYNCED in changes and failed:
            failed[SYNCED] = changes[SYNCED]  # Its files wait until all that they became is saved.
        elif SYNCED in changes and self._inbox:
            self._inbox.put_away(changes[SYNCED])
        for errand in beams:
            if isinstance(errand, Send):
                self._send(errand.data)
            elif self._beam_folder:
                self._beam_folder.answer(errand)
        with self._state:
            for name, changed in failed.items():
                self._pending[name] = changed | self._pending.get(name, {})
            self._writing = {}
            self._failing = self._complained = bool(failed)

    def _try(self, name: str, changed: dict[str, str | None]) -> bool:
        try:
            if self._folder:
                self._folder.update({name: changed})
        except OSError as error:
            if not self._complained:
                self._complained = True
                self._post(Notice(f"Cannot save: {_failure(error)}. You can play on."))
            return False
        return True

    def _send(self, data: bytes) -> None:
        if self._beam_folder is None:
            self._post(Notice("Cannot beam: this handheld has no beam folder."))
            return
        try:
            self._beam_folder.send(data)
        except OSError as error:
            self._post(Notice(f"Cannot beam: {files.cause(error)}."))

    def _poll_data(self) -> None:
        theirs = self._folder.poll() if self._folder else {}
        with self._state:
            for name, changed in theirs.items():
                ours = self._pending.get(name, {})
                news = {key: text for key, text in changed.items() if key not in ours}
                self._stored.setdefault(name, {}).update(news)

    def _poll_beams(self, patient: bool) -> None:
        with self._state:
            untaken = any(isinstance(event, Beamed) for event in self._events)
        if self._beam_folder and not untaken:
            for answered in self._beam_folder.answers():
                self._post(answered)
            for beamed in self._beam_folder.look(patiently=patient):
                self._post(beamed)

    def _post(self, event: Event) -> None:
        with self._state:
            self._events.append(event)
