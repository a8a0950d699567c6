"""Format 1, which had a file for each group, seats, and versions of a memo, into today's."""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias

from palmsim.errors import InputError, printable
from palmsim.formats import beam, memodb, pdb
from palmsim.formats.memodb import CATEGORY_COUNT, USUAL_CATEGORIES, Memo
from palmsim.formats.text import plain_line_ends, read_json
from palmsim.storage import files
from palmsim.storage.databases import Databases
from palmsim.storage.memory import OWN, SYSTEM, Entries, Groups, Memory
from palmsim.storage.records import MINE, RECORD_KEYS, parse
from palmsim.storage.trash import Trash

Tell: TypeAlias = Callable[[str], object]

ASIDE = "format-1"  # The folder where the old files end up.
BROWSER_PREFIX = "palmsim/1/"

_MEMOS, _SHELF = "memo-pad", "palm-shelf"
_GAMES = ("hattrick", "marbles")
_SAMPLES = ("hello", "doodle", "three-peaks", "three-peaks-art")
_NEW_WORDS = {"memo-pad": "memo", "hotsync-desk": "hotsync"}
# An applet could have one of these words, which are now the handheld's.
_NEW_WORDS |= {word: f"{word}_applet" for word in ("memo", "hotsync", "backup", "web", "play")}
_COPIES = {"previous": "written over", "found": "written over"}
_COPIES |= {"replaced": "replaced", "deleted": "deleted"}
_SEAT = re.compile(r"seat([0-9]{1,6})/(.*)", re.DOTALL)
_PALM_FILE = re.compile(r"[\w-]+-[0-9a-f]{10}(\.[0-9a-f]{8})?\.p(db|rc)")


# Where format 1 was kept.


def read_folder(folder: Path, tell: Tell) -> Groups:
    """Raises OSError if a file cannot be read, since a migration happens only once."""
    old = {name: _read_group(folder, name, tell) for name in _group_names(folder)}
    memory = Memory(upgrade(old, tell))
    for path in _palm_files(folder / "palm"):
        try:
            data = files.read_limited(path)
            Databases(memory)[pdb.header(data).name].load(data)
        except ValueError:
            tell(f"{path.name} is damaged, and is left out. The trash may have a copy.")
    for name, reason in _COPIES.items():
        for path in _palm_files(folder / "palm" / name):
            with suppress(ValueError):
                data = files.read_limited(path)
                Trash(memory, bounded=False).put("database", pdb.header(data).name, reason, data)
    return memory.groups


def read_browser(items: Mapping[str, str], tell: Tell) -> Groups:
    """From the items of localStorage, by name."""
    old: Groups = {}
    for name, text in items.items():
        group, _, key = name.removeprefix(BROWSER_PREFIX).partition("/")
        old.setdefault(group, {})[key] = text
    return upgrade(old, tell)


def put_old_files_aside(mark: Path, tell: Tell) -> None:
    """Without the mark, they have come since the migration. What fails is moved next time."""
    folder, were_read = mark.parent, mark.exists()
    aside = folder / ASIDE if were_read else files.unused(folder / ASIDE)
    with suppress(OSError):
        paths = [path for name in _group_names(folder) for path in _twins(folder, name)]
        if any(_PALM_FILE.fullmatch(path.name) for path in folder.glob("palm/**/*")):
            paths.append(folder / "palm")  # Otherwise it is the user's own.
        for path in filter(Path.exists, [*paths, *folder.glob("seat*.lock")]):
            aside.mkdir(exist_ok=True)
            path.rename(files.unused(aside / path.name))
        mark.unlink(missing_ok=True)
    if aside.exists() and not were_read:
        tell(f"An earlier release's files are now in {aside.name}. Open them with --data-dir.")


def _twins(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.pdb", folder / f"{name}.lastgood"


def _group_names(folder: Path) -> list[str]:
    """Other programs' files, and beams, are none of our business."""
    names = {path.stem for path in folder.glob("*.lastgood")}
    for path in filter(Path.is_file, folder.glob("*.pdb")):
        if beam.kind_of(files.read_limited(path, pdb.HEADER_SIZE)) == beam.DATA:
            names.add(path.stem)
    return sorted(name for name in names if re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name))


def _read_group(folder: Path, name: str, tell: Tell) -> Entries:
    main, copy = _twins(folder, name)
    with suppress(FileNotFoundError, InputError):
        return beam.unpack(files.read_limited(main))
    with suppress(FileNotFoundError, InputError):
        entries = beam.unpack(files.read_limited(copy))
        tell(f"{main.name} was missing or damaged. Using the last good copy.")
        return entries
    tell(f"{main.name} is damaged, and there is no good copy.")
    return {}


def _palm_files(folder: Path) -> list[Path]:
    """The oldest first."""
    paths = (path for path in folder.glob("*") if _PALM_FILE.fullmatch(path.name))
    return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path.name))


# Its entries.


def upgrade(old: Groups, tell: Tell) -> Groups:
    """One odd entry is told of, and costs no other."""
    memory = Memory(now=lambda: datetime.min)  # So that the same memos get the same IDs.
    for group, entries in sorted(old.items()):
        values = dict(_parsed(group, entries, tell))
        if group == _SHELF:
            for name, text in values.items():
                try:
                    Databases(memory)[name].load(b64decode(text))
                except (ValueError, TypeError):
                    tell(f"The database {printable(name)} is damaged, and is left out.")
        elif group == _MEMOS:
            _upgrade_memos(values, memory, tell)
        else:
            _upgrade_applet(_NEW_WORDS.get(group, group), values, memory)
    return memory.groups


