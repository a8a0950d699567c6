"""Memo Pad: the list of memos, and where the user was."""

from functools import partial
from typing import Any

from palmsim.apps.application import Application
from palmsim.apps.beam import beam_memos
from palmsim.apps.categories import category_trigger
from palmsim.apps.memo_editor import WATCH_TICKS, MemoEditor
from palmsim.apps.memos import MemoPlace, add_samples, name_of
from palmsim.formats.memodb import ALL, UNFILED, Memo
from palmsim.geometry import clamped
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.storage.memos import Memos
from palmsim.ui.controls import Button, Scrollbar
from palmsim.ui.form import Action, MenuItem, Widget
from palmsim.ui.lists import ROW

_TOP, _ROWS = 18, 11


class _MemoRow(Widget):
    def __init__(self, memo: Memo, number: int, row: int, action: Action) -> None:
        super().__init__(name_of(memo), (0, _TOP + ROW * row, 152, ROW), action)
        self._number = f"{number}."

    def draw(self, screen: Screen) -> None:
        indent = max(13, STANDARD.width(self._number) + 1)
        screen.text(indent, self.bounds.y, self._number, align="right")
        screen.text(indent + 4, self.bounds.y, STANDARD.fit(self.name, 148 - indent))
        if self.pressed:
            self.draw_focus(screen)

    def draw_focus(self, screen: Screen) -> None:
        screen.invert(self.bounds)


def _offset_of(place: MemoPlace, text: str) -> int:
    """A line past the end is the last one."""
    *before, wanted = text.split("\n")[: max(place.line, 1)]
    return sum(len(earlier) + 1 for earlier in before) + min(place.column - 1, len(wanted))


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
        self._editor: MemoEditor | None = None
        place = self.store.get("place", {})
        self._category: str | None = place.get("category")  # None is All.
        self._new_button = Button("New", (1, 147, 26, 12), self._new)
        self._bar = Scrollbar((153, _TOP, 7, ROW * _ROWS), _ROWS, changed=self._show_rows)
        self._bar.value = place.get("row", 0)
        self._list()
        self.form.focus = next(iter(self._rows), None)
        self.every(WATCH_TICKS, self._watch)
        if isinstance(self.request, MemoPlace):
            self._go_to(self.request)
        elif memo := self._memos.get(place.get("memo", 0)):
            page = self._open(memo).page
            page.buffer.select(place["anchor"], place["caret"])
            page.top = place["top"]

    # Where the user was.

    def snapshot(self) -> dict[str, Any]:
        """An empty memo is not kept, and nor is a place in one."""
        category = self._category if self._category in self._memos.categories() else None
        editor = self._editor
        if not editor:
            is_fresh = self._revision == self._memos.database.revision
            last = len(self._listed if is_fresh else self._memos.ids(category)) - _ROWS
            return {"category": category, "row": clamped(self._bar.value, 0, last)}
        if not (editor.memo.text and editor.is_stored):
            return {"category": category, "row": 0}
        buffer = editor.page.buffer
        selection = {"anchor": buffer.anchor, "caret": buffer.caret}
        return {"category": category, "memo": editor.memo.id, "top": editor.page.top, **selection}

    def _remember(self) -> None:
        self.store["place"] = self.snapshot()

    def stop(self) -> None:
        self._remember()

    def check(self) -> None:
        if editor := self._editor:
            assert editor.page.text == editor.memo.text, "what is on show has not been stored"

    # The list.

    def _list(self) -> None:
        memos = self._memos
        if self._category not in memos.categories():
            self._category = None
        self._listed, self._revision = memos.ids(self._category), memos.database.revision
        self._trigger = category_trigger(
            self.form, memos, self._category, self._show_category, self._renamed, offers_all=True
        )
        self._bar.most = max(0, len(self._listed) - _ROWS)
        self._bar.value = min(self._bar.value, self._bar.most)
        self._show_rows(self._bar.value)

    def _show_rows(self, first: int) -> None:
        in_view = filter(None, map(self._memos.get, self._listed[first : first + _ROWS]))
        self._rows = [
            _MemoRow(memo, first + row + 1, row, partial(self._open, memo))
            for row, memo in enumerate(in_view)
        ]
        self.widgets = [self._new_button, self._trigger, *self._rows, self._bar]

    def _show_category(self, category: str | None) -> None:
        self._category, self._bar.value = category, 0
        self._list()
        self._remember()

    def _renamed(self, old: str, new: str) -> None:
        if self._category == old and new != UNFILED:
            self._category = new

    def _watch(self) -> None:
        if self.form.on_top and self._revision != self._memos.database.revision:
            self._list()

    def resume(self) -> None:
        closed, self._editor = self._editor, None
        if closed and self._category:
            self._category = closed.memo.category
        self._list()
        if closed and closed.memo.id in self._listed:
            index, first = self._listed.index(closed.memo.id), self._bar.value
            self._bar.scroll(clamped(first, index + 1 - _ROWS, index) - first)
            self.form.focus = self._rows[index - self._bar.value]
        if closed:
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
        if self._listed:
            beam_memos(self.system, f"{self._category or ALL} memos", self._listed)
        else:
            self.alert("There are no memos here to beam.")

    # Opening a memo.

    def _new(self) -> None:
        if self._editor:
            self._editor.finish()
        self._open(Memo("", self._category or UNFILED))

    def _open(self, memo: Memo) -> MemoEditor:
        editor = MemoEditor(self.system, memo, bool(self._category), self._new, self._remember)
        # About gives up its shortcut, so that Ctrl+A selects all.
        editor.menus["Options"] = [
            MenuItem("Help", self.show_help, "H"),
            MenuItem("About Memo Pad...", self.about),
        ]
        self._editor = editor
        self.show(editor)
        self._remember()
        return editor

    def _go_to(self, place: MemoPlace) -> None:
        if not (memo := self._memos.get(place.id)):
            self.alert("That memo has been deleted.")
            return
        start = _offset_of(place, memo.text)
        self._open(memo).page.select(start, start + place.selected)
