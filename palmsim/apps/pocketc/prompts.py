"""The dialogs that an applet opens."""

from collections.abc import Callable

from palmsim.geometry import SCREEN, Rect, clamped
from palmsim.graphics.art import PAPER
from palmsim.graphics.screen import Screen
from palmsim.pocketc import status
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Confirm, Input
from palmsim.ui.field import Field
from palmsim.ui.form import Form

_LONGEST_MESSAGE = 2000
_OK_WIDTH = 18
_ROW = 11


def prompt_for(dialog: status.Dialog, answer: Callable[[status.Answer], None]) -> Form:
    """OK in an alert, No and Cancel just close it."""
    match dialog:
        case status.Alert(text):
            return Alert("Message", _tidy(text))
        case status.Confirm(text):
            return Confirm("Confirmation", _tidy(text), lambda: answer(True))
        case status.Ask(prompt, default):
            return Input("Input", _tidy(prompt), answer, default)
        case status.Field():
            return BareField(dialog, answer)


def _tidy(text: str) -> str:
    if len(text) > _LONGEST_MESSAGE:
        text = text[:_LONGEST_MESSAGE] + "…"
    return text.replace("\t", " ").replace("\r", "")


class BareField(Form):
    """A field over the applet's picture, with OK on its right. Both are kept on the screen."""

    opaque = False

    def __init__(self, wish: status.Field, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._answer = answer
        room = SCREEN.width - _OK_WIDTH - 4
        width, height = clamped(wish.width, 12, room), clamped(wish.lines, 1, 14) * _ROW
        x, y = clamped(wish.x, 0, room - width), clamped(wish.y, 1, SCREEN.height - height - 1)
        self._ground = Rect(x, y, width + _OK_WIDTH + 3, height)
        self._field = Field((x, y, width, height), wish.default, limit=255)
        self.default = Button("OK", (x + width + 3, y, _OK_WIDTH, _ROW), self._done)
        self.widgets, self.escape = [self._field, self.default], self._done

    def start(self) -> None:
        self._field.take_focus(self)

    def _done(self) -> None:
        self.close()
        self._answer(self._field.text)

    def draw_ground(self, screen: Screen) -> None:
        screen.rect(self._ground, PAPER)
