"""The Palm database file: a header, a list of where the records start, and the records."""

import struct
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from typing import NamedTuple

from palmsim.formats import latin

NAME_LIMIT = 31
RESOURCES, BACK_UP = 0x1, 0x8  # Among a database's attributes.
DELETED, DIRTY, PRIVATE = 0x80, 0x40, 0x10  # Among a record's.
CATEGORY = 0x0F  # The rest of a record's attributes.
MOST_RECORDS = 0xFFFF
RECORD_LIMIT = 64_000  # Bytes. A real handheld holds a little under 64 KiB.

_HEADER = struct.Struct(">32sHHIIIIII4s4sIIH")
HEADER_SIZE = _HEADER.size
_LISTING = struct.Struct(">IB3s")
LISTING_SIZE = _LISTING.size
_GAP = bytes(2)
_RESOURCE = struct.Struct(">4sHI")  # Type, number, offset.
_EPOCH = datetime(1904, 1, 1)


class PdbRecord(NamedTuple):
    data: bytes
    attributes: int = 0
    unique_id: int = 0


class Pdb(NamedTuple):
    name: str
    type: bytes
    creator: bytes
    records: tuple[PdbRecord, ...] = ()
    attributes: int = 0
    version: int = 0
    created: datetime | None = None
    modified: datetime | None = None
    backed_up: datetime | None = None
    modifications: int = 0
    id_seed: int = 0
    app_info: bytes = b""
    sort_info: bytes = b""


class Header(NamedTuple):
    name: str
    type: bytes
    creator: bytes
    entries: int  # Records or resources.
    is_prc: bool
    modified: int  # In seconds, from 1904.


def header(data: bytes) -> Header:
    """What the start of a .pdb or a .prc says. Raises ValueError if it is neither."""
    if len(data) < _HEADER.size:
        raise ValueError("it is shorter than a header")
    fields = _HEADER.unpack_from(data)
    name, attributes, _, _, modified, *_, type_code, creator, _, next_list, count = fields
    name, ended, _ = name.partition(b"\0")
    if not name or not ended or next_list:
        raise ValueError("it has no Palm header")
    is_prc = bool(attributes & RESOURCES)
    return Header(latin.decode(name), type_code, creator, count, is_prc, modified)


def resource_list(data: bytes) -> list[tuple[tuple[bytes, int], int]]:
    """Each resource's type and number, and its offset, as far as the list is there."""
    count = min(header(data).entries, (len(data) - _HEADER.size) // _RESOURCE.size)
    listed = _RESOURCE.iter_unpack(data[_HEADER.size : _HEADER.size + count * _RESOURCE.size])
    return [((kind, number), start) for kind, number, start in listed]


def resources(data: bytes) -> dict[tuple[bytes, int], bytes]:
    """By type and number. Raises ValueError."""
    listed = resource_list(data)
    edges = [*(start for _, start in listed), len(data)]
    if edges != sorted(edges) or edges[0] < _HEADER.size + header(data).entries * _RESOURCE.size:
        raise ValueError("its resources overlap, or lie past its end")
    spans = zip(listed, pairwise(edges), strict=True)
    return {key: data[start:end] for (key, _), (start, end) in spans}


def dated(pdb: Pdb, now: datetime) -> Pdb:
    """A real Palm is said to refuse a file whose dates are zero."""
    return pdb._replace(created=pdb.created or now, modified=now)


def content(pdb: Pdb) -> Pdb:
    """Without the dates and counts, which differ between two copies of the same thing."""
    return pdb._replace(created=None, modified=None, backed_up=None, modifications=0, id_seed=0)


def check(data: bytes) -> Header:
    """Of a .prc, or of what `decode` would take, with no record copied. Raises ValueError."""
    if not (start := header(data)).is_prc:
        _layout(data)
    return start


def _layout(data: bytes) -> tuple[list[tuple[int, int, bytes]], list[int]]:
    """Each record's listing, and the edges of all the blocks."""
    start = header(data)
    if start.is_prc:
        raise ValueError("it holds resources, as a Palm program does")
    list_end = _HEADER.size + start.entries * _LISTING.size
    if list_end > len(data):
        raise ValueError("its list of records is cut short")
    listings = list(_LISTING.iter_unpack(data[_HEADER.size : list_end]))

    # No lengths are stored: a block ends where the next starts, so an absent one is empty.
    app_at, sort_at = _HEADER.unpack_from(data)[7:9]
    starts = [start for start, _, _ in listings] + [len(data)]
    sort_at = sort_at or starts[0]
    edges = [list_end, app_at or sort_at, sort_at, *starts]
    if edges != sorted(edges):
        raise ValueError("its records overlap, or lie past its end")
    return listings, edges


def decode(data: bytes) -> Pdb:
    """Raises ValueError for anything but a database of records."""
    listings, edges = _layout(data)
    fields = _HEADER.unpack_from(data)
    _, attributes, version, *dates, modifications, _, _, kind, creator, id_seed, _, _ = fields
    _, app_info, sort_info, *blocks = (data[start:end] for start, end in pairwise(edges))
    records = tuple(
        PdbRecord(block, flags, int.from_bytes(unique_id))
        for block, (_, flags, unique_id) in zip(blocks, listings, strict=True)
    )
    created, modified, backed_up = map(_from_seconds, dates)
    return Pdb(
        name=header(data).name,
        type=kind,
        creator=creator,
        records=records,
        attributes=attributes,
        version=version,
        created=created,
        modified=modified,
        backed_up=backed_up,
        modifications=modifications,
        id_seed=id_seed,
        app_info=app_info,
        sort_info=sort_info,
    )


def encode(pdb: Pdb) -> bytes:
    """Raises ValueError if the records are too many."""
    if len(pdb.records) > MOST_RECORDS:
        raise ValueError("a Palm database holds at most 65,535 records")
    blocks = [pdb.app_info, pdb.sort_info, *(record.data for record in pdb.records)]
    first = _HEADER.size + len(pdb.records) * _LISTING.size + len(_GAP)
    app_at, sort_at, *starts, _ = accumulate(map(len, blocks), initial=first)
    head = _HEADER.pack(
        latin.encode(pdb.name, "replace")[:NAME_LIMIT],
        pdb.attributes,
        pdb.version,
        *map(_to_seconds, (pdb.created, pdb.modified, pdb.backed_up)),
        pdb.modifications,
        app_at if pdb.app_info else 0,
        sort_at if pdb.sort_info else 0,
        pdb.type,
        pdb.creator,
        pdb.id_seed,
        0,  # There is no further list of records.
        len(pdb.records),
    )
    listings = (
        _LISTING.pack(start, record.attributes, record.unique_id.to_bytes(3))
        for start, record in zip(starts, pdb.records, strict=True)
    )
    return b"".join([head, *listings, _GAP, *blocks])


def _from_seconds(seconds: int) -> datetime | None:
    return _EPOCH + timedelta(seconds=seconds) if seconds else None


def _to_seconds(when: datetime | None) -> int:
    """The count runs out in February 2040, and stays there rather than return to 1904."""
    if when is None:
        return 0
    seconds = (when.replace(tzinfo=None) - _EPOCH) // timedelta(seconds=1)
    return min(max(seconds, 1), 0xFFFF_FFFF)
