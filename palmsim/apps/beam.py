"""Beaming, and files that arrive. A beam is written at the edge, and its answer is an event.

Records and beams are asked about. Any other file that is dropped is HotSynced.
"""

from collections.abc import Iterable, Iterator
from pkgutil import resolve_name

from palmsim.applet.system import System
from palmsim.apps.memos import name_of
from palmsim.errors import InputError, printable
from palmsim.events import Answered, Beamed, Delivered, Event
from palmsim.formats import memodb, pdb
from palmsim.formats.beam import beam_name, digest, is_ours
from palmsim.graphics.art import picture
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.outputs import Answer, Send
from palmsim.record import Record
from palmsim.storage.memos import Memos
from palmsim.storage.records import Receipt, Records, every_record, export, merge, read_beam
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Dialog, Icon
from palmsim.ui.form import Action
from palmsim.words import counted
from palmsim.work import Work, in_steps

_BATCH = 20  # Memos that are packed in one step.
_PATIENCE = 1600  # Ticks. A real handheld searches for about as long.
_WAITING_LIMIT = 16 * 2**20  # Bytes of beams. Any more are left for the next time.
# Most launches need neither, and they bring zipfile and PocketC's loader.
_TAKE_IN = "palmsim.apps.hotsync:take_in"
_DELIVER = "palmsim.apps.hotsync:deliver"


class BeamDialog(Dialog):
    def __init__(self, status: str) -> None:
        super().__init__("Beam", 76)
        self.status = status
        self._arcs = 0
        self.default = Button("Cancel", (60, 141, 37, 12), self.close)
        self.widgets = [self.default]

    def start(self) -> None:
        self.every(30, self._spread)

    def play(self, stages: Iterator[int]) -> None:
        """Each stage yields the ticks to wait. Unlike an animation, input does not hurry it."""
        if ticks := next(stages, 0):
            self.after(ticks, lambda: self.play(stages))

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


def _warning(message: str) -> Alert:
    return Alert("Beam", message, "warning")


def _mark_seen(system: System, file_digest: str) -> None:
    system.store[f"beam/{file_digest}"] = True


def send_records(system: System) -> None:
    if not (records := every_record(system.memory)):
        system.desk.show(Alert("Message", "There are no records to beam yet."))
        return
    try:
        send_file(system, "High Scores", export(records, system.true_now()))
    except InputError as error:
        system.desk.show(_warning(f"Cannot beam: {error}."))


def beam_memos(system: System, what: str, ids: list[int]) -> None:
    """Send a MemoDB that holds these memos and no others."""

    def pack() -> Work[bytes]:
        memos, sent = Memos(system.memory), list[memodb.Memo]()
        yield from in_steps(sent.append, filter(None, map(memos.get, ids)), _BATCH)
        return pdb.encode(pdb.dated(memodb.holding(sent), system.true_now()))

    send_file(system, what, pack())


def send_file(system: System, what: str, file: bytes | Work[bytes]) -> None:
    """`what` names it for the user. A file that is slow to make is given as its steps."""
    shown = BOLD.fit(what, 110)
    dialog = BeamDialog(f"Preparing: {shown}")

    def stages(data: bytes) -> Iterator[int]:
        yield 40
        dialog.status = "Searching…"
        yield 50
        if not system.setup.can_beam:
            dialog.finish(_warning("No handheld is in range: this one has no beam folder."))
            return
        sent = digest(data)
        _mark_seen(system, sent)
        system.outputs.append(Send(data, what, sent))
        dialog.status = f"Sending: {shown}"
        if system.setup.beam_place:
            _await_answer(system, data, sent)
        yield 100
        dialog.finish()
        if sent in system.unanswered:
            system.desk.tell("Waiting for a receiver…", _PATIENCE)

    system.desk.show(dialog)
    if isinstance(file, bytes):
        dialog.play(stages(file))
    else:
        dialog.work(file, lambda data: dialog.play(stages(data)))


def _await_answer(system: System, data: bytes, sent: str) -> None:
    """The user need not wait for it."""
    desk, sender = system.desk, system.desk.forms[-2]

    def give_up() -> None:
        if sender.on_top:
            place = f"It waits as {beam_name(data, sent)}, in {system.setup.beam_place}"
            desk.show(_warning(f"No handheld has taken it. {place}"))
        else:
            desk.tell("Nobody took the beam")

    if earlier := system.unanswered.get(sent):
        earlier.cancel()
    system.unanswered[sent] = desk.clock.after(_PATIENCE, give_up)


def _palm_name(data: bytes) -> str | None:
    """What to call another program's Palm database, if that is what this is."""
    try:
        header = pdb.header(data)
        if header.name == memodb.NAME and header.entries:
            return printable(_memos_name(pdb.decode(data)))
    except ValueError:
        return None
    return printable(header.name) if (header.type + header.creator).isalnum() else None


def _memos_name(memos: pdb.Pdb) -> str:
    first, *others = memos.records
    name = name_of(memodb.memo_of(first, memodb.category_names(memos)))[:40]
    return f"{name}, and {counted(len(others), 'more memo')}" if others else name


