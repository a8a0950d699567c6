"""The trash, as a user works it from the launcher."""

import pytest

from palmsim.drive import Stylus
from palmsim.formats import pdb
from palmsim.formats.memodb import Memo
from palmsim.storage import databases
from palmsim.storage.databases import Databases
from palmsim.storage.memos import Memos
from palmsim.storage.trash import Trash
from tests.inside import session_of

MILK = Memo("Milk\nEggs", "Personal", private=True)


def tides(text):
    return pdb.encode(pdb.Pdb("Tides", b"DATA", b"test", (pdb.PdbRecord(text, 0, 1),)))


def tap(stylus, *names):
    for name in names:
        stylus.tap(name)
        stylus.check()


@pytest.fixture
def stylus():
    """With a game, a replaced database and a deleted memo in its trash, which is open."""
    stylus = Stylus()
    memory = session_of(stylus).memory
    Trash(memory).put_game("marbles", {"a": 1}, "from a backup")
    Databases(memory).install(tides(b"low"))
    Databases(memory).install(tides(b"high"))
    Memos(memory).delete(Memos(memory).save(MILK).id)
    tap(stylus, "Menu", "App", "Trash...")
    return stylus


def test_it_says_what_each_is_and_why_with_the_newest_first(stylus):
    shown = " | ".join(stylus.text())
    assert "Milk | memo | Tides | database | Marbles 1.1 | game" in shown
    for why in "deleted", "replaced", "from a backup":
        stylus.expect(why.capitalize())
        stylus.key("down")


def test_a_memo_comes_back_as_it_was(stylus):
    stylus.key("enter")
    stylus.expect("Restored Milk")
    assert "Milk" not in stylus.names()
    assert [memo._replace(id=0) for memo in Memos(session_of(stylus).memory)] == [MILK]


def test_a_database_changes_places_with_the_one_that_is_here(stylus):
    for text in b"low", b"high":
        tap(stylus, "Tides", "Restore")
        assert "Tides" in stylus.names()
        assert Databases(session_of(stylus).memory)["Tides"].holds(tides(text))


def test_what_there_is_no_room_for_stays(stylus, monkeypatch):
    monkeypatch.setattr(databases, "ROOM_BYTES", 0)
    tap(stylus, "Restore")
    stylus.expect("Cannot restore it: no room in Memo Pad")
    tap(stylus, "OK")
    assert "Milk" in stylus.names()


def test_emptying_asks_first(stylus):
    tap(stylus, "Empty...")
    stylus.expect("Erase 3 items for good?")
    stylus.key("enter")
    assert "Milk" in stylus.names()
    tap(stylus, "Empty...", "Yes")
    stylus.expect("The trash is empty.")
    assert Trash(session_of(stylus).memory).items() == []
    stylus.key("enter")
    assert "Memo Pad" in stylus.names()


def test_two_games_are_told_apart():
    stylus = Stylus()
    memory = session_of(stylus).memory
    stylus.open("hattrick", "play", 7)
    stylus.tap("Deal")
    for _ in range(2):
        stylus.key("space")
        Trash(memory).put_game("hattrick", memory.own_store("hattrick"), "replaced")
    tap(stylus, "Applications", "Menu", "App", "Trash...")
    for moves in 2, 1:
        stylus.expect(f"Deal 7, move {moves}: replaced")
        stylus.key("down")
