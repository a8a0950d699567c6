"""Storage in a browser: IndexedDB, through assets/web/storage.js."""

import errno
import json
import re
from collections.abc import Callable, Iterable, Mapping
from pkgutil import resolve_name
from typing import NamedTuple, TypeAlias

from palmsim.events import Notice
from palmsim.formats import memodb
from palmsim.outputs import AskClipboard, Changes, Collect, Save, Send, StorageRequest
from palmsim.storage.base import DisplacedError, Reclaimed, Saved, Storage, StorageNews
from palmsim.storage.memory import RECORDS, SYSTEM, Groups, Memory
from palmsim.storage.records import MINE
from palmsim.web.browser import Browser

Row: TypeAlias = tuple[str, str, str | None]  # A group, a key and its text. None removes.

# Few visits need these.
_READ_FORMAT_1 = "palmsim.storage.migration:read_browser"
_PACK_BACKUP = "palmsim.hotsync.backup:pack"

# The names of failures. The first two are storage.js's own, and the rest are the browser's.
_DISPLACED, _ERASED, _NEWER, _FULL = "Displaced", "Erased", "VersionError", "QuotaExceededError"


class Found(NamedTuple):
    """What storage.js finds when it takes the handheld."""

    rows: list[Row] | None  # None if they could not be read.
    unstored: list[Row]  # The last owner's parting changes, if there was no room for them.
    old: dict[str, str]  # Format 1's items, unless they have been migrated.
    failure: str


class BrowserStorage(Storage):
    """One transaction is under way at a time, so none can outlive a failure that it builds on."""

    can_beam = on_page = True

    def __init__(self, browser: Browser, found: str, tell: Callable[[str], None]) -> None:
        self._browser, self._tell = browser, tell
        self.address = browser.address
        self._news: list[StorageNews] = []
        self._saves: list[tuple[Save, Saved]] = []
        self._under_way = 0  # So many of those are in the transaction.
        self._asked_to_persist = False
        self._groups = self._read(found)
        self.precious = _is_worth_keeping(self._groups)  # The user has something to lose.

    def _read(self, text: str) -> Groups:
        found = Found(**json.loads(text))
        self.place = "this tab, until it closes" if found.failure else "this browser"
        self.trouble = "This browser lets the page save nothing." if found.failure else ""
        if found.failure == _NEWER:
            self.trouble = "The data is from a newer palmsim, and is left as it is."
        self._unstored = _grouped(found.unstored)
        self._afresh = bool(found.old)  # Everything is unstored.
        if found.old:
            read = resolve_name(_READ_FORMAT_1)
            old: Groups = read(found.old, lambda words: self._news.append(Notice(words)))
            return old
        return {
            group: {key: text for key, text in entries.items() if text is not None}
            for group, entries in _grouped([*(found.rows or ()), *found.unstored]).items()
        }

    # For the session.

    def open(self) -> Groups:
        groups, self._groups = self._groups, {}
        return groups

    def reclaim(self) -> None:
        self._browser.reclaim()

    def save(self, save: Save, done: Saved) -> None:
        self._saves.append((save, done))

    def carry_out(self, request: StorageRequest) -> None:
        match request:
            case Send(data, what):
                name = "-".join(["palmsim", *re.findall(r"\w+", what[:40].lower())]) + ".pdb"
                self._browser.download(name, data)
                self._tell(f"Downloaded {name}. Send it to a friend, who chooses Install a file.")
            case Collect():
                self._browser.pick_files()
            case AskClipboard():
                self._browser.paste()

    def news(self, *, thoroughly: bool = False) -> list[StorageNews]:
        news, self._news = self._news, []
        return news

    def rescue(self, memory: Memory) -> str:
        name = f"palmsim-rescue-{memory.now():%Y%m%d-%H%M%S}.zip"
        self._browser.download(name, resolve_name(_PACK_BACKUP)(memory, rescue=True))
        return f"What could not be saved was downloaded as {name}. Install it to get it back."

    def close(self) -> None:
        if self._saves and not self.trouble:
            self._browser.leave(_as_rows(save for save, _ in self._saves))

    # For the page.

    def back_up(self, memory: Memory) -> None:
        name = f"palmsim-backup-{memory.now():%Y-%m-%d}.zip"
        self._browser.download(name, resolve_name(_PACK_BACKUP)(memory))
        self._tell(f"Downloaded {name}. Install a file brings it back, here or elsewhere.")

    def take_unstored(self, memory: Memory) -> Changes:
        """What must be saved although the handheld has not changed it."""
        unstored, self._unstored = self._unstored, {}
        if self._afresh:
            self._afresh = False
            return {group: dict(entries) for group, entries in memory.groups.items() if entries}
        return unstored

    def flush(self) -> None:
        """Start one transaction of all the saves that wait, unless one is under way."""
        if self.trouble:
            self._end(len(self._saves), OSError(errno.EPERM, self.trouble))
        if self._under_way or not self._saves:
            return
        saves = [save for save, _ in self._saves]
        self._under_way = len(saves)
        self._browser.save(_as_rows(saves), any(save.urgent for save in saves))
        if not self._asked_to_persist and any(_is_worth_keeping(save.changes) for save in saves):
            self._asked_to_persist = self.precious = True
            self._browser.persist()

    # From storage.js.

    def reclaimed(self, found: str) -> None:
        self._news.insert(0, Reclaimed(self._read(found)))

    def saved(self, failure: str) -> None:
        count, self._under_way = self._under_way, 0
        if not failure:
            self._end(count, None)
        elif failure in (_DISPLACED, _ERASED):
            self.checked(failure)
        else:
            words = "is full" if failure == _FULL else f"has failed ({failure})"
            self._end(len(self._saves), OSError(errno.EIO, f"This browser's storage {words}"))

    def checked(self, failure: str) -> None:
        # After any other failure it may be gone. Saving it all either mends that or warns.
        self._afresh = failure != _DISPLACED
        if failure == _DISPLACED:
            self._end(len(self._saves), DisplacedError())
            self._news.append(DisplacedError())
        elif failure == _ERASED:  # The saves that wait will go with all the rest.
            self._news.append(Notice("This browser's storage was erased. Saving it all afresh."))

    def _end(self, count: int, error: DisplacedError | OSError | None) -> None:
        ended, self._saves = self._saves[:count], self._saves[count:]
        for _, done in ended:
            done(error)


def _grouped(rows: Iterable[Row]) -> Changes:
    changes: Changes = {}
    for group, key, text in rows:
        changes.setdefault(group, {})[key] = text
    return changes


def _as_rows(saves: Iterable[Save]) -> str:
    latest = {
        (group, key): text
        for save in saves
        for group, changed in save.changes.items()
        for key, text in changed.items()
    }
    return json.dumps([(*place, text) for place, text in latest.items()])


def _is_worth_keeping(changes: Mapping[str, Mapping[str, str | None]]) -> bool:
    """It holds a score, a database, or more memos than the samples."""
    memos = sum(map(bool, changes.get(RECORDS + memodb.NAME, {}).values()))
    samples = sum(key.startswith("samples/") for key in changes.get(SYSTEM, ()))
    keys = (key for changed in changes.values() for key in changed)
    databases = {group for group in changes if group.startswith(RECORDS)} - {RECORDS + memodb.NAME}
    return memos > samples or bool(databases) or any(key.startswith(f"{MINE}/") for key in keys)
