"""All that our games use of the handheld, for anyone's applet. See docs/applets.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from palmsim.applet.applet import Applet as Applet
    from palmsim.applet.score_table import ScoreTable as ScoreTable
    from palmsim.applet.scores import Scores as Scores
    from palmsim.errors import InputError as InputError
    from palmsim.errors import printable as printable
    from palmsim.geometry import Rect as Rect
    from palmsim.graphics.art import INK as INK
    from palmsim.graphics.art import PAPER as PAPER
    from palmsim.graphics.art import Bitmap as Bitmap
    from palmsim.graphics.art import bitmap as bitmap
    from palmsim.graphics.art import bitmaps as bitmaps
    from palmsim.graphics.fonts import BOLD as BOLD
    from palmsim.graphics.fonts import LARGE_BOLD as LARGE_BOLD
    from palmsim.graphics.fonts import STANDARD as STANDARD
    from palmsim.graphics.screen import Screen as Screen
    from palmsim.manifest import Command as Command
    from palmsim.manifest import Manifest as Manifest
    from palmsim.record import Record as Record
    from palmsim.storage.files import name_of as name_of
    from palmsim.storage.files import read_text as read_text
    from palmsim.ui.calendar import Calendar as Calendar
    from palmsim.ui.controls import Button as Button
    from palmsim.ui.controls import Checkbox as Checkbox
    from palmsim.ui.controls import RepeatingButton as RepeatingButton
    from palmsim.ui.controls import Scrollbar as Scrollbar
    from palmsim.ui.controls import button_row as button_row
    from palmsim.ui.dialogs import Alert as Alert
    from palmsim.ui.dialogs import Confirm as Confirm
    from palmsim.ui.dialogs import Dialog as Dialog
    from palmsim.ui.dialogs import Input as Input
    from palmsim.ui.field import Field as Field
    from palmsim.ui.form import Form as Form
    from palmsim.ui.form import MenuItem as MenuItem
    from palmsim.ui.form import Parent as Parent
    from palmsim.ui.form import Target as Target
    from palmsim.ui.form import Widget as Widget
    from palmsim.ui.lists import ListBox as ListBox
    from palmsim.ui.lists import PopupTrigger as PopupTrigger
    from palmsim.ui.textarea import TextArea as TextArea
    from palmsim.ui.timers import Timer as Timer
else:
    # Names load on first use, so that `palmsim --help` need not load numpy.
    _HOMES = {
        "applet.applet": ("Applet",),
        "applet.score_table": ("ScoreTable",),
        "applet.scores": ("Scores",),
        "errors": ("InputError", "printable"),
        "geometry": ("Rect",),
        "graphics.art": ("Bitmap", "INK", "PAPER", "bitmap", "bitmaps"),
        "graphics.fonts": ("BOLD", "LARGE_BOLD", "STANDARD"),
        "graphics.screen": ("Screen",),
        "manifest": ("Command", "Manifest"),
        "record": ("Record",),
        "storage.files": ("name_of", "read_text"),
        "ui.calendar": ("Calendar",),
        "ui.controls": ("Button", "Checkbox", "RepeatingButton", "Scrollbar", "button_row"),
        "ui.dialogs": ("Alert", "Confirm", "Dialog", "Input"),
        "ui.field": ("Field",),
        "ui.form": ("Form", "MenuItem", "Parent", "Target", "Widget"),
        "ui.lists": ("ListBox", "PopupTrigger"),
        "ui.textarea": ("TextArea",),
        "ui.timers": ("Timer",),
    }
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"palmsim.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
