"""The writing area: Graffiti, and the on-screen keyboard."""

import pytest

from palmsim.drive import Stylus
from palmsim.ui.graffiti import reference_strokes
from tests.inside import session_of


def write(stylus, *names, punctuation=False):
    for name in names:
        left = 95 if name.isdigit() else 40
        first, *rest = [
            (left + round(30 * x), 170 + round(30 * y))
            for x, y in reference_strokes(punctuation)[name]
        ]
        stylus.down(*first)
        for point in rest:
            stylus.move(*point)
        stylus.up()


@pytest.fixture
def answers(stylus):
    answers = []
    stylus.applet.gets("Name?", answers.append)
    return answers


def test_graffiti_writes_into_a_field(stylus, answers):
    write(
        stylus, "shift", *"ada 4x", "backspace", "2", "shift", "shift", *"ok", "shift", "s", "enter"
    )
    assert answers == ["Ada 42OKs"]


def test_a_dot_shifts_to_punctuation_and_caps_lock_outlasts_it(stylus, answers):
    write(stylus, "shift", "shift", "a")
    for mark in "(;":
        stylus.tap(60, 180)
        write(stylus, mark, punctuation=True)
    stylus.tap(60, 180)
    stylus.tap(60, 180)
    write(stylus, "b", "left", "c", "enter")
    assert answers == ["A(;.CB"]


def test_ink_follows_the_pen_and_then_fades(stylus):
    stylus.down(50, 170)
    stylus.move(50, 200)
    stylus.wait(5)
    assert session_of(stylus).device.appearance.ink == (((50, 170), (50, 200)), 1)
    stylus.up()
    stylus.wait(0.2)
    assert session_of(stylus).device.appearance.ink.strength == 0.5
    stylus.wait(0.2)
    assert session_of(stylus).device.appearance.ink is None


def test_the_command_stroke_chooses_a_menu_item(stylus):
    write(stylus, "command", "h")
    stylus.wait(1)
    assert stylus.applet.log == ["hint"]


def test_the_keyboard_edits_the_field_under_it(stylus, answers):
    stylus.tap(44, 215)
    for name in [
        "shift",
        "z",
        "o",
        "x",
        "backspace",
        "Int'l",
        "ë",
        "123",
        "space",
        "7",
        "Done",
        "OK",
    ]:
        stylus.tap("Z" if name == "z" else name)
        stylus.check()
    assert answers == ["Zoë 7"]


@pytest.mark.parametrize(("point", "key"), [((40, 210), "q"), ((120, 215), "€"), ((40, 204), "HH")])
def test_only_the_corners_open_a_keyboard(stylus, point, key):
    stylus.tap(*point)
    assert key in stylus.names()


def test_with_no_field_the_keyboard_types_into_the_application(stylus):
    stylus.tap("Calculator")
    stylus.tap(120, 215)
    for name in "4", "2", "Done":
        stylus.tap(name)
    assert "42" in stylus.text()


def test_the_other_corner_turns_an_open_keyboard_to_its_page():
    stylus = Stylus()
    stylus.tap(40, 215)
    assert "q" in stylus.names()
    stylus.tap(120, 215)
    assert "7" in stylus.names()


@pytest.fixture
def memo():
    stylus = Stylus()
    stylus.tap("Memo Pad")
    stylus.tap("New")
    return stylus


def test_a_sentence_starts_with_a_capital_unless_the_shift_stroke_declines_it(memo):
    device = session_of(memo).device
    shifted = device.frame[146:157, 143:153]
    write(memo, *"hi")
    assert (device.frame[146:157, 143:153] != shifted).any()
    memo.type(". ")
    assert (device.frame[146:157, 143:153] == shifted).all()
    write(memo, *"ok", "enter", "shift", *"no", "enter", "shift", "shift", "shift", *"go")
    assert device.field.text == "Hi. Ok\nno\nGO"


def test_the_keyboard_types_every_printable_ascii_character(memo):
    device = session_of(memo).device
    memo.key("ctrl+k")
    for page in ("abc",), ("cap",), ("123",):
        memo.tap(*page)
        for target in device.targets():
            if len(target.name) == 1 or target.name == "space":
                memo.tap(*target.bounds.centre)
    assert set(device.field.text) >= set(map(chr, range(32, 127)))
