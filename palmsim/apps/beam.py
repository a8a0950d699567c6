"""Beaming a file. It is written at the edge, and any answer comes back as an event."""

from collections.abc import Generator

from palmsim.applet.system import System
from palmsim.errors import InputError
from palmsim.events import Answered
from palmsim.formats.beam import beam_name, digest
from palmsim.geometry import Rect
from palmsim.graphics.art import picture
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.outputs import Send
from palmsim.storage.records import every_record, export
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Dialog
from palmsim.ui.timers import Timer

_MIDDLE_BUTTON = Rect(60, 141, 37, 12)
_PATIENCE = 1600  # Ticks. A real handheld searches for about as long.


class BeamDialog(Dialog):
    def __init__(self, status: str) -> None:
        super().__init__("Beam", 76)
        self.status = status
        self._arcs = 0
        self.default = Button("Cancel", _MIDDLE_BUTTON, self.close)
        self.widgets = [self.default]

    def start(self) -> None:
        self.every(30, self._spread)

    def finish(self, outcome: Alert | None = None) -> None:
        """Close, but wait for any message over this dialog, which would close with it unread."""
        if not self.on_top:
            self.after(10, lambda: self.finish(outcome))
            return
        self.close()
        if outcome:
            self.show(outcome)

    def _spread(self) -> None:
        self._arcs = (self._arcs + 1) % 4

    def draw(self, screen: Screen) -> None:
        screen.bitmap(9, 92, picture("icons", "beam"))
        if self._arcs:
            screen.bitmap(9, 92, picture("icons", f"beam-arcs-{self._arcs}"))
        lines = BOLD.wrap(self.status, 112)
        screen.lines(42, 108 if len(lines) == 1 else 103, lines, BOLD)


def warning(message: str) -> Alert:
    return Alert("Beam", message, "warning")


def mark_seen(system: System, file_digest: str) -> None:
    system.store[f"beam/{file_digest}"] = True


def send_records(system: System) -> None:
    if not (records := every_record(system.memory)):
        system.desk.show(Alert("Message", "There are no records to beam yet."))
        return
    try:
        send_file(system, "High Scores", export(records, system.now))
    except InputError as error:
        system.desk.show(warning(f"Cannot beam: {error}."))


def send_file(system: System, what: str, file: bytes | Generator[None, None, bytes]) -> None:
    """`what` names it for the user. A file that is slow to make is given as its steps."""
    what = BOLD.fit(what, 110)
    dialog = BeamDialog(f"Preparing: {what}")

    def search(data: bytes) -> None:
        dialog.status = "Searching…"
        dialog.after(50, lambda: transmit(data))

    def transmit(data: bytes) -> None:
        if not system.setup.can_beam:
            dialog.finish(warning("No handheld is in range: this one has no beam folder."))
            return
        sent = digest(data)
        mark_seen(system, sent)
        system.outputs.append(Send(data))
        dialog.status = f"Sending: {what}"
        if system.setup.beam_place:
            _await_answer(system, data, sent)
        dialog.after(100, lambda: finish(sent))

    def finish(sent: str) -> None:
        dialog.finish()
        if sent in system.unanswered:
            system.desk.tell("Waiting for a receiver…", _PATIENCE)

    def prepared(data: bytes) -> None:
        dialog.after(40, lambda: search(data))

    system.desk.show(dialog)
    if isinstance(file, bytes):
        prepared(file)
    else:
        dialog.work(file, prepared)


def _await_answer(system: System, data: bytes, sent: str) -> None:
    """The user need not wait for it."""
    desk, sender = system.desk, system.desk.forms[-2]

    def give_up() -> None:
        if sender.on_top:
            place = f"It waits as {beam_name(data)}, in {system.setup.beam_place}"
            desk.show(warning(f"No handheld has taken it. {place}"))
        else:
            desk.tell("Nobody took the beam")

    if earlier := system.unanswered.get(sent):
        earlier.cancel()
    timer = desk.clock.schedule(Timer(None, desk.clock.ticks + _PATIENCE, give_up))
    system.unanswered[sent] = timer


def hear(system: System, answer: Answered) -> None:
    if timer := system.unanswered.pop(answer.digest, None):
        timer.cancel()
        system.desk.tell("The beam was accepted" if answer.accepted else "The beam was refused")
