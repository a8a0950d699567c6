"""A DOC, open in Memo Pad. One that would fit in a memo can be edited, and stays a DOC."""

from palmsim.applet.system import System
from palmsim.apps.categories import refusal
from palmsim.apps.memo_editor import MemoText
from palmsim.apps.memos import MemoPlace
from palmsim.errors import InputError, printable
from palmsim.formats import doc, pdb
from palmsim.formats.memodb import UNFILED
from palmsim.geometry import Rect, clamped
from palmsim.graphics.screen import Screen
from palmsim.storage import texts
from palmsim.storage.databases import Databases
from palmsim.storage.memos import MEMO_LIMIT
from palmsim.ui.controls import Button, Scrollbar
from palmsim.ui.dialogs import Alert, Confirm
from palmsim.ui.field import draw_rows
from palmsim.ui.form import Action, Form, MenuItem, scroll_distance
from palmsim.ui.rows import Rows
from palmsim.work import Work

_PAPER, _ROWS = Rect(0, 16, 153, 121), 11
_USUAL_ROW, _LONGEST_PAGE = 32, 1000  # Characters.


class _LongText(Scrollbar):
    """Only the text near the view is wrapped, so the bar counts rows of the usual length."""

    def __init__(self, text: str, start: int, end: int) -> None:
        super().__init__((153, 18, 7, 121), _ROWS, len(text) // _USUAL_ROW)
        self._text, self._marked = text, (start, end)
        self._show(start, -(_ROWS // 2))

    def _show(self, place: int, rows_on: int) -> None:
        earliest = max(0, place // _LONGEST_PAGE - 2) * _LONGEST_PAGE
        start = self._text.rfind("\n", earliest, earliest + _LONGEST_PAGE) + 1 if earliest else 0
        self._start, rows = start or earliest, Rows(_PAPER.width - 2)
        rows.wrap(self._text[self._start : place + 2 * _LONGEST_PAGE])
        first = clamped(rows.number_at(place - self._start) + rows_on, 0, len(rows) - _ROWS)
        self._rows = rows.part(first, _ROWS)
        self.top = self._start + self._rows[0].start
        self.middle = self._start + self._rows[_ROWS // 2].start
        self.value = self.top // _USUAL_ROW

    def scroll(self, lines: int) -> None:
        if abs(lines) <= _ROWS:
            self._show(self.top, lines)
        else:
            self._show(clamped(self.top + lines * _USUAL_ROW, 0, len(self._text)), 0)

    def key(self, form: Form, name: str) -> bool:
        far = {"textstart": -doc.TEXT_LIMIT, "textend": doc.TEXT_LIMIT, " ": _ROWS - 1}
        if rows := far.get(name) or scroll_distance(name, _ROWS - 1):
            self.scroll(rows)
        return bool(rows)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        start, end = (place - self._start for place in self._marked)
        draw_rows(screen, _PAPER, self._rows, start, end)


class DocReader(Form):
    title_opens_menus = True

    def __init__(self, system: System, place: MemoPlace, new: Action) -> None:
        self._name, self._place, self._system = str(place.id), place, system
        super().__init__(printable(self._name))
        self.listing = self._name, UNFILED
        self._database = Databases(system.memory)[self._name]
        self._done, self.escape = Button("Done", (1, 147, 30, 12), self.close), self.close
        delete = MenuItem("Delete DOC...", self._ask_to_delete, "D")
        self.menus["Record"] = [MenuItem("New Memo", new, "N"), delete]
        self._note = "Opening..."

    def start(self) -> None:
        self._view: MemoText | _LongText | None = None
        self.widgets, self._revision, self._edited = [self._done], self._database.revision, False
        self.work(self._read(), lambda _: None).call()

    def _read(self) -> Work[None]:
        try:
            text = yield from texts.read_doc(self._database)
        except InputError as error:
            self._note = "Cannot be read"
            self.show(Alert("Memo Pad", f"{error}.", "warning"))
            return
        start = self._place.offset_in(text)
        if len(text) > MEMO_LIMIT:
            marked = self._place.selected or int(start != self._place.offset)  # It has no caret.
            self._view = _LongText(text, start, start + marked)
            self.widgets, self._note = [self._done, self._view], "Too long to edit"
            return
        page = self._view = MemoText(text, self._written)
        self.widgets, self._note = [page, self._done], ""
        self.menus = {"Record": [], "Edit": page.menu(self, self._system)} | self.menus
        page.select(start, start + self._place.selected)
        page.take_focus(self)

    def _offset(self) -> int:
        if isinstance(self._view, MemoText):
            return self._view.buffer.caret
        return self._view.middle if self._view else self._place.offset

    def place(self) -> dict[str, object] | None:
        """Where it should open again."""
        return {"doc": self._name, "caret": self._offset()} if self._database.exists else None

    def watch(self) -> None:
        if self.on_top and self._revision != self._database.revision:
            self._place = MemoPlace(self._name, offset=self._offset())
            self.menus.pop("Edit", None)
            self.cancel_timers()
            self.start()

    def _written(self, text: str) -> None:
        """The file as it came may have had bookmarks, so the trash gets that."""
        copy = not self._edited or self._revision != self._database.revision
        try:
            file = pdb.encode(doc.write(self._name, text, self._system.memory.now()))
            Databases(self._system.memory).install(file, copy=copy)
            self._revision, self._edited = self._database.revision, True
        except OSError as error:
            self._revision = (-1, "")  # What is stored comes back on show.
            self.show(refusal("Memo Pad", error))

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            Databases(self._system.memory).delete(self._name)
            self.close()

        self.show(Confirm("Delete DOC", f'Move "{self.title}" to the trash?', delete, erases=True))

    def key(self, name: str) -> bool:
        return isinstance(self._view, MemoText) and self._view.form_key(self, name)

    def draw(self, screen: Screen) -> None:
        screen.text(158, 147, self._note, align="right")
