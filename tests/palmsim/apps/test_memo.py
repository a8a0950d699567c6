"""Memo Pad, as a user works it."""

from contextlib import ExitStack
from pathlib import Path

import palmsim_assets
import pytest

from palmsim import events
from palmsim.apps.memos import GUIDES, SAMPLES, MemoPlace
from palmsim.drive import Stylus
from palmsim.formats import memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.graphics.art import read_asset
from palmsim.outputs import Send
from palmsim.storage import databases
from palmsim.storage.memos import MEMO_LIMIT, Memos
from palmsim.storage.trash import Trash
from tests.inside import session_of


@pytest.fixture
def stylus():
    stylus = Stylus()
    stylus.tap("Memo Pad")
    return stylus


def kept(stylus):
    return Memos(session_of(stylus).memory)


def own(stylus):
    return list(kept(stylus))[len(GUIDES + SAMPLES) :]


def own_texts(stylus):
    return [memo.text for memo in own(stylus)]


def trashed(stylus):
    trash = Trash(session_of(stylus).memory)
    records = (pdb.decode(trash.content(item)).records[0] for item in trash.items())
    return [record.data.rstrip(b"\0").decode() for record in records]


def do(stylus, steps):
    """Taps, but for keys, which start with a colon."""
    for step in steps.split(", "):
        if step.startswith(":"):
            stylus.key(step[1:])
        else:
            stylus.tap(step)
        stylus.check()


def test_every_sample_is_there_until_it_is_deleted(stylus):
    folder = Path(palmsim_assets.__file__).parent / "samples"
    assert sorted(SAMPLES) == sorted(path.stem for path in folder.glob("*.txt"))
    do(stylus, "// Hello, Details, Delete..., No, :ctrl+d, Yes")
    stylus.restart()
    assert "// Doodle" in stylus.names() and "// Hello" not in stylus.names()


def test_a_sample_whose_text_is_there_is_not_added():
    stylus = Stylus()
    kept(stylus).save(Memo(read_asset("samples/doodle.txt")))
    stylus.tap("Memo Pad")
    assert stylus.names().count("// Doodle") == 1 and own(stylus) == []


def test_a_deleted_memo_goes_to_the_trash_and_the_question_says_so(stylus):
    do(stylus, ":a, :ctrl+d")
    stylus.expect("to the trash?")
    do(stylus, "Yes")
    assert (own_texts(stylus), trashed(stylus)) == ([], ["a"])


def test_writing_in_the_list_starts_a_memo_and_each_key_is_stored(stylus):
    stylus.type("Milk")
    stylus.expect("Memo 9 of 9")
    assert own_texts(stylus) == ["Milk"]
    do(stylus, ":enter, :E, Done, Milk")
    assert own_texts(stylus) == ["Milk\nE"]


@pytest.mark.parametrize("leave", ["Done", "Applications", ":ctrl+n"])
def test_an_emptied_memo_is_not_kept_and_its_text_is_in_the_trash(stylus, leave):
    do(stylus, f"New, Done, New, :a, :b, Done, ab, :lineend, :backspace, :backspace, {leave}")
    assert (own_texts(stylus), trashed(stylus)) == ([], ["ab"])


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
    assert stylus.applet.form.clipboard == read_asset("samples/three-peaks.txt").splitlines(True)[1]


def test_categories_are_made_chosen_renamed_and_deleted(stylus):
    do(stylus, ":a, Details, Unfiled, Edit Categories..., New, :X, OK, OK")
    do(stylus, "Unfiled, X, Private, OK, Done, All, X")
    assert "a" in stylus.names() and "// Hello" not in stylus.names()
    do(stylus, ":b, Done, X, Edit Categories..., X, Rename")
    stylus.type("Business")
    do(stylus, "OK, Yes")
    stylus.wait(0.1)
    filed = [(memo.category, memo.private) for memo in own(stylus)]
    assert filed == [("Business", True), ("Business", False)]
    do(stylus, "Delete, Yes, OK")
    assert list(kept(stylus).categories()) == ["Unfiled", "Personal", "PocketC"]
    assert {"All", "a", "b"} <= set(stylus.names())


@pytest.mark.parametrize("written", [":a, ", ""])
@pytest.mark.parametrize("answer", ["OK", "Cancel"])
@pytest.mark.parametrize(("name", "merge"), [("Home", ""), ("Business", "Yes, ")])
def test_renaming_its_category_from_details_keeps_a_memo_in_it(
    stylus, written, answer, name, merge
):
    do(stylus, f"New, {written}Unfiled, Personal, Details")
    do(stylus, "Personal, Edit Categories..., Personal, Rename")
    stylus.type(name)
    do(stylus, f"OK, {merge}OK, {answer}, :b")
    assert [memo.category for memo in own(stylus)] == [name]


def test_the_list_follows_its_category_to_a_new_name(stylus):
    do(stylus, "All, Personal, Personal, Edit Categories..., Personal, Rename, :X, OK, OK")
    assert "X" in stylus.names() and "// Hello" not in stylus.names()


def test_a_category_that_cannot_be_kept_says_why(stylus):
    do(stylus, "All, Edit Categories..., New, :Ж, OK")
    stylus.expect("cannot hold")


