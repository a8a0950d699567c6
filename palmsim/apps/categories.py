"""Choosing and editing categories, for the launcher and Memo Pad."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol, TypeAlias

from palmsim.errors import InputError
from palmsim.formats.memodb import ALL, CATEGORY_LIMIT, UNFILED
from palmsim.geometry import Rect
from palmsim.graphics.fonts import STANDARD
from palmsim.storage import files
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Confirm, Dialog, Input
from palmsim.ui.form import Form
from palmsim.ui.lists import ListBox, PopupTrigger
from palmsim.work import Work

# Hears a category's old name and its new one, which is Unfiled if it was deleted.
Renamed: TypeAlias = Callable[[str, str], object]

_EDIT = "Edit Categories..."
_CORNER = Rect(86, 0, 74, 13)
_TIPS = """\
A category groups {0}. There can be 15 besides Unfiled.

Deleting one keeps its {0}, which become Unfiled. Renaming one to another's name joins the two."""


class Filing(Protocol):
    """Things in categories. A change that cannot be made raises InputError."""

    things: str  # What they are, such as "memos".

    def categories(self) -> Collection[str]: ...
    def add_category(self, name: str) -> None: ...
    def rename_category(self, old: str, new: str) -> Work[None]: ...


def in_order(filing: Filing) -> list[str]:
    """Unfiled is last."""
    return sorted(filing.categories(), key=lambda name: (name == UNFILED, name.lower(), name))


def category_trigger(
    form: Form,
    filing: Filing,
    current: str | None,
    picked: Callable[[str | None], object],
    renamed: Renamed = lambda old, new: None,
    *,
    offers_all: bool = False,
    bounds: Rect | None = None,
) -> PopupTrigger:
    """It sits in the title bar unless given bounds. None stands for All.

    Make a new one whenever the form resumes, since the categories may have been edited.
    """
    choices: list[str | None] = [None] if offers_all else []
    choices += in_order(filing)

    def chosen(index: int) -> None:
        if index < len(choices):
            picked(choices[index])
        else:
            form.show(CategoryEditor(filing, renamed))

    labels = [*(name or ALL for name in choices), _EDIT]
    selected = choices.index(current if current in choices else UNFILED)
    width = min(max(map(STANDARD.width, labels)) + 4, 156)
    room = bounds or _CORNER._replace(x=_CORNER.right - width, width=width)
    trigger = PopupTrigger(labels, room, selected, chosen, rows=14, right_aligned=not bounds)
    if not bounds and trigger.bounds.x < _CORNER.x:  # A long name is cut, to spare the title.
        trigger.bounds = _CORNER
    return trigger


def refusal(title: str, error: InputError | OSError) -> Alert:
    return Alert(title, f"That change was not made: {files.cause(error)}.", "warning")


class CategoryEditor(Dialog):
    def __init__(self, filing: Filing, renamed: Renamed) -> None:
        super().__init__("Edit Categories", 2, tips=_TIPS.format(filing.things))
        self._filing, self._renamed = filing, renamed
        self._list = ListBox(in_order(filing)[:-1], (8, 20, 144, 110), lambda _: None, 0)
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
        names = self._list.items = in_order(self._filing)[:-1]
        self._list.select(names.index(name) if name in names else 0)

    def _move(self, old: str, new: str) -> None:
        def steps() -> Work[None]:
            try:
                yield from self._filing.rename_category(old, new)
            except InputError as error:
                self.show(refusal(self.title, error))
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
                self._filing.add_category(name)
            except InputError as error:
                self.show(refusal(self.title, error))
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
            if new != old and new in self._filing.categories():
                question = f"There is a category {new} already. Move all that is in {old} into it?"
                self.show(Confirm("Merge Categories", question, lambda: self._move(old, new)))
            else:
                self._move(old, new)

        self._ask_name("Rename Category", old, rename)

    def _delete(self) -> None:
        if name := self._chosen():
            question = f"Delete the category {name}? Its {self._filing.things} become {UNFILED}."
            delete = partial(self._move, name, UNFILED)
            self.show(Confirm("Delete Category", question, delete, erases=True))
