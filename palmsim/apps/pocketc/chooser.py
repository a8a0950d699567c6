"""The frame that PocketC's Databases and Compile dialogs share."""

from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Dialog
from palmsim.ui.lists import ListBox
from palmsim.ui.widget import Action


class Chooser(Dialog):
    """A list, a button that acts on its selection, and one that closes it."""

    def __init__(self, title: str, prompt: str, labels: tuple[str, str], act: Action) -> None:
        super().__init__(title, 2)
        self.prompt = prompt
        self.list = self.focus = ListBox([], (5, 29, 150, 99), lambda index: None)
        self.default = Button(labels[0], (6, 142, 46, 12), act)
        self.widgets = [self.list, self.default, Button(labels[1], (57, 142, 36, 12), self.close)]

    def offer(self, names: list[str], selected: int = 0) -> None:
        self.list.items = names
        self.list.select(min(selected, len(names) - 1))

    def draw(self, screen: Screen) -> None:
        screen.text(6, 16, self.prompt)
