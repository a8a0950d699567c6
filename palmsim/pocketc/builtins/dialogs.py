"""Text in and out: the output form, the dialogs and the clipboard."""

from palmsim.pocketc.host import Action, Host, Print, SetClipboard
from palmsim.pocketc.status import Ask, AskInField, AskYesNo, Tell, Waiting
from palmsim.pocketc.values import as_text, from_text, short


class Dialogs:
    def __init__(self, host: Host) -> None:
        self._host = host

    def puts(self, text: bytes) -> None:
        self._host.perform(Print(as_text(text)))

    def clear(self) -> None:
        self._host.perform(Action.CLEAR_OUTPUT)

    def alert(self, text: bytes) -> Waiting:
        yield Tell(as_text(text))
        return 0

    def confirm(self, text: bytes) -> Waiting:
        yes = yield AskYesNo(as_text(text))
        return 1 if yes else 0

    def gets(self, prompt: bytes) -> Waiting:
        return self.getsd(prompt, b"")

    def getsd(self, prompt: bytes, default: bytes) -> Waiting:
        return _typed(Ask(as_text(prompt), as_text(default)))

    def getsi(self, x: int, y: int, width: int, default: bytes) -> Waiting:
        return self.getsm(x, y, width, 1, default)

    def getsm(self, x: int, y: int, width: int, lines: int, default: bytes) -> Waiting:
        return _typed(AskInField(short(x), short(y), short(width), short(lines), as_text(default)))

    def clipget(self) -> bytes:
        return from_text(self._host.clipboard())

    def clipset(self, text: bytes) -> None:
        self._host.perform(SetClipboard(as_text(text)))


def _typed(dialog: Ask | AskInField) -> Waiting:
    answer = yield dialog
    return from_text(answer) if isinstance(answer, str) else b""
