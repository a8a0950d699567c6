import pytest

from games.common.search import finish
from palmsim.apps.memos import SAMPLES, add_samples
from palmsim.errors import InputError
from palmsim.formats import memodb
from palmsim.formats.memodb import Memo
from palmsim.hotsync.restore import restore_from_trash
from palmsim.storage import databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.trash import Trash
from tests.palmsim.samples import memo_file, synced, texts


def test_editing_keeps_a_memos_place_and_identity():
    memos = Memos(memory := Memory())
    first, _, _ = (memos.save(Memo(text)) for text in ["", "", "c"])
    edited = memos.save(first._replace(text="Title\nbody", private=True))
    assert memos.get(first.id) == edited
    assert texts(memory) == ["Title\nbody", "", "c"]
    memory.take_changes()
    memos.save(edited)
    assert not memory.take_changes()


@pytest.mark.parametrize(("text", "cause"), [("a山", "山"), ("\0", "NUL")])
def test_text_that_does_not_fit_is_refused(text, cause):
    memos = Memos(Memory())
    memo = memos.save(Memo("♥"))
    with pytest.raises(InputError, match=cause):
        memos.save(memo._replace(text=text))
    assert list(memos) == [memo]


def test_a_full_memo_pad_says_so_and_can_still_be_cut_down(monkeypatch):
    monkeypatch.setattr(databases, "ROOM_BYTES", 1000)
    [line] = synced(memory := Memory(), memo_file("a" * 500, "b" * 500))
    assert line.error
    assert "added 1 of 2 memos" in line.outcome
    monkeypatch.setattr(databases, "ROOM_BYTES", 100)
    [memo] = memos = Memos(memory)
    memos.save(memo._replace(text="a" * 499))
    with pytest.raises(OSError, match="limit"):
        memos.save(memo)


def test_a_deleted_memo_comes_back_with_its_category_and_mark():
    memos = Memos(memory := Memory())
    memos.add_category("Gifts")
    memos.delete(memos.save(memo := Memo("A kite", "Gifts", private=True)).id)
    finish(memos.rename_category("Gifts", "Unfiled"))
    assert not texts(memory)
    finish(restore_from_trash(Trash(memory).items()[0], memory))
    assert [each[:3] for each in memos] == [memo[:3]]


def test_categories_are_renamed_joined_and_deleted():
    memos = Memos(Memory())
    for category in "Business", "Personal":
        memos.save(Memo("x", category))
    for old, new, filed in [
        ("Business", "Work", ["Work", "Personal"]),
        ("Personal", "Work", ["Work", "Work"]),
        ("Work", "Unfiled", ["Unfiled", "Unfiled"]),
    ]:
        finish(memos.rename_category(old, new))
        assert [memo.category for memo in memos] == filed
        assert old not in memos.categories()
    for number in range(15):
        memos.add_category(str(number))
    for name, cause in ("More", "at most 16"), ("x" * 16, "1 to 15"):
        with pytest.raises(InputError, match=cause):
            memos.add_category(name)


def _filed(names):
    return memodb.holding(Memo(f"About {name}", name) for name in names)


FIFTEEN = [f"Shelf {number}" for number in range(15)]


@pytest.mark.parametrize("restoring", [False, True])
@pytest.mark.parametrize("samples_first", [False, True])
@pytest.mark.parametrize("names", [FIFTEEN, ["PocketC", *FIFTEEN[1:]]])
def test_the_samples_category_pushes_out_none_of_fifteen(names, samples_first, restoring):
    memos = Memos(memory := Memory())
    if samples_first:
        add_samples(memory)
    if restoring:
        memos.take_categories_if_new(_filed(names))
    list(memos.merge(_filed(names)))
    add_samples(memory)
    assert set(memos.categories()) == {"Unfiled", *names}
    filed = {memo.title: memo.category for memo in memos}
    assert [filed[f"About {name}"] for name in names] == names
    assert filed["// Hello"] == ("PocketC" if "PocketC" in names else "Unfiled")


def test_the_samples_category_is_the_owners_once_they_file_in_it():
    add_samples(memory := Memory())
    memos = Memos(memory)
    mine = memos.save(Memo("// Mine", "PocketC"))
    memos.take_categories_if_new(_filed(FIFTEEN))
    list(memos.merge(_filed(FIFTEEN)))
    assert memos.get(mine.id).category == "PocketC"


def test_only_a_new_handheld_gets_the_guides_and_the_category():
    new, old = Memory(), Memory()
    old.store("system", "samples").update(dict.fromkeys(SAMPLES, True))
    for memory in new, old, new:
        add_samples(memory)
    assert [memo.category for memo in Memos(new)] == ["Unfiled"] * 4 + ["PocketC"] * 4
    assert not Memos(old).ids() and "PocketC" not in Memos(old).categories()
