import json
from datetime import datetime
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.errors import InputError
from palmsim.formats import pdb
from palmsim.formats.beam import SIZE_LIMIT, pack, unpack

WHEN = datetime(1999, 8, 4)
DATA = pack("test", {"a/1": '{"name":"Ada"}', "b/2": "[1,2]"}, WHEN)


def sealed(data):
    """An altered file, with its checksum made good."""
    return data[:-32] + sha256(data[:-32]).digest()


@given(st.dictionaries(st.text(), st.text().map(lambda text: json.dumps(text, ensure_ascii=False))))
def test_round_trip(entries):
    assert unpack(pack("test", entries, WHEN)) == entries


@pytest.mark.parametrize("length", [*range(63_991, 63_996), 127_992, 127_993, 500_000])
def test_a_long_entry_continues_in_further_records(length):
    entries = {"a": f'"{"+" * length}"', "b": f'"{"山" * 30_000}"'}
    data = pack("test", entries, WHEN)
    assert unpack(data) == entries
    assert max(len(record.data) for record in pdb.decode(data).records) <= 64_000


def test_every_truncation_is_detected():
    for length in range(len(DATA)):
        with pytest.raises(InputError, match=r"cut short|not a Palm database"):
            unpack(DATA[:length])


def test_every_flipped_bit_is_detected():
    for at in range(len(DATA)):
        for bit in range(8):
            with pytest.raises(InputError):
                unpack(DATA[:at] + bytes([DATA[at] ^ 1 << bit]) + DATA[at + 1 :])


def test_a_newer_release_may_change_everything_after_the_header():
    with pytest.raises(InputError, match="newer release"):
        unpack(DATA[:34] + b"\0\2" + DATA[36:78] + b"anything")


@pytest.mark.parametrize(
    "change", [(b"[1,2]", b"[1,2,"), (b'"a/1"', b"[1,1]"), (b"Ada", b"\xffda")]
)
def test_entries_must_be_json(change):
    with pytest.raises(InputError, match="cannot be read"):
        unpack(sealed(DATA.replace(*change)))


def test_deep_nesting_is_damage():
    data = pack("test", {"a": f'"{"x" * 50_000}"'}, WHEN)
    with pytest.raises(InputError, match="limit of 100"):
        unpack(sealed(data.replace(b'"xx', b"[[[").replace(b"xxxx", b"[[[[")))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            pdb.encode(pdb.Pdb("MemoDB", b"DATA", b"memo")),
            "this is a MemoDB, not a record database",
        ),
        (pdb.encode(pdb.Pdb("E\x1b[2J", b"DATA", b"addr")), r"this is an E\?\[2J, not"),
        (b"Dear diary, " * 20, "not a Palm database"),
        (b"palmsim is a handheld. " * 20, "not a Palm database"),
        (bytes(200), "not a Palm database"),
        (DATA.ljust(SIZE_LIMIT + 1), "limit of 8 MiB"),
    ],
    ids=["memos", "escape", "text", "text about us", "zeros", "large"],
)
def test_other_files_are_named_for_what_they_are(data, message):
    with pytest.raises(InputError, match=message):
        unpack(data)


def test_nothing_is_packed_that_is_too_large_to_unpack():
    with pytest.raises(ValueError, match="8 MiB"):
        pack("test", {"a": f'"{"x" * SIZE_LIMIT}"'}, WHEN)
