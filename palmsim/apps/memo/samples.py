"""The memos that every handheld starts with."""

from contextlib import suppress

from palmsim.formats.memodb import Memo
from palmsim.graphics.art import read_asset
from palmsim.storage.memory import SYSTEM, Memory
from palmsim.storage.memos import Memos

SAMPLES = ("hello", "doodle", "three-peaks", "three-peaks-art")  # In the list's order.


def add_samples(memory: Memory) -> None:
    """Add those that this handheld has never had. Call it before looking at the memos."""
    memos, added = Memos(memory), memory.store(SYSTEM, "samples")
    with suppress(OSError):  # A full Memo Pad gets them when it has room.
        for name in SAMPLES:
            if name not in added:
                if not memos.has_text(text := read_asset(f"samples/{name}.txt")):
                    memos.save(Memo(text))
                added[name] = True
