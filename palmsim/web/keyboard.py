"""The page's keys, text and clipboard. assets/web/keyboard.js calls the public methods.

An unseen textarea mirrors the field that has the caret, so that a phone's keyboard works on real
text. Each edit of the mirror is handed over whole, and the mirror then takes the field's word.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from palmsim.events import Clipboard, Edit, Gesture, Key
from palmsim.formats.text import plain_line_ends
from palmsim.session.keymap import Held, KeysAndMouse, meaning_of
from palmsim.session.presenter import REJOIN, Presenter
from palmsim.ui.field import Field

_MARGIN = 1000  # Characters mirrored beyond the selection. A whole memo would slow the browser.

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


def _key_name(press: KeyPress, shortcuts: list[str], *, editing: bool) -> tuple[str, Held] | None:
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


class PageKeyboard:
    def __init__(
        self, pacer: Presenter, inputs: KeysAndMouse, give: Callable[[list[Gesture]], None]
    ) -> None:
        self._pacer, self._inputs, self._give = pacer, inputs, give
        self.now = 0.0
        self._invited = False

    @property
    def _field(self) -> Field | None:
        return None if self._pacer.tour else self._pacer.session.device.field

    @property
    def _editing(self) -> bool:
        """An applet's own widget may take text too, though there is nothing of it to mirror."""
        return self._pacer.session.device.wants_text and not self._pacer.tour

    def note_press(self, *, on_screen: bool) -> None:
        """One who writes in Graffiti, or taps the handheld's own keyboard, wants no other."""
        self._invited = on_screen and self._pacer.session.device.form_name != "Keyboard"

    @property
    def is_wanted(self) -> bool:
        """Whether a phone should offer its keyboard."""
        own = self._pacer.session.device.form_name == "Keyboard"
        return self._invited and self._editing and not own

    def mirror(self) -> dict[str, object] | None:
        """Its ends move only by whole margins, since a phone forgets what it knew when they do."""
        if not (field := self._field):
            return None
        buffer, (start, end) = field.buffer, field.buffer.span
        offset = max(0, start // _MARGIN - 1) * _MARGIN
        beyond = max(0, (len(buffer.text) - end) // _MARGIN - 1) * _MARGIN
        text = buffer.text[offset : len(buffer.text) - beyond]
        places = {"offset": offset, "anchor": buffer.anchor, "caret": buffer.caret}
        return {"id": id(buffer), "lines": field.has_lines, "text": text, **places}

    def key_down(self, *parts: *tuple[str, str, bool, bool, bool, bool]) -> str:
        """Returns the name to release it by, or nothing if it is left to the browser."""
        press, editing = KeyPress(*parts), self._editing
        offered = self._pacer.session.device.shortcuts() + ([REJOIN] if self._pacer.left else [])
        if not (named := _key_name(press, offered, editing=editing)):
            return ""
        name, held = named
        self._give(self._inputs.key_down(name, held, shift=press.shift, editing=editing))
        return name

    def key_up(self, name: str) -> None:
        self._give(self._inputs.key_up(name))

    def command(self, letter: str) -> None:
        """Cut, copy, undo or redo, from the browser's own keys or menus."""
        self._give([Key(f"ctrl+{letter}")])

    def edit(self, start: int, end: int, text: str, stage: Literal["select", "draft", ""]) -> None:
        """One character goes as its key, since an applet may be waiting for that."""
        field, text = self._field, plain_line_ends(text)
        at_caret = not stage and (field is None or field.buffer.span == (start, end))
        if at_caret and text == "\n":
            self._give([Key("enter")])
        elif at_caret and text.isprintable() and (len(text) == 1 or (self._editing and not field)):
            self._give(self._inputs.type(text, self.now, editing=self._editing))
        elif field:
            self._give([Edit(start, end, text, stage)])
        elif text and not stage:
            self.paste(text)

    def paste(self, text: str) -> None:
        if not self._pacer.tour:
            self._pacer.session.send(Clipboard(plain_line_ends(text)))
            self.command("v")
