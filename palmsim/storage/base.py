"""What a session needs of the place where its handheld's data is kept."""

from palmsim.events import Event
from palmsim.outputs import StorageRequest
from palmsim.storage.memory import Memory


class Storage:
    """Keeps nothing, so the handheld lives in memory alone. A host hands over a subclass."""

    place = ""  # Where the data is, in words for the user. Empty when nothing is kept.
    can_beam = False
    beam_place = ""  # Where a beam waits to be answered. Empty when no answer can come.
    on_page = False  # It is a browser's.

    def open(self) -> Memory:
        """All that was stored."""
        return Memory()

    def carry_out(self, errand: StorageRequest) -> None:
        """Do it now or soon. A failure comes back as news."""

    def news(self, *, thoroughly: bool = False) -> list[Event]:
        """What has come from outside. Asked thoroughly, it finishes its errands and looks first."""
        return []

    def close(self) -> list[Event]:
        """Finish every errand and let go. Returns the last news."""
        return []
