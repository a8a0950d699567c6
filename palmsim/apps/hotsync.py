"""HotSync: its application, its log, and its progress over whatever was on the screen."""

from collections.abc import Sequence
from typing import TypeAlias

from palmsim.applet.system import System
from palmsim.apps.application import Application, TextForm
from palmsim.errors import printable
from palmsim.formats.beam import digest
from palmsim.graphics.art import PAPER, picture
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.hotsync.install import Installer
from palmsim.hotsync.log import LogLine, Steps, write_log
from palmsim.outputs import Collect, Synced, Tone
from palmsim.ui.controls import Button, push_buttons
from palmsim.ui.dialogs import Alert
from palmsim.ui.form import Form, Widget
from palmsim.ui.lists import PopupTrigger
from palmsim.words import counted
from palmsim.work import Work, at_once

_LINKS = ("Local", "Modem")
Files: TypeAlias = Sequence[tuple[str, bytes]]

_STAGES = ("connecting", "identifying", "synchronising")
_STAGE_TICKS = 50
_CHIRP = (1319, 1760, 2349)


class _Logo(Widget):
    def draw(self, screen: Screen) -> None:
        Button("", self.bounds).draw(screen)
        screen.bitmap(self.bounds.x + 5, self.bounds.y + 5, picture("icons", "hotsync-logo"))
        if self.pressed:
            screen.invert(self.bounds, (2, 1))


class HotSync(Application):
    def start(self) -> None:
        super().start()
        self._link = 0
        source = "File Picker" if self.system.setup.on_page else "Install Folder"
        self.form.default = _Logo("HotSync", (59, 63, 42, 42), self._sync)
        self.widgets = [
            self.form.default,
            Button("Log", (1, 147, 29, 12), lambda: self.show(LogForm(self.system))),
            Button("Help", (37, 147, 38, 12), self.show_help),
            *push_buttons((41, 45, 38, 12), _LINKS, lambda: self._link, self._choose_link),
            PopupTrigger([source], (42, 109, 76, 12), 0, lambda _: self._say_where()),
        ]

    def _choose_link(self, link: int) -> None:
        self._link = link

    def _say_where(self) -> None:
        if self.system.setup.on_page:
            self.alert("The HotSync button asks you to pick the files.")
        elif place := self.system.setup.place:
            self.alert(f"Files wait in the folder called install, in {place}")
        else:
            self.alert("This handheld has no data folder. Drop a file on it instead.")

    def _sync(self) -> None:
        if _LINKS[self._link] == "Modem":
            self.show(Alert("HotSync Problem", "There is no modem. Choose Local.", "error"))
            return
        self.show(Syncing(self.system, dropped=False))
        self.system.outputs.append(Collect())
        if not self.system.setup.place:
            deliver(self.system, ())

    def draw(self, screen: Screen) -> None:
        when = self.system.store.get("hotsync time")
        screen.text(0, 18, BOLD.fit(f"Last sync: {when}" if when else "Welcome.", 160), BOLD)
        screen.text(80, 128, "Or drop a file on the handheld.", align="centre")


def take_in(system: System, files: Files) -> None:
    """Files that are dropped together come one by one, and join the same HotSync."""
    if not _open_sync(system):
        system.desk.show(Syncing(system, dropped=True))
    deliver(system, files)


def deliver(system: System, files: Files) -> None:
    """After Cancel there is no HotSync to take them, and they stay where they were."""
    if syncing := _open_sync(system):
        syncing.add(files)


def _open_sync(system: System) -> "Syncing | None":
    return next((form for form in system.desk.forms if isinstance(form, Syncing)), None)


class Syncing(Form):
    """Input hurries it to its end, unless that input is Cancel."""

    def __init__(self, system: System, *, dropped: bool) -> None:
        super().__init__("HotSync")
        self._system, self._dropped = system, dropped
        self._waiting: list[tuple[str, bytes]] = []
        self._lines: list[LogLine] = []
        self._installer = Installer(system.memory, system.applets)
        self._work = self._take_all()
        self._begun = False
        self._stage, self._status = 0, "Connecting with the desktop"
        cancel = Button("Cancel", (62, 147, 36, 12), self._cancel)
        cancel.breaks_in = True
        self.widgets, self.escape = [cancel], self._cancel

    def add(self, files: Files) -> None:
        self._waiting += files
        if not self._begun:
            self._begun = True
            self.animate(self._greet())

    def _greet(self) -> Work[None]:
        yield from [None] * _STAGE_TICKS
        self._chirp(_CHIRP)
        self._stage, self._status = 1, "Identifying the user"
        yield from [None] * _STAGE_TICKS
        self._stage, self._status = 2, "Synchronizing"
        self._synchronise()

    def _synchronise(self) -> None:
        self.work(self._work, lambda _: self.animate(self._part()), urgent=True)

    def _take_all(self) -> Steps:
        while self._waiting:
            name, data = self._waiting[0]
            self._status = f"Synchronizing\n{BOLD.fit(printable(name), 158)}"
            self._lines += yield from self._installer.take(name, data)
            self._system.outputs.append(Synced(digest(data)))
            del self._waiting[0]
        return self._lines

    def _part(self) -> Work[None]:
        yield from [None] * _STAGE_TICKS
        self._work = self._take_all()
        if self._waiting:  # More have been dropped meanwhile.
            self._synchronise()
            return
        if trouble := self._system.memory.trouble:
            self._lines.insert(
                0, LogLine("Not saved", f"{trouble} It lasts until you close.", True)
            )
        self._chirp(_CHIRP[::-1])
        self._end()
        if any(line.error for line in self._lines) or (self._dropped and self._lines):
            self.show(self._report())

    def _report(self) -> Alert:
        """It gives the first error, or else the first thing that was installed."""
        errors = [line for line in self._lines if line.error]
        installed = [line for line in self._lines if line.outcome.startswith("Installed")]
        message = str((errors or installed or self._lines)[0])
        if more := len(self._lines) - 1:
            message += f" The Log has {counted(more, 'more line')}."
        buttons = {"OK": None, "Log": lambda: self.show(LogForm(self._system))}
        if errors:
            return Alert("HotSync Problem", message, "error", buttons)
        return Alert("HotSync", message, "information", buttons)

    def _cancel(self) -> None:
        self._lines += [LogLine(printable(name), "Cancelled.") for name, _ in self._waiting]
        self._end()

    def _end(self) -> None:
        """Any message that came meanwhile is opened again, since it closes with this form."""
        write_log(self._system.memory, self._lines)
        over = self.forms_over
        self.close()
        self._system.reopen_if_outdated()
        for form in over:
            self._system.desk.show(form)

    def leave(self) -> None:
        """A dropped file is not lost to the window's closing."""
        at_once(self._work)
        at_once(self._take_all())
        write_log(self._system.memory, self._lines)

    def _chirp(self, notes: Sequence[int]) -> None:
        for hertz in notes:
            self._system.desk.sound(Tone(hertz, 60))

    def draw(self, screen: Screen) -> None:
        screen.lines(0, 28, BOLD.wrap(self._status, 160), BOLD)
        for stage, name in enumerate(_STAGES):
            x = 14 + 50 * stage
            screen.bitmap(x, 75, picture("icons", f"hotsync-{name}"))
            if stage > self._stage:
                screen.checker((x, 75, 32, 32), PAPER)


class LogForm(TextForm):
    def __init__(self, system: System) -> None:
        log = system.store.get("hotsync log", "There has been no HotSync yet.")
        lines = STANDARD.wrap(log.rstrip(), 151)
        super().__init__("HotSync Log", 1, 18, lambda: lines)
        self.bar.value = 0
