"""The edge: a device, joined to its data folder and its beam folder."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from palmsim.errors import printable
from palmsim.events import Beamed, Event, Notice
from palmsim.machine.device import FIXED_START, Device
from palmsim.runtime.catalog import Catalog
from palmsim.storage.memory import Memory

_URGENT_SECONDS = 0.25


def dropped(path: Path) -> Beamed | Notice:
    """The event for a file dropped on the window. It is only ever read as records."""
    from palmsim.storage import files

    try:
        return Beamed(path.name, files.read_limited(path), dropped=True)
    except OSError as error:
        return Notice(f"Cannot read {printable(path.name)[:40]}: {files.cause(error)}.")


class Session:
    """With no data folder the handheld lives in memory alone."""

    def __init__(
        self,
        catalog: Catalog,
        data_folder: Path | None = None,
        beam_folder: Path | None = None,
        *,
        overrides: Mapping[str, object] | None = None,
        seed: int = 0,
        start: datetime = FIXED_START,
        strict: bool = False,
    ) -> None:
        self._catalog, self._overrides, self._strict = catalog, overrides, strict
        self._data_folder, self._beam_folder = data_folder, beam_folder
        self._files = None
        self.notices: list[str] = []  # All that have been handed on, for a run that nobody sees.
        memory = Memory()
        if data_folder or beam_folder:
            from palmsim.storage.folder import DataFolder
            from palmsim.storage.saver import Saver

            folder = DataFolder(data_folder) if data_folder else None
            if folder:
                seat = folder.take_seat()
                memory = Memory(folder.load(), seat)
            self._files = Saver(folder, beam_folder)
        self._switch_on(memory, seed, start)

    def _switch_on(self, memory: Memory, seed: int, start: datetime) -> None:
        self.device = Device(
            self._catalog.applets,
            memory,
            overrides=self._overrides,
            seed=seed,
            start=start,
            strict=self._strict,
        )
        system = self.device.system
        system.can_beam = self._beam_folder is not None
        system.data_place = (
            printable(str(self._data_folder.absolute())) if self._data_folder else ""
        )
        system.puts("".join(self._catalog.failures))
        self.device.switch_on()

    def restart(self) -> None:
        """Close the handheld and open it again, with only what it has stored."""
        system = self.device.system
        self.device.shut_down()
        self._switch_on(system.memory, system.random.getrandbits(32), system.now)

    def sync(self, *, thoroughly: bool = False) -> list[Event]:
        """Hand over what the device has to write, and return what has come from outside.

        A finished game is waited for, so that no result is shown before it is safe.
        """
        system = self.device.system
        urgent, changes = system.memory.urgent, system.memory.take_changes()
        events: list[Event] = []
        while system.deleted:
            applet = system.deleted.pop()
            with suppress(ValueError):
                self._catalog.applets.remove(applet)
            try:
                if self._data_folder:  # A handheld in memory has only borrowed the file.
                    Path(applet.file).unlink(missing_ok=True)
            except OSError as error:
                events.append(Notice(f"Cannot delete {applet.name}: {error.strerror}."))
        if self._files:
            self._files.save(changes)
            while system.beams:
                self._files.beam(system.beams.pop(0))
            if urgent or thoroughly:
                self._files.flush(5.0 if thoroughly else _URGENT_SECONDS, poll=thoroughly)
            events += self._files.events()
        self.notices += [event.text for event in events if isinstance(event, Notice)]
        return events

    def close(self) -> list[str]:
        """Save and let go. Returns any warnings that the user has not yet been shown."""
        try:
            self.device.shut_down()
        finally:
            events = self.sync()
            if self._files:
                self._files.close()
                events += self._files.events()
                self._files = None
        return [event.text for event in events if isinstance(event, Notice)]
