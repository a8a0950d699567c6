"""Storage on a desktop: a data folder and a beam folder, either of which may be absent."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from stat import S_ISREG
from typing import NamedTuple

from palmsim.errors import printable
from palmsim.events import Answered, Beamed, Delivered, Notice, Stored
from palmsim.formats import beam
from palmsim.outputs import Answer, Collect, Save, Send, StorageRequest, Synced, Uninstall
from palmsim.storage import files
from palmsim.storage.base import DisplacedError, Reclaimed, Saved, Storage, StorageNews
from palmsim.storage.datafile import DataFile
from palmsim.storage.memory import Groups, Memory

# The home folder comes first, since many systems empty the temporary one when they start.
RESCUE_PLACES: tuple[Callable[[], Path | str], ...] = (Path.home, tempfile.gettempdir, Path.cwd)

SETTLE_SECONDS = 3.0  # A file that is not whole may still be arriving, until it rests this long.
ANSWER_SECONDS = 60.0  # After which a sender has long stopped listening.
BATCH = 16  # Beams in one look, which also stops once it has read as much as one file may hold.
_BEAM_SECONDS = 1.0  # Between looks at the beam folder.
_SNAPSHOT_SECONDS = 60.0
_QUIET_SECONDS = 0.4  # After a save, by when a typist has paused.
# Most launches need none of these, and they bring zipfile.
_READ_INCOMING = "palmsim.hotsync.archive:read_incoming"
_INSTALL_FOLDER = "palmsim.hotsync.archive:InstallFolder"
_PACK_BACKUP = "palmsim.hotsync.backup:pack"


def dropped(path: Path) -> Beamed | Notice:
    """The event for a file or folder that is dropped on the window."""
    try:
        return Beamed(path.name, resolve_name(_READ_INCOMING)(path), dropped=True)
    except OSError as error:
        return Notice(f"Cannot read {printable(path.name)[:40]}: {files.cause(error)}.")


class DiskStorage(Storage):
    def __init__(self, data_folder: Path | None, beam_folder: Path | None = None) -> None:
        self._file = DataFile(data_folder, self._tell) if data_folder else None
        self._beams = BeamFolder(beam_folder) if beam_folder else None
        self.place = printable(str(data_folder.absolute())) if data_folder else ""
        self.can_beam = beam_folder is not None
        self.beam_place = printable(str(beam_folder.absolute())) if beam_folder else ""
        self._news: list[StorageNews] = []
        self._unusable: OSError | None = None  # Why the data folder did not open.
        self._put_away: Callable[[str], None] | None = None
        self._next_look = self._next_snapshot = self._quiet_from = 0.0

    def open(self) -> Groups:
        if not self._file:
            return {}
        try:
            groups, self._unusable, self.trouble = self._file.take(), None, ""
        except OSError as error:
            groups, self._unusable = self._file.glance(), error
            self.trouble = f"The data folder cannot be used: {files.cause(error)}."
        return groups

    def _tell(self, words: str) -> None:
        self._news.append(Notice(words))

    def reclaim(self) -> None:
        groups = self.open()
        self._news.insert(0, Reclaimed(groups))

    def save(self, save: Save, done: Saved) -> None:
        failure: DisplacedError | OSError | None = self._unusable
        try:
            if self._file and not failure:
                self._file.save(save.changes, durable=save.urgent)
        except (DisplacedError, OSError) as error:
            failure = error
        self._quiet_from = time.monotonic() + _QUIET_SECONDS
        done(failure)

    def carry_out(self, request: StorageRequest) -> None:
        try:
            match request:
                case Send(data, _, digest) if self._beams:
                    self._beams.send(data, digest)
                case Answer() if self._beams:
                    self._beams.answer(request)
                case Collect() if self._file:
                    waiting = resolve_name(_INSTALL_FOLDER)(self._file.folder)
                    self._news += waiting.collect()
                    self._put_away = waiting.put_away
                case Collect():
                    self._news.append(Delivered(()))
                case Synced(digest) if self._put_away:
                    self._put_away(digest)
                case Uninstall(_, file) if self._file:  # Without one, the file was only borrowed.
                    Path(file).unlink(missing_ok=True)
        except OSError as error:
            what = f"delete {request.name}" if isinstance(request, Uninstall) else "beam"
            self._tell(f"Cannot {what}: {files.cause(error)}.")

    def news(self, *, thoroughly: bool = False) -> list[StorageNews]:
        news, self._news = self._news, []
        try:
            if self._file and not self._unusable and (changes := self._file.news()):
                news.append(Stored(changes))
            if self._file and time.monotonic() >= self._quiet_from:
                self._file.checkpoint()
        except DisplacedError as error:
            return [*news, error]  # Beams are for whoever has the handheld.
        except OSError:
            pass  # The next save will say so.
        if self._beams and (thoroughly or time.monotonic() >= self._next_look):
            self._next_look = time.monotonic() + _BEAM_SECONDS
            news += [*self._beams.answers(), *self._beams.look(patiently=thoroughly)]
        return news

    def rest(self) -> None:
        if self._file and time.monotonic() >= self._next_snapshot:
            self._next_snapshot = time.monotonic() + _SNAPSHOT_SECONDS
            self._file.take_brief_snapshot()

    def rescue(self, memory: Memory) -> str:
        data, cause = resolve_name(_PACK_BACKUP)(memory, rescue=True), ""
        for place in RESCUE_PLACES:
            try:
                path = Path(place(), f"palmsim-rescue-{memory.now():%Y%m%d-%H%M%S}.zip")
                files.write_atomically(path := files.unused(path), data)
            except (OSError, RuntimeError) as error:  # The second, if this user has no home.
                cause = files.cause(error)
            else:
                return (
                    f"What could not be saved is in {printable(str(path))}. "
                    "To get it back, give that file to palmsim install."
                )
        return f"The latest changes are lost: no rescue file could be written either: {cause}."

    def close(self) -> None:
        if self._file:
            self._file.close()


class _Stamp(NamedTuple):
    """Changes whenever its file does."""

    modified: int  # Nanoseconds.
    name: str
    inode: int
    size: int


class BeamFolder:
    """Where handhelds leave files for each other."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._sent: set[str] = set()  # The digests of beams that have not been answered.
        self._offered: set[_Stamp] = set()
        self._waiting: dict[_Stamp, float] = {}  # When each that is not whole will have settled.

    def send(self, data: bytes, digest: str) -> None:
        """Raises OSError."""
        self._path.mkdir(parents=True, exist_ok=True)
        files.write_atomically(self._path / beam.beam_name(data, digest), data)
        self._sent.add(digest)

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
            time.sleep(max(max(self._waiting.values()) - time.monotonic(), 0))
            return self._batch()
        return found

    def _stamps(self) -> Iterator[_Stamp]:
        for path in self._path.glob("[!.]*.[pP][dD][bB]"):
            with suppress(OSError):  # It went while we looked.
                if S_ISREG((status := path.lstat()).st_mode):
                    yield _Stamp(status.st_mtime_ns, path.name, status.st_ino, status.st_size)

    def _batch(self) -> list[Beamed]:
        fresh = set(self._stamps()) - self._offered
        self._waiting = {stamp: when for stamp, when in self._waiting.items() if stamp in fresh}
        found: dict[str, bytes] = {}
        # The newest first, so that a heap of old beams does not delay the one just sent.
        for stamp in sorted(fresh, reverse=True):
            if len(found) == BATCH or sum(map(len, found.values())) >= beam.SIZE_LIMIT:
                break
            if time.monotonic() < self._waiting.get(stamp, 0):
                continue
            with suppress(OSError):  # Perhaps still being synced: the next look will see.
                data = files.read_limited(self._path / stamp.name)
                left = SETTLE_SECONDS - max(time.time() - stamp.modified / 1e9, 0)
                settled = left <= 0 or stamp in self._waiting
                if settled or beam.is_whole(data) or len(data) > beam.SIZE_LIMIT:
                    found[stamp.name] = data
                    self._offered.add(stamp)
                else:
                    self._waiting[stamp] = time.monotonic() + left
        return [Beamed(printable(name), found[name]) for name in sorted(found)]
