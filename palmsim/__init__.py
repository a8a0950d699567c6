"""A 1999 Palm handheld. These names are all that an applet needs; see docs/applets.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from palmsim.applet import Applet
    from palmsim.graphics.art import INK, PAPER, bitmap
    from palmsim.graphics.fonts import BOLD, LARGE_BOLD, STANDARD
    from palmsim.graphics.screen import Screen
    from palmsim.ui.controls import Button, Checkbox
    from palmsim.ui.form import MenuItem
    from palmsim.ui.widget import Widget

__all__ = [
    "BOLD",
    "INK",
    "LARGE_BOLD",
    "PAPER",
    "STANDARD",
    "Applet",
    "Button",
    "Checkbox",
    "MenuItem",
    "Screen",
    "Widget",
    "bitmap",
]

_HOMES = ("graphics.art", "graphics.fonts", "graphics.screen", "ui.controls", "ui.form", "applet")


def __getattr__(name: str) -> object:
    """Import on first use, so that `palmsim --help` need not load numpy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
