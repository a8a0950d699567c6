"""Find: searches the memos, the DOCs, and the names and help of every application and applet."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from palmsim.applet.system import System
from palmsim.apps.memos import MemoPlace, add_samples, name_of
from palmsim.errors import InputError
from palmsim.geometry import Rect
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.storage import texts
from palmsim.storage.memos import Memos
from palmsim.ui.dialogs import Dialog, Input, Tips
from palmsim.ui.form import Action
from palmsim.ui.lists import ListBox
from palmsim.work import Work

_TITLE = "Find"
_ACCENTED = range(0xC0, 0x250)  # The codes of such Latin letters.
_EXCERPT_LENGTH = 60
_NAME_WIDTH = 90
_STEP = 16_000  # The characters that are searched in one step.
_OVERLAP = 1000  # For a match that lies across two steps.
_PER_MEMO = 500  # What a memo costs besides its own.


def open_find(system: System) -> None:
    def search(text: str) -> None:
        if wanted := " ".join(text.split()):
            system.desk.show(Matches(system, wanted))

    if all(form.title != _TITLE for form in system.desk.forms):
        system.desk.show(Input(_TITLE, "Find:", search, limit=24))


class _Hit(NamedTuple):
    name: str
    excerpt: str  # From the word that matches on. Empty if the name matches.
    open: Action


@cache
def _unaccented(letter: str) -> str:
    accented = re.match(r"LATIN \w+ LETTER (\w) WITH ", unicodedata.name(letter, ""))
    return accented[1].lower() if accented else letter.lower()[0]


def _with_any_accent(letter: str) -> str:
    plain = _unaccented(letter)
    kin = (other for other in map(chr, _ACCENTED) if _unaccented(other) == plain)
    return r"\s+" if letter == " " else f"[{re.escape(''.join((letter, plain, *kin)))}]"


def _pattern(wanted: str, *, anywhere: bool = False) -> re.Pattern[str]:
    """From a word's start, across line ends, and whatever the case and accents."""
    boundary = r"(?<!\w)" if wanted[0].isalnum() and not anywhere else ""
    letters = unicodedata.normalize("NFC", wanted)
    return re.compile(boundary + "".join(map(_with_any_accent, letters)), re.IGNORECASE)


def _help_hits(system: System, wanted: str) -> Iterator[_Hit]:
    def open_help(manifest: Manifest, excerpt: str) -> None:
        system.launch(manifest.word)
        system.desk.show(Tips(manifest.help, "Help", excerpt))

    in_name, in_help = _pattern(wanted, anywhere=True), _pattern(wanted)
    for manifest in system.manifests.values():
        text = " ".join(manifest.help.split())
        if in_name.search(manifest.name):
            yield _Hit(manifest.name, "", partial(system.launch, manifest.word))
        elif found := in_help.search(text):
            excerpt = text[text.rfind(" ", 0, found.start()) + 1 :][:_EXCERPT_LENGTH]
            yield _Hit(manifest.name, excerpt, partial(open_help, manifest, excerpt))


def _text_hit(system: System, which: int | str, name: str, found: re.Match[str]) -> _Hit:
    start = found.start()
    place = MemoPlace(which, selected=len(found[0]), offset=start)
    excerpt = " ".join(found.string[start : start + _EXCERPT_LENGTH].split())
    shown = "" if found.re.search(BOLD.fit(name, _NAME_WIDTH)) else excerpt
    return _Hit(name, shown, partial(system.launch, "memo", place))


class _Hits(ListBox):
    def __init__(self) -> None:
        self._names: list[str] = []
        self._hits: list[_Hit] = []
        super().__init__(self._names, (6, 32, 148, 99), lambda index: self._hits[index].open(), 0)

    def add(self, hit: _Hit) -> None:
        self._names.append(hit.name)
        self._hits.append(hit)

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        name = BOLD.fit(self.items[index], _NAME_WIDTH)
        screen.text(row.x + 2, row.y, name, BOLD)
        x = row.x + 6 + BOLD.width(name)
        screen.text(x, row.y, STANDARD.fit(self._hits[index].excerpt, row.right - 9 - x))


class Matches(Dialog):
    """The list grows while the memos are searched, and can be used meanwhile."""

    def __init__(self, system: System, wanted: str) -> None:
        super().__init__(_TITLE, 2)
        self._system, self._wanted, self._hits = system, wanted, _Hits()
        self._heading = "Searching"
        self.add_buttons({"Cancel": None})

    def start(self) -> None:
        for hit in sorted(_help_hits(self._system, self._wanted), key=lambda h: bool(h.excerpt)):
            self._add(hit)
        add_samples(self._system.memory)
        self.work(self._search_memos(), lambda _: None).call()  # A few memos need no waiting for.

    def _add(self, hit: _Hit) -> None:
        if not self._hits.items:
            self.widgets.insert(0, self._hits)
            self.focus, self.default = self._hits, None  # Enter opens the hit that is chosen.
        self._hits.add(hit)

    def _search_memos(self) -> Work[None]:
        pattern, searched = _pattern(self._wanted), 0
        for memo in Memos(self._system.memory):
            if found := pattern.search(memo.text):
                self._add(_text_hit(self._system, memo.id, name_of(memo), found))
            steps, searched = divmod(searched + len(memo.text) + _PER_MEMO, _STEP)
            yield from [None] * steps
        for database in texts.docs(self._system.memory):
            with suppress(InputError):  # Memo Pad says what is wrong with it.
                text = yield from texts.read_doc(database)
                for start in range(0, len(text), _STEP):
                    if found := pattern.search(text, start, start + _STEP + _OVERLAP):
                        self._add(_text_hit(self._system, database.name, database.name, found))
                        break
                    yield
            yield
        self._heading = "Matches" if self._hits.items else "No matches"

    def draw(self, screen: Screen) -> None:
        screen.text(6, 17, BOLD.fit(f'{self._heading} for "{self._wanted}"', 148), BOLD)
