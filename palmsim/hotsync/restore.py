"""Adding a backup, or something from the trash, to a handheld.

Restoring is a union, so doing it twice, or there and back, adds nothing. Where only one of two
things can stay, the other goes to the trash.
"""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, get_args

from palmsim.errors import InputError
from palmsim.formats import memodb, pdb
from palmsim.formats.text import read_json
from palmsim.hotsync import backup
from palmsim.hotsync.archive import Archive, is_litter
from palmsim.hotsync.log import LogLine, Steps, failure
from palmsim.manifest import Manifest
from palmsim.storage import files, migration
from palmsim.storage.databases import HEADERS, Databases
from palmsim.storage.memory import OWN, RECORDS, SYSTEM, Groups, Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import FORMER, MINE, RECORD_KEYS, Records, parse, verified
from palmsim.storage.settings import check_setting
from palmsim.storage.trash import CONTENTS, LABELS, Kind, Trash, TrashItem
from palmsim.words import counted
from palmsim.work import Work, in_steps

_UNPACKED_LIMIT = 128 * 2**20  # A full handheld and its trash, which is in base64.
_GROUP = re.compile(r"palmsim/([a-z0-9][a-z0-9_-]{0,22})\.json")
# Where the user was in Memo Pad goes by IDs, which are not the same on another handheld.
_NOT_APPLETS = (LABELS, CONTENTS, HEADERS, "memo")
_NOT_RESTORED = ("trash/serial", f"{OWN}unclean")
_SYSTEM_TEXTS = ("running", "applet", "hotsync log", "hotsync time")
_NUMBER = r"-?[0-9]+\.?[0-9]*(e[-+]?[0-9]{1,2})?"
_CALC = re.compile(rf"({_NUMBER}|Error)\|{_NUMBER}\|[-+×÷]?\|(typing|given|)\|{_NUMBER}")
_TEXT = re.compile(r'"[\w -]*"')
_BATCH = 50  # Entries in one step.


def restore_from_trash(item: TrashItem, memory: Memory) -> Work[None]:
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
    trash.erase(item.key)


def _by_serial(entry: tuple[str, str]) -> tuple[int, str]:
    """The order of the trash's labels, which cannot yet be trusted to hold numbers."""
    serial = entry[1].partition(",")[0]
    return len(serial), serial


def _check_system(key: str, value: Any) -> None:
    name = key.removeprefix(OWN)
    if key.startswith("prefs/"):
        check_setting(key.removeprefix("prefs/"), value)
    elif name in _SYSTEM_TEXTS and not isinstance(value, str):
        raise TypeError
    elif name == "calc" and not (type(value) is list and _CALC.fullmatch("|".join(value))):
        raise ValueError("it is not a calculator's state")


