"""What the applications share about memos: their names, places in them, and the samples."""

from contextlib import suppress
from typing import NamedTuple

from palmsim.formats.memodb import Memo
from palmsim.graphics.art import read_asset
from palmsim.storage.memory import SYSTEM, Memory
from palmsim.storage.memos import Memos

_NAME_LIMIT = 100  # More than a row shows. A first line can be a whole memo long.
SAMPLES = ("hello", "doodle", "three-peaks", "three-peaks-art")  # In the list's order.


class MemoPlace(NamedTuple):
    """For `system.launch("memo", place)`, which puts the caret there."""

    id: int
    line: int = 1  # Counted from 1 by line ends, as the compiler counts them.
    column: int = 1
    selected: int = 0  # Characters. The first key would erase them.


def name_of(memo: Memo) -> str:
    """Its first line that is not blank."""
    line = memo.text.lstrip()[:_NAME_LIMIT].partition("\n")[0]
    return line.replace("\t", " ").rstrip() or "(blank)"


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
