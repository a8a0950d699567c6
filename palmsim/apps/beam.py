"""Sending and receiving records. The files themselves are read and written at the edge."""

from collections.abc import Iterable
from hashlib import sha256

from palmsim.door.system import System
from palmsim.errors import InputError, printable
from palmsim.events import Beamed
from palmsim.graphics.art import picture
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.outputs import Send
from palmsim.record import Record
from palmsim.storage.records import Receipt, Records, every_record, export, merge, read_beam
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Dialog, Icon
from palmsim.ui.form import Form
from palmsim.words import counted

_WAITING_LIMIT = 16 * 2**20  # Bytes of beams. Any more are left for the next time.


class BeamDialog(Dialog):
    def __init__(self, status: str) -> None:
        super().__init__("Beam", 76)
        self.status = status
        self._arcs = 0
        self.default = Button("Cancel", (60, 141, 37, 12), self.close)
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


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _mark_seen(system: System, digests: Iterable[str]) -> None:
    for digest in digests:
        system.store[f"beam/{digest}"] = True


def _warning(message: str) -> Alert:
    return Alert("Beam", message, "warning")


def send(system: System) -> None:
    if not (records := every_record(system.memory)):
        system.desk.show(Alert("Message", "There are no records to beam yet."))
        return
    try:
        data = export(records, system.now)
    except InputError as error:
        system.desk.show(_warning(f"Cannot beam: {error}."))
        return
    dialog = BeamDialog("Preparing: High Scores")

    def search() -> None:
        dialog.status = "Searching…"
        dialog.after(50, transmit)

    def transmit() -> None:
        if system.setup.can_beam:
            _mark_seen(system, [_digest(data)])
            system.outputs.append(Send(data))
            dialog.status = "Sending: High Scores"
            dialog.after(100, dialog.finish)
        else:
            dialog.finish(_warning("No handheld is in range: this one has no beam folder."))

    system.desk.show(dialog)
    dialog.after(40, search)


class Inbox:
    """Asks about one lot of beams at a time. Those that come meanwhile make the next lot."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._offered: set[str] = set()  # The digests of all that have come since switching on.
        self._waiting: dict[str, list[Record]] = {}
        self._unreadable: dict[str, str] = {}
        self._size = 0

    def receive(self, beam: Beamed) -> None:
        system, digest = self._system, _digest(beam.data)
        known = digest in self._offered or f"beam/{digest}" in system.store
        if not beam.dropped and (known or self._size > _WAITING_LIMIT):
            return
        self._offered.add(digest)
        try:
            records = read_beam(beam.data)
        except InputError as error:
            self._unreadable[digest] = f"{printable(beam.file_name)[:40]}: {error}."
        else:
            if beam.dropped or not self._are_own(records):
                self._waiting[digest] = records
                self._size += len(beam.data)
        if beam.dropped:
            self.ask()

    def _are_own(self, records: list[Record]) -> bool:
        """As they are when another window on this data folder beams."""
        return all(Records(self._system.memory, record.game).is_own(record) for record in records)

    @property
    def has_a_question(self) -> bool:
        if not (self._waiting or self._unreadable):
            return False
        return all(form.title != "Beam" for form in self._system.desk.forms)

    def ask(self) -> None:
        self._system.desk.show(self._complaint() if self._unreadable else self._question())

    def _complaint(self) -> Form:
        unreadable, self._unreadable = self._unreadable, {}
        _mark_seen(self._system, unreadable)
        first, *others = unreadable.values()
        if others:
            return _warning(f"{first} {counted(len(others), 'more file')} could not be read.")
        return _warning(first)

    def _question(self) -> Form:
        waiting, self._waiting, self._size = self._waiting, {}, 0
        records = list(dict.fromkeys(record for lot in waiting.values() for record in lot))
        names = list(dict.fromkeys(record.name for record in records if record.name))
        what = counted(len(records), "record")
        if names:
            what += f" by {names[0]}"
        if len(names) > 1:
            what += " and others"
        answers = {
            "Yes": lambda: self._accept(records, waiting),
            "No": lambda: _mark_seen(self._system, waiting),
        }
        question = f"Do you want to accept {what} into your High Scores?"
        return Alert("Beam", question, "confirmation", answers)

    def _accept(self, records: list[Record], digests: Iterable[str]) -> None:
        system, dialog = self._system, BeamDialog("Accepting: High Scores")

        def report(receipt: Receipt) -> None:
            _mark_seen(system, digests)
            icon: Icon = "warning" if receipt.refused else "information"
            dialog.finish(Alert("Beam", str(receipt), icon))

        system.desk.show(dialog)
        dialog.work(merge(records, system.memory, system.applets), report)
