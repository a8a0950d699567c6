"""Memo Pad: the list of memos, and where the user was."""

from functools import partial
from typing import Any

from palmsim.apps.application import Application
from palmsim.apps.beam import beam_memos
from palmsim.apps.categories import category_trigger
from palmsim.apps.doc_reader import DocReader
from palmsim.apps.memo_editor import MemoEditor
from palmsim.apps.memos import MemoPlace, add_samples, name_of
from palmsim.errors import printable
from palmsim.formats.memodb import ALL, UNFILED, Memo
from palmsim.geometry import clamped
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.storage import texts
from palmsim.storage.databases import HEADERS
from palmsim.storage.memos import Memos
from palmsim.ui.controls import Button, Scrollbar
from palmsim.ui.form import Action, MenuItem, Widget
from palmsim.ui.lists import ROW

_TOP, _ROWS = 18, 11
_WATCH_TICKS = 50  # Between looks for what an install has changed.


class _MemoRow(Widget):
    def __init__(self, name: str, number: str, row: int, action: Action) -> None:
        super().__init__(name, (0, _TOP + ROW * row, 152, ROW), action)
        self._number = number

    def draw(self, screen: Screen) -> None:
        indent = max(13, STANDARD.width(self._number) + 1)
        screen.text(indent, self.bounds.y, self._number, align="right")
        screen.text(indent + 4, self.bounds.y, STANDARD.fit(self.name, 148 - indent))
        if self.pressed:
            self.draw_focus(screen)

    def draw_focus(self, screen: Screen) -> None:
        screen.invert(self.bounds)


class MemoPad(Application):
    def start(self) -> None:
        self.menus["Record"] = [
            MenuItem("New Memo", self._new, "N"),
            MenuItem("Beam Category", self._beam_category),
        ]
        super().start()
        self.title = "Memo List"
        add_samples(self.system.memory)
        self._memos = Memos(self.system.memory)
        self._editor: MemoEditor | DocReader | None = None
        place = self.store.get("place", {})
        self._category: str | None = place.get("category")  # None is All.
        self._new_button = Button("New", (1, 147, 26, 12), self._new)
        self._bar = Scrollbar((153, _TOP, 7, ROW * _ROWS), _ROWS, changed=self._show_rows)
        self._bar.value = place.get("row", 0)
        self._list()
        self.form.focus = next(iter(self._rows), None)
        self.every(_WATCH_TICKS, self._watch)
        if isinstance(self.request, MemoPlace):
            self._go_to(self.request)
        elif "doc" in place:
            if place["doc"] in self._ids(None):
                self._go_to(MemoPlace(place["doc"], offset=place["caret"]))
        elif memo := self._memos.get(place.get("memo", 0)):
            page = self._open(memo).page
            page.buffer.select(place["anchor"], place["caret"])
            page.top = place["top"]
            self._remember()

    # Where the user was.

    def snapshot(self) -> dict[str, Any]:
        category = self._category if self._category in self._memos.categories() else None
        if self._editor:
            return {"category": category, **(self._editor.place() or {"row": 0})}
        is_fresh = self._revision == self._revisions()
        last = len(self._listed if is_fresh else self._ids(category)) - _ROWS
        return {"category": category, "row": clamped(self._bar.value, 0, last)}

    def _remember(self) -> None:
        self.store["place"] = self.snapshot()

    def stop(self) -> None:
        self._remember()

    def check(self) -> None:
        if isinstance(editor := self._editor, MemoEditor):
            assert editor.page.text == editor.memo.text, "what is on show has not been stored"

    # The list.

    def _ids(self, category: str | None) -> list[int | str]:
        """The DOCs' names come last. They have no category."""
        docs = texts.docs(self.system.memory) if category in (None, UNFILED) else []
        return [*self._memos.ids(category), *(database.name for database in docs)]

    def _revisions(self) -> object:
        return self._memos.database.revision, self.system.memory.revisions[HEADERS]

    def _list(self) -> None:
        memos = self._memos
        if self._category not in memos.categories():
            self._category = None
        self._listed, self._revision = self._ids(self._category), self._revisions()
        self._trigger = category_trigger(
            self.form, memos, self._category, self._show_category, self._renamed, offers_all=True
        )
        self._bar.most = max(0, len(self._listed) - _ROWS)
        self._bar.value = min(self._bar.value, self._bar.most)
        self._show_rows(self._bar.value)

    def _show_rows(self, first: int) -> None:
        self._rows = []
        for row, listed in enumerate(self._listed[first : first + _ROWS]):
            go = partial(self._go_to, MemoPlace(listed))
            if isinstance(listed, str):
                self._rows.append(_MemoRow(printable(listed), "DOC:", row, go))
            elif memo := self._memos.get(listed):
                self._rows.append(_MemoRow(name_of(memo), f"{first + row + 1}.", row, go))
        self.widgets = [self._new_button, self._trigger, *self._rows, self._bar]

    def _show_category(self, category: str | None) -> None:
        self._category, self._bar.value = category, 0
        self._list()
        self._remember()

    def _renamed(self, old: str, new: str) -> None:
        if self._category == old and new != UNFILED:
            self._category = new

    def _watch(self) -> None:
        if self._editor:
            self._editor.watch()
            self._remember()  # So that not even a kill loses a reader's place.
        elif self.form.on_top and self._revision != self._revisions():
            self._list()

    def resume(self) -> None:
        if not self._editor:
            self._list()
            return
        was_open, category = self._editor.listing
        self._editor, self._category = None, category if self._category else None
        self._list()
        if was_open in self._listed:
            index, first = self._listed.index(was_open), self._bar.value
            self._bar.scroll(clamped(first, index + 1 - _ROWS, index) - first)
            self.form.focus = self._rows[index - self._bar.value]
        self._remember()

    def key(self, name: str) -> bool:
        if len(name) == 1 or name == "ctrl+v":
            self._new()
            self.form.send_key(name)
            return True
        if name in ("up", "down") and self._rows:
            way, edge = (-1, self._rows[0]) if name == "up" else (1, self._rows[-1])
            if self.form.focused is edge and 0 <= self._bar.value + way <= self._bar.most:
                self._bar.scroll(way)
                return True
        return False

    def _beam_category(self) -> None:
        if ids := self._memos.ids(self._category):
            beam_memos(self.system, f"{self._category or ALL} memos", ids)
        else:
            self.alert("There are no memos here to beam.")

    # Opening a memo.

    def _new(self) -> None:
        if self._editor:
            self._editor.leave()
            self._editor.close()
        self._open(Memo("", self._category or UNFILED))

    def _open(self, memo: Memo) -> MemoEditor:
        editor = MemoEditor(self.system, memo, bool(self._category), self._new, self._remember)
        self._show(editor)
        return editor

    def _show(self, editor: MemoEditor | DocReader) -> None:
        # About gives up its shortcut, so that Ctrl+A selects all.
        editor.menus["Options"] = [
            MenuItem("Help", self.show_help, "H"),
            MenuItem("About Memo Pad...", self.about),
        ]
        self._editor = editor
        self.show(editor)
        self._remember()

    def _go_to(self, place: MemoPlace) -> None:
        if isinstance(place.id, str):
            self._show(DocReader(self.system, place, self._new))
        elif memo := self._memos.get(place.id):
            start = place.offset_in(memo.text)
            self._open(memo).page.select(start, start + place.selected)
        else:
            self.alert("That memo has been deleted.")
