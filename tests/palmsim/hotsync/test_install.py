import sys
import zipfile
from copy import deepcopy
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.formats import doc, memodb, pdb
from palmsim.formats.beam import digest
from palmsim.formats.memodb import Memo
from palmsim.formats.pdb import PdbRecord
from palmsim.hotsync import backup
from palmsim.hotsync.archive import InstallFolder, read_incoming
from palmsim.record import Record
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import export
from tests.palmsim.hotsync import wild
from tests.palmsim.samples import (
    members_of,
    memo_file,
    names,
    palm_file,
    prc,
    synced,
    texts,
    trashed,
    zipped,
)

WHEN = datetime(1999, 8, 4)
MIB = 2**20
BEAM = export([Record("sums", "easy", "Bo", 5, "1999-08-04", "5")], WHEN)
APPLET = palm_file("Dice", b"\0\0\0", b"", b"", bytes(6), kind=b"PCvm")
MEMO_DB = memo_file("Milk", "Milk")
ZIP = zipped({"dice.pdb": APPLET})
UNPACKER = b"MZ" + bytes(500) + ZIP[:-2] + (9000).to_bytes(2, "little") + b"-" * 9000

USED = {
    "Added 1 record.": BEAM,
    'Installed "Dice", a PocketC applet.': APPLET,
    "Added 2 memos.": MEMO_DB,
    "Added 1 memo.": palm_file("MemosDB-PMem", b"a\0", kind=b"DATA", creator=b"PMem"),
    "Added 3 memos.": palm_file("Memo32DB", b"a", b"b", b"c", kind=b"DATA", creator=b"pn32"),
    'Added the memo "Café ♥".': "Café ♥\r\nmore".encode("utf-16"),
    'Added the memo "palmsim is fun".': b"palmsim is fun",
    'Added the memo "Full".': b"Full\n".ljust(64_000),
    'Installed "file", a DOC too long for a memo.': b"x" * 64_001,
    'Installed "Note", a DOC.': pdb.encode(doc.write("Note", "Short", WHEN)),
    'Installed "../CON", a database.': palm_file("../CON", b"a"),
}
REFUSED = {
    "68000 code": prc("Chess"),
    "only resources (Tbmp)": prc("Art", resource=(b"Tbmp", 1)),
    "lacks one of its four parts": palm_file("Bad", b"broken", kind=b"PCvm"),
    "this Palm database is damaged": MEMO_DB[:82],
    "damaged or cut short": BEAM[:40],
    "not a Palm database, a zip or text": b"\x89PNG\r\n\x1a\n" + bytes(99),
    "Palm Desktop's own file of memos. Install MemoDB.pdb": b"\0\1PM\x0bmemopad.dat",
    "empty": b"",
    "Memo Pad's": palm_file("MemoDB"),
    "Python applet": b"from palmsim import Applet\n",
    "this file is over the limit of 8 MiB": b"x" * (8 * MIB + 1),
    "this file is over the limit of 64 MiB": ZIP.ljust(64 * MIB + 1),
    "zip is damaged": ZIP[:-9],
    "2,000 members": zipped({str(n): b"a" for n in range(2001)}),
    "members are over the limit of 64 MiB": zipped({"a": b"a", "b": bytes(64 * MIB)}),
    "nothing in this zip": zipped({}),
}


@pytest.mark.parametrize("outcome", USED)
def test_each_kind_of_file_is_taken_once(outcome):
    memory = Memory()
    assert synced(memory, USED[outcome]) == [("file", outcome, False)]
    once = deepcopy(memory.groups)
    [again] = synced(memory, USED[outcome])
    assert "already" in again.outcome.lower()
    assert memory.groups == once


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_changes_nothing(cause):
    memory = Memory()
    [line] = synced(memory, REFUSED[cause])
    assert line.error
    assert cause in line.outcome
    assert not any(memory.groups.values())


@pytest.mark.parametrize(
    "data",
    [prc("PocketC", creator=b"PktC"), prc("MathLib", b"libr", b"MthL"), prc("Go") + b"PktC"],
    ids=["PocketC", "MathLib", "starter"],
)
def test_what_is_not_needed_is_no_error(data):
    [line] = synced(memory := Memory(), data)
    assert line.outcome.startswith("Not needed")
    assert not (line.error or memory.groups)


