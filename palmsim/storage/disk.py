"""Storage on a desktop: a data folder and a beam folder, either of which may be absent."""

from pathlib import Path

from palmsim.errors import printable
from palmsim.events import Beamed, Event, Notice
from palmsim.outputs import Answer, Collect, Save, Send, StorageRequest, Uninstall
from palmsim.storage import files
from palmsim.storage.base import Storage
from palmsim.storage.folder import DataFolder
from palmsim.storage.memory import Memory
from palmsim.storage.saver import Saver

URGENT_SECONDS = 0.25
_COLLECT_SECONDS = 1.0
_THOROUGH_SECONDS = 5.0


def dropped(path: Path) -> Beamed | Notice:
    """The event for a file dropped on the window."""
    try:
        return Beamed(path.name, files.read_incoming(path), dropped=True)
    except OSError as error:
        return Notice(f"Cannot read {printable(path.name)[:40]}: {files.cause(error)}.")


class DiskStorage(Storage):
    def __init__(self, data_folder: Path | None, beam_folder: Path | None = None) -> None:
        self._data_folder, self._beam_folder = data_folder, beam_folder
        self.place = printable(str(data_folder.absolute())) if data_folder else ""
        self.can_beam = beam_folder is not None
        self.beam_place = printable(str(beam_folder.absolute())) if beam_folder else ""
        self._notices: list[Event] = []

    def open(self) -> Memory:
        folder, memory = None, Memory()
        if self._data_folder:
            folder = DataFolder(self._data_folder)
            seat = folder.take_seat()
            memory = Memory(folder.load(), seat)
        self._folder = folder
        self._saver = Saver(folder, self._beam_folder)
        return memory

    def carry_out(self, errand: StorageRequest) -> None:
        match errand:
            case Save(changes, urgent):
                self._saver.save(changes)
                if urgent:  # So that no result is shown before it is safe.
                    self._saver.flush(URGENT_SECONDS)
            case Send() | Answer():
                self._saver.beam(errand)
            case Collect():
                self._saver.collect()
                self._saver.flush(_COLLECT_SECONDS)  # So that a script finds the files at once.
            case Uninstall(name, file):
                try:
                    if self._data_folder:  # Without one, the file was only borrowed.
                        Path(file).unlink(missing_ok=True)
                except OSError as error:
                    self._notices.append(Notice(f"Cannot delete {name}: {error.strerror}."))

    def news(self, *, thoroughly: bool = False) -> list[Event]:
        if thoroughly:
            self._saver.flush(_THOROUGH_SECONDS, poll=True)
        notices, self._notices = self._notices, []
        return notices + self._saver.events()

    def close(self) -> list[Event]:
        """What the disk still refuses goes to a rescue file, and the last Notice says where."""
        self._saver.close()
        news = self.news()
        if self._folder and (unsaved := self._saver.unsaved()):
            from palmsim.storage.rescue import rescue

            if told := rescue(self._folder.known(), unsaved):
                news.append(Notice(told))
            self._folder = None
        return news
