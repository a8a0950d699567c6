"""Adding a backup to a handheld, which may be the one it came from or any other.

What the handheld has, it keeps. The exception is an entry that a rescue file shows to be out of
date: the handheld still holds just what the disk held when the newer one could not be saved.
"""

import json
import re
from collections.abc import Generator, Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import count

from palmsim.errors import InputError
from palmsim.formats import pdb
from palmsim.manifest import Manifest
from palmsim.storage import database, room
from palmsim.storage.backup import Backup
from palmsim.storage.log import Line, Steps, cause_of
from palmsim.storage.memory import MEMOS, SHELF, Entries, Memory, apply_changes, as_bytes
from palmsim.storage.memos import Memos, import_memos
from palmsim.storage.records import OWN, Records, merge, parse, verified
from palmsim.storage.shelf import Shelf
from palmsim.words import counted

# A restored database must leave room for the games still to be played.
_BYTES_LIMIT = database.SIZE_LIMIT - 1024 * 1024
_COUNT_LIMIT = 50_000
_ENTRY_OVERHEAD = 16
_SEAT = re.compile(r"seat([0-9]{1,6})/")
_RECORDS = (f"{OWN}/", f"{room.RECEIVED}/")


def restore(backup: Backup, memory: Memory, manifests: Iterable[Manifest]) -> Steps:
    lines = [Line(name, f"{cause}.", error=True) for name, cause in backup.troubles]
    manifests = list(manifests)
    for name in sorted(backup.databases.keys() | backup.before.keys()):
        part = _Part(memory, name, backup.databases.get(name, {}), backup.before.get(name, {}))
        if name == SHELF:
            lines += yield from _restore_shelf(part)
        elif name == MEMOS:
            lines += yield from _restore_memos(part)
        elif part.theirs and not part.fits():
            lines.append(Line(name, "its data would leave too little room.", error=True))
        elif part.theirs:
            lines += yield from _restore_entries(part, manifests)
    return lines


class _Part:
    """One database: ours here, and theirs in the backup."""

    def __init__(
        self, memory: Memory, name: str, theirs: Entries, before: dict[str, str | None]
    ) -> None:
        self.memory, self.name, self.theirs, self.before = memory, name, theirs, before

    @property
    def ours(self) -> Entries:
        return self.memory.databases.get(self.name, {})

    def write(self, key: str, text: str | None) -> None:
        self.memory.write(self.name, key, text)

    def is_open(self, key: str) -> bool:
        """Whether writing there would destroy nothing."""
        return self.ours.get(key) in (None, self.before.get(key), self.theirs.get(key))

    def remove_outdated(self) -> None:
        for key in self.before:
            if key not in self.theirs and self.is_open(key) and key in self.ours:
                self.write(key, None)

    def fits(self) -> bool:
        new = [item for item in self.theirs.items() if self.ours.get(item[0]) != item[1]]
        kept = [item for item in self.ours.items() if item[0] not in self.before]
        size = sum(
            len(json.dumps(key)) + len(text.encode()) + _ENTRY_OVERHEAD for key, text in kept + new
        )
        return not new or (size <= _BYTES_LIMIT and len(kept + new) <= _COUNT_LIMIT)


def _restore_shelf(part: _Part) -> Steps:
    shelf, lines = Shelf(part.memory), []
    part.remove_outdated()
    for name, entry in part.theirs.items():
        data = as_bytes(entry)
        try:
            if part.ours.get(name) == entry:
                outcome = "Already here."
            elif part.is_open(name):
                shelf.install(data)
                outcome = "Restored."
            else:
                other = shelf.spare_name(name, data)
                shelf.install(pdb.renamed(data, other))
                outcome = f'Restored as "{other}", since this handheld has another of its name.'
            lines.append(Line(name, outcome))
        except (OSError, ValueError) as error:
            lines.append(Line(name, f"{cause_of(error)}.", error=True))
        yield
    return lines


def _restore_memos(part: _Part) -> Steps:
    ours, theirs = Memos(part.memory), Memos(Memory({MEMOS: part.theirs}))
    part.remove_outdated()
    for key in part.theirs:
        if key.startswith("gone/") and key.endswith("/sample") and len(key) < 40:
            part.write(key, "true")
    for name, slot in theirs.categories().items():
        with suppress(InputError):  # Its memos are Unfiled, and the outcome says so.
            ours.add_category(name, slot)
    if "block" not in ours.extras and len(part.theirs.get("extra/block", "")) in range(1, 1100):
        ours.extras["block"] = theirs.extras["block"]
    try:
        outcome = yield from import_memos(ours, theirs.all())
    except (OSError, InputError) as error:
        return [Line("Memos", f"{cause_of(error)}.", error=True)]
    return [Line("Memos", outcome)]


