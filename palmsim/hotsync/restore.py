"""Adding a backup, or something from the trash, to a handheld.

Restoring is a union, so doing it twice, or there and back, adds nothing. Where only one of two
things can stay, the other goes to the trash.
"""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Generator, Iterable
from typing import Any, get_args

from palmsim.errors import InputError
from palmsim.formats import memodb, pdb
from palmsim.formats.text import read_json
from palmsim.hotsync.backup import Backup
from palmsim.hotsync.log import Line, Steps
from palmsim.manifest import Manifest
from palmsim.storage import files
from palmsim.storage.databases import HEADERS, Databases
from palmsim.storage.memory import OWN, SYSTEM, Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import FORMER, MINE, RECEIVED, Records, parse, verified
from palmsim.storage.settings import check_setting
from palmsim.storage.trash import CONTENTS, LABELS, Kind, Trash, TrashItem
from palmsim.words import counted

# Where the user was in Memo Pad goes by IDs, which are not the same on another handheld.
_NOT_APPLETS = (LABELS, CONTENTS, HEADERS, "memo")
_NOT_RESTORED = ("trash/serial", f"{OWN}unclean")
_SYSTEM_TEXTS = ("running", "applet", "hotsync log", "hotsync time")
_NUMBER = r"-?[0-9]+\.?[0-9]*(e[-+]?[0-9]{1,2})?"
_CALC = re.compile(rf"({_NUMBER}|Error)\|{_NUMBER}\|[-+×÷]?\|(typing|given|)\|{_NUMBER}")
_TEXT = re.compile(r'"[\w -]*"')
_BATCH = 50  # Entries in one step.


def restore(backup: Backup, memory: Memory, manifests: Iterable[Manifest]) -> Steps:
    restorer = _Restorer(backup, memory, {manifest.word: manifest for manifest in manifests})
    yield from restorer.trash()  # First, so that it pushes out nothing that is displaced now.
    for data in backup.databases:
        yield from restorer.database(data)
    for word in sorted(backup.groups.keys() - {*_NOT_APPLETS}):
        yield from restorer.applet(word)
    return restorer.lines


def restore_from_trash(item: TrashItem, memory: Memory) -> Generator[None, None, None]:
    """Whatever it displaces takes its place there. Raises OSError if there is no room."""
    trash = Trash(memory)
    if item not in trash:
        return
    data = trash.content(item)
    if item.kind == "memo":
        yield from Memos(memory).merge(pdb.decode(data))
    elif item.kind == "game":
        trash.put_game(item.name, memory.own_store(item.name), "replaced")
        memory.replace_own(item.name, json.loads(data))
    else:
        Databases(memory).install(data)
    trash.remove(item)


def _check_system(key: str, value: Any) -> None:
    name = key.removeprefix(OWN)
    if key.startswith("prefs/"):
        check_setting(key.removeprefix("prefs/"), value)
    elif name in _SYSTEM_TEXTS and not isinstance(value, str):
        raise TypeError
    elif name == "calc" and not (type(value) is list and _CALC.fullmatch("|".join(value))):
        raise ValueError("it is not a calculator's state")


