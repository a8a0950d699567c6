"""The dialogs that both games have: a layout's number, and the preferences."""

import re
import unicodedata
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from games.common.history import Layout
from games.common.numbers import LARGEST_NUMBER
from palmsim import Alert, Checkbox, Dialog, Input


class Preferences(Dialog):
    """A box to tick for each label. Its key in `labels` is its key in the store."""

    def __init__(
        self,
        store: MutableMapping[str, Any],
        labels: Mapping[str, str],
        tips: str,
        changed: Callable[[], None],
    ) -> None:
        top = 118 - 15 * len(labels)
        super().__init__("Preferences", top, tips=tips)
        boxes = {
            name: Checkbox(label, (7, top + 17 + 15 * row, 140, 12), store.get(name, False))
            for row, (name, label) in enumerate(labels.items())
        }

        def apply() -> None:
            store.update({name: box.ticked for name, box in boxes.items()})
            changed()

        self.widgets += boxes.values()
        self.add_buttons({"OK": apply, "Cancel": None})


class NumberDialog(Input):
    """`check` raises ValueError for a layout that the game does not have."""

    def __init__(
        self,
        level: int,
        check: Callable[[Layout], object],
        chosen: Callable[[Layout], object],
        typed: str = "",
    ) -> None:
        prompt = "Which layout?"
        if level:
            prompt += f" It is of level {level}, unless you add another, as in 123/5."
        super().__init__("Play Number", prompt, self._read, typed, 15)
        self._level, self._check, self._chosen = level, check, chosen

    def _read(self, text: str) -> None:
        try:
            layout = _layout_typed(text, self._level)
            self._check(layout)
        except ValueError as error:
            message = f"{str(error)[0].upper()}{str(error)[1:]}."
            again = NumberDialog(self._level, self._check, self._chosen, text)
            self.show(Alert("Play Number", message, "error", {"OK": lambda: self.show(again)}))
        else:
            self._chosen(layout)


def _layout_typed(text: str, level: int) -> Layout:
    plain = unicodedata.normalize("NFKC", text)  # An input method may give full-width forms.
    found = re.fullmatch(r"#?(\d+)(?:/(\d+))?", re.sub(r"[\s,]", "", plain))
    if not found or int(found[1]) > LARGEST_NUMBER:
        raise ValueError(f"a layout's number is from 0 to {LARGEST_NUMBER:,}")
    return Layout(int(found[1]), int(found[2] or level))
