import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from palmsim.storage.shelf import Shelf

from palmsim.formats import doc, pdb
from palmsim.formats.pdb import PdbRecord
from palmsim.record import Record
from palmsim.storage import backup, database, hotsync, texts
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import export
from tests.palmsim.storage.samples import palm, palm_file, prc, synced, zipped

WHEN = datetime(1999, 8, 4)
BEAM = export([Record("sums", "easy", "Bo", 5, "1999-08-04", "5")], WHEN)
APPLET = palm_file("Hat Trick 2.0", b"code", kind=b"PCvm")
MEMO_DB = palm_file("MemoDB", b"Milk\0", b"Milk\0", kind=b"DATA", creator=b"memo")

USED = {
    "Added 1 record.": BEAM,
    'Installed "Hat Trick 2.0", a PocketC applet.': APPLET,
    'Installed "Game", a PocketC applet.': prc("Game", resource=(b"PCpc", 1001)),
    "Added 2 memos.": MEMO_DB,
    'Added the memo "Café ♥".': "Café ♥\r\nmore".encode("utf-16"),
    'Added the memo "A ♥".': b"A \x8f\rmore",
    'Added the memo "palmsim is fun".': b"palmsim is fun",
    'Added the memo "Short".': pdb.encode(doc.write("t", "Short")),
    'Installed "file", a DOC too long for a memo.': b"x" * 4097,
    'Installed "lib.h", a DOC.': pdb.encode(doc.write("lib.h", "int x;")),
    'Installed "CON", a database.': palm_file("CON", b"a"),
}
REFUSED = {
    "68000 code": prc("Chess"),
    "Invalid applet": palm_file("Bad", b"broken", kind=b"PCvm"),
    "this Palm database is damaged": APPLET[:82],
    "damaged or cut short": BEAM[:40],
    "not a Palm database, a zip or text": b"\x89PNG\r\n\x1a\n" + bytes(99),
    "empty": b"",
    "Memo Pad's": palm_file("MemoDB"),
    "Python applet": b"from palmsim import Applet\n",
    "this file is over the limit of 8 MiB": database.stand_in(b"x" * 78, 1 << 30),
    "zip is damaged": zipped({"a": b"a"})[:-9],
    "256 members": zipped({str(n): b"a" for n in range(257)}),
    "members are over the limit of 8 MiB": zipped({"a": b"a", "b": bytes(8 << 20)}),
    "nothing in this zip": zipped({}),
}


@pytest.mark.parametrize("outcome", USED)
def test_each_kind_of_file_is_taken_once(outcome):
    memory = Memory()
    assert synced(memory, USED[outcome]) == [("file", outcome, False)]
    once = {name: dict(entries) for name, entries in memory.databases.items()}
    [again] = synced(memory, USED[outcome])
    assert "already" in again.outcome.lower()
    assert memory.databases == once
    assert hotsync.is_records(USED[outcome]) == (USED[outcome] == BEAM)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_changes_nothing(cause):
    memory = Memory()
    [line] = synced(memory, REFUSED[cause])
    assert line.error
    assert cause in line.outcome
    assert not any(memory.databases.values())


def test_text_that_palm_latin_lacks_is_told():
    memory = Memory()
    [line] = synced(memory, "Žižek".encode())
    assert "lacks Ž" in line.outcome
    assert Memos(memory).all()[0].text == "Zižek"


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("game.zip", "<html>Not Found", "only text, though it is named .zip."),
        ("util.h", "int x;", 'the first line "/$ util.h".'),
        ("sum.pc", "main() {}", 'the first line "// sum".'),
        ("sum.pc", "// Sum", 'Added the memo "// Sum".'),
    ],
)
def test_a_memo_that_is_not_what_its_files_name_promised_is_told(name, text, said):
    [line] = synced(Memory(), text.encode(), name=name)
    assert line.outcome.endswith(said)


