"""What the page's Python asks of its JavaScript. Tests supply these in Python."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from palmsim.render.colours import Pixels


class Store(Protocol):
    """The browser's localStorage. None of these raises."""

    def read_all(self, prefix: str) -> str:
        """A JSON object of the items whose names start so. Empty text if storage is forbidden."""

    def write(self, name: str, text: str) -> bool:
        """False if it was refused."""

    def remove(self, name: str) -> None: ...


class Browser(Protocol):
    def shape(self, width: int, height: int, shown_height: float) -> None:
        """Give the canvas so many pixels, and this height in the display's own pixels."""

    def paint(self, pixels: Pixels, x: int, y: int) -> None:
        """Put contiguous RGBA pixels on the canvas."""

    def play(self, samples: NDArray[np.int16], rate: int) -> None: ...
    def download(self, name: str, data: bytes) -> None: ...
    def copy(self, text: str) -> None: ...

    def pick_files(self) -> None:
        """Let the user choose files, then call `Page.deliver`, with none if need be."""

    def show(self, status: str) -> None:
        """Bring the page round the canvas up to date with a `Status`, in JSON."""
