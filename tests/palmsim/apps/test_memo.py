"""Memo Pad, as a user works it."""

from pathlib import Path

import palmsim_assets
import pytest

from palmsim import events
from palmsim.apps.memo.place import MemoPlace
from palmsim.apps.memo.samples import SAMPLES
from palmsim.drive import Stylus
from palmsim.formats import pdb
from palmsim.outputs import Send
from palmsim.storage import memodb, memos
from palmsim.storage.memory import MEMOS, Memory
from palmsim.storage.memos import MEMO_LIMIT, Memos


@pytest.fixture
def stylus():
    stylus = Stylus()
    stylus.tap("Memo Pad")
    return stylus


def kept(stylus):
    return Memos(stylus.applet.system.memory)


def own_texts(stylus):
    return [memo.text for memo in kept(stylus).all() if not memo.key.endswith("/sample")]


def do(stylus, steps):
    """Taps, but for keys, which start with a colon."""
    for step in steps.split(", "):
        if step.startswith(":"):
            stylus.key(step[1:])
        else:
            stylus.tap(step)
        stylus.check()


def another_window(stylus):
    """Its memos, and a function that brings what it has changed to this window."""
    memory = Memory({MEMOS: dict(stylus.applet.system.memory.databases[MEMOS])}, seat=2)
    return Memos(memory), lambda: stylus._send(events.Stored(MEMOS, memory.take_changes()[MEMOS]))


def test_every_sample_is_there_until_it_is_deleted(stylus):
    folder = Path(palmsim_assets.__file__).parent / "samples"
    assert sorted(SAMPLES) == sorted(path.stem for path in folder.glob("*.txt"))
    do(stylus, "// Hello, Details, Delete..., No, :ctrl+d, Yes")
    stylus.restart()
    assert "// Doodle" in stylus.names() and "// Hello" not in stylus.names()


def test_writing_in_the_list_starts_a_memo_and_each_key_is_stored(stylus):
    stylus.type("Milk")
    stylus.expect("Memo 5 of 5")
    assert own_texts(stylus) == ["Milk"]
    do(stylus, ":enter, :E, Done, Milk")
    assert own_texts(stylus) == ["Milk\nE"]


@pytest.mark.parametrize("leave", ["Done", "Applications", ":ctrl+n"])
def test_an_empty_memo_is_not_kept(stylus, leave):
    do(stylus, f"New, :a, :backspace, {leave}")
    assert own_texts(stylus) == []


@pytest.mark.parametrize(
    "steps",
    [
        "Menu, Edit, Select All, Menu, Cut, Menu, Paste, Menu, Paste, Menu, Paste, Menu, Undo",
        ":ctrl+a, :ctrl+c, :right, :ctrl+p, :ctrl+p, :ctrl+u",
        ":ctrl+a, :ctrl+x, :ctrl+v, :ctrl+v, :ctrl+z, :ctrl+y",
    ],
)
def test_the_edit_commands(stylus, steps):
    do(stylus, f":a, :b, {steps}")
    assert own_texts(stylus) == ["abab"]
    assert stylus.applet.form.clipboard == "ab"


def test_it_reopens_where_it_was_left(stylus):
    do(stylus, "// Three Peaks, :down, :shift+down, :pagedown")
    before = stylus.frame.copy()
    stylus.restart()
    do(stylus, "Applications, Memo Pad")
    assert (stylus.frame == before).all()
    stylus.key("ctrl+c")
    assert stylus.applet.form.clipboard == kept(stylus).all()[2].text.splitlines(True)[1]


def test_categories_are_made_chosen_renamed_and_deleted(stylus):
    do(stylus, ":a, Details, Unfiled, Edit Categories..., New, :X, OK, OK")
    do(stylus, "Unfiled, X, Private, OK, Done, All, X")
    assert "a" in stylus.names() and "// Hello" not in stylus.names()
    do(stylus, ":b, Done, X, Edit Categories..., X, Rename")
    stylus.type("Business")
    do(stylus, "OK, Yes")
    filed = [(memo.category, memo.private) for memo in kept(stylus).all()[4:]]
    assert filed == [("Business", True), ("Business", False)]
    do(stylus, "Delete, Yes, OK")
    assert list(kept(stylus).categories()) == ["Unfiled", "Personal"]
    assert {"All", "a", "b"} <= set(stylus.names())


def test_a_category_that_cannot_be_kept_says_why(stylus):
    do(stylus, "All, Edit Categories..., New, :Ж, OK")
    stylus.expect("cannot hold")


