"""Hat Trick's Preferences dialog."""

from collections.abc import Callable, MutableMapping
from typing import Any

from palmsim import Checkbox, Dialog

_LABELS = {"winnable": "Winnable deals only", "untimed": "Untimed practice"}
_TIPS = """\
Both apply from the next deal.

About 3 deals in 100 cannot be cleared. Winnable deals only passes over those.

An untimed game has no clock and no time bonus, and stays out of the high scores."""


class Options(Dialog):
    def __init__(self, store: MutableMapping[str, Any], changed: Callable[[], None]) -> None:
        super().__init__("Preferences", 88, tips=_TIPS)
        boxes = {
            name: Checkbox(label, (7, 105 + 15 * row, 140, 12), store.get(name, False))
            for row, (name, label) in enumerate(_LABELS.items())
        }

        def apply() -> None:
            store.update({name: box.ticked for name, box in boxes.items()})
            changed()

        self.widgets += boxes.values()
        self.add_buttons({"OK": apply, "Cancel": None})
