"""A browser's keys, in the terms that every host shares, and which of them stay the browser's."""

import re
from typing import NamedTuple

from palmsim.session.keymap import Held, meaning_of

_NAMES = {"contextmenu": "menu"}
# Browsers keep these function keys, and some keyboards have none, so Alt and a digit serves.
_BROWSERS_OWN = [f"f{number}" for number in range(5, 13)]
_WITH_ALT = {str(digit): f"f{digit}" for digit in range(1, 9)} | {"0": "f12"}
_EDITING = ("a", "z", "y")
_CLIPBOARD = ("x", "c", "v")  # In a field, the browser answers each with an event of its own.
# With Ctrl, the mirror takes these itself, and so words end where the user is used to.
_MIRRORS_OWN = ("left", "right", "up", "down", "backspace", "delete", "insert")


class KeyPress(NamedTuple):
    """The parts of a KeyboardEvent."""

    key: str
    code: str
    control: bool = False  # On a Mac, Cmd.
    alt: bool = False  # On a Mac, Ctrl too, since in a field Option is for typing.
    shift: bool = False
    mac: bool = False


def key_name(press: KeyPress, shortcuts: list[str], *, editing: bool) -> tuple[str, Held] | None:
    """The key's name in the key map, and what is held with it. None leaves it to the browser."""
    key = press.key.lower().removeprefix("arrow")
    if key == "unidentified":  # As WebKitGTK calls Tab when Shift is held.
        return None
    if press.control == press.alt:  # Both together are AltGr, which types a character.
        # Shift+Tab is the way out to the page's controls. The others paste and cut.
        kept = key in _BROWSERS_OWN or (press.shift and key in ("tab", "insert", "delete"))
        return None if kept else (_NAMES.get(key, key), "")
    if len(key) > 1 and key != "dead":
        held: Held = "cmd" if press.mac else "ctrl"
        by_words = key in _MIRRORS_OWN and not (press.mac or (press.shift and key == "backspace"))
        jumps = meaning_of(key, held) != meaning_of(key, "")
        return (key, held) if editing and press.control and jumps and not by_words else None
    if not (len(key) == 1 and key.isascii() and key.isalnum()):  # Go by where the key lies.
        key = press.code.removeprefix("Key").removeprefix("Digit").lower()
    if press.alt and key in _WITH_ALT:
        return _WITH_ALT[key], ""
    offered = f"ctrl+{key}" in shortcuts
    if press.shift and key != "z":
        ours = False
    elif editing:
        ours = key in _EDITING or (press.alt and (offered or key in _CLIPBOARD))
    else:
        ours = offered and (press.alt or key in (*_EDITING, *_CLIPBOARD))
    return (key, "ctrl") if ours else None


def reworded(words: str) -> str:
    """A note or a button's label, with the keys that the page has."""
    words = words.replace("Ctrl+", "Alt+").replace("(F12)", "(Alt+0)")
    return re.sub(r"\(F([5-8])\)", r"(Alt+\1)", words)
