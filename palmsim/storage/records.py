"""High scores: each game's top tens, and the beamed files that carry them to a friend."""

import json
import unicodedata
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import date, datetime

from palmsim.errors import JOINERS, InputError, printable
from palmsim.formats import beam
from palmsim.manifest import Manifest
from palmsim.record import Record
from palmsim.storage.memory import RECORDS, Memory, Store
from palmsim.words import counted
from palmsim.work import Work

NAME_LIMIT = 16
TABLE_SIZE = 10

MINE, RECEIVED, FORMER = "records", "received", "former"  # Sections.
RECORD_KEYS = f"{MINE}/", f"{RECEIVED}/"  # How they begin.

# Friends' records of one game. With these bounds they leave room in a beam for the owner's.
_RECORD_BYTES, _RECEIVED_BYTES, _RECEIVED_COUNT = 512 * 1024, 2 * 2**20, 1000
_UNSEEN = ("Cc", "Cf", "Cs")  # Controls, formatting marks and halves of a surrogate pair.


def clean_name(text: str) -> str:
    """The text as a player's name: one short line, in any script, with no control characters."""
    kept = "".join(
        letter
        for letter in text
        if letter.isspace() or letter in JOINERS or unicodedata.category(letter) not in _UNSEEN
    )
    return " ".join(kept.split())[:NAME_LIMIT].rstrip()


class Records:
    """One game's records. The owner's and received ones each have a top ten for every mode."""

    def __init__(self, memory: Memory, game: str) -> None:
        self._memory, self._game = memory, game
        self._own = memory.store(game, MINE)
        self._received = memory.store(game, RECEIVED)
        # The mode, by key, of own records since renamed or outdone, which a beam may bring back.
        self._former = memory.store(game, FORMER)

    def __contains__(self, record: Record) -> bool:
        return self.is_own(record) or record.key in self._received

    def is_own(self, record: Record) -> bool:
        return record.key in self._own or record.key in self._former

    def add(self, record: Record) -> bool:
        """Keep a game that the owner has just finished, unless it misses the top ten."""
        return self._enter(self._own, replace(record, name=clean_name(record.name)))

    def receive(self, record: Record) -> bool:
        """Keep a friend's verified record, unless it misses the friends' top ten.

        Raises ValueError if there is no room for it.
        """
        sizes = [len(json.dumps(asdict(each))) for each in (record, *_read(self._received))]
        if sizes[0] > _RECORD_BYTES:
            raise ValueError(f"it is over the limit of {_RECORD_BYTES // 1024} KiB")
        if sum(sizes) > _RECEIVED_BYTES or len(sizes) > _RECEIVED_COUNT:
            raise ValueError("the room for friends' records is full")
        return self._enter(self._received, record)

    def adopt(self, record: Record, former: Container[str]) -> bool:
        """Keep a backup's verified record as the owner's, even if it is here as a friend's.

        `former` has the keys that the backup has given up, which show what it has renamed.
        """
        if self.is_own(record):
            return False
        for old in _read(self._own):
            if old.key in former and replace(old, name=record.name) == record:
                self.rename(old, record.name)
                return False
        self._received.pop(record.key, None)
        return self._enter(self._own, record)

    def rename(self, record: Record, name: str) -> Record:
        """The record under a new name. It takes the old one's place among the owner's."""
        renamed = replace(record, name=clean_name(name))
        if renamed != record and record.key in self._own:
            self._drop(self._own, record)
            self._put(self._own, renamed)
        return renamed

    def table(self, mode: str, own_only: bool = False) -> list[Record]:
        sections = [self._own] if own_only else [self._own, self._received]
        return _ranked(mode, _read(*sections))[:TABLE_SIZE]

    def all(self) -> list[Record]:
        """The owner's records and the received ones, by mode and then best first."""
        kept = set[Record]()
        for records in _read(self._own), _read(self._received):
            for mode in {record.mode for record in records}:
                kept.update(_ranked(mode, records)[:TABLE_SIZE])
        return sorted(kept, key=_order)

    def clear(self, mode: str) -> None:
        for section in self._own, self._received:
            for record in _ranked(mode, _read(section)):
                section.pop(record.key, None)
        for key in self._former:
            if self._former[key] == mode:
                del self._former[key]

    def _enter(self, section: Store, record: Record) -> bool:
        ranked = _ranked(record.mode, {record, *_read(section)})
        if record not in ranked[:TABLE_SIZE]:
            return False
        self._put(section, record)
        self._memory.urgent = True
        for outdone in ranked[TABLE_SIZE:]:
            self._drop(section, outdone)
        return True

    def _put(self, section: Store, record: Record) -> None:
        section[record.key] = asdict(parse(asdict(record)))  # Keep nothing we could not read.

    def _drop(self, section: Store, record: Record) -> None:
        section.pop(record.key, None)
        if section is self._own:
            self._former[record.key] = record.mode


