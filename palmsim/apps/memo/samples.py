"""The memos that every handheld starts with."""

from contextlib import suppress

from palmsim.graphics.art import read_asset
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos

SAMPLES = ("hello", "doodle", "three-peaks", "three-peaks-art")  # In the list's order.


def add_samples(memory: Memory) -> None:
    """Add those that this handheld has never had. Call it before looking at the memos."""
    memos = Memos(memory)
    with suppress(OSError):  # A full Memo Pad gets them when it has room.
        for name in SAMPLES:
            memos.add_once(name, read_asset(f"samples/{name}.txt"))
