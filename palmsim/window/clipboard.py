"""The desktop's clipboard, joined to the handheld's.

Reading it means asking another program, so it is read only when a paste may be on its way.
"""

from palmsim.events import Clipboard, Gesture, Key, PenDown
from palmsim.formats.text import plain_line_ends
from palmsim.session.session import Session
from palmsim.window import sdl

_TOWARDS_A_PASTE = ("ctrl+v", "ctrl+p", "menu")


class ClipboardLink:
    def __init__(self) -> None:
        self.stale = True  # The user has been elsewhere, and may have copied something.
        self._shared = ""  # What both were last known to hold.

    def bring_in(self, session: Session, gesture: Gesture) -> Clipboard | None:
        """What the handheld must be sent before it is given the gesture, if anything."""
        self.take_out(session)
        match gesture:
            case Key(name):
                due = self.stale or name in _TOWARDS_A_PASTE
            case PenDown():
                due = self.stale or session.device.wants_text  # It may open the Edit menu.
            case _:
                due = False
        if not due:
            return None
        self.stale = False
        text = plain_line_ends(sdl.clipboard_text())
        if not text or text == self._shared:
            return None
        self._shared = text
        return Clipboard(text)

    def take_out(self, session: Session) -> None:
        if text := session.take_copied():
            self._shared = text
            sdl.set_clipboard_text(text)
