"""A form with one of every widget, laid out as the reference frames have it."""

from palmsim import Applet, Button, Checkbox, MenuItem
from palmsim.ui.controls import RepeatingButton, Scrollbar, Selector, push_buttons
from palmsim.ui.field import Field
from palmsim.ui.lists import ListBox, PopupTrigger

ITEMS = ["Hearts", "Clubs", "Diamonds", "Spades", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]


class Widgets(Applet):
    name = "Widgets"

    def start(self):
        self.log, self.pushed = [], -1
        note = self.log.append
        self.field = Field((4, 110, 70, 22), limit=20)
        self.list = ListBox(ITEMS, (80, 40, 60, 44), note, selected=0)
        self.bar = Scrollbar((153, 20, 7, 120), page=10, most=30, value=10)
        self.widgets = [
            PopupTrigger(["Hard"], (100, 0, 60, 13), 0, note),
            *push_buttons((4, 20, 30, 12), ["One", "Two"], lambda: self.pushed, self.push),
            Checkbox("Hint", (4, 40, 50, 12), True, note),
            Checkbox("Hold", (4, 56, 50, 12), False, note),
            PopupTrigger(["Hard", *"BCDEF"], (4, 72, 50, 12), 0, note, rows=4),
            Selector("Hour", (4, 90, 40, 12), lambda: note("hour")),
            self.field,
            self.list,
            self.bar,
            Button("HH", (1, 147, 36, 12), lambda: note("plain")),
            Button("HH", (50, 145, 36, 12), lambda: note("bold"), bold=True),
            RepeatingButton("HH", (100, 147, 36, 12), lambda: note(self.ticks)),
            Button("HHi", (90, 100, 40, 20), lambda: self.alert("Hello")),
        ]
        self.menus = {
            "Game": [
                MenuItem("New Hand", lambda: note("new"), "N"),
                MenuItem("Hint", lambda: note("hint"), "H"),
                None,
                MenuItem("High Scores", lambda: note("scores")),
            ],
            "Help": [MenuItem("About", lambda: note("about"))],
        }

    def push(self, index):
        self.pushed = index
