"""A DOC in Memo Pad and in Find."""

from datetime import datetime

import pytest

from palmsim import events
from palmsim.apps.memos import MemoPlace
from palmsim.drive import Stylus
from palmsim.formats import doc, pdb
from palmsim.storage.databases import Databases
from palmsim.storage.trash import Trash
from tests.inside import session_of

BOOK = "".join(f"Verse {number} of the saga\r\n" for number in range(1, 9001))


def holding(text, name="Saga", records=None):
    stylus, whole = Stylus(), doc.write(name, text, datetime(2001, 2, 3))
    databases(stylus).install(pdb.encode(whole._replace(records=whole.records[:records])))
    return stylus


def databases(stylus):
    return Databases(session_of(stylus).memory)


def go_to(stylus, *place):
    session_of(stylus).send(events.Open("memo", MemoPlace(*place)))
    stylus.wait(1)


def test_a_long_one_is_listed_read_to_its_end_and_reopened_there():
    stylus = holding(BOOK)
    stylus.open("memo")
    stylus.tap("Saga")
    stylus.expect("Verse 11 of")
    stylus.key("pagedown")
    stylus.key("down")
    stylus.key("up")
    assert stylus.text()[3] == "Verse 11 of the saga"
    stylus.key("textend")
    stylus.restart()
    stylus.expect("Verse 9000 of")


def test_find_opens_it_at_the_match():
    stylus = holding(BOOK)
    stylus.tap("Find")
    stylus.type("saga verse 7777\n")
    stylus.wait(1)
    stylus.key("enter")
    stylus.expect("Verse 7776 of")


@pytest.mark.parametrize(("line", "shown"), [(1, 1), (8000, 8000), (99999, 9000)])
def test_a_place_can_name_one(line, shown):
    stylus = holding(BOOK)
    go_to(stylus, "Saga", line, 7)
    stylus.expect(f"Verse {shown} of")


def test_a_short_one_is_edited_under_its_name_and_the_trash_gets_it_once():
    stylus = holding("int a\nint b;", "two.h")
    go_to(stylus, "two.h", 1, 6)
    stylus.type("x;")
    assert doc.read(databases(stylus)["two.h"].read()) == "int ax;\nint b;"
    assert len(Trash(session_of(stylus).memory).items()) == 1


def test_an_install_shows_in_the_open_one():
    stylus = holding("Old words")
    go_to(stylus, "Saga")
    databases(stylus).install(pdb.encode(doc.write("Saga", "New words", datetime(2001, 2, 3))))
    stylus.wait(1)
    stylus.expect("New words")


def test_one_that_is_damaged_or_gone_says_so():
    stylus = holding(BOOK, records=3)
    go_to(stylus, "Saga")
    stylus.expect("is damaged")
    go_to(stylus, "Epic")
    stylus.expect("has been deleted")


def test_deleting_one():
    stylus = holding("Words")
    go_to(stylus, "Saga")
    stylus.key("ctrl+d")
    stylus.tap("Yes")
    assert not databases(stylus)["Saga"].exists
    assert "Saga" not in stylus.text()
