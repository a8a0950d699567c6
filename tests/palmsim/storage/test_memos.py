import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from palmsim.storage.shelf import Shelf

from palmsim.errors import InputError
from palmsim.formats.pdb import PdbRecord
from palmsim.storage import memos as memos_module
from palmsim.storage.memory import MEMOS, Memory, apply_changes
from palmsim.storage.memos import Memos


def texts(memory):
    return [memo.text for memo in Memos(memory).all()]


def two_windows(*shared):
    first = Memory()
    for text in shared:
        Memos(first).add(text)
    first.take_changes()
    return first, Memory(copy.deepcopy(first.databases), seat=2)


def exchange(*windows):
    """Each saves in turn, and then all have what the disk has."""
    changes = [window.take_changes().get(MEMOS, {}) for window in windows]
    for window in windows:
        for changed in changes:
            apply_changes(window.databases.setdefault(MEMOS, {}), changed)


def test_editing_keeps_a_memos_place_and_identity():
    memos = Memos(memory := Memory())
    first, second, third = map(memos.add, ["", "", "c"])
    edited = memos.save(first._replace(text="Title\nbody", private=True))
    assert memos.get(first.id) == edited
    assert (edited.title, memos.is_current(first)) == ("Title", False)
    memory.take_changes()
    assert memos.save(edited) == edited
    assert not memory.take_changes()
    memos.move(third, before=second)
    assert texts(memory) == ["Title\nbody", "c", ""]


@pytest.mark.parametrize(("text", "cause"), [("x" * 4097, "4,096"), ("a山", "山"), ("\0", "NUL")])
def test_text_that_does_not_fit_is_refused(text, cause):
    memos = Memos(Memory())
    full = memos.add("♥" * 4096)
    with pytest.raises(InputError, match=cause):
        memos.save(full._replace(text=text))
    assert memos.all() == [full]


def test_a_full_memo_pad_can_still_be_cut_down(monkeypatch):
    memos = Memos(Memory())
    memo = memos.add("x" * 500)
    monkeypatch.setattr(memos_module, "ROOM_BYTES", 100)
    with pytest.raises(OSError, match="full"):
        memos.add("y")
    assert memos.save(memo._replace(text="x")).text == "x"


@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(["type", "new", "save"]))))
def test_two_windows_lose_no_typing(steps):
    windows = two_windows("shared")
    held = [Memos(window).all()[0] for window in windows]
    typed = []
    for number, (who, step) in enumerate(steps):
        if step == "save":
            changed = windows[who].take_changes().get(MEMOS, {})
            apply_changes(windows[1 - who].databases[MEMOS], changed)
        elif step == "new":
            held[who] = Memos(windows[who]).add()
        else:
            typed.append(f"<{number}>")
            held[who] = Memos(windows[who]).save(
                held[who]._replace(text=held[who].text + typed[-1])
            )
    exchange(*windows)
    assert texts(windows[0]) == texts(windows[1])
    assert all(word in "".join(texts(windows[0])) for word in typed)


def test_an_edit_outlives_another_windows_deletion():
    first, second = two_windows("a")
    [memo] = Memos(first).all()
    Memos(first).save(memo._replace(text="ab"))
    Memos(second).delete(memo)
    exchange(first, second)
    assert texts(second) == ["ab"]


def test_a_sample_is_added_once_and_stays_gone():
    first, second = two_windows()
    for window in first, second, first:
        for name in "ab":
            Memos(window).add_once(name, name)
    one, other = Memos(first).all()
    Memos(first).delete(one)
    Memos(first).save(other._replace(text="mine"))
    exchange(first, second)
    for name in "ab":
        Memos(second).add_once(name, name)
    assert texts(second) == ["mine"]


def test_a_sample_that_came_from_another_handheld_first_is_not_doubled():
    memory = Memory()
    copy = Memos(memory).add("Hello")
    Memos(memory).add_once("hello", "Hello")
    assert texts(memory) == ["Hello"]
    Memos(memory).delete(copy)
    Memos(memory).add_once("hello", "Hello")
    assert texts(memory) == []


def test_categories():
    first, second = two_windows()
    Memos(first).add_category("Games")
    Memos(second).add_category("Work")
    exchange(first, second)
    memos = Memos(first)
    assert list(memos.categories()) == ["Unfiled", "Business", "Personal", "Games", "Work"]
    memos.add("a", "Business")
    memos.add("b", "Games")
    memos.rename_category("Business", "Trade")
    memos.delete_category("Games")
    assert [memo.category for memo in memos.all()] == ["Trade", "Unfiled"]
    for number in range(12):
        memos.add_category(str(number))
    for name, cause in ("more", "at most 16"), ("x" * 16, "15 characters"):
        with pytest.raises(InputError, match=cause):
            memos.add_category(name)


def test_an_applet_changes_memodb_record_by_record():
    memory, _ = two_windows("keep", "edit", "delete")
    shelf = Shelf(memory)
    database = shelf["MemoDB"]
    keep, edit, _ = database.records
    assert keep.data == b"keep\0"
    kept = Memos(memory).all()[0]
    Memos(memory).add("meanwhile")
    for new in b"\0", b"new\0":
        records = keep, edit._replace(data=b"edited\0", attributes=0x12), PdbRecord(new)
        shelf["MemoDB"] = database._replace(records=records)
    assert sorted(texts(memory)) == ["edited", "keep", "meanwhile", "new"]
    first, second, *_ = Memos(memory).all()
    assert (first, second.category, second.private) == (kept, "Personal", True)
    with pytest.raises(OSError, match="4,096"):
        shelf["MemoDB"] = database._replace(records=(PdbRecord(b"x" * 4097),))
    assert len(texts(memory)) == 4


@given(st.permutations(range(4)))
def test_memodb_keeps_the_order_that_is_assigned(order):
    memory, _ = two_windows(*"0123")
    shelf = Shelf(memory)
    database = shelf["MemoDB"]
    shelf["MemoDB"] = database._replace(records=tuple(database.records[n] for n in order))
    assert texts(memory) == list(map(str, order))
