"""What is built into a handheld. The device is handed this, and so knows nothing by name."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from palmsim.events import Event
from palmsim.manifest import Manifest


class Service(Protocol):
    """Works in the background, whatever is running. It is made with the system, at switching on."""

    def wants(self, event: Event) -> bool:
        """Asked after every event, so it must be quick."""

    def handle(self, event: Event) -> None: ...


class Software(NamedTuple):
    """Code is named as "module:name", to be imported when it is needed, and is given the system."""

    applications: tuple[Manifest, ...]
    home: str  # The word of the application that the Applications button leads to,
    applet_list: str  # and of the one that a stopped or failed applet goes back to.
    services: tuple[str, ...]
    keys: Mapping[str, str]  # The function for each key that works everywhere.
    beam_records: str
