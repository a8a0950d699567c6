import pytest

from palmsim.events import NAMED_KEYS, Key
from palmsim.session.keymap import KeysAndMouse


@pytest.mark.parametrize(
    ("key", "name"), [("delete", "delete"), ("home", "linestart"), ("end", "lineend")]
)
def test_the_editing_keys(key, name):
    assert KeysAndMouse().key_down(key) == [Key(name)]
    assert name in NAMED_KEYS


@pytest.mark.parametrize(("editing", "name"), [(True, "shift+left"), (False, "left")])
def test_shift_selects_only_in_text(editing, name):
    inputs = KeysAndMouse()
    for _ in range(2):
        assert inputs.key_down("left", shift=True, editing=editing) == [Key(name)]


def test_shift_also_selects_to_the_lines_end_and_turns_undo_into_redo():
    assert KeysAndMouse().key_down("end", shift=True, editing=True) == [Key("shift+lineend")]
    assert KeysAndMouse().key_down("z", "ctrl", shift=True) == [Key("ctrl+y")]


@pytest.mark.parametrize("at_first", [False, True])
@pytest.mark.parametrize("later", [False, True])
def test_a_held_key_repeats_only_in_the_text_where_it_began(at_first, later):
    repeats = at_first and later
    for key in "enter", "delete":
        inputs = KeysAndMouse()
        assert inputs.key_down(key, editing=at_first) == [Key(key)]
        assert bool(inputs.key_down(key, editing=later)) == repeats
    inputs.key_down("a", editing=at_first)
    assert inputs.type("a", 0, editing=at_first) == [Key("a")]
    assert bool(inputs.type("a", 0.5, editing=later)) == repeats


def test_joiners_are_text_and_control_characters_are_not():
    assert KeysAndMouse().type("a\u200c\x07\u200d\u202e", 0) == [
        Key("a"),
        Key("\u200c"),
        Key("\u200d"),
    ]


@pytest.mark.parametrize(
    ("key", "held", "shift", "name"),
    [
        ("left", "ctrl", False, "wordleft"),
        ("right", "option", True, "shift+wordright"),
        ("home", "ctrl", True, "shift+textstart"),
        ("down", "cmd", False, "textend"),
        ("backspace", "option", False, "delete+wordleft"),
        ("backspace", "cmd", False, "delete+linestart"),
        ("delete", "ctrl", True, "delete+lineend"),
        ("insert", "", True, "ctrl+v"),
    ],
)
def test_a_field_has_the_desktops_usual_jumps(key, held, shift, name):
    assert KeysAndMouse().key_down(key, held, shift=shift, editing=True) == [Key(name)]


def test_outside_a_field_an_arrow_with_ctrl_is_an_arrow():
    assert KeysAndMouse().key_down("left", "ctrl") == [Key("left")]
