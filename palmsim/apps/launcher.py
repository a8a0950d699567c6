"""The Applications launcher."""

from palmsim.apps.application import Application
from palmsim.events import TICKS_PER_SECOND
from palmsim.graphics.art import picture
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest
from palmsim.ui.lists import PopupTrigger
from palmsim.ui.widget import Action, Widget

_CATEGORIES = {
    "All": ("calc", "graffiti", "pocketc", "prefs"),
    "Games": ("pocketc",),
    "Main": ("calc",),
    "System": ("graffiti", "prefs"),
}


class _Icon(Widget):
    def __init__(self, manifest: Manifest, index: int, action: Action) -> None:
        row, column = divmod(index, 3)
        super().__init__(manifest.name, (51 * column, 18 + 35 * row, 51, 35), action)
        self._picture = picture("icons", manifest.word)

    def draw(self, screen: Screen) -> None:
        x, y, *_ = self.bounds
        screen.bitmap(x + 14, y + 2, self._picture)
        screen.text(x + 25, y + 24, self.name, align="centre")
        if self.pressed:
            self.draw_focus(screen)

    def draw_focus(self, screen: Screen) -> None:
        screen.invert(self.bounds, (2, 1))


class Applications(Application):
    def start(self) -> None:
        super().start()
        self._trigger = PopupTrigger(
            list(_CATEGORIES), (100, 0, 60, 13), 0, self._show_category, right_aligned=True
        )
        self._show_category(0)
        self._show_time()

    def _show_category(self, category: int) -> None:
        self._trigger.select(category)
        words = _CATEGORIES[self._trigger.name]
        self.widgets = [self._icon(index, word) for index, word in enumerate(words)]
        self.widgets.append(self._trigger)

    def _icon(self, index: int, word: str) -> _Icon:
        return _Icon(self.system.manifests[word], index, lambda: self.system.launch(word))

    def _show_time(self) -> None:
        now = self.now
        self.title = f"{now.hour % 12 or 12}:{now.minute:02} {'am' if now.hour < 12 else 'pm'}"
        self.after((60 - now.second) * TICKS_PER_SECOND, self._show_time)

    def draw(self, screen: Screen) -> None:
        screen.rect((52, 1, 32, 10))
        screen.rect((84, 3, 2, 6))

    def key(self, name: str) -> bool:
        if name == "applications":
            self._show_category((self._trigger.selected + 1) % len(_CATEGORIES))
        return False