class _Restorer:
    def __init__(self, backup: Backup, memory: Memory, manifests: dict[str, Manifest]) -> None:
        self._backup, self._memory, self._manifests = backup, memory, manifests
        self._trash = Trash(memory)
        self.lines = list(backup.troubles)

    def _refuse(self, title: str, what: str, error: Exception) -> None:
        cause = files.cause(error) if isinstance(error, ValueError) else "it is of the wrong type"
        self.lines.append(Line(title, f"refused {what[:40]}: {cause}.", error=True))

    def _check(self, word: str, key: str, value: Any) -> None:
        """Raises whatever an applet's own check does."""
        manifest = self._manifests.get(word)
        if check := _check_system if word == SYSTEM else manifest and manifest.check_entry:
            check(key, value)

    def trash(self) -> Generator[None, None, None]:
        groups, found = self._backup.groups, []
        for count, (key, label) in enumerate(groups.get(LABELS, {}).items()):
            try:
                item = TrashItem._make([*read_json(label), key])
                found.append(self._checked_item(item, b64decode(groups[CONTENTS][key])))
            except Exception as error:
                self._refuse("Trash", label, error)
            if count % _BATCH == 0:
                yield
        for count, (item, data) in enumerate(sorted(found)):
            self._trash.put(item.kind, item.name, item.reason, data, again=False)
            if count % _BATCH == 0:
                yield

    def _checked_item(self, item: TrashItem, data: bytes) -> tuple[TrashItem, bytes]:
        if list(map(type, item)) != [int, str, str, str, str] or item.kind not in get_args(Kind):
            raise TypeError
        item.name.encode()
        if item.kind == "game":
            if item.name in (SYSTEM, *_NOT_APPLETS) or not re.fullmatch(r"[\w-]+", item.name):
                raise ValueError("it is no applet's")
            for key, value in read_json(data.decode()).items():
                self._check(item.name, OWN + key.encode().decode(), value)
        elif item.kind == "memo" or not pdb.header(data).is_prc:
            pdb.check(data)
        return item, data

    def database(self, data: bytes) -> Generator[None, None, None]:
        name = pdb.header(data).name
        try:
            if name == memodb.NAME:
                name, memos, source = "Memos", Memos(self._memory), pdb.decode(data)
                memos.take_categories_if_new(source)
                outcome = yield from memos.merge(source)
            else:
                outcome = self._later_database(data)
            self.lines.append(Line(name, outcome))
        except (InputError, OSError, ValueError) as error:
            self.lines.append(Line(name, f"{files.cause(error)}.", error=True))
        yield

    def _later_database(self, data: bytes) -> str:
        theirs, databases = pdb.header(data), Databases(self._memory)
        ours = databases[theirs.name]
        if ours.holds(data):
            return "Already here."
        replaces = ours.exists
        if replaces and ours.summary.modified >= theirs.modified and not self._backup.is_rescue:
            self._trash.put("database", theirs.name, "from a backup", data, again=False)
            return "The one here is not older, so the backup's is in the trash."
        databases.install(data)
        return "Restored. The one that was here is in the trash." if replaces else "Restored."

    def applet(self, word: str) -> Generator[None, None, None]:
        """One that is not here keeps its data for when it is installed."""
        memory, entries = self._memory, self._backup.groups[word]
        title = self._manifests[word].name if word in self._manifests else word.capitalize()
        store, records, added = {}, [], 0
        for count, (key, text) in enumerate(entries.items()):
            try:
                value = read_json(text)
                self._check(word, key, value)
            except Exception as error:  # An applet's check may trip on a form that it never wrote.
                self._refuse(title, key.removeprefix(OWN), error)
                continue
            if key.startswith((f"{MINE}/", f"{RECEIVED}/")):
                records.append((key, value))
            elif key.startswith(OWN) and word != SYSTEM:
                store[key.removeprefix(OWN)] = value
            elif not key.startswith(f"{FORMER}/") and key not in _NOT_RESTORED:
                chosen = self._backup.is_rescue and not key.startswith(OWN)
                if chosen or key not in memory.entries(word):
                    memory.write(word, key, text)
            if count % _BATCH == 0:
                yield
        for key, value in records:
            added += self._record(word, title, key, value)
            yield
        self._mark_former(word)
        notes = [f"Added {counted(added, 'record')}."] if added else []
        if word != SYSTEM:
            self.lines.append(
                Line(title, " ".join(["Restored.", *notes, *self._game(word, store)]))
            )

    def _record(self, word: str, title: str, key: str, value: object) -> bool:
        """It is replayed if its game is here."""
        kept, name = Records(self._memory, word), "a record"
        verify = self._manifests[word].verify if word in self._manifests else None
        try:
            record = parse(value)
            name = record.name or name
            if record.game != word:
                raise ValueError("it is another game's")
            if kept.is_own(record) or key in self._memory.entries(word):
                return False
            record = verified(record, verify) if verify else record
            if key.startswith(f"{MINE}/"):
                return kept.adopt(record, Memory(self._backup.groups).store(word, FORMER).keys())
            return record not in kept and kept.receive(record)
        except ValueError as error:
            self._refuse(title, name, error)
            return False

    def _mark_former(self, word: str) -> None:
        ours = self._memory.entries(word)
        for key, text in self._backup.groups[word].items():
            section, _, digest = key.partition("/")
            if section == FORMER and f"{MINE}/{digest}" not in ours and _TEXT.fullmatch(text):
                self._memory.write(word, key, text)

    def _game(self, word: str, theirs: dict[str, Any]) -> list[str]:
        """A game in progress with no move gives way to the backup's."""
        ours, manifest = dict(self._memory.own_store(word)), self._manifests.get(word)
        hook = manifest.under_way if manifest else None
        under_way: Callable[[dict[str, Any]], bool] = hook or bool
        clash = any(ours.get(key, value) != value for key, value in theirs.items())
        if clash and (self._backup.is_rescue or (under_way(theirs) and not under_way(ours))):
            self._trash.put_game(word, ours, "replaced")
            self._memory.replace_own(word, ours | theirs if hook else theirs)
            return ["Its game in progress replaces the one here, which is in the trash."]
        # Without the hook, nothing says that keys of two stores may be mixed.
        if (hook or not clash) and theirs | ours != ours:
            self._memory.replace_own(word, theirs | ours)
        if clash and under_way(theirs):
            self._trash.put_game(word, theirs, "from a backup", again=False)
            return ["A game is under way here, so the backup's is in the trash."]
        return []
