"""Find: searches the memos, and the names and help of every application and applet."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from palmsim.applet.system import System
from palmsim.geometry import Rect
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.ui.dialogs import Dialog, Input, Tips
from palmsim.ui.lists import ListBox
from palmsim.ui.widget import Action

_TITLE = "Find"
_EXCERPT_LENGTH = 60
_NAME_WIDTH = 90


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


def _search(text: str, wanted: str) -> re.Match[str] | None:
    """From a word's start, and across line ends."""
    boundary = r"(?<!\w)" if wanted[0].isalnum() else ""
    return re.search(boundary + r"\s+".join(map(re.escape, wanted.split())), text, re.IGNORECASE)


def _help_hits(system: System, wanted: str) -> Iterator[_Hit]:
    def open_help(manifest: Manifest, excerpt: str) -> None:
        system.launch(manifest.word)
        system.desk.show(Tips(manifest.help, "Help", excerpt))

    for manifest in system.manifests.values():
        text = " ".join(manifest.help.split())
        if wanted.lower() in manifest.name.lower():
            yield _Hit(manifest.name, "", partial(system.launch, manifest.word))
        elif found := _search(text, wanted):
            excerpt = text[text.rfind(" ", 0, found.start()) + 1 :][:_EXCERPT_LENGTH]
            yield _Hit(manifest.name, excerpt, partial(open_help, manifest, excerpt))


def _memo_hits(system: System, wanted: str) -> Iterator[_Hit]:
    # Late, for a quick start.
    from palmsim.apps.memo.listing import name_of
    from palmsim.apps.memo.place import MemoSpan
    from palmsim.apps.memo.samples import add_samples
    from palmsim.storage.memos import Memos

    add_samples(system.memory)
    for memo in Memos(system.memory).all():
        if found := _search(memo.text, wanted):
            name, place = name_of(memo), MemoSpan(memo.key, *found.span())
            excerpt = " ".join(memo.text[found.start() :][:_EXCERPT_LENGTH].split())
            shown = "" if _search(BOLD.fit(name, _NAME_WIDTH), wanted) else excerpt
            yield _Hit(name, shown, partial(system.launch, "memo", place))


class _Hits(ListBox):
    def __init__(self, hits: list[_Hit]) -> None:
        names = [hit.name for hit in hits]
        super().__init__(names, (6, 32, 148, 99), lambda index: hits[index].open(), 0)
        self._hits = hits

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        name = BOLD.fit(self.items[index], _NAME_WIDTH)
        screen.text(row.x + 2, row.y, name, BOLD)
        x = row.x + 6 + BOLD.width(name)
        screen.text(x, row.y, STANDARD.fit(self._hits[index].excerpt, row.right - 9 - x))


class Matches(Dialog):
    def __init__(self, system: System, wanted: str) -> None:
        super().__init__(_TITLE, 2)
        hits = sorted(_help_hits(system, wanted), key=lambda hit: bool(hit.excerpt))
        hits += _memo_hits(system, wanted)
        self._heading = f'{"Matches" if hits else "No matches"} for "{wanted}"'
        if hits:
            self.focus = _Hits(hits)
            self.widgets = [self.focus]
        self.add_buttons({"Cancel": None})
        if hits:
            self.default = None  # Enter opens the hit that the arrows chose.

    def draw(self, screen: Screen) -> None:
        screen.text(6, 17, BOLD.fit(self._heading, 148), BOLD)