# Texts.


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("game.zip", b"<html>Not Found", "only text, though it is named .zip."),
        ("util.h", b"int x;", 'the first line "/$ util.h".'),
        ("sum.pc", b"main() {}", 'the first line "// sum".'),
        ("sum.pc", b"// Sum", 'Added the memo "// Sum".'),
        ("a", "Žižek".encode(), '"Zižek". Palm Latin lacks Ž'),
        ("a", "Γειά".encode("cp1253"), "as Windows-1252: if that is wrong, save it as UTF-8."),
    ],
)
def test_a_memo_that_may_not_be_what_was_meant_is_told(name, data, said):
    [line] = synced(Memory(), data, name)
    assert said in line.outcome


def test_an_edited_source_takes_the_place_of_the_last():
    memory = Memory()
    for text in b"// Sum\n1", b"List\n1", b"// Sum\n2", b"List\n2":
        synced(memory, text)
    assert texts(memory) == ["// Sum\n2", "List\n1", "List\n2"]
    assert trashed(memory) == [("memo", "// Sum", "replaced")]


@pytest.mark.parametrize("length", [1, 64_000])
def test_spaces_round_a_programs_name_do_not_make_it_another(length):
    memory = Memory()
    for title in b"// Sum\n", b"//Sum \n":
        synced(memory, title + b";" * length, "sum.pc")
    docs = [doc.read(database.read()) for database in Databases(memory).installed()]
    assert [text[:6] for text in texts(memory) + docs] == ["//Sum "]
    assert len(trashed(memory)) == 1


def test_a_program_that_is_already_here_is_not_replaced_by_its_neighbour():
    synced(memory := Memory(), b"// Sum\n1")
    synced(memory, zipped({"a.pc": b"// Sum\n1", "b.pc": b"// Sum\n2"}))
    assert texts(memory) == ["// Sum\n1", "// Sum\n2"]


@pytest.mark.parametrize("length", [1, 64_000])
@pytest.mark.parametrize("name", ["{}/notes.txt", "{} and a name that ends like the other's.txt"])
def test_texts_whose_names_are_alike_do_not_replace_each_other(name, length):
    both = {name.format(year): f"// Notes\n{year}" + "." * length for year in (2023, 2024)}
    memory = Memory()
    for _ in range(2):
        synced(memory, zipped(both))
        docs = [doc.read(database.read()) for database in Databases(memory).installed()]
        assert sorted(texts(memory) + docs) == list(both.values())
    assert not trashed(memory)


# Another handheld's memos.


def test_memos_get_plain_line_ends_and_keep_their_category_and_mark():
    long = Memo("Diary\r\n" + "day\r" * 2000, "Home", private=True)
    synced(memory := Memory(), b"Tea\nmilk\n")
    [line] = synced(memory, memo_file("Tea\r\nmilk\r\n", long))
    assert line.outcome == "Added 1 memo. 1 already here."
    assert list(Memos(memory))[1][:3] == ("Diary\n" + "day\n" * 2000, "Home", True)
    assert synced(memory, memo_file(long))[0].outcome == "No new memos. 1 already here."


@pytest.mark.parametrize("filled", [15, 3])
def test_fifteen_categories_all_fit(filled):
    slots = {f"Box {slot}": slot for slot in range(1, 16)}
    source = memodb.with_categories(memodb.blank(), {"Unfiled": 0} | slots)
    records = tuple(PdbRecord(b"%d\0" % slot, slot) for slot in range(1, filled + 1))
    synced(memory := Memory(), pdb.encode(source._replace(records=records)))
    assert set(Memos(memory).categories()) == {"Unfiled", *slots}
    assert [memo.category for memo in Memos(memory)] == list(slots)[:filled]


def test_what_a_memodb_cannot_give_is_told():
    synced(memory := Memory(), memo_file(*(Memo(f"{n}", f"Box {n}") for n in range(15))))
    source = memodb.holding([Memo("Map", "Travel")])
    source = source._replace(records=(*source.records, PdbRecord(b"gone\0", pdb.DELETED)))
    [line] = synced(memory, pdb.encode(source))
    assert "Travel went to Unfiled. Left out 1 marked as deleted." in line.outcome
    assert texts(memory)[15:] == ["Map"]


# Zips and folders.


