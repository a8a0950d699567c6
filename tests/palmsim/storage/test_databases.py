import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.common.search import finish
from palmsim.formats import pdb
from palmsim.formats.pdb import PdbRecord
from palmsim.hotsync.restore import restore_from_trash
from palmsim.storage import trash
from palmsim.storage.databases import ROOM_BYTES, Databases
from palmsim.storage.memory import Memory
from palmsim.storage.trash import Trash
from tests.palmsim.samples import names, palm, palm_file, prc, trashed

records = st.builds(PdbRecord, st.binary(max_size=9), st.integers(0, 255), st.integers(0, 3))


@given(st.sampled_from(["a/../b", "CON", "é ♥"]), st.lists(records), st.binary(max_size=9))
def test_any_file_comes_back_though_its_ids_repeat(name, records, block):
    data = pdb.encode(palm(name)._replace(records=tuple(records), app_info=block))
    Databases(memory := Memory()).install(data)
    databases = Databases(Memory(memory.groups))
    assert databases[name].file() == data
    assert databases[name].size == len(data) == ROOM_BYTES - databases.room


def test_a_record_is_held_by_its_id_and_not_by_its_place():
    database = Databases(memory := Memory()).install(palm_file("Log"))
    first, second, third = (database.add(b"same") for _ in range(3))
    database.remove(first)
    database.rewrite(third, b"third", 0)
    database.add(b"last")
    again = Databases(Memory(memory.groups))["Log"]
    assert [record.data for record in again.read().records] == [b"same", b"third", b"last"]
    assert (again.ids[:2], again.record(first)) == ([second, third], None)


def test_together_they_hold_8_mib_to_the_byte():
    databases = Databases(Memory())
    databases.install(program := prc("Program"))
    database = databases.install(palm_file("Big"))
    number = database.add(bytes(ROOM_BYTES - len(program) - len(palm_file("Big", b""))))
    for grow in lambda: database.add(b""), lambda: databases.install(palm_file("More")):
        with pytest.raises(OSError, match="limit of 8 MiB"):
            grow()
    assert databases["MemoDB"].add(b"Memos have their own room\0")
    database.rewrite(number, b"", 0)
    assert database.add(b"again")


def test_there_are_at_most_512():
    databases = Databases(Memory())
    for number in [*range(512), 0]:
        databases.install(palm_file(str(number)))
    with pytest.raises(OSError, match="at most 512"):
        databases.install(palm_file("More"))


def test_what_is_replaced_or_deleted_comes_back_from_the_trash():
    databases = Databases(memory := Memory())
    for data in palm_file("Save", b"1"), palm_file("Save", b"2"), palm_file("save"):
        databases.install(data)
    databases.delete("save")
    assert trashed(memory) == [("database", "save", "deleted"), ("database", "Save", "replaced")]
    for item in Trash(memory).items():
        finish(restore_from_trash(item, memory))
    assert (names(memory), databases["Save"].file()) == (["Save", "save"], palm_file("Save", b"1"))
    [displaced] = Trash(memory).items()
    assert Trash(memory).content(displaced) == palm_file("Save", b"2")


def test_what_has_no_room_stays_in_the_trash():
    databases = Databases(memory := Memory())
    databases.install(palm_file("Old", bytes(ROOM_BYTES // 2)))
    databases.delete("Old")
    databases.install(palm_file("New", bytes(ROOM_BYTES // 2)))
    with pytest.raises(OSError, match="limit"):
        finish(restore_from_trash(Trash(memory).items()[0], memory))
    assert trashed(memory) == [("database", "Old", "deleted")]


@pytest.mark.parametrize(("bound", "value"), [("ROOM_COUNT", 3), ("ROOM_BYTES", 1000)])
def test_the_oldest_leaves_a_full_trash(monkeypatch, bound, value):
    monkeypatch.setattr(trash, bound, value)
    memory = Memory()
    for name in "abcad":
        Trash(memory).put("database", name, "deleted", bytes(310))
    kept = "".join(name for _, name, _ in trashed(memory))
    assert kept in ("dac", "da")  # It may make more room than is needed.