def test_keys_alone_reach_the_end_of_a_long_list_and_the_details(stylus):
    for number in range(20):
        kept(stylus).add(f"Note {number}")
    stylus.wait(1)
    do(stylus, ", ".join([":down"] * 24 + [":enter"]))
    stylus.expect("Memo 24 of 24")
    do(stylus, ":lineend, :down, :down, :enter")
    stylus.expect("Memo Details")
    do(stylus, ":escape, :!, :escape")
    assert stylus.applet.form.focus.name == "Note 19!"


def test_a_full_memo_says_so(stylus):
    stylus.applet.form.clipboard = "x" * MEMO_LIMIT
    do(stylus, ":ctrl+v, :y")
    stylus.expect("4,096 characters")
    assert own_texts(stylus) == ["x" * MEMO_LIMIT]


@pytest.mark.parametrize(("answer", "texts"), [("Yes", ["é Zhuk"]), ("No", [])])
def test_what_palm_latin_lacks_is_asked_about(stylus, answer, texts):
    stylus.applet.form.clipboard = "e\u0301 Жук"
    stylus.key("ctrl+v")
    stylus.expect("cyrillic capital letter zhe, nor 2 others")
    stylus.tap(answer)
    assert own_texts(stylus) == texts


def test_a_full_memo_pad_says_so_and_shows_what_it_has(stylus, monkeypatch):
    stylus.type("a")
    monkeypatch.setattr(memos, "ROOM_BYTES", 0)
    stylus.type("b")
    stylus.expect("Memo Pad is full")
    do(stylus, "OK")
    assert own_texts(stylus) == ["a"]


def test_an_edit_from_elsewhere_shows_and_is_built_on(stylus):
    stylus.type("a")
    theirs, arrive = another_window(stylus)
    theirs.save(theirs.all()[-1]._replace(text="a theirs"))
    arrive()
    stylus.type("!")
    assert own_texts(stylus) == ["a! theirs"]


def test_two_edits_at_once_both_stay(stylus):
    stylus.type("a")
    theirs, arrive = another_window(stylus)
    theirs.save(theirs.all()[-1]._replace(text="a theirs"))
    stylus.type(" our")
    arrive()
    stylus.type("s")
    assert sorted(own_texts(stylus)) == ["a ours", "a theirs"]


def test_a_memo_deleted_elsewhere_stays_on_show_and_an_edit_brings_it_back(stylus):
    stylus.type("a")
    theirs, arrive = another_window(stylus)
    theirs.delete(theirs.all()[-1])
    arrive()
    stylus.wait(1)
    stylus.expect("Deleted Memo")
    stylus.type("b")
    stylus.expect("Memo 5 of 5")
    assert own_texts(stylus) == ["ab"]


def test_deleting_spares_an_edit_that_came_while_it_asked(stylus):
    do(stylus, ":a, :ctrl+d")
    theirs, arrive = another_window(stylus)
    theirs.save(theirs.all()[-1]._replace(text="theirs"))
    arrive()
    stylus.wait(1)
    stylus.tap("Yes")
    assert own_texts(stylus) == ["theirs"]


@pytest.mark.parametrize(
    ("line", "column", "typed"), [(1, 1, "xline 1"), (40, 6, "line x40"), (99, 99, "line 60x")]
)
def test_a_place_opens_in_view_and_typing_there_erases_nothing(stylus, line, column, typed):
    memo = kept(stylus).add("\n".join(f"line {number}" for number in range(1, 61)))
    stylus.applet.system.launch("memo", MemoPlace(memo.id, line, column))
    stylus.key("x")
    assert typed in stylus.text()


def test_a_place_in_a_memo_that_has_gone(stylus):
    stylus._send(events.Open("memo", MemoPlace("memo/none/none")))
    stylus.expect("has been deleted")


def test_find_searches_the_samples_before_memo_pad_has_run():
    stylus = Stylus()
    stylus.tap("Find")
    stylus.type("KALEIDO")
    do(stylus, "OK, // Doodle, :ctrl+c")
    assert stylus.applet.form.clipboard == "kaleido"


def test_beaming_sends_a_memodb_of_that_memo_alone(stylus):
    system = stylus.applet.system
    system.setup = system.setup._replace(can_beam=True)
    do(stylus, ":é, Unfiled, Personal, :ctrl+b")
    stylus._device.send(events.Tick(100))
    sent = [output.data for output in system.outputs if isinstance(output, Send)]
    (memo,) = memodb.memos_in(pdb.decode(*sent))
    assert (memo.text, memo.category) == ("é", "Personal")


def test_the_habit_of_saving_does_not_select_the_memo_to_be_typed_over():
    stylus = Stylus()
    stylus.open("memo")
    stylus.type("Milk")
    stylus.key("ctrl+s")
    stylus.expect("Memos save themselves")
    stylus.type("y")
    stylus.expect("Milky")