def test_a_zip_has_a_line_for_each_member():
    members = {
        "dice.pdb": APPLET,
        "PocketC.prc": prc("PocketC", creator=b"PktC"),
        "docs/": b"",
        "docs/readme.txt": b"Dice",
        "__MACOSX/._readme.txt": b"litter",
        "inner.zip": zipped({"a.txt": b"a"}),
        "chess.prc": prc("Chess"),
        "applet.py": b"import palmsim",
    }
    lines = synced(memory := Memory(), zipped(members), "h.zip")
    assert [line.name for line in lines] == [f"h.zip: {n}" for n in members if n != "docs/"]
    assert [line.outcome.startswith("Passed over") for line in lines] == [False] * 3 + [True] * 4
    assert not any(line.error for line in lines)
    assert (Databases(memory)["Dice"].file(), texts(memory)) == (APPLET, ["Dice"])


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs special rights there")
def test_a_member_that_cannot_be_read_holds_back_no_other(tmp_path):
    (tmp_path / "a.txt").symlink_to("nowhere")
    (tmp_path / "b.txt").write_text("Bread")
    lines = synced(memory := Memory(), read_incoming(tmp_path))
    assert lines[0].outcome == "Passed over: cannot read it: no such file or directory."
    assert texts(memory) == ["Bread"]


def test_many_files_of_memos_cost_one_reading(monkeypatch):
    memo_of, read = memodb.memo_of, []
    monkeypatch.setattr(memodb, "memo_of", lambda *given: read.append(1) or memo_of(*given))
    members = {f"{n}": memo_file(f"{n // 2}") if n % 3 else b"%d" % (n // 2) for n in range(90)}
    synced(memory := Memory(), zipped(members))
    assert len(read) <= len(members)
    assert texts(memory) == list(map(str, range(45)))


def test_a_program_that_ends_like_one_disk_of_several_is_refused():
    locator = b"PK\6\7" + bytes(12) + (2).to_bytes(4, "little")
    [line] = synced(Memory(), b"MZ" + bytes(99) + locator + zipped({}))
    assert line.error  # Whether it is taken for a zip at all depends on Python's release.


@pytest.mark.parametrize("kind", ["pdb", "zip", "backup-1", "backup-2"])
def test_what_the_fuzzer_starts_from(kind):
    assert wild.exercise(kind, wild.seeds(kind)[0])


def test_a_zip_that_unpacks_itself_is_a_zip():
    synced(memory := Memory(), UNPACKER)
    assert names(memory) == ["Dice"]


def test_only_what_is_kept_counts_towards_a_zips_8_mib():
    programs = {f"{n}.prc": prc(f"Big {n}") + bytes(5 * MIB) for n in range(2)}
    books = {name: palm_file(name, bytes(5 * MIB)) for name in ("One", "Two")}
    lines = synced(memory := Memory(), zipped(programs | books | {"memos": MEMO_DB}))
    assert "limit of 8 MiB" in lines[3].outcome
    assert (names(memory), texts(memory)) == (["One"], ["Milk", "Milk"])


def test_a_folder_is_taken_as_a_zip_is_and_may_hold_one(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/dice.zip").write_bytes(ZIP)
    (tmp_path / "note").write_text("Hello")
    synced(memory := Memory(), read_incoming(tmp_path))
    assert (names(memory), texts(memory)) == (["Dice"], ["Hello"])
    for number in range(1999):
        (tmp_path / str(number)).touch()
    with pytest.raises(OSError, match="2,000 files"):
        read_incoming(tmp_path)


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
    for data in BEAM, APPLET, MEMO_DB, palm_file("Dice"):
        synced(memory, data)
    return backup.pack(memory)


MEMBERS = members_of(a_backup())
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
    assert all(each.summary.name == each.name for each in Databases(memory))
    assert not any(line.error for line in synced(Memory(), backup.pack(memory)))


@pytest.mark.parametrize("seed", range(len(SEEDS)))
@given(changes=edits)
def test_no_damage_escapes_the_log(seed, changes):
    assert_survives(spoilt(SEEDS[seed], changes))


@given(st.sampled_from(sorted(MEMBERS)), edits)
def test_no_damage_inside_a_backup_escapes_the_log(name, changes):
    assert_survives(zipped(MEMBERS | {name: spoilt(MEMBERS[name], changes)}))


def test_only_what_is_still_as_it_was_read_leaves_the_install_folder(tmp_path):
    install, folder = tmp_path / "install", InstallFolder(tmp_path)
    for name in "a.txt", "same/deep/b.txt", "grown/deep/c.txt", "done/a.txt", ".hidden":
        (install / name).parent.mkdir(parents=True, exist_ok=True)
        (install / name).write_text(name)
    (install / "empty").mkdir()
    [delivered] = folder.collect()
    assert [name for name, _ in delivered.files] == ["a.txt", "grown", "same"]
    (install / "grown/deep/late.txt").write_text("Not yet installed")
    for _, data in delivered.files:
        folder.put_away(digest(data))
    assert [name for name, _ in folder.collect()[0].files] == ["grown"]
    done = {path.read_text() for path in (install / "done").rglob("*.txt")}
    assert done == {"a.txt", "same/deep/b.txt", "done/a.txt"}
