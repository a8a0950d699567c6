"""Marbles' own dialogs: its preferences, and the level to start at."""

from collections.abc import Callable, MutableMapping
from typing import Any

from palmsim import BOLD, Checkbox, Dialog, PopupTrigger, Screen


class MarblesOptions(Dialog):
    def __init__(self, store: MutableMapping[str, Any], changed: Callable[[], None]) -> None:
        super().__init__("Preferences", 103)
        box = Checkbox("Show the balls left", (7, 120, 140, 12), store.get("counts", False))

        def apply() -> None:
            store["counts"] = box.ticked
            changed()

        self.widgets = [box]
        self.add_buttons({"OK": apply, "Cancel": None})


class LevelDialog(Dialog):
    def __init__(self, reached: int, chosen: Callable[[int], object]) -> None:
        super().__init__("Start at Level", 88)
        levels = [f"Level {level}" for level in range(1, reached + 1)]
        trigger = PopupTrigger(levels, (62, 106, 64, 12), reached - 1, lambda _: None)
        self.widgets = [trigger]
        self.add_buttons({"OK": lambda: chosen(trigger.selected + 1), "Cancel": None})

    def draw(self, screen: Screen) -> None:
        screen.text(7, 106, "Troubles:", BOLD)
        screen.text(7, 122, "Any level reached, as practice.")
