"""One memo, open for writing. Each change is stored as it is made."""

import unicodedata
from collections.abc import Callable
from functools import partial

from palmsim.applet.system import System
from palmsim.apps.beam import beam_memos
from palmsim.apps.categories import category_trigger, refusal
from palmsim.apps.memos import name_of
from palmsim.errors import InputError
from palmsim.events import Edit
from palmsim.formats import latin
from palmsim.formats.memodb import UNFILED, Memo
from palmsim.geometry import Rect
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.storage.memos import MEMO_LIMIT, Memos
from palmsim.ui.controls import Button, Checkbox
from palmsim.ui.dialogs import Confirm, Dialog
from palmsim.ui.form import ARROWS, Action, Form, MenuItem, Parent, Widget
from palmsim.ui.keyboard import Keyboard
from palmsim.ui.textarea import TextArea
from palmsim.words import counted

_FOCUS_KEYS = (*ARROWS, "tab", "enter", "escape")
_DETAILS_TIPS = """\
The memo list can show one category at a time.

Private is a mark that goes with the memo to a real Palm, which can hide it. Here it \
hides nothing."""


class MemoText(TextArea):
    """Holds only what Palm Latin can. It has all its form's keys, and the Edit menu."""

    capitalises = True

    def __init__(self, text: str, changed: Callable[[str], object]) -> None:
        super().__init__((0, 16, 160, 121), text, MEMO_LIMIT, changed)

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
        edit = Edit(*self.buffer.span, latin.nearest(text))
        form.show(Confirm("Memo Pad", question, lambda: self.take_edit(form, edit)))

    def menu(self, form: Form, system: System) -> list[MenuItem | None]:
        return [
            MenuItem("Undo", partial(self._command, form, "ctrl+z"), "U"),
            MenuItem("Redo", partial(self._command, form, "ctrl+y"), "Y"),
            MenuItem("Cut", partial(self._command, form, "ctrl+x"), "X"),
            MenuItem("Copy", partial(self._command, form, "ctrl+c"), "C"),
            MenuItem("Paste", partial(self._command, form, "ctrl+v"), "P"),
            # A real Palm has S, but people press Ctrl+S to save, and then type on.
            MenuItem("Select All", partial(self._command, form, "ctrl+a"), "A"),
            None,
            MenuItem("Keyboard", lambda: form.show(Keyboard(form, "abc")), "K"),
            MenuItem("Graffiti", lambda: system.launch("graffiti"), "G"),
        ]

    def form_key(self, form: Form, name: str) -> bool:
        if name == "ctrl+s":
            form.tell("Memos save themselves")
            return True
        if name in _FOCUS_KEYS and form.focus_shown:
            return False
        return self._command(form, name)

    def _command(self, form: Form, name: str) -> bool:
        """Writing goes to the page, wherever the arrows have taken the focus."""
        form.focus, form.focus_shown = self, False
        return self.key(form, name)


