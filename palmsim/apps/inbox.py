"""Files that arrive. Records and beams are asked about; any other dropped file is HotSynced."""

from collections.abc import Iterable
from pkgutil import resolve_name

from palmsim.applet.system import System
from palmsim.apps.beam import BeamDialog, hear, mark_seen, warning
from palmsim.apps.memo.listing import name_of
from palmsim.errors import InputError, printable
from palmsim.events import Answered, Beamed, Delivered, Event
from palmsim.formats import memodb, pdb
from palmsim.formats.beam import digest as digest_of
from palmsim.formats.beam import is_ours
from palmsim.outputs import Answer
from palmsim.record import Record
from palmsim.storage.records import Receipt, Records, merge, read_beam
from palmsim.ui.dialogs import Alert, Icon
from palmsim.ui.widget import Action
from palmsim.words import counted

_WAITING_LIMIT = 16 * 2**20  # Bytes of beams. Any more are left for the next time.
# Most launches need neither, and they bring zipfile and PocketC's loader.
_TAKE_IN = "palmsim.apps.syncing:take_in"
_DELIVER = "palmsim.apps.syncing:deliver"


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
        # What is waiting, by digest.
        self._records: dict[str, list[Record]] = {}
        self._files: dict[str, Beamed] = {}
        self._unreadable: dict[str, str] = {}

    def wants(self, event: Event) -> bool:
        return isinstance(event, Beamed | Delivered | Answered) or self._has_a_question

    def handle(self, event: Event) -> None:
        match event:
            case Beamed():
                self._receive(event)
            case Delivered(files):
                resolve_name(_DELIVER)(self._system, files)
            case Answered():
                hear(self._system, event)
        if self._has_a_question:
            self._ask()

    def _receive(self, beam: Beamed) -> None:
        if beam.dropped and not is_ours(beam.data):
            self._hotsync([beam])
            return
        digest = digest_of(beam.data)
        known = digest in self._offered or f"beam/{digest}" in self._system.store
        if not beam.dropped and (known or self._size > _WAITING_LIMIT):
            return
        self._offered.add(digest)
        self._size += len(beam.data)
        if not is_ours(beam.data) and (name := _palm_name(beam.data)):
            self._files[digest] = beam._replace(file_name=name)
        else:
            self._read_records(digest, beam)
        if beam.dropped:
            self._ask()

    def _hotsync(self, beams: Iterable[Beamed]) -> None:
        resolve_name(_TAKE_IN)(self._system, [(beam.file_name, beam.data) for beam in beams])

    def _read_records(self, digest: str, beam: Beamed) -> None:
        try:
            records = read_beam(beam.data)
        except InputError as error:
            self._unreadable[digest] = f"{printable(beam.file_name)[:40]}: {error}."
            return
        memory = self._system.memory
        if beam.dropped or not all(Records(memory, r.game).is_own(r) for r in records):
            self._records[digest] = records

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
        for digest in unreadable:
            mark_seen(self._system, digest)
        message, *others = unreadable.values()
        if others:
            message += f" {counted(len(others), 'more file')} could not be read."
        self._system.desk.show(warning(message))

    def _offer(self, what: str, digests: Iterable[str], accept: Action) -> None:
        answers = {"Yes": accept, "No": lambda: self._answer(digests, accepted=False)}
        question = f"Do you want to accept {what}?"
        self._system.desk.show(Alert("Beam", question, "confirmation", answers))

    def _answer(self, digests: Iterable[str], *, accepted: bool) -> None:
        for digest in digests:
            mark_seen(self._system, digest)
            self._system.outputs.append(Answer(digest, accepted))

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

    def _merge(self, records: list[Record], digests: Iterable[str]) -> None:
        system, dialog = self._system, BeamDialog("Accepting: High Scores")

        def report(receipt: Receipt) -> None:
            self._answer(digests, accepted=True)
            icon: Icon = "warning" if receipt.refused else "information"
            dialog.finish(Alert("Beam", str(receipt), icon))

        system.desk.show(dialog)
        dialog.work(merge(records, system.memory, system.applets), report)