def _parsed(group: str, entries: Entries, tell: Tell) -> Iterator[tuple[str, Any]]:
    for key, text in entries.items():
        try:
            yield key.encode(errors="replace").decode(), read_json(text)
        except ValueError:
            tell(printable(f"The entry {group}/{key[:40]} is damaged, and is left out."))


def _upgrade_applet(word: str, values: dict[str, Any], memory: Memory) -> None:
    seats: dict[int, dict[str, Any]] = {}
    shared: dict[str, Any] = {}
    for key, value in values.items():
        if seat := _SEAT.fullmatch(key):
            seats.setdefault(int(seat[1]), {})[seat[2]] = value
            continue
        if key.startswith(RECORD_KEYS):
            with suppress(ValueError):
                record = parse(value)
                if _NEW_WORDS.get(record.game) == word:
                    mode = word if record.mode == record.game else record.mode
                    record = replace(record, game=word, mode=mode)
                key, value = f"{key.partition('/')[0]}/{record.key}", asdict(record)
        shared[key] = value
    own, *others = [seats[number] for number in sorted(seats)] or [{}]
    if word == SYSTEM:  # Its seats hold no game, only marks and where the user was.
        own = {key: value for store in (*others, own) for key, value in store.items()}
        if isinstance(running := own.get("running"), str):
            own["running"] = _NEW_WORDS.get(running, running)
    else:
        for store in others:
            Trash(memory).put_game(word, store, "from another window")
    if word in _GAMES:
        _sum_statistics(shared)
        _note_level_reached(shared)
    for key, value in (shared | {OWN + key: value for key, value in own.items()}).items():
        memory.write(word, key, json.dumps(value, separators=(",", ":")))


def _sum_statistics(shared: dict[str, Any]) -> None:
    """Each mode's tallies, one for each seat, become one starting figure."""
    modes: dict[str, list[Any]] = {}
    for key in sorted(shared):
        if key.startswith("statistics/"):
            modes.setdefault(key.rpartition("/")[0], []).append(shared.pop(key))
    for mode, tallies in modes.items():
        total: Any = tallies  # If they are not tallies, a restore refuses them by name.
        with suppress(KeyError, TypeError, ValueError):
            total = {name: sum(tally[name] for tally in tallies) for name in ("played", "won")}
            total |= {
                "streak": tallies[0]["streak"],
                "best": max(tally["best"] for tally in tallies),
                "bands": list(map(sum, zip(*(tally["bands"] for tally in tallies), strict=True))),
            }
        shared[f"{mode}/before/{_digest(total)}"] = total


def _note_level_reached(shared: dict[str, Any]) -> None:
    """At first only the records showed it."""
    levels = [shared.get("shared/level reached", 1)]
    with suppress(KeyError, TypeError):
        for key, record in shared.items():
            if key.startswith(f"{MINE}/") and record["mode"] == "troubles":
                levels += map(int, re.findall(r"^[0-9]+/([0-9]{1,4}):", record["play"], re.M))
        if max(levels) > 1:
            shared["shared/level reached"] = max(levels)


def _upgrade_memos(values: dict[str, Any], memory: Memory, tell: Tell) -> None:
    header, slots = memodb.blank(), _category_slots(values)
    with suppress(KeyError, TypeError, ValueError):
        header = header._replace(app_info=bytes.fromhex(values["extra/block"]))
    found = []
    for key, value in values.items():
        if key.startswith("memo/") and f"gone/{key}" not in values:
            try:
                memo = Memo(plain_line_ends(value["text"]), value["category"], value["private"])
                record = memodb.record_of(memo._replace(id=int(value["number"]) % 2**24), slots)
                found.append((float(value["order"]), key, record))
            except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
                tell(printable(f"The entry {_MEMOS}/{key[:40]} is not a memo, and is left out."))
    database = Databases(memory)[memodb.NAME]
    if slots != USUAL_CATEGORIES or header != memodb.blank():
        database.header = memodb.with_categories(header, slots)
    for _, _, record in sorted(found):
        database.add(*record)
    for name in _SAMPLES:
        key = f"memo/{_digest([name])}/sample"
        if key in values or f"gone/{key}" in values:
            memory.store(SYSTEM, "samples")[name] = True


def _category_slots(values: dict[str, Any]) -> dict[str, int]:
    """Two windows could give one slot to two names."""
    wishes: dict[str, Any] = dict(USUAL_CATEGORIES)
    for key, slot in sorted(values.items()):
        if key.startswith("category/"):
            wishes[key.removeprefix("category/")[: memodb.CATEGORY_LIMIT]] = slot
    slots: dict[str, int] = {}
    for name, slot in wishes.items():
        free = [n for n in range(CATEGORY_COUNT) if n not in slots.values()]
        if type(slot) is int and free:
            slots[name] = slot if slot in free else free[-1]
    return slots


def _digest(value: object) -> str:
    return beam.digest(json.dumps(value).encode())