def _first_of(names: Iterable[str]) -> str:
    first, *others = dict.fromkeys(names)
    return f"{first} and others" if others else first


class Inbox:
    """Asks about one lot of beams at a time. Those that come meanwhile make the next lot."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._offered: set[str] = set()  # The digests of all that have come since switching on.
        self._size = 0
        self._held: list[Beamed] = []  # Until Beam Receive is on again.
        # What is waiting, by digest.
        self._records: dict[str, list[Record]] = {}
        self._files: dict[str, Beamed] = {}
        self._unreadable: dict[str, str] = {}

    def wants(self, event: Event) -> bool:
        released = bool(self._held) and self._system.settings["beam_receive"]
        return isinstance(event, Beamed | Delivered | Answered) or released or self._has_a_question

    def handle(self, event: Event) -> None:
        receiving = self._system.settings["beam_receive"]
        while receiving and self._held:
            self._receive(self._held.pop(0))
        match event:
            case Beamed(dropped=False) if not receiving:
                if sum(len(beam.data) for beam in self._held) <= _WAITING_LIMIT:
                    self._held.append(event)
            case Beamed():
                self._receive(event)
            case Delivered(files):
                resolve_name(_DELIVER)(self._system, files)
            case Answered() if timer := self._system.unanswered.pop(event.digest, None):
                timer.cancel()
                outcome = "accepted" if event.accepted else "refused"
                self._system.desk.tell(f"The beam was {outcome}")
        if self._has_a_question:
            self._ask()

    def _receive(self, beam: Beamed) -> None:
        if beam.dropped and not is_ours(beam.data):
            self._hotsync([beam])
            return
        key = digest(beam.data)
        known = key in self._offered or f"beam/{key}" in self._system.store
        if not beam.dropped and (known or self._size > _WAITING_LIMIT):
            return
        self._offered.add(key)
        self._size += len(beam.data)
        if not is_ours(beam.data) and (name := _palm_name(beam.data)):
            self._files[key] = beam._replace(file_name=name)
        else:
            self._read_records(key, beam)
        if beam.dropped:
            self._ask()

    def _hotsync(self, beams: Iterable[Beamed]) -> None:
        resolve_name(_TAKE_IN)(self._system, [(beam.file_name, beam.data) for beam in beams])

    def _read_records(self, key: str, beam: Beamed) -> None:
        try:
            records = read_beam(beam.data)
        except InputError as error:
            self._unreadable[key] = f"{printable(beam.file_name)[:40]}: {error}."
            return
        memory = self._system.memory
        if beam.dropped or not all(Records(memory, r.game).is_own(r) for r in records):
            self._records[key] = records

    @property
    def _has_a_question(self) -> bool:
        if not (self._records or self._files or self._unreadable):
            return False
        return all(form.title != "Beam" for form in self._system.desk.forms)

    def _ask(self) -> None:
        if self._unreadable:
            self._complain()
        elif self._records:
            self._offer_records()
        else:
            self._offer_files()
        if not (self._records or self._files):
            self._size = 0

    def _complain(self) -> None:
        unreadable, self._unreadable = self._unreadable, {}
        for key in unreadable:
            _mark_seen(self._system, key)
        message, *others = unreadable.values()
        if others:
            message += f" {counted(len(others), 'more file')} could not be read."
        self._system.desk.show(_warning(message))

    def _offer(self, what: str, keys: Iterable[str], accept: Action) -> None:
        answers = {"Yes": accept, "No": lambda: self._answer(keys, accepted=False)}
        question = f"Do you want to accept {what}?"
        self._system.desk.show(Alert("Beam", question, "confirmation", answers))

    def _answer(self, keys: Iterable[str], *, accepted: bool) -> None:
        for key in keys:
            _mark_seen(self._system, key)
            self._system.outputs.append(Answer(key, accepted))

    def _offer_files(self) -> None:
        files, self._files = self._files, {}

        def accept() -> None:
            self._answer(files, accepted=True)
            self._hotsync(files.values())

        names = _first_of(f'"{beam.file_name}"' for beam in files.values())
        self._offer(f"{names} into your handheld", files, accept)

    def _offer_records(self) -> None:
        lots, self._records = self._records, {}
        records = list(dict.fromkeys(record for lot in lots.values() for record in lot))
        what = counted(len(records), "record")
        if names := [record.name for record in records if record.name]:
            what += f" by {_first_of(names)}"
        self._offer(f"{what} into your High Scores", lots, lambda: self._merge(records, lots))

    def _merge(self, records: list[Record], keys: Iterable[str]) -> None:
        system, dialog = self._system, BeamDialog("Accepting: High Scores")

        def report(receipt: Receipt) -> None:
            self._answer(keys, accepted=True)
            icon: Icon = "warning" if receipt.refused else "information"
            dialog.finish(Alert("Beam", str(receipt), icon))

        system.desk.show(dialog)
        dialog.work(merge(records, system.memory, system.applets), report)
