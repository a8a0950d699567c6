"""A memo's Details: its category, and whether it is private."""

from collections.abc import Callable

from palmsim.apps.memo.categories import Renamed, category_trigger
from palmsim.formats.memodb import UNFILED, Memo
from palmsim.geometry import Rect
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.storage.memos import Memos
from palmsim.ui.controls import Checkbox
from palmsim.ui.dialogs import Dialog
from palmsim.ui.widget import Action, Widget

_TIPS = """\
The memo list can show one category at a time.

Private is a mark that goes with the memo to a real Palm, which can hide it. Here it \
hides nothing."""


class MemoDetails(Dialog):
    def __init__(
        self,
        memos: Memos,
        memo: Memo,
        done: Callable[[str, bool], object],
        delete: Action,
        renamed: Renamed,
    ) -> None:
        super().__init__("Memo Details", 88, tips=_TIPS)
        self._memos, self._category, self._tell_renamed = memos, memo.category, renamed
        private = Checkbox("Private", (62, 121, 14, 12), memo.private)  # Too narrow for a label.
        self.widgets = [self._trigger(), private]
        self.add_buttons(
            {
                "OK": lambda: done(self._category, private.ticked),
                "Cancel": None,
                "Delete...": delete,
            }
        )
        self.escape = self.close

    def _trigger(self) -> Widget:
        bounds = Rect(61, 106, 92, 12)
        return category_trigger(
            self, self._memos, self._category, self._pick, self._renamed, bounds=bounds
        )

    def _pick(self, category: str | None) -> None:
        self._category = category or UNFILED
        self.resume()

    def _renamed(self, old: str, new: str) -> None:
        if self._category == old:
            self._category = new
        self._tell_renamed(old, new)

    def resume(self) -> None:
        self.widgets[0] = self._trigger()

    def draw(self, screen: Screen) -> None:
        screen.text(59, 106, "Category:", BOLD, align="right")
        screen.text(59, 121, "Private:", BOLD, align="right")
