"""How memos are named, found again and sent."""

from palmsim.applet.system import System
from palmsim.apps.beam import send_file
from palmsim.formats import pdb
from palmsim.storage import memodb
from palmsim.storage.memory import Memory
from palmsim.storage.memos import UNFILED, Memo, Memos


def name_of(memo: Memo) -> str:
    """Its first line that is not blank."""
    return memo.text.strip().partition("\n")[0].replace("\t", " ").rstrip() or "(blank)"


def in_category(memos: Memos, category: str | None) -> list[Memo]:
    """None is every category."""
    return [memo for memo in memos.all() if category in (None, memo.category)]


def look_up(memos: Memos, key: str) -> Memo | None:
    """That very version, or else the memo as it is now."""
    exact = next((memo for memo in memos.all() if memo.key == key), None)
    return exact or memos.get(Memo("", key=key).id)


def beam(system: System, what: str, sent: list[Memo]) -> None:
    """Send a MemoDB that holds these memos and no others."""
    parcel = Memos(Memory())
    for name in parcel.categories().keys() - {memo.category for memo in sent} - {UNFILED}:
        parcel.delete_category(name)
    for memo in sent:
        parcel.add_category(memo.category)
        parcel.save(memo._replace(key=""))
    send_file(system, what, pdb.encode(memodb.MemoDatabase(parcel).build()))
