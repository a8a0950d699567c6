"""What the page's Python asks of its JavaScript. Tests supply these in Python."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from palmsim.render.colours import Pixels


class Browser(Protocol):
    address: str  # The page's own, with no query or fragment.

    def shape(self, width: int, height: int, shown_height: float) -> None:
        """Give the canvas so many pixels, and this height in the display's own pixels."""

    def paint(self, pixels: Pixels, x: int, y: int) -> None:
        """Put contiguous RGBA pixels on the canvas."""

    def play(self, samples: NDArray[np.int16], rate: int) -> None: ...
    def download(self, name: str, data: bytes) -> None: ...
    def copy(self, text: str) -> None: ...

    def paste(self) -> None:
        """Read the clipboard, then call `PageKeyboard.paste`."""

    def pick_files(self) -> None:
        """Let the user choose files, then call `Page.deliver`, with none if need be."""

    def show(self, status: str) -> None:
        """Bring the page round the canvas up to date with a `Status`, in JSON."""

    # The entries in IndexedDB. Rows are a JSON list of [group, key, text or null].

    def reclaim(self) -> None:
        """Become the owner, then call `Page.reclaimed`."""

    def save(self, rows: str, durable: bool) -> None:
        """One transaction, if this tab is still the owner. Then call `Page.saved`."""

    def leave(self, rows: str) -> None:
        """The page is closing. Put them where the next owner will find them, at once."""

    def persist(self) -> None:
        """Ask the browser not to erase the entries to make room."""
