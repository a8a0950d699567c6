"""How a memo is named in a list, and how memos are sent."""

from collections.abc import Generator

from palmsim.applet.system import System
from palmsim.apps.beam import send_file
from palmsim.formats import memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.storage.memos import Memos

_NAME_LIMIT = 100  # More than a row shows. A first line can be a whole memo long.
_BATCH = 20  # Memos in one step.


def name_of(memo: Memo) -> str:
    """Its first line that is not blank."""
    line = memo.text.lstrip()[:_NAME_LIMIT].partition("\n")[0]
    return line.replace("\t", " ").rstrip() or "(blank)"


def beam_memos(system: System, what: str, ids: list[int]) -> None:
    """Send a MemoDB that holds these memos and no others."""

    def pack() -> Generator[None, None, bytes]:
        memos, sent = Memos(system.memory), list[Memo]()
        for start in range(0, len(ids), _BATCH):
            sent += filter(None, map(memos.get, ids[start : start + _BATCH]))
            yield
        return pdb.encode(pdb.dated(memodb.holding(sent), system.now))

    send_file(system, what, pack())
