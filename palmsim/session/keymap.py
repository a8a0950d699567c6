"""The key map, and the one pen that a mouse and the keys share, for any host.

A host names a key in lower case, as "a", "f5", "enter", "left", "home" or "pageup". Text comes
apart from keys, since it may take several to make one letter. `editing` is `Device.wants_text`.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from palmsim.errors import JOINERS
from palmsim.events import MOVES, Gesture, Key, PenDown, PenMove, PenUp
from palmsim.geometry import BUTTONS, CASE_BUTTONS
from palmsim.manifest import Manifest

Held: TypeAlias = Literal["", "ctrl", "cmd", "option"]  # With a key. The last two are a Mac's.

_ARROWS = ("left", "right", "up", "down")
_SAME = (*_ARROWS, "enter", "escape", "tab", "backspace", "delete", "pageup", "pagedown")
_KEYS = {name: name for name in (*_SAME, "menu", "f1")}
_KEYS |= {"f2": "applications", "f3": "menu", "f4": "find", "home": "linestart", "end": "lineend"}
_BY_WORDS = {"left": "wordleft", "right": "wordright", "up": "paragraphstart"}
_BY_WORDS |= {"down": "paragraphend", "backspace": "delete+wordleft", "delete": "delete+wordright"}
_TO_ENDS = {"left": "linestart", "right": "lineend", "up": "textstart", "down": "textend"}
_TO_ENDS |= {"backspace": "delete+linestart", "delete": "delete+lineend"}
_JUMPS = {"option": _BY_WORDS, "cmd": _TO_ENDS}
_JUMPS["ctrl"] = _BY_WORDS | {"home": "textstart", "end": "textend", "insert": "ctrl+c"}
_SHIFTED = {move: f"shift+{move}" for move in MOVES} | {"insert": "ctrl+v"}
_SHIFTED |= {"delete+wordleft": "delete+linestart", "delete+wordright": "delete+lineend"}
_BUTTONS = {"f5": "Button 1", "f6": "Button 2", "f7": "Button 3", "f8": "Button 4", "f12": "Power"}
_KEY_CAPS = {"Applications": "F2", "Menu": "F3", "Find": "F4", "Up": "Page Up", "Down": "Page Down"}
_KEY_CAPS |= {button: key.upper() for key, button in _BUTTONS.items()}
_REPEATING = (*_ARROWS, "backspace", "pageup", "pagedown", "ctrl+z", "ctrl+y")
_REPEATING_IN_TEXT = ("enter", "delete", *_BY_WORDS.values())
_SOONEST_REPEAT = 0.1  # Seconds. Sooner, it is a second press that was taken for a held key.


def meaning_of(key: str, held: Held) -> str | None:
    """The handheld's name for a key."""
    if held in ("ctrl", "cmd") and len(key) == 1 and "a" <= key <= "z":
        return f"ctrl+{key}"
    return _JUMPS.get(held, {}).get(key) or _KEYS.get(key)


def label_at(x: int, y: int, manifests: Iterable[Manifest]) -> str:
    """What the button there does, and its key, as "Menu (F3)". Empty where there is none."""
    button = next((name for name, bounds in BUTTONS.items() if bounds.contains(x, y)), None)
    if not button:
        return ""
    name = next((manifest.name for manifest in manifests if manifest.button == button), button)
    return f"{name} ({_KEY_CAPS[button]})" if button in _KEY_CAPS else name


class KeysAndMouse:
    """Each method returns what the handheld should be given."""

    def __init__(self) -> None:
        self.let_go()

    def let_go(self) -> None:
        """The releases of whatever is held may never come."""
        self._held: set[str] = set()
        self._commanding = False  # Some desktops send the text of a shortcut too.
        self._began_in_text = False  # A key held since play must not type into the name dialog.
        self._typed, self._typed_at = "", 0.0  # By the last key to go down.
        self._pen: tuple[int, int] | None = None  # While the mouse has the pen,
        self._button_key: str | None = None  # or while this key has it on a button.

    def press(self, x: int, y: int) -> list[Gesture]:
        self._pen, self._button_key = (x, y), None
        return [PenDown(x, y)]

    def move(self, x: int, y: int) -> list[Gesture]:
        if self._pen in (None, (x, y)):
            return []
        self._pen = x, y
        return [PenMove(x, y)]

    def release(self, x: int, y: int) -> list[Gesture]:
        if self._pen is None:
            return []
        last_move, self._pen = self.move(x, y), None
        return [*last_move, PenUp()]

    def scroll(self, *, up: bool) -> list[Gesture]:
        return [Key("pageup" if up else "pagedown")]

    def key_down(
        self, key: str, held: Held = "", *, shift: bool = False, editing: bool = False
    ) -> list[Gesture]:
        fresh = key not in self._held
        if fresh:
            self._held.add(key)
            self._commanding = held in ("ctrl", "cmd")
            self._typed, self._began_in_text = "", editing
        name = meaning_of(key, held if editing or len(key) == 1 else "")
        if shift and editing and (shifted := _SHIFTED.get(name or key)):
            return [Key(shifted)]
        if name == "ctrl+z" and shift:
            name = "ctrl+y"
        if name and (fresh or self._repeats(name, editing=editing)):
            return [Key(name)]
        if key in _BUTTONS and fresh:
            self._pen, self._button_key = None, key
            return [PenDown(*CASE_BUTTONS[_BUTTONS[key]].centre)]
        return []

    def key_up(self, key: str) -> list[Gesture]:
        self._held.discard(key)
        if not self._held:
            self._commanding, self._typed = False, ""
        if key != self._button_key:
            return []
        self._button_key = None
        return [PenUp()]

    def type(self, text: str, now: float, *, editing: bool = False) -> list[Gesture]:
        """The desktop repeats a held key's text, and a held space would draw the whole pile."""
        repeated = text == self._typed and now >= self._typed_at + _SOONEST_REPEAT
        if self._commanding or (repeated and not (editing and self._began_in_text)):
            return []
        if self._held and text != self._typed:
            self._typed, self._typed_at = text, now
        return [Key(letter) for letter in text if letter.isprintable() or letter in JOINERS]

    def _repeats(self, name: str, *, editing: bool) -> bool:
        if name in _REPEATING_IN_TEXT:
            return editing and self._began_in_text
        return name in _REPEATING