class Restorer:
    def __init__(self, memory: Memory, manifests: Iterable[Manifest]) -> None:
        self._memory, self._trash = memory, Trash(memory)
        self._manifests = {manifest.word: manifest for manifest in manifests}
        self._lines: list[LogLine] = []
        self._groups: Groups = {}  # The backup's, as are the databases.
        self._databases: list[bytes] = []
        self._is_rescue = False  # It holds what could not be saved, and so is the later word.

    def restore(self, zipped: Archive) -> Steps:
        """Raises InputError unless some of it can be read."""
        if zipped.size > _UNPACKED_LIMIT:
            raise InputError(f"this backup holds over the limit of {_UNPACKED_LIMIT >> 20} MiB")
        mark = backup.read_mark(zipped)
        self._is_rescue = bool(mark.get("rescue") or mark.get("before"))
        yield from self._unpack(zipped)
        if mark["format"] < backup.FORMAT:
            self._upgrade()
        # The trash comes first, so that it pushes out nothing that is displaced now.
        labels = sorted(self._groups.get(LABELS, {}).items(), key=_by_serial)
        yield from in_steps(self._trash_item, labels, _BATCH)
        for data in self._databases:
            yield from self._database(data)
        for word in sorted(self._groups.keys() - {*_NOT_APPLETS}):
            yield from self._applet(word)
        return self._lines

    def _unpack(self, zipped: Archive) -> Work[None]:
        folder = zipped.folder_of(backup.MARK)
        for info in zipped.members:
            name = info.filename.removeprefix(folder)
            try:
                if name != backup.MARK and not is_litter(name):
                    self._take(name, zipped.read(info))
            except (InputError, ValueError) as error:
                self._lines.append(failure(name, error))
            yield

    def _take(self, name: str, data: bytes) -> None:
        if group := _GROUP.fullmatch(name):
            entries = read_json(data.decode())
            if type(entries) is not dict or any(type(text) is not str for text in entries.values()):
                raise ValueError("it is damaged")
            for key, text in entries.items():
                (key + text).encode()  # No save could take half a surrogate pair.
            self._groups[group[1]] = entries
        elif name.startswith("palm/"):
            pdb.check(data)
            self._databases.append(data)
        else:
            raise ValueError("it is no part of a backup")

    def _upgrade(self) -> None:
        """In format 1 the memos were entries, and MemoDB was there only for other tools."""
        troubles: list[str] = []
        groups = migration.upgrade(self._groups, troubles.append)
        self._lines += [LogLine("Format 1", text, error=True) for text in troubles]
        memos = Databases(Memory(groups, lambda: datetime.min))[memodb.NAME]
        others = [data for data in self._databases if pdb.header(data).name != memodb.NAME]
        self._databases = [memos.file(), *others]
        self._groups = {name: groups[name] for name in groups if not name.startswith(RECORDS)}

    def _refuse(self, title: str, what: str, error: Exception) -> None:
        cause = files.cause(error) if isinstance(error, ValueError) else "it is of the wrong type"
        self._lines.append(LogLine(title, f"refused {what[:40]}: {cause}.", error=True))

    def _check(self, word: str, key: str, value: Any) -> None:
        """Raises whatever an applet's own check does."""
        manifest = self._manifests.get(word)
        if check := _check_system if word == SYSTEM else manifest and manifest.check_entry:
            check(key, value)

    def _trash_item(self, entry: tuple[str, str]) -> None:
        key, label = entry
        try:
            item = TrashItem._make([*read_json(label), key])
            self._check_item(item, data := b64decode(self._groups[CONTENTS][key]))
        except Exception as error:
            self._refuse("Trash", label, error)
        else:
            self._trash.put(item.kind, item.name, item.reason, data, again=False)

    def _check_item(self, item: TrashItem, data: bytes) -> None:
        if list(map(type, item)) != [int, str, str, str, str] or item.kind not in get_args(Kind):
            raise TypeError
        item.name.encode()
        if item.kind == "game":
            if item.name in (SYSTEM, *_NOT_APPLETS) or not re.fullmatch(r"[\w-]+", item.name):
                raise ValueError("it is no applet's")
            for key, value in read_json(data.decode()).items():
                self._check(item.name, OWN + key.encode().decode(), value)
        elif pdb.check(data).is_prc and item.kind == "memo":
            raise ValueError("it holds no memos")

    def _database(self, data: bytes) -> Work[None]:
        name = pdb.header(data).name
        try:
            if name == memodb.NAME:
                name, memos, source = "Memos", Memos(self._memory), pdb.decode(data)
                memos.take_categories_if_new(source)
                outcome = yield from memos.merge(source)
            else:
                outcome = self._later_database(data)
            self._lines.append(LogLine(name, outcome))
        except (InputError, OSError, ValueError) as error:
            self._lines.append(failure(name, error))
        yield

    def _later_database(self, data: bytes) -> str:
        theirs, databases = pdb.header(data), Databases(self._memory)
        ours = databases[theirs.name]
        if ours.holds(data):
            return "Already here."
        replaces = ours.exists
        if replaces and ours.summary.modified >= theirs.modified and not self._is_rescue:
            self._trash.put("database", theirs.name, "from a backup", data, again=False)
            return "The one here is not older, so the backup's is in the trash."
        databases.install(data)
        return "Restored. The one that was here is in the trash." if replaces else "Restored."

    def _applet(self, word: str) -> Work[None]:
        """One that is not here keeps its data for when it is installed."""
        title = self._manifests[word].name if word in self._manifests else word.capitalize()
        store, records = {}, {}

        def take(key: str) -> None:
            text = self._groups[word][key]
            try:
                self._check(word, key, value := read_json(text))
            except Exception as error:  # An applet's check may trip on a form that it never wrote.
                self._refuse(title, key.removeprefix(OWN), error)
                return
            if key.startswith(RECORD_KEYS):
                records[key] = value
            elif key.startswith(OWN) and word != SYSTEM:
                store[key.removeprefix(OWN)] = value
            elif not key.startswith(f"{FORMER}/") and key not in _NOT_RESTORED:
                chosen = self._is_rescue and not key.startswith(OWN)
                if chosen or key not in self._memory.entries(word):
                    self._memory.write(word, key, text)

        yield from in_steps(take, self._groups[word], _BATCH)
        added = 0
        for key, value in records.items():
            added += self._record(word, title, key, value)
            yield
        self._mark_former(word)
        if word != SYSTEM:
            outcome = f"Restored. Added {counted(added, 'record')}." if added else "Restored."
            self._lines.append(LogLine(title, outcome + self._game(word, store)))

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
                theirs = Memory({word: self._groups[word]})
                return kept.adopt(record, theirs.store(word, FORMER).keys())
            return record not in kept and kept.receive(record)
        except ValueError as error:
            self._refuse(title, name, error)
            return False

    def _mark_former(self, word: str) -> None:
        ours = self._memory.entries(word)
        for key, text in self._groups[word].items():
            section, _, digest = key.partition("/")
            if section == FORMER and f"{MINE}/{digest}" not in ours and _TEXT.fullmatch(text):
                self._memory.write(word, key, text)

    def _game(self, word: str, theirs: dict[str, Any]) -> str:
        """A game in progress with no move gives way to the backup's."""
        ours, manifest = dict(self._memory.own_store(word)), self._manifests.get(word)
        hook = manifest.under_way if manifest else None
        under_way: Callable[[dict[str, Any]], object] = hook or bool
        clash = any(ours.get(key, value) != value for key, value in theirs.items())
        if clash and (self._is_rescue or (under_way(theirs) and not under_way(ours))):
            self._trash.put_game(word, ours, "replaced")
            self._memory.replace_own(word, ours | theirs if hook else theirs)
            return " Its game in progress replaces the one here, which is in the trash."
        # Without the hook, nothing says that keys of two stores may be mixed.
        if (hook or not clash) and theirs | ours != ours:
            self._memory.replace_own(word, theirs | ours)
        if clash and under_way(theirs):
            self._trash.put_game(word, theirs, "from a backup", again=False)
            return " A game is under way here, so the backup's is in the trash."
        return ""
