"""The DOCs among the Palm databases, and their texts."""

from palmsim.errors import InputError, printable
from palmsim.formats import doc
from palmsim.storage.databases import Database, Databases
from palmsim.storage.memory import Memory
from palmsim.work import Work

_STEP = 4000  # The characters that are unpacked in one step.
_PER_RECORD = 50  # What a record costs besides its own.


def docs(memory: Memory) -> list[Database]:
    """By name."""
    return [database for database in Databases(memory) if is_doc(database)]


def is_doc(database: Database) -> bool:
    _, kind, creator, _, is_prc, _ = database.summary
    return (kind, creator) == (doc.TYPE, doc.CREATOR) and not is_prc


def read_doc(database: Database, limit: int | None = None) -> Work[str]:
    """A result longer than `limit` may be only the start. Raises InputError."""
    if not (database.exists and is_doc(database)):
        raise InputError(f"{printable(database.name)} has been deleted")
    parts, length, cost = [], 0, 0
    try:
        for part in doc.parts(database.records()):
            parts.append(part)
            length += len(part)
            if limit and length > limit:
                break
            steps, cost = divmod(cost + len(part) + _PER_RECORD, _STEP)
            yield from [None] * steps
    except ValueError as error:
        raise InputError(f"{printable(database.name)} is damaged: {error}") from None
    return "".join(parts)
