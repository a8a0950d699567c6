"""The texts that PocketC can compile or include, memo or DOC, and the names that it gives them."""

from collections.abc import Iterator
from typing import NamedTuple

from palmsim.errors import InputError, printable
from palmsim.formats import doc, latin, memodb
from palmsim.formats.pdb import DELETED
from palmsim.storage.databases import Database, Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.work import Work

_LISTED, _HIDDEN = "//", "/$"
_MARKS = _LISTED.encode(), _HIDDEN.encode()
_STEP = 4000  # The characters that are unpacked in one step.
_PER_RECORD = 50  # What a record costs besides its own.


class SourceText(NamedTuple):
    name: str  # A DOC's own, or a memo's title.
    title: str  # Its first line after the comment mark. Empty if it has no mark.
    memo_id: int  # 0 for a DOC.
    compilable: bool  # PocketC's Compile list shows it.


def texts(memory: Memory) -> list[SourceText]:
    """The memos that start with a mark, in their order, and then every DOC."""
    return [*_memos(Database(memory, memodb.NAME)), *map(_doc_source, docs(memory))]


def _memos(database: Database) -> Iterator[SourceText]:
    for number, attributes, data in database.starting_with(_MARKS):
        if not attributes & DELETED:
            line = latin.decode(data.partition(b"\n")[0].partition(b"\0")[0])
            title = _title(line)
            yield SourceText(title, title, number, bool(title) and line.startswith(_LISTED))


def docs(memory: Memory) -> list[Database]:
    """By name."""
    return [database for database in Databases(memory) if is_doc(database)]


def is_doc(database: Database) -> bool:
    _, kind, creator, _, is_prc, _ = database.summary
    return (kind, creator) == (doc.TYPE, doc.CREATOR) and not is_prc


def _doc_source(database: Database) -> SourceText:
    name, line = database.name, doc.first_line(database.records())
    listed = name.lower().endswith((".c", ".pc")) or line.startswith(_LISTED)
    return SourceText(name, _title(line), 0, listed)


def _title(line: str) -> str:
    return line[2:].strip(" \t\r") if line.startswith((_LISTED, _HIDDEN)) else ""


def read(memory: Memory, text: SourceText, limit: int = doc.TEXT_LIMIT) -> str:
    """A result longer than `limit` may be only the start. Raises InputError."""
    database = Databases(memory)[text.name]
    if memo := Memos(memory).get(text.memo_id):
        return memo.text
    if text.memo_id or not database.exists:
        raise InputError(f"{printable(text.name)} has been deleted")
    try:
        return doc.read(database.read(), limit)
    except ValueError as error:
        raise InputError(f"{printable(text.name)} is damaged: {error}") from None


def read_doc(database: Database) -> Work[str]:
    """Raises InputError."""
    if not (database.exists and is_doc(database)):
        raise InputError(f"{printable(database.name)} has been deleted")
    parts, cost = [], 0
    try:
        for part in doc.parts(database.records()):
            parts.append(part)
            steps, cost = divmod(cost + len(part) + _PER_RECORD, _STEP)
            yield from [None] * steps
    except ValueError as error:
        raise InputError(f"{printable(database.name)} is damaged: {error}") from None
    return "".join(parts)


def includable(found: list[SourceText]) -> dict[str, SourceText]:
    """What `include` can name. The last memo wins, then a DOC's name, then a DOC's first line."""
    docs = [text for text in found if not text.memo_id]
    return (
        {text.title: text for text in docs if text.title}
        | {text.name: text for text in docs}
        | {text.name: text for text in found if text.memo_id}
    )