def every_record(memory: Memory) -> list[Record]:
    games = sorted(group for group in memory.groups if not group.startswith(RECORDS))
    return [record for game in games for record in Records(memory, game).all()]


def _order(record: Record) -> tuple[str, str, int, str, str, str]:
    """Best first within a mode. Of equal scores, the earlier stands."""
    return record.game, record.mode, -record.score, record.date, record.name, record.play


def _ranked(mode: str, records: Iterable[Record]) -> list[Record]:
    return sorted((record for record in records if record.mode == mode), key=_order)


def _read(*sections: Store) -> set[Record]:
    records = set()
    for section in sections:
        for value in section.values():
            with suppress(ValueError):  # One odd entry must not cost the table.
                records.add(parse(value))
    return records


def parse(value: object) -> Record:
    """The record that a JSON value holds. Raises ValueError with what is wrong."""
    types = {part.name: part.type for part in fields(Record)}
    if not isinstance(value, dict) or value.keys() != types.keys():
        raise ValueError("a record does not have the six usual fields")
    for name, expected in types.items():
        if type(value[name]) is not expected:
            raise ValueError(f"a record's {name} is of the wrong type")
    record = Record(**value)
    if len(record.name) > NAME_LIMIT:
        raise ValueError(f"a name is over the limit of {NAME_LIMIT} characters")
    if record.name != clean_name(record.name):
        raise ValueError("a name has control characters or stray spaces")
    if not all(len(word) <= 32 and word.isprintable() for word in (record.game, record.mode)):
        raise ValueError("a record's game or mode is not a plain word")
    if abs(record.score) >= 10**15:
        raise ValueError("a score is beyond belief")
    with suppress(ValueError):
        if date.fromisoformat(record.date).isoformat() == record.date:
            return record
    raise ValueError("a record's date is not a date")


def export(records: Iterable[Record], when: datetime) -> bytes:
    """One file that carries these records, of any games."""
    entries = {
        f"{MINE}/{record.key}": json.dumps(asdict(record), separators=(",", ":"))
        for record in records
    }
    try:
        return beam.pack("records", entries, when)
    except ValueError as error:
        raise InputError(f"these records do not fit in one file: {error}") from None


def read_beam(data: bytes) -> list[Record]:
    """The records, not yet verified, in a beamed file or a copy of a game's own database."""
    texts = [text for key, text in beam.unpack(data).items() if key.startswith(RECORD_KEYS)]
    if not texts and beam.kind_of(data) != beam.BEAM:
        raise InputError("this database holds no records")
    try:
        return sorted({parse(json.loads(text)) for text in texts}, key=_order)
    except ValueError as error:
        raise InputError(str(error)) from None


@dataclass
class Receipt:
    added: int = 0
    already: int = 0
    missed: int = 0
    refused: list[tuple[str, str]] = field(default_factory=list)  # The name and the reason.

    @property
    def summary(self) -> str:
        sentences = [f"Added {counted(self.added, 'record')}."]
        if self.already:
            sentences.append(f"{self.already:,} already here.")
        if self.missed:
            sentences.append(f"{self.missed:,} missed the top ten.")
        return " ".join(sentences)

    def __str__(self) -> str:
        sentences = [self.summary]
        sentences += [f"Refused {name}: {reason}." for name, reason in self.refused[:3]]
        if self.refused[3:]:
            sentences.append(f"Refused {len(self.refused) - 3:,} more.")
        return printable(" ".join(sentences))


def verified(record: Record, verify: Callable[[Record], None]) -> Record:
    """The record without padding, unless its game needs the spaces. Raises ValueError if false."""
    lines = (" ".join(line.split()) for line in record.play.split("\n"))
    tidied = replace(record, play="\n".join(filter(None, lines)))
    if tidied != record:
        with suppress(Exception):  # An applet's verifier may trip on a form that it never wrote.
            verify(tidied)
            return tidied
    verify(record)
    return record


def merge(records: Iterable[Record], memory: Memory, games: Iterable[Manifest]) -> Work[Receipt]:
    """Verify each record and keep those that rank, pausing after every one."""
    verifiers = {game.word: game.verify for game in games}
    report = Receipt()
    full = set()  # The best come first, so after one miss the rest of that table miss too.
    for record in sorted(records, key=_order):
        kept, table = Records(memory, record.game), (record.game, record.mode)
        try:
            if not (verify := verifiers.get(record.game)):
                raise ValueError(f"no game here can check a record of {record.game}; install it")
            if record in kept or (tidied := verified(record, verify)) in kept:
                report.already += 1
            elif table not in full and kept.receive(tidied):
                report.added += 1
            else:
                full.add(table)
                report.missed += 1
        except ValueError as error:
            reason = printable(str(error)[:100]).rstrip(".")
            report.refused.append((record.name or "a nameless record", reason))
        yield
    return report
