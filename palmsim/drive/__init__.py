"""Ways to work the handheld from a program. `Stylus` is the one that tests use."""

from palmsim.drive.stylus import Stylus
from palmsim.errors import InputError

__all__ = ["InputError", "Stylus"]
