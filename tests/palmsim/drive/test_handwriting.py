import string

import pytest

from palmsim.drive import InputError, Stylus

CARD = string.ascii_letters + string.digits + string.punctuation + " \t\n"
SHIFT = [(58, 203), (58, 171)]


def memo(*strokes):
    stylus = Stylus()
    stylus.open("memo")
    stylus.tap("New")
    for start, *rest in strokes:
        stylus.down(*start)
        for point in rest:
            stylus.move(*point)
        stylus.up()
    return stylus


def written(stylus):
    return stylus.applet.form.forms_over[-1].page.text


@pytest.mark.parametrize("text", [CARD, CARD[::-1], "NASA's A1, 2B."])
def test_every_character_on_the_card_comes_out_right(text):
    stylus = memo()
    stylus.write(text)
    assert written(stylus) == text
    assert 0.4 < stylus.applet.ticks / 100 / len(text) < 1.2


@pytest.mark.parametrize("text", ["aB", "Ab", ",a", "1a"])
@pytest.mark.parametrize("before", [[SHIFT], [SHIFT, SHIFT], [[(58, 180)]], [SHIFT, [(58, 180)]]])
def test_a_shift_that_was_left_waiting_changes_nothing(before, text):
    stylus = memo(*before)
    stylus.write(text)
    assert written(stylus) == text


def test_a_character_that_has_no_stroke_is_refused_before_anything_is_done(run):
    stylus = memo()
    with pytest.raises(InputError, match="no stroke for 'ë'"):
        stylus.write("Zoë")
    assert written(stylus) == ""
    status, out, error = run("text\nwrite Zoë")
    assert (status, out, "line 2: write: Graffiti has no" in error) == (2, "", True)
