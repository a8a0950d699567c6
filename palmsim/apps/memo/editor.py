"""One memo, open for writing. Each change is stored as it is made."""

import unicodedata
from collections.abc import Callable
from functools import partial

from palmsim.applet.system import System
from palmsim.apps.memo.categories import category_trigger, refusal
from palmsim.apps.memo.details import MemoDetails
from palmsim.apps.memo.listing import beam, in_category, name_of
from palmsim.errors import InputError
from palmsim.formats import latin
from palmsim.graphics.fonts import BOLD
from palmsim.storage.memos import MEMO_LIMIT, UNFILED, Memo, Memos
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Confirm
from palmsim.ui.form import Form, MenuItem, Menus
from palmsim.ui.keyboard import Keyboard
from palmsim.ui.textarea import TextArea
from palmsim.ui.widget import ARROWS, Action, Parent
from palmsim.words import counted

WATCH_TICKS = 50  # Between looks for what another window, or a HotSync, has changed.

_FOCUS_KEYS = (*ARROWS, "tab", "enter", "escape")


class _Page(TextArea):
    """Holds only what Palm Latin can."""

    def insert(self, form: Parent, text: str) -> None:
        text = unicodedata.normalize("NFC", text)
        if not (lacking := latin.unfit(text)):
            super().insert(form, text)
            return
        # By name, since the font would draw it as the letters that are on offer.
        what = unicodedata.name(lacking[0], "").lower() or f"U+{ord(lacking[0]):04X}"
        if len(lacking) > 1:
            what += f", nor {counted(len(lacking) - 1, 'other')}"
        question = f"A memo cannot hold the character {what}. Write the nearest letters instead?"
        form.show(Confirm("Memo Pad", question, lambda: self.insert(form, latin.nearest(text))))


class MemoEditor(Form):
    """`listed` is the category that it counts its place in. `moved` hears of each new id."""

    title_opens_menus = True

    def __init__(
        self, system: System, memo: Memo, listed: str | None, new: Action, moved: Action
    ) -> None:
        super().__init__()
        self._system, self._memos = system, Memos(system.memory)
        self.memo = memo  # The version on show. A new memo has no key until something is written.
        self._by_category, self._moved = listed is not None, moved
        self.page = _Page((0, 16, 160, 121), memo.text, MEMO_LIMIT, self._written)
        self._buttons = [
            Button("Done", (1, 147, 30, 12), self.finish),
            Button("Details", (37, 147, 37, 12), self._show_details),
        ]
        self.escape = self.finish
        self.menus = self._menus(new)

    def _menus(self, new: Action) -> Menus:
        def key(name: str) -> Callable[[], object]:
            return partial(self._edit, name)

        return {
            "Record": [
                MenuItem("New Memo", new, "N"),
                MenuItem("Delete Memo...", self._ask_to_delete, "D"),
                MenuItem("Beam Memo", self._beam, "B"),
            ],
            "Edit": [
                MenuItem("Undo", key("ctrl+z"), "U"),
                MenuItem("Redo", key("ctrl+y"), "Y"),
                MenuItem("Cut", key("ctrl+x"), "X"),
                MenuItem("Copy", key("ctrl+c"), "C"),
                MenuItem("Paste", key("ctrl+v"), "P"),
                # A real Palm has S, but people press Ctrl+S to save, and then type on.
                MenuItem("Select All", key("ctrl+a"), "A"),
                None,
                MenuItem("Keyboard", lambda: self.show(Keyboard(self, "abc")), "K"),
                MenuItem("Graffiti", lambda: self._system.launch("graffiti"), "G"),
            ],
        }

    def start(self) -> None:
        self.resume()
        self.page.take_focus(self)
        self.every(WATCH_TICKS, self._watch)

    def resume(self) -> None:
        self._catch_up()
        self._lay_out()

    def _lay_out(self) -> None:
        category = self.memo.category
        trigger = category_trigger(self, self._memos, category, self._file_under)
        self.widgets = [self.page, *self._buttons, trigger]
        listed = in_category(self._memos, trigger.name if self._by_category else None)
        keys = [memo.key for memo in listed]
        if not self.memo.key:
            keys.append("")
        if self.memo.key in keys:
            self.title = f"Memo {keys.index(self.memo.key) + 1} of {len(keys)}"
        else:
            self.title = "Deleted Memo"

    # Editing.

    def key(self, name: str) -> bool:
        self._watch()
        if name == "ctrl+s":
            self.tell("Memos save themselves")
            return True
        if name in _FOCUS_KEYS and self.focus_shown:
            return False
        return self._edit(name)

    def _edit(self, name: str) -> bool:
        """Writing goes to the page, wherever the arrows have taken the focus."""
        self.focus, self.focus_shown = self.page, False
        return self.page.key(self, name)

    def _written(self, text: str) -> None:
        if not self._save(self.memo._replace(text=text)):
            self.page.text = self.memo.text

    def _save(self, memo: Memo) -> bool:
        was_stored = self._memos.is_current(self.memo)
        try:
            saved = self._memos.save(memo)
        except (InputError, OSError) as error:
            self.show(refusal(error))
            return False
        self.memo = saved
        if not was_stored or saved.id != memo.id:
            self._lay_out()
            self._moved()
        return True

    def _set_details(self, category: str, private: bool) -> None:
        memo = self.memo._replace(category=category, private=private)
        if not memo.key:
            self.memo = memo
        elif memo != self.memo:
            self._save(memo)
        self._lay_out()

    def _file_under(self, category: str | None) -> None:
        self._set_details(category or UNFILED, self.memo.private)

    # Changes from elsewhere.

    def _watch(self) -> None:
        if self.memo.key and not self._memos.is_current(self.memo):
            self.resume()

    def _catch_up(self) -> None:
        """Show the version that has replaced ours. It was made from ours, or ours would be there.

        A memo that has been deleted stays on show, and the next edit stores it again.
        """
        if not self.memo.key or self._memos.is_current(self.memo):
            return
        if newer := self._memos.get(self.memo.id):
            self.memo = newer
            if newer.text != self.page.text:
                self.page.text = newer.text

    # Commands.

    def _show_details(self) -> None:
        self.show(MemoDetails(self._memos, self.memo, self._set_details, self._ask_to_delete))

    def _beam(self) -> None:
        if self.memo.text:
            beam(self._system, name_of(self.memo), [self.memo])
        else:
            self.beep()

    def _ask_to_delete(self) -> None:
        memo = self.memo  # What is changed elsewhere while the question shows must stay.

        def delete() -> None:
            self._memos.delete(memo)
            self.close()

        if memo.text:
            question = f"Delete this memo?\n{BOLD.fit(name_of(memo), 120)}"
            self.show(Confirm("Delete Memo", question, delete, erases=True))
        else:
            self.finish()

    def finish(self) -> None:
        self.leave()
        self.close()

    def leave(self) -> None:
        if self.memo.key and not self.memo.text:
            self._memos.delete(self.memo)
