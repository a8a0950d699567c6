"""The beam folder, where handhelds leave files for each other."""

import time
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from palmsim.errors import printable
from palmsim.events import Answered, Beamed
from palmsim.formats import beam
from palmsim.outputs import Answer
from palmsim.storage import files

SETTLE_SECONDS = 3.0  # A file that is not whole may still be arriving, until it rests this long.
ANSWER_SECONDS = 60.0  # After which a sender has long stopped listening.
BATCH = 16  # Files in one look, which also stops once it has read as much as one file may hold.


class _Stamp(NamedTuple):
    """Changes whenever its file does."""

    modified: int  # Nanoseconds.
    inode: int
    size: int


class BeamFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._sent: set[str] = set()  # The digests of beams that have not been answered.
        self._offered: dict[str, _Stamp] = {}
        self._waiting: dict[str, tuple[_Stamp, float]] = {}  # With when it will have settled.

    def send(self, data: bytes) -> None:
        """Raises OSError."""
        self._path.mkdir(parents=True, exist_ok=True)
        files.write_atomically(self._path / beam.beam_name(data), data)
        self._sent.add(beam.digest(data))

    def _marker(self, digest: str, accepted: bool) -> Path:
        return self._path / f".{digest}.{'accepted' if accepted else 'refused'}"

    def answer(self, answer: Answer) -> None:
        """Leave an empty file for a sender who may still be listening, and who removes it."""
        with suppress(OSError):
            for path in self._path.glob(f"*-{answer.digest}.pdb"):
                if time.time() - path.stat().st_mtime < ANSWER_SECONDS:
                    self._marker(*answer).touch()

    def answers(self) -> list[Answered]:
        found = []
        for digest in sorted(self._sent):
            for accepted in False, True:
                with suppress(OSError):
                    self._marker(digest, accepted).unlink()
                    self._sent.discard(digest)
                    found.append(Answered(digest, accepted))
        return found

    def look(self, *, patiently: bool = False) -> list[Beamed]:
        """The next few files that are new. The patient wait for any that has yet to settle."""
        found = self._batch()
        if patiently and self._waiting and not found:
            settled = max(when for _, when in self._waiting.values())
            time.sleep(max(settled - time.monotonic(), 0))
            return self._batch()
        return found

    def _batch(self) -> list[Beamed]:
        stamps = {}
        for path in self._path.glob("[!.]*.[pP][dD][bB]"):
            with suppress(OSError):  # It went while we looked.
                if S_ISREG((status := path.lstat()).st_mode):
                    stamps[path.name] = _Stamp(status.st_mtime_ns, status.st_ino, status.st_size)
        self._waiting = {n: wait for n, wait in self._waiting.items() if wait[0] == stamps.get(n)}
        fresh = [name for name, stamp in stamps.items() if self._offered.get(name) != stamp]
        found: dict[str, bytes] = {}
        size = 0
        # The newest first, so that a heap of old beams does not delay the one just sent.
        for name in sorted(fresh, key=lambda name: -stamps[name].modified):
            if len(found) == BATCH or size >= beam.SIZE_LIMIT:
                break
            with suppress(OSError):  # Perhaps still being synced: the next look will see.
                if (data := self._read(name, stamps[name])) is not None:
                    found[name], self._offered[name] = data, stamps[name]
                    size += len(data)
        return [Beamed(printable(name), found[name]) for name in sorted(found)]

    def _read(self, name: str, stamp: _Stamp) -> bytes | None:
        if name in self._waiting:
            if time.monotonic() < self._waiting[name][1]:
                return None
            del self._waiting[name]
            return files.read_limited(self._path / name)
        data = files.read_limited(self._path / name)
        rested = max(time.time() - stamp.modified / 1e9, 0)
        if rested >= SETTLE_SECONDS or beam.is_whole(data) or len(data) > beam.SIZE_LIMIT:
            return data
        self._waiting[name] = stamp, time.monotonic() + SETTLE_SECONDS - rested
        return None
