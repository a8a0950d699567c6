"""Choosing a category, and editing the categories."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TypeAlias

from palmsim.errors import InputError
from palmsim.formats.memodb import CATEGORY_LIMIT, UNFILED
from palmsim.geometry import Rect
from palmsim.storage import files
from palmsim.storage.memos import Memos
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Confirm, Dialog, Input
from palmsim.ui.form import Form
from palmsim.ui.lists import ListBox, PopupTrigger

# Hears a category's old name and its new one, which is Unfiled if it was deleted.
Renamed: TypeAlias = Callable[[str, str], object]

ALL = "All"
_EDIT = "Edit Categories..."
_CORNER = Rect(72, 0, 88, 13)
_TITLE_ROOM = 84  # A long name is cut rather than run into the title.
_TIPS = """\
A category groups memos. There can be 15 besides Unfiled.

Deleting one keeps its memos, which become Unfiled. Renaming one to another's name joins the two."""


def _own(memos: Memos) -> list[str]:
    return sorted(memos.categories().keys() - {UNFILED}, key=lambda name: (name.lower(), name))


def category_trigger(
    form: Form,
    memos: Memos,
    current: str | None,
    picked: Callable[[str | None], object],
    renamed: Renamed,
    *,
    offers_all: bool = False,
    bounds: Rect | None = None,
) -> PopupTrigger:
    """It sits in the title bar unless given bounds. None stands for All.

    Make a new one whenever the form resumes, since the categories may have been edited.
    """
    choices: list[str | None] = [None] if offers_all else []
    choices += [*_own(memos), UNFILED]

    def chosen(index: int) -> None:
        if index < len(choices):
            picked(choices[index])
        else:
            form.show(CategoryEditor(memos, renamed))

    labels = [*(name or ALL for name in choices), _EDIT]
    selected = choices.index(current if current in choices else UNFILED)
    trigger = PopupTrigger(
        labels, bounds or _CORNER, selected, chosen, rows=14, right_aligned=not bounds
    )
    if not bounds and trigger.bounds.x < _TITLE_ROOM:
        trigger.bounds = _CORNER._replace(x=_TITLE_ROOM, width=_CORNER.right - _TITLE_ROOM)
    return trigger


def refusal(error: InputError | OSError) -> Alert:
    """Says why the memos could not be changed."""
    return Alert("Memo Pad", f"That change was not made: {files.cause(error)}.", "warning")


class CategoryEditor(Dialog):
    def __init__(self, memos: Memos, renamed: Renamed) -> None:
        super().__init__("Edit Categories", 2, tips=_TIPS)
        self._memos, self._renamed = memos, renamed
        self._list = ListBox(_own(memos), (8, 20, 144, 110), lambda _: None, 0)
        self.default = Button("OK", (7, 141, 26, 12), self.close)
        self.widgets = [
            self._list,
            self.default,
            Button("New", (38, 141, 30, 12), self._new),
            Button("Rename", (73, 141, 41, 12), self._rename),
            Button("Delete", (119, 141, 34, 12), self._delete),
        ]
        self.focus = self._list

    def _select(self, name: str) -> None:
        names = self._list.items = _own(self._memos)
        self._list.select(names.index(name) if name in names else 0)

    def _move(self, old: str, new: str) -> None:
        def steps() -> Generator[None, None, None]:
            try:
                yield from self._memos.rename_category(old, new)
            except InputError as error:
                self.show(refusal(error))
            else:
                self._renamed(old, new)
                self._select(new)

        self.work(steps(), lambda _: None, urgent=True)

    def _ask_name(self, title: str, name: str, done: Callable[[str], object]) -> None:
        def answered(text: str) -> None:
            if text.strip() == ALL:
                self.show(Alert(title, f"The name {ALL} is kept for the whole list.", "warning"))
            elif text.strip():
                done(text.strip())

        self.show(Input(title, "Name:", answered, name, CATEGORY_LIMIT))

    def _new(self) -> None:
        def add(name: str) -> None:
            try:
                self._memos.add_category(name)
            except InputError as error:
                self.show(refusal(error))
            self._select(name)

        self._ask_name("New Category", "", add)

    def _chosen(self) -> str | None:
        if not self._list.items:
            self.beep()
            return None
        return self._list.items[self._list.selected]

    def _rename(self) -> None:
        if not (old := self._chosen()):
            return

        def rename(new: str) -> None:
            if new != old and new in self._memos.categories():
                question = f"There is a category {new} already. Move the memos of {old} into it?"
                self.show(Confirm("Merge Categories", question, lambda: self._move(old, new)))
            else:
                self._move(old, new)

        self._ask_name("Rename Category", old, rename)

    def _delete(self) -> None:
        if name := self._chosen():
            question = f"Delete the category {name}? Its memos become {UNFILED}."
            delete = partial(self._move, name, UNFILED)
            self.show(Confirm("Delete Category", question, delete, erases=True))
