"""A browser's keys, in the terms that every host shares."""

from typing import NamedTuple

from palmsim.device.device import Device

_NAMES = {"contextmenu": "menu"}
# Browsers keep some function keys, and some keyboards have none, so Alt and a digit serves too.
_WITH_ALT = {str(digit): f"f{digit}" for digit in range(1, 9)} | {"0": "f12"}
_BROWSERS_OWN = ("f9", "f10", "f11")
_EDITING = ("a", "c", "x", "z", "y")  # Ctrl+V is left to the browser, which answers with a paste.


class KeyPress(NamedTuple):
    """The parts of a KeyboardEvent."""

    key: str
    code: str
    control: bool = False  # Or Cmd.
    alt: bool = False
    shift: bool = False


def key_name(press: KeyPress, device: Device) -> tuple[str, bool] | None:
    """The key's name in the key map, and whether it is a command. None leaves it to the browser."""
    key = press.key.lower().removeprefix("arrow")
    if press.control == press.alt:  # Both together are AltGr, which types a character.
        leaving = key == "tab" and press.shift  # The keyboard's way out to the page's controls.
        return None if leaving or key in _BROWSERS_OWN else (_NAMES.get(key, key), False)
    if not (key.isascii() and key.isalnum()):  # Another alphabet: go by where the key lies.
        key = press.code.removeprefix("Key").removeprefix("Digit").lower()
    if press.alt and key in _WITH_ALT:
        return _WITH_ALT[key], False
    if press.shift and press.control:
        return None
    if f"ctrl+{key}" in device.shortcuts() or (device.wants_text and key in _EDITING):
        return None if key == "v" and press.control and device.wants_text else (key, True)
    return None
