"""Sending and receiving records. The files themselves are read and written at the edge."""

from hashlib import sha256

from palmsim.errors import InputError, printable
from palmsim.events import Beamed
from palmsim.graphics.art import picture
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.storage.records import Receipt, Records, every_record, export, merge, read_beam
from palmsim.system import System
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Dialog, Icon


class BeamDialog(Dialog):
    def __init__(self, system: System, status: str) -> None:
        super().__init__(system, "Beam", 76)
        self.status = status
        self._arcs = 0
        self.default = Button("Cancel", (60, 141, 37, 12), self.close)
        self.widgets = [self.default]
        self.every(30, self._spread)

    def finish(self, outcome: Alert | None = None) -> None:
        """Close, but wait for any message over this dialog, which would close with it unread."""
        if self.desk.top is not self:
            self.after(10, lambda: self.finish(outcome))
            return
        self.close()
        if outcome:
            outcome.show()

    def _spread(self) -> None:
        self._arcs = (self._arcs + 1) % 4

    def draw(self, screen: Screen) -> None:
        screen.bitmap(9, 92, picture("icons", "beam"))
        if self._arcs:
            screen.bitmap(9, 92, picture("icons", f"beam-arcs-{self._arcs}"))
        lines = BOLD.wrap(self.status, 112)
        screen.lines(42, 108 if len(lines) == 1 else 103, lines, BOLD)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _mark_seen(system: System, data: bytes) -> None:
    system.store[f"beam/{_digest(data)}"] = True


def _warning(system: System, message: str) -> Alert:
    return Alert(system, "Beam", message, "warning")


def send(system: System) -> None:
    if not (records := every_record(system.memory)):
        Alert(system, "Message", "There are no records to beam yet.").show()
        return
    try:
        data = export(records, system.now)
    except InputError as error:
        _warning(system, f"Cannot beam: {error}.").show()
        return
    dialog = BeamDialog(system, "Preparing: High Scores")

    def search() -> None:
        dialog.status = "Searching…"
        dialog.after(50, transmit)

    def transmit() -> None:
        if system.can_beam:
            _mark_seen(system, data)
            system.beams.append(data)
            dialog.status = "Sending: High Scores"
            dialog.after(100, dialog.finish)
        else:
            dialog.finish(_warning(system, "No handheld is in range: this one has no beam folder."))

    dialog.show()
    dialog.after(40, search)


def receive(system: System, beam: Beamed, offered: set[str]) -> None:
    """Ask whether to accept a file. `offered` holds those asked about since switching on."""
    digest = _digest(beam.data)
    if not beam.dropped and (digest in offered or f"beam/{digest}" in system.store):
        return
    offered.add(digest)
    try:
        records = read_beam(beam.data)
    except InputError as error:
        _mark_seen(system, beam.data)
        _warning(system, f"{printable(beam.file_name)[:40]}: {error}.").show()
        return

    if not beam.dropped and all(Records(system.memory, r.game).is_own(r) for r in records):
        return  # From another window on this data folder.

    def accept() -> None:
        dialog = BeamDialog(system, "Accepting: High Scores")

        def report(outcome: Receipt) -> None:
            _mark_seen(system, beam.data)
            icon: Icon = "warning" if outcome.refused else "information"
            dialog.finish(Alert(system, "Beam", str(outcome), icon))

        dialog.show()
        dialog.work(merge(records, system.memory, system.applets), report)

    count = f"{len(records):,} record{'' if len(records) == 1 else 's'}"
    names = list(dict.fromkeys(record.name for record in records if record.name))
    whose = f" by {names[0]}{' and others' * (len(names) > 1)}" if names else ""
    question = f"Do you want to accept {count}{whose} into your High Scores?"
    answers = {"Yes": accept, "No": lambda: _mark_seen(system, beam.data)}
    Alert(system, "Beam", question, "confirmation", answers).show()
