"""All that our games use of the handheld, for anyone's applet. See docs/applets.md."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BOLD",
    "INK",
    "LARGE_BOLD",
    "PAPER",
    "STANDARD",
    "Alert",
    "Applet",
    "Bitmap",
    "Button",
    "Checkbox",
    "Command",
    "Confirm",
    "Dialog",
    "Field",
    "Form",
    "Input",
    "InputError",
    "ListBox",
    "Manifest",
    "MenuItem",
    "Parent",
    "PopupTrigger",
    "Record",
    "Rect",
    "RepeatingButton",
    "ScoreTable",
    "Scores",
    "Screen",
    "Scrollbar",
    "Target",
    "TextArea",
    "Timer",
    "Widget",
    "bitmap",
    "bitmaps",
    "button_row",
    "name_of",
    "printable",
    "read_text",
]

_HOMES = {
    "palmsim.applet.applet": ("Applet",),
    "palmsim.applet.score_table": ("ScoreTable",),
    "palmsim.applet.scores": ("Scores",),
    "palmsim.errors": ("InputError", "printable"),
    "palmsim.geometry": ("Rect",),
    "palmsim.graphics.art": ("INK", "PAPER", "Bitmap", "bitmap", "bitmaps"),
    "palmsim.graphics.fonts": ("BOLD", "LARGE_BOLD", "STANDARD"),
    "palmsim.graphics.screen": ("Screen",),
    "palmsim.manifest": ("Command", "Manifest"),
    "palmsim.record": ("Record",),
    "palmsim.storage.files": ("name_of", "read_text"),
    "palmsim.ui.controls": ("Button", "Checkbox", "RepeatingButton", "button_row"),
    "palmsim.ui.dialogs": ("Alert", "Confirm", "Dialog", "Input"),
    "palmsim.ui.field": ("Field",),
    "palmsim.ui.form": ("Form", "MenuItem"),
    "palmsim.ui.lists": ("ListBox", "PopupTrigger"),
    "palmsim.ui.scrollbar": ("Scrollbar",),
    "palmsim.ui.textarea": ("TextArea",),
    "palmsim.ui.timers": ("Timer",),
    "palmsim.ui.widget": ("Parent", "Target", "Widget"),
}

if TYPE_CHECKING:
    from palmsim.applet.applet import Applet
    from palmsim.applet.score_table import ScoreTable
    from palmsim.applet.scores import Scores
    from palmsim.errors import InputError, printable
    from palmsim.geometry import Rect
    from palmsim.graphics.art import INK, PAPER, Bitmap, bitmap, bitmaps
    from palmsim.graphics.fonts import BOLD, LARGE_BOLD, STANDARD
    from palmsim.graphics.screen import Screen
    from palmsim.manifest import Command, Manifest
    from palmsim.record import Record
    from palmsim.storage.files import name_of, read_text
    from palmsim.ui.controls import Button, Checkbox, RepeatingButton, button_row
    from palmsim.ui.dialogs import Alert, Confirm, Dialog, Input
    from palmsim.ui.field import Field
    from palmsim.ui.form import Form, MenuItem
    from palmsim.ui.lists import ListBox, PopupTrigger
    from palmsim.ui.scrollbar import Scrollbar
    from palmsim.ui.textarea import TextArea
    from palmsim.ui.timers import Timer
    from palmsim.ui.widget import Parent, Target, Widget
else:
    # Names load on first use, so that `palmsim --help` need not load numpy.
    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
