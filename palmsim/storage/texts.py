"""Every text on the handheld, memo or DOC, under the name by which PocketC knows it."""

from typing import NamedTuple

from palmsim.errors import InputError, printable
from palmsim.formats import doc
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memo, Memos
from palmsim.storage.shelf import Shelf

_LISTED, _HIDDEN = "//", "/$"


class Text(NamedTuple):
    name: str  # A DOC's own, or a memo's first line without its comment mark.
    memo: Memo | None  # None for a DOC.
    compilable: bool  # PocketC's Compile list shows it.
    includable: bool


def texts(memory: Memory) -> list[Text]:
    """The memos in their order, then the DOCs, none of which is unpacked for this."""
    found = []
    for memo in Memos(memory).all():
        mark = memo.title[:2]
        source = mark in (_LISTED, _HIDDEN)
        name = (memo.title[2:] if source else memo.title).strip(" \t")
        includable = source and not memo.private
        found.append(Text(name, memo, includable and mark == _LISTED and bool(name), includable))
    for name, kind, creator, _, _, is_prc in Shelf(memory).files():
        if (kind, creator) == (doc.TYPE, doc.CREATOR) and not is_prc:
            found.append(Text(name, None, name.lower().endswith((".c", ".pc")), True))
    return found


def read(memory: Memory, text: Text, limit: int = doc.TEXT_LIMIT) -> str:
    """A result longer than `limit` may be only the start. Raises InputError for a damaged DOC."""
    if text.memo:
        return text.memo.text
    try:
        return doc.read(Shelf(memory)[text.name], limit)
    except KeyError:
        raise InputError(f"{printable(text.name)} has been deleted") from None
    except ValueError as error:
        raise InputError(f"{printable(text.name)} is damaged: {error}") from None


def includable(memory: Memory) -> dict[str, Text]:
    """What `include` can name. A memo hides a DOC of its name, and any earlier memo."""
    docs_first = sorted(texts(memory), key=lambda text: text.memo is not None)
    return {text.name: text for text in docs_first if text.includable}