def test_keys_alone_reach_the_end_of_a_long_list_and_the_details(stylus):
    for number in range(20):
        kept(stylus).save(Memo(f"Note {number}"))
    stylus.wait(1)
    do(stylus, ", ".join([":down"] * 28 + [":enter"]))
    stylus.expect("Memo 28 of 28")
    do(stylus, ":lineend, :down, :down, :enter")
    stylus.expect("Memo Details")
    do(stylus, ":escape, :!, :escape")
    assert stylus.applet.form.focus.name == "Note 19!"


def test_a_full_memo_says_so(stylus):
    stylus.applet.form.clipboard = "x" * MEMO_LIMIT
    do(stylus, ":ctrl+v, :y")
    stylus.expect("64,000 characters")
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
    monkeypatch.setattr(databases, "ROOM_BYTES", 0)
    stylus.type("b")
    stylus.expect("over the limit")
    do(stylus, "OK")
    assert own_texts(stylus) == ["a"]


def test_an_edit_from_elsewhere_shows_and_is_built_on(stylus):
    stylus.type("a")
    kept(stylus).save(own(stylus)[0]._replace(text="a theirs"))
    stylus.type("!")
    assert own_texts(stylus) == ["a! theirs"]


def test_an_edit_that_came_too_late_to_show_is_in_the_trash(stylus):
    do(stylus, ":a, :ctrl+k")
    kept(stylus).save(own(stylus)[0]._replace(text="theirs"))
    do(stylus, "b, Done")
    assert sorted(own_texts(stylus) + trashed(stylus)) == ["ab", "theirs"]


def test_an_install_over_an_open_program_shows_at_once(stylus, tmp_path):
    (tmp_path / "hello.pc").write_text("// Hello\nmain() {}")
    stylus.tap("// Hello")
    stylus.drop(tmp_path / "hello.pc")
    do(stylus, "OK")
    stylus.expect("main() {}")


def test_leaving_an_emptied_memo_spares_what_came_meanwhile(stylus):
    do(stylus, ":a, :backspace")
    kept(stylus).save(own(stylus)[0]._replace(text="theirs"))
    do(stylus, "Done")
    assert own_texts(stylus) == ["theirs"]


def test_a_memo_deleted_elsewhere_stays_on_show_and_an_edit_brings_it_back(stylus):
    stylus.type("a")
    kept(stylus).delete(own(stylus)[0].id)
    stylus.wait(1)
    stylus.expect("Deleted Memo")
    stylus.type("b")
    stylus.expect("Memo 9 of 9")
    assert own_texts(stylus) == ["ab"]


@pytest.mark.parametrize(
    ("line", "column", "typed"), [(1, 1, "xline 1"), (40, 6, "line x40"), (99, 99, "line 60x")]
)
def test_a_place_opens_in_view_and_typing_there_erases_nothing(stylus, line, column, typed):
    memo = kept(stylus).save(Memo("\n".join(f"line {number}" for number in range(1, 61))))
    stylus.applet.system.launch("memo", MemoPlace(memo.id, line, column))
    stylus.key("x")
    assert typed in stylus.text()


def test_a_place_in_a_memo_that_has_gone(stylus):
    session_of(stylus).send(events.Open("memo", MemoPlace(7)))
    stylus.expect("has been deleted")


def test_find_searches_the_samples_before_memo_pad_has_run():
    stylus = Stylus()
    stylus.tap("Find")
    stylus.type("KALEIDO")
    do(stylus, "OK, // Doodle, :ctrl+c")
    assert stylus.applet.form.clipboard == "kaleido"


def test_find_goes_on_through_many_memos(stylus):
    for number in range(1000):
        kept(stylus).save(Memo(f"Note {number}"))
    stylus.tap("Find")
    stylus.type("note 999\n")
    stylus.wait(1)
    stylus.key("enter")
    stylus.expect("Memo 1008 of 1008")


def test_beaming_sends_a_memodb_of_that_memo_alone(stylus):
    system = stylus.applet.system
    system.setup = system.setup._replace(can_beam=True)
    do(stylus, ":é, Unfiled, Personal, :ctrl+b")
    session_of(stylus).device.send(events.Tick(100))
    sent = [output.data for output in system.outputs if isinstance(output, Send)]
    file = pdb.decode(*sent)
    memo = memodb.memo_of(*file.records, memodb.category_names(file))
    assert file.created.date() == file.modified.date() == system.now.date()
    assert (memo.text, memo.category) == ("é", "Personal")


def test_the_habit_of_saving_does_not_select_the_memo_to_be_typed_over():
    stylus = Stylus()
    stylus.open("memo")
    stylus.type("Milk")
    stylus.key("ctrl+s")
    stylus.expect("Memos save themselves")
    stylus.type("y")
    stylus.expect("Milky")


def test_writing_goes_on_from_the_same_place_though_the_handheld_was_never_closed(tmp_path):
    with ExitStack() as stack:
        for words in "Eggs", "", " and ham":
            stylus = stack.enter_context(Stylus(data_dir=tmp_path))
            if words == "Eggs":
                stylus.tap("Memo Pad")
            stylus.type(words)
        assert own_texts(stylus) == ["Eggs and ham"]
