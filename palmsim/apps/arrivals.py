"""Opens the inbox when something first arrives: it is slow to load, and seldom needed."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from palmsim.applet.system import System
from palmsim.events import Answered, Beamed, Delivered, Event

if TYPE_CHECKING:
    from palmsim.apps.beam import Inbox

_INBOX = "palmsim.apps.beam:Inbox"


class Arrivals:
    def __init__(self, system: System) -> None:
        self._system = system
        self._inbox: Inbox | None = None

    def wants(self, event: Event) -> bool:
        if self._inbox:
            return self._inbox.wants(event)
        return isinstance(event, Beamed | Delivered | Answered)

    def handle(self, event: Event) -> None:
        self._inbox = self._inbox or resolve_name(_INBOX)(self._system)
        self._inbox.handle(event)
