"""What the applications share about memos: their names, places in them, and the samples."""

from contextlib import suppress
from typing import NamedTuple

from palmsim.errors import InputError
from palmsim.formats.memodb import UNFILED, Memo
from palmsim.graphics.art import read_asset
from palmsim.storage.memory import Memory
from palmsim.storage.memos import SAMPLES_CATEGORY, Memos

_NAME_LIMIT = 100  # More than a row shows. A first line can be a whole memo long.
# In the list's order.
GUIDES = ("welcome", "graffiti", "hat-trick", "marbles")
SAMPLES = ("hello", "doodle", "three-peaks", "three-peaks-art")


class MemoPlace(NamedTuple):
    """For `system.launch("memo", place)`, which puts the caret there."""

    id: int | str  # A memo's ID, or a DOC's name.
    line: int = 1  # Counted from 1 by line ends, as the compiler counts them.
    column: int = 1
    selected: int = 0  # Characters. The first key would erase them.
    offset: int = 0  # Characters from the start, in place of a line and a column.

    def offset_in(self, text: str) -> int:
        """A line past the end is the last one."""
        if self.offset:
            return min(self.offset, len(text))
        *before, wanted = text.split("\n", self.line)[: max(self.line, 1)]
        return sum(map(len, before)) + len(before) + min(self.column - 1, len(wanted))


def name_of(memo: Memo) -> str:
    """Its first line that is not blank."""
    line = memo.text.lstrip()[:_NAME_LIMIT].partition("\n")[0]
    return line.replace("\t", " ").rstrip() or "(blank)"


def add_samples(memory: Memory) -> None:
    """Add those that this handheld has never had. Call it before looking at the memos."""
    memos = Memos(memory)
    guides = () if memos.samples else GUIDES  # An owner of long standing needs none.
    paths = {name: f"guides/{name}.txt" for name in guides}
    paths |= {name: f"samples/{name}.txt" for name in SAMPLES if name not in memos.samples}
    texts = {name: read_asset(path) for name, path in paths.items()}
    here = memos.texts_among(texts.values()) if texts else set()
    with suppress(OSError):  # A full Memo Pad gets them when it has room.
        for name, text in texts.items():
            memo = Memo(text, SAMPLES_CATEGORY if name in SAMPLES else UNFILED)
            if text not in here:
                with suppress(InputError):  # The owner has fifteen, so it is Unfiled.
                    memos.add_category(memo.category)
                memo = memos.save(memo)
            memos.samples[name] = memo.id