def _restore_entries(part: _Part, manifests: list[Manifest]) -> Steps:
    title = next((each.name for each in manifests if each.word == part.name), part.name)
    our_games, their_games = _games(part.ours), _games(part.theirs)
    part.remove_outdated()
    notes = [] if part.name == "system" else _move_seats(part)
    differing = 0
    for key, text in part.theirs.items():
        if key.startswith(_RECORDS):
            continue
        if part.is_open(key):
            part.write(key, text)
        elif _SEAT.match(key):
            continue  # Only the system's are left, and they only say which screen was showing.
        elif not key.startswith("statistics/"):
            differing += 1
        elif not our_games & their_games:  # A stranger's games, none of them counted here.
            _add_tally(part, key, None)
        elif key in part.before and (their_games - our_games or _is_ahead(part, key)):
            _add_tally(part, key, part.before[key])
        elif their_games - our_games:
            _add_tally(part, key, part.ours[key])
    if differing:
        notes.append(f"Kept this handheld's choice of {counted(differing, 'setting')}.")
    added, refused = yield from _restore_records(part, manifests)
    if added:
        notes.insert(0, f"Added {counted(added, 'record')}.")
    refusals = [Line(title, f"refused {name}: {reason}.", error=True) for name, reason in refused]
    return [Line(title, " ".join(["Restored.", *notes])), *refusals]


def _games(entries: Entries) -> set[str]:
    """The digests of the owner's records. Handhelds that share one have a past in common."""
    return {key.partition("/")[2] for key in entries if key.startswith((f"{OWN}/", "former/"))}


def _move_seats(part: _Part) -> list[str]:
    """Where both have a game in progress in one seat, the backup's takes an empty seat."""
    notes, ours, theirs = [], _seats(part.ours), _seats(part.theirs)
    part.theirs = dict(part.theirs)
    for seat, entries in sorted(theirs.items()):
        if all(part.is_open(f"seat{seat}/{key}") for key in entries):
            continue
        for key in entries:
            del part.theirs[f"seat{seat}/{key}"]
        if entries not in ours.values():
            free = next(number for number in count(1) if number not in ours | theirs)
            ours[free] = entries
            apply_changes(part.theirs, {f"seat{free}/{key}": text for key, text in entries.items()})
            notes.append(f"Its play in progress opens in window {free}, when that many are open.")
    return notes


def _seats(entries: Entries) -> dict[int, Entries]:
    seats: dict[int, Entries] = {}
    for key, text in entries.items():
        if (seat := _SEAT.match(key)) and seat[1] == str(int(seat[1])):
            seats.setdefault(int(seat[1]), {})[key[seat.end() :]] = text
    return seats


def _is_ahead(part: _Part, key: str) -> bool:
    with suppress(KeyError, TypeError):
        return bool(json.loads(part.theirs[key])["played"] > json.loads(part.ours[key])["played"])
    return False


def _add_tally(part: _Part, key: str, counted_here: str | None) -> None:
    """A mode's statistics are the sum of its tallies, so theirs becomes one more."""
    text = part.theirs[key]
    with suppress(KeyError, TypeError, ValueError):  # They are not the games' tallies.
        tally = json.loads(text)
        if counted_here:
            old = json.loads(counted_here)
            for name in "played", "won":
                tally[name] = max(tally[name] - old[name], 0)
            bands = zip(tally["bands"], old["bands"], strict=True)
            tally["bands"] = [max(new - was, 0) for new, was in bands]
        if tally["played"]:
            digest = sha256(f"{key} {text}".encode(errors="replace")).hexdigest()[:8]
            part.write(f"{key.rpartition('/')[0]}/restored-{digest}", json.dumps(tally))


def _restore_records(
    part: _Part, manifests: list[Manifest]
) -> Generator[None, None, tuple[int, list[tuple[str, str]]]]:
    """Each is replayed if its game is here. If not, it is kept for when the game is installed."""
    verify = next((each.verify for each in manifests if each.word == part.name), None)
    checker = Manifest(part.name, part.name, lambda: NotImplemented, verify=verify or _trust)
    kept, friends, refused, added = Records(part.memory, part.name), [], [], 0
    for key, text in part.theirs.items():
        if not key.startswith(_RECORDS) or key in part.ours:
            continue
        name = "a record"
        try:
            record = parse(json.loads(text))
            name = record.name or name
            if record.game != part.name:
                raise ValueError("it is another game's")
            if key.startswith(f"{room.RECEIVED}/"):
                friends.append(record)
            elif not kept.is_own(record) and kept.adopt(verified(record, verify or _trust)):
                added += 1
        except ValueError as error:
            refused.append((name, cause_of(error)))
        yield
    receipt = yield from merge(friends, part.memory, [checker])
    return added + receipt.added, refused + receipt.refused


def _trust(record: object) -> None:
    """The verifier for a game that has none here."""
