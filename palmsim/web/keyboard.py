"""The page's keys, text and clipboard. assets/web/keyboard.js calls the public methods."""

from collections.abc import Callable

from palmsim.events import Clipboard, Gesture, Key
from palmsim.formats.text import plain_line_ends
from palmsim.session.keymap import KeysAndMouse
from palmsim.session.presenter import REJOIN, Presenter
from palmsim.web import keys


class Keyboard:
    def __init__(
        self, pacer: Presenter, inputs: KeysAndMouse, give: Callable[[list[Gesture]], None]
    ) -> None:
        self._pacer, self._inputs, self._give = pacer, inputs, give
        self.now = 0.0

    def key_down(self, key: str, code: str, control: bool, alt: bool, shift: bool) -> str:
        """Returns the name to release it by, or nothing if it is left to the browser."""
        named = keys.key_name(
            keys.KeyPress(key, code, control, alt, shift), self._pacer.session.device
        )
        if self._pacer.left and control != alt and f"ctrl+{key.lower()}" == REJOIN:
            named = key.lower(), True
        if not named:
            return ""
        name, command = named
        editing = self._pacer.session.device.wants_text
        self._give(self._inputs.key_down(name, command=command, shift=shift, editing=editing))
        return name

    def key_up(self, name: str) -> None:
        self._give(self._inputs.key_up(name))

    def enter_text(self, erased: int, text: str) -> None:
        """A phone's keyboard, and any that composes letters, may take back what it has typed."""
        editing = self._pacer.session.device.wants_text
        gestures: list[Gesture] = [Key("backspace")] * erased
        for number, line in enumerate(text.split("\n")):
            gestures += [Key("enter")] if number else []
            gestures += self._inputs.type(line, self.now, editing=editing)
        self._give(gestures)

    def paste(self, text: str) -> None:
        if self._pacer.session.device.wants_text and not self._pacer.tour:
            self._pacer.session.send(Clipboard(plain_line_ends(text)))
            self._give([Key("ctrl+v")])
