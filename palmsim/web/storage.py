"""Storage in a browser: an item of localStorage for each entry, so that tabs merge key by key."""

import json

from palmsim.events import Event, Notice, Stored
from palmsim.outputs import Changes, Collect, Save, Send, StorageRequest
from palmsim.storage.base import Storage
from palmsim.storage.database import NAME, beam_name
from palmsim.storage.memory import Entries, Memory
from palmsim.web.browser import Browser, Store
from palmsim.words import counted

PREFIX = "palmsim/1/"  # Then a database, a slash and a key. Another format takes another number.

_FULL = "This browser's storage is full, so what is new is not saved."
_FORBIDDEN = "This browser lets the page save nothing."


class BrowserStorage(Storage):
    place = "this browser"
    can_beam = on_page = True

    def __init__(self, store: Store, browser: Browser, seat: int) -> None:
        self._store, self._browser, self._seat = store, browser, seat
        self._forbidden = False
        self._refused: dict[str, str] = {}  # Items that wait for room.
        self._theirs: Changes = {}
        self._notices: list[Event] = []

    @property
    def trouble(self) -> str:
        """Why closing the page would lose something, if it would."""
        if self._forbidden:
            return _FORBIDDEN
        return _FULL if self._refused else ""

    def open(self) -> Memory:
        items = self._store.read_all(PREFIX)
        if not items:
            self._forbidden, self.place = True, "this tab, until it closes"
        databases: dict[str, Entries] = {}
        damaged = 0
        for name, text in sorted(json.loads(items or "{}").items()):
            if place := _place_of(name, text):
                databases.setdefault(place[0], {})[place[1]] = text
            else:
                damaged += 1
        if damaged:
            self._notices.append(
                Notice(f"Passed over {counted(damaged, 'damaged item')} in storage.")
            )
        return Memory(databases, self._seat)

    def carry_out(self, errand: StorageRequest) -> None:
        match errand:
            case Save(changes) if not self._forbidden:
                self._save(changes)
            case Send(data):
                self._browser.download(beam_name(data), data)
            case Collect():
                self._browser.pick_files()

    def hear(self, name: str, text: str | None) -> None:
        """Another tab has set this item, or removed it."""
        if name not in self._refused and (place := _place_of(name, text)):
            self._theirs.setdefault(place[0], {})[place[1]] = text

    def news(self, *, thoroughly: bool = False) -> list[Event]:
        if thoroughly:
            self._write(self._refused)
        stored = [Stored(name, changed) for name, changed in self._theirs.items() if changed]
        notices, self._notices, self._theirs = self._notices, [], {}
        return [*stored, *notices]

    def close(self) -> list[Event]:
        return self.news(thoroughly=True)

    def _save(self, changes: Changes) -> None:
        was_full = bool(self._refused)
        items: dict[str, str] = {}
        waiting: dict[str, str] = {}
        for database, changed in changes.items():
            for key, text in changed.items():
                name = f"{PREFIX}{database}/{key}"
                self._theirs.get(database, {}).pop(key, None)  # Ours is the later word.
                self._refused.pop(name, None)
                if text is None:
                    self._store.remove(name)
                    waiting = self._refused  # There may be room now.
                else:
                    items[name] = text
        self._write(waiting | items)
        if self._refused and not was_full:
            self._notices.append(Notice(f"{_FULL} You can play on, and Back up keeps it all."))

    def _write(self, items: dict[str, str]) -> None:
        """The shortest go first, so that one large database does not crowd out the scores."""
        for name, text in sorted(items.items(), key=lambda item: len(item[1])):
            if self._store.write(name, text):
                self._refused.pop(name, None)
            else:
                self._refused[name] = text


def _place_of(name: str, text: str | None) -> tuple[str, str] | None:
    """An item's database and key, unless it is none of ours or would trip an applet."""
    database, slash, key = name.removeprefix(PREFIX).partition("/")
    if not (name.startswith(PREFIX) and slash and NAME.fullmatch(database)):
        return None
    try:
        json.loads("null" if text is None else text)
    except (ValueError, RecursionError):
        return None
    return database, key
