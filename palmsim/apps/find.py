"""Find: searches the names and help of every application and applet."""

import re

from palmsim.door.system import System
from palmsim.geometry import Rect
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.ui.dialogs import Dialog, Input, Tips
from palmsim.ui.lists import ListBox

_TITLE = "Find"


def open_find(system: System) -> None:
    def search(text: str) -> None:
        if wanted := " ".join(text.split()):
            system.desk.show(Matches(system, wanted))

    if all(form.title != _TITLE for form in system.desk.forms):
        system.desk.show(Input(_TITLE, "Find:", search, limit=24))


def _excerpt(manifest: Manifest, wanted: str) -> str | None:
    """The help from the word that matches on; empty if the name matches; None if nothing does."""
    if wanted.lower() in manifest.name.lower():
        return ""
    text = " ".join(manifest.help.split())
    found = re.search(rf"(?<!\w){re.escape(wanted)}", text, re.IGNORECASE)  # From a word's start.
    return text[text.rfind(" ", 0, found.start()) + 1 :][:60] if found else None


class _Hits(ListBox):
    excerpts: list[str]

    def draw_item(self, screen: Screen, index: int, row: Rect) -> None:
        name = BOLD.fit(self.items[index], 90)
        screen.text(row.x + 2, row.y, name, BOLD)
        x = row.x + 6 + BOLD.width(name)
        screen.text(x, row.y, STANDARD.fit(self.excerpts[index], row.right - 9 - x))


class Matches(Dialog):
    def __init__(self, system: System, wanted: str) -> None:
        super().__init__(_TITLE, 2)
        self._system, self._wanted = system, wanted
        found = [(manifest, _excerpt(manifest, wanted)) for manifest in system.manifests.values()]
        hits = [(manifest, excerpt) for manifest, excerpt in found if excerpt is not None]
        self._hits = sorted(hits, key=lambda hit: bool(hit[1]))
        if hits:
            names = _Hits([hit[0].name for hit in self._hits], (6, 32, 148, 99), self._open, 0)
            names.excerpts = [excerpt for _, excerpt in self._hits]
            self.widgets = [names]
            self.focus = names
        self.add_buttons({"Cancel": None})
        if hits:
            self.default = None  # Enter opens the hit that the arrows chose.

    def _open(self, index: int) -> None:
        manifest, excerpt = self._hits[index]
        self._system.launch(manifest.word)
        if excerpt:
            self.show(Tips(manifest.help, "Help", excerpt))

    def draw(self, screen: Screen) -> None:
        heading = f'{"Matches" if self._hits else "No matches"} for "{self._wanted}"'
        screen.text(6, 17, BOLD.fit(heading, 148), BOLD)
