"""Editing text, in a field of many lines and in one of a single line."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from palmsim import Applet, Button, Field, TextArea
from palmsim.drive import Stylus
from palmsim.ui.rows import Rows, edges


class Notes(Applet):
    name = "Notes"

    def start(self):
        self.changes = []
        self.area = TextArea((0, 16, 160, 44), limit=200, changed=self.changes.append)
        self.line = Field((0, 100, 100, 11), "old", limit=12)
        self.widgets = [self.area, Button("OK", (1, 70, 30, 12)), self.line]
        self.area.take_focus(self.form)


@pytest.fixture
def stylus():
    stylus = Stylus(Notes)
    stylus.open("notes")
    return stylus


@pytest.fixture
def area(stylus):
    return stylus.applet.area


def press(stylus, keys):
    for key in keys.split():
        stylus.key(key)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("a enter tab b", "a\n\tbone\nx\nthree"),
        ("delete lineend backspace", "n\nx\nthree"),
        ("lineend down down !", "one\nx\nthr!ee"),
        ("down down lineend linestart !", "one\nx\n!three"),
        ("up down down down !", "one\nx\nthree!"),
        ("shift+down shift+right ctrl+x down ctrl+v", "\none\nxthree"),
        ("right shift+right shift+right left !", "o!ne\nx\nthree"),
        ("lineend shift+left shift+left right !", "one!\nx\nthree"),
        ("ctrl+a z", "z"),
        ("ctrl+a a b ctrl+z", "one\nx\nthree"),
        ("a b enter c ctrl+z ctrl+z", "abone\nx\nthree"),
        ("a right b ctrl+z", "aone\nx\nthree"),
        ("delete delete ctrl+z ctrl+y", "e\nx\nthree"),
        ("a ctrl+z b ctrl+y", "bone\nx\nthree"),
        ("wordright wordright ! textend wordleft ?", "one\nx!\n?three"),
        ("textend shift+wordleft shift+wordleft !", "one\n!"),
        ("down shift+textstart ! shift+textend ?", "!?"),
        ("right delete+wordright textend left delete+wordleft", "o\nx\ne"),
        ("right delete+lineend textend left delete+linestart ctrl+z", "o\nx\nthree"),
        ("paragraphend paragraphend ! paragraphstart paragraphstart ?", "?one\nx!\nthree"),
        ("down delete+textend", "one\n"),
    ],
)
def test_keys(stylus, area, keys, text):
    area.text = "one\nx\nthree"
    press(stylus, keys)
    assert area.text == stylus.applet.changes[-1] == text


def test_a_word_may_hold_an_apostrophe_and_signs_go_together(stylus, area):
    area.text = "Don't stop... café"
    places = []
    for key in ["wordright"] * 5 + ["wordleft"] * 5:
        stylus.key(key)
        places.append(area.buffer.caret)
    assert places == [5, 10, 13, 18, 18, 14, 10, 6, 0, 0]


def test_the_pen_selects_and_scrolls_while_it_is_held_below(stylus, area):
    area.text = "\n".join("abcdefghij")
    stylus.down(0, 30)
    stylus.move(100, 40)
    assert area.buffer.selection == "b\nc"
    stylus.move(100, 90)
    stylus.wait(2)
    stylus.up()
    assert (area.buffer.selection, area.top) == (area.text[2:], 6)


def test_the_scrollbar_leaves_the_caret_and_typing_comes_back_to_it(stylus, area):
    area.text = "\n".join("abcdefghij")
    stylus.tap("Scroll down")
    stylus.key("pagedown")
    assert {"e", "h"} <= set(stylus.text()) and "d" not in stylus.text()
    stylus.type("!")
    assert "!a" in stylus.text()


def test_down_at_the_end_passes_the_focus_on(stylus):
    press(stylus, "a down down")
    assert stylus.applet.form.focused.name == "OK"


def test_a_paste_has_its_line_ends_mended_and_goes_in_whole_or_not_at_all(stylus, area):
    stylus.applet.form.clipboard = "a\r\nb\rc"
    stylus.key("ctrl+v")
    stylus.applet.form.clipboard = "x" * 198
    stylus.key("ctrl+v")
    stylus.expect("3 too many")
    assert area.text == "a\nb\nc"


def test_text_that_starts_over_the_limit_is_kept():
    assert TextArea((0, 0, 80, 22), "abcdef", limit=3).text == "abcdef"


def test_the_on_screen_keyboard_writes_lines_straight_into_it(stylus, area):
    stylus.tap(40, 215)
    for name in "a", "return", "tab", "b":
        stylus.tap(name)
    assert stylus.applet.changes[-1] == "a\n\tb"
    stylus.tap("Done")
    stylus.type("c")
    assert area.text == "a\n\tbc"


def test_a_one_line_field_takes_the_same_editing_keys(stylus):
    line = stylus.applet.line
    line.take_focus(stylus.applet.form)
    stylus.applet.form.clipboard = "two\nwords\n"
    press(stylus, "ctrl+v linestart delete lineend !")
    assert line.text == "wo words!"
    stylus.key("ctrl+v")
    assert line.text == "wo words!"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("iW \n\té", max_size=120), st.integers(-2, 80))
def test_rows_hold_every_character_and_fit(text, width):
    rows = Rows(width)
    rows.wrap(text)
    parts = rows.part(0, len(rows))
    assert "".join(row.text for row in parts) == text
    for row in parts:
        shown = row.text.removesuffix("\n")
        assert "\n" not in shown
        assert len(shown) <= 1 or edges(shown)[-1] <= width
    for place in range(len(text) + 1):
        row = rows[rows.number_at(place)]
        assert row.start <= place <= row.last


@pytest.mark.parametrize("seed", range(8))
def test_rows_after_edits_are_those_of_the_whole_text(seed):
    random, rows, text = Random(seed), Rows(40), ""
    pieces = random.sample(["i", "W", "word ", " ", "\n", "\t", "\u200d"], 3)
    for _ in range(60):
        start = random.randint(0, len(text))
        new = "".join(random.choices(pieces, k=random.choice([0, 1, 1, 400])))
        text = text[:start] + new + text[start + random.choice([0, 1, 200]) :]
        rows.wrap(text)
        assert [row.start for row in rows.part(1, len(rows))] == rows._starts_in(text)