def test_a_long_source_replaces_its_own_kind_only():
    memory = Memory()
    Shelf(memory)["a.c"] = palm("a.c", b"scores")
    for name in "src/a.c", "b.c", "b.c":
        synced(memory, f"// {name}\n".encode() * 900, name)
    assert [text.name for text in texts.texts(memory)] == ["a.c 2", "b.c"]
    assert texts.read(memory, texts.includable(memory)["b.c"]) == "// b.c\n" * 900


def test_what_a_memodb_cannot_give_is_told():
    memory = Memory()
    records = PdbRecord(b"gone\0", 0x80), PdbRecord(b"Saga\n" * 900 + b"\0")
    [line] = synced(memory, pdb.encode(pdb.decode(MEMO_DB)._replace(records=records)))
    assert "Left out 1 marked as deleted" in line.outcome
    assert texts.read(memory, texts.includable(memory)["Saga"]) == "Saga\n" * 900


def test_a_zip_has_a_line_for_each_member():
    members = {
        "hattrick.pdb": APPLET,
        "PocketC.prc": prc("PocketC", creator=b"PktC"),
        "MathLib.prc": prc("MathLib", b"libr", b"MthL"),
        "docs/": b"",
        "docs/readme.txt": b"Hat Trick",
        "__MACOSX/._readme.txt": b"litter",
        "inner.zip": zipped({"a.txt": b"a"}),
        "chess.prc": prc("Chess"),
    }
    memory = Memory()
    lines = synced(memory, zipped(members), "h.zip")
    assert [line.name for line in lines] == [f"h.zip: {n}" for n in members if n != "docs/"]
    assert [line.outcome.startswith("Passed over") for line in lines] == [False] * 4 + [True] * 3
    assert not any(line.error for line in lines)
    assert Shelf(memory).raw("Hat Trick 2.0") == APPLET
    assert [memo.text for memo in Memos(memory).all()] == ["Hat Trick"]


def altered_listing(data, offset, patch):
    at = data.index(b"PK\1\2") + offset
    return data[:at] + patch + data[at + len(patch) :]


UNUSABLE = {
    "encrypted": altered_listing(zipped({"a": b"a"}), 8, b"\1"),
    "damaged": altered_listing(zipped({"bomb": b"a" * 9_000_000}), 24, b"\x09\0\0\0"),
    "unusual way": zipped({"a": b"a"}, zipfile.ZIP_BZIP2),
    "does not follow": zipped({"a": export([Record("sums", "", "", 6, "1999-08-04", "")], WHEN)}),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_zip_with_nothing_of_use_is_an_error(cause):
    member, whole = synced(Memory(), UNUSABLE[cause])
    assert cause in member.outcome
    assert whole.error


def a_backup():
    memory = Memory()
    for data in BEAM, APPLET, MEMO_DB:
        synced(memory, data)
    return backup.pack(memory, WHEN)


MEMBERS = {member.name: member.data for member in backup.members(a_backup())}
SEEDS = [*USED.values(), a_backup(), zipped({"a": APPLET, "b": MEMO_DB}, zipfile.ZIP_STORED)]
edits = st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 3), st.binary(max_size=3)))


def spoilt(data, changes):
    for at, cut, patch in changes[:4]:
        at %= len(data) + 1
        data = data[:at] + patch + data[at + cut :]
    return data


def assert_survives(data):
    memory = Memory()
    lines = synced(memory, data)
    assert lines
    assert all(str(line).isprintable() for line in lines)
    shelf = Shelf(memory)
    assert all(shelf[name].name == name for name in shelf)
    assert not any(line.error for line in synced(Memory(), backup.pack(memory, WHEN)))


@pytest.mark.parametrize("seed", range(len(SEEDS)))
@given(changes=edits)
def test_no_damage_escapes_the_log(seed, changes):
    assert_survives(spoilt(SEEDS[seed], changes))


@given(st.sampled_from(sorted(MEMBERS)), edits)
def test_no_damage_inside_a_backup_escapes_the_log(name, changes):
    assert_survives(zipped(MEMBERS | {name: spoilt(MEMBERS[name], changes)}))