class MemoEditor(Form):
    """It counts its place among all memos, or `by_category`. `stored` hears of each change."""

    title_opens_menus = True

    def __init__(
        self, system: System, memo: Memo, by_category: bool, new: Action, stored: Action
    ) -> None:
        super().__init__()
        self._system, self.memos = system, Memos(system.memory)
        self.memo = memo  # A new one has no ID until something is written.
        self._longest = memo.text  # What goes to the trash, if it is emptied and then left.
        self._by_category, self._stored = by_category, stored
        self.page = MemoText(memo.text, self._written)
        self._buttons = [
            Button("Done", (1, 147, 30, 12), self.finish),
            Button("Details", (37, 147, 37, 12), lambda: self.show(MemoDetails(self))),
        ]
        self.escape = self.finish
        self.menus["Record"] = [
            MenuItem("New Memo", new, "N"),
            MenuItem("Delete Memo...", self.ask_to_delete, "D"),
            MenuItem("Beam Memo", self._beam, "B"),
        ]
        self.menus["Edit"] = self.page.menu(self, system)

    def start(self) -> None:
        self.resume()
        self.page.take_focus(self)

    def resume(self) -> None:
        self._catch_up()
        self._lay_out()

    def watch(self) -> None:
        if self.on_top and self._revision != self.memos.database.revision:
            self.resume()

    def _catch_up(self) -> None:
        """A memo that has been deleted stays on show, and the next edit stores it again."""
        self.memo = self.memos.get(self.memo.id) or self.memo
        if self.memo.text != self.page.text:
            self.page.text = self._longest = self.memo.text

    @property
    def listing(self) -> tuple[int | str, str]:
        """Its ID, and the category in which the list has it."""
        return self.memo.id, self.memo.category

    def place(self) -> dict[str, object] | None:
        """Where it should open again. An empty memo is not kept, and nor is a place in one."""
        if not (self.memo.text and self.memo.id in self.memos):
            return None
        selection = {"anchor": self.page.buffer.anchor, "caret": self.page.buffer.caret}
        return {"memo": self.memo.id, "top": self.page.top, **selection}

    def _lay_out(self) -> None:
        memo, self._revision = self.memo, self.memos.database.revision
        trigger = category_trigger(self, self.memos, memo.category, self._file_under, self.renamed)
        self.widgets = [self.page, *self._buttons, trigger]
        listed = self.memos.ids(trigger.name if self._by_category else None)
        if not memo.id:
            listed.append(0)
        if memo.id in listed:
            self.title = f"Memo {listed.index(memo.id) + 1} of {len(listed)}"
        else:
            self.title = "Deleted Memo"

    # Editing.

    def key(self, name: str) -> bool:
        self.watch()
        return self.page.form_key(self, name)

    def _written(self, text: str) -> None:
        stored = self.memos.get(self.memo.id)
        if stored and stored.text != self.memo.text:  # It changed too lately to have been shown.
            self.memos.copy_to_trash(stored, "replaced")
        if self._save((stored or self.memo)._replace(text=text)):
            self._longest = max(text, self._longest, key=len)
        else:
            self.page.text = self.memo.text

    def _save(self, memo: Memo) -> bool:
        was_stored = self.memo.id in self.memos
        try:
            self.memo = self.memos.save(memo)
        except (InputError, OSError) as error:
            self.show(refusal("Memo Pad", error))
            return False
        self._revision = self.memos.database.revision
        if not was_stored:
            self._lay_out()
        self._stored()
        return True

    def set_details(self, category: str, private: bool) -> None:
        memo = self.memo._replace(category=category, private=private)
        if not memo.id:
            self.memo = memo
        elif memo != self.memo:
            self._save(memo)
        self._lay_out()

    def _file_under(self, category: str | None) -> None:
        self.set_details(category or UNFILED, self.memo.private)

    def renamed(self, old: str, new: str) -> None:
        if self.memo.category == old:
            self.memo = self.memo._replace(category=new)

    # Commands.

    def _beam(self) -> None:
        if self.memo.text and self.memo.id in self.memos:
            beam_memos(self._system, name_of(self.memo), [self.memo.id])
        else:
            self.beep()

    def ask_to_delete(self) -> None:
        def delete() -> None:
            self.memos.delete(self.memo.id)
            self.close()

        if self.memo.text:
            question = f'Move "{BOLD.fit(name_of(self.memo), 110)}" to the trash?'
            self.show(Confirm("Delete Memo", question, delete, erases=True))
        else:
            self.finish()

    def finish(self) -> None:
        self.leave()
        self.close()

    def leave(self) -> None:
        self._catch_up()
        if self.memo.id in self.memos and not self.memo.text:
            self.memos.copy_to_trash(self.memo._replace(text=self._longest), "emptied")
            self.memos.delete(self.memo.id)


class MemoDetails(Dialog):
    def __init__(self, editor: MemoEditor) -> None:
        super().__init__("Memo Details", 88, tips=_DETAILS_TIPS)
        memo = editor.memo
        self._editor, self._category = editor, memo.category
        private = Checkbox("Private", (62, 121, 14, 12), memo.private)  # Too narrow for a label.
        self.widgets = [self._trigger(), private]
        answers = {"OK": lambda: editor.set_details(self._category, private.ticked), "Cancel": None}
        self.add_buttons({**answers, "Delete...": editor.ask_to_delete})
        self.escape = self.close

    def _trigger(self) -> Widget:
        bounds = Rect(61, 106, 92, 12)
        return category_trigger(
            self, self._editor.memos, self._category, self._pick, self._renamed, bounds=bounds
        )

    def _pick(self, category: str | None) -> None:
        self._category = category or UNFILED
        self.resume()

    def _renamed(self, old: str, new: str) -> None:
        if self._category == old:
            self._category = new
        self._editor.renamed(old, new)

    def resume(self) -> None:
        self.widgets[0] = self._trigger()

    def draw(self, screen: Screen) -> None:
        screen.text(59, 106, "Category:", BOLD, align="right")
        screen.text(59, 121, "Private:", BOLD, align="right")
