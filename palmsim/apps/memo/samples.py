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
    texts = {name: read_asset(f"samples/{name}.txt") for name in SAMPLES if name not in added}
    here = memos.texts_among(texts.values()) if texts else set()
    with suppress(OSError):  # A full Memo Pad gets them when it has room.
        for name, text in texts.items():
            if text not in here:
                memos.save(Memo(text))
            added[name] = True
