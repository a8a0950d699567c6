import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.apps.pocketc.picture import Picture
from palmsim.graphics.fonts import FONT_BY_NUMBER
from palmsim.graphics.screen import Screen
from palmsim.pocketc.host import Bitmap, Frame, Paint, Rectangle, StraightLine, Text

HELLO = Text(10, 20, "Hello", 0, 1, 0)
places = st.integers(-20, 180) | st.integers(-32768, 32767)


def painted(*drawings):
    picture = Picture()
    for drawing in drawings:
        picture.paint(drawing)
    return picture


def strings(*drawings):
    screen = Screen()
    painted(*drawings).draw(screen)
    return [string for string, _ in screen.strings]


def art(drawing, width, height):
    rows = painted(drawing).black[:height, :width]
    return " ".join("".join(".#"[int(pixel)] for pixel in row) for row in rows)


@pytest.mark.parametrize(
    ("drawing", "picture"),
    [
        (Frame(Paint.BLACK, 1, 1, 30, 12, 4, 1), "...## .##.. .#... #...."),  # A button's corner.
        (Frame(Paint.BLACK, 2, 2, 30, 12, 3, 2), "..### .#### ###.. ##..."),  # A dialog's.
        (Rectangle(Paint.BLACK, 0, 0, 4, 3, 1), ".##.. ####. .##.. ....."),
        (Rectangle(Paint.BLACK, 3, 3, -2, -2, 0), "..... ..... ..... ....."),
        (StraightLine(Paint.BLACK, 4, 2, 0, 0), "#.... .##.. ...## ....."),
        (StraightLine(Paint.DOTTED, 0, 1, 4, 1), "..... .#.#. ..... ....."),
        (Bitmap(-1, 1, ("011", "101")), "..... ##... .#... ....."),
    ],
)
def test_shapes(drawing, picture):
    assert art(drawing, 5, 4) == picture


@given(places, places, places, places)
def test_a_line_is_the_same_from_either_end_and_has_both(x1, y1, x2, y2):
    line = StraightLine(Paint.INVERT, x1, y1, x2, y2)
    assert not painted(line, StraightLine(Paint.INVERT, x2, y2, x1, y1)).black.any()
    if 0 <= x2 < 160 and 0 <= y2 < 160:
        assert painted(line).black[y2, x2]


@given(places, places, places, places, st.integers(0, 255), st.integers(0, 3))
def test_a_square_frame_lies_outside_its_rectangle(x, y, width, height, corner, thickness):
    inside = painted(Rectangle(Paint.BLACK, x, y, width, height, 0)).black
    assert not (painted(Frame(Paint.BLACK, x, y, width, height, 0, thickness)).black & inside).any()
    assert not (painted(Rectangle(Paint.BLACK, x, y, width, height, corner)).black & ~inside).any()


@pytest.mark.parametrize(
    ("over", "seen"),
    [
        (Rectangle(Paint.WHITE, 0, 0, 15, 160, 0), ["Hello"]),
        (Rectangle(Paint.INVERT, 0, 0, 160, 160, 0), ["Hello"]),
        (Rectangle(Paint.WHITE, 10, 21, 25, 9, 0), []),
        (Rectangle(Paint.BLACK, 0, 0, 160, 160, 0), []),
        (Bitmap(10, 20, ("0" * 30,) * 11), []),
        (HELLO._replace(colour=0), []),
        (HELLO._replace(text="Goodbye"), ["Goodbye"]),
        (HELLO._replace(x=160), ["Hello"]),
        (HELLO, ["Hello"]),
    ],
)
def test_a_string_is_seen_until_it_is_wholly_painted_over(over, seen):
    assert strings(HELLO, over) == seen


def test_strings_that_have_gone_are_forgotten():
    picture = painted(*(HELLO._replace(text=f"{n:04}") for n in range(1000)))
    assert [string for string, _ in picture._strings.values()] == ["0999"]


@pytest.mark.parametrize("font", [0, 1, 2, 6, 7])
def test_text_in_each_font_and_colour(font):
    mask = FONT_BY_NUMBER[font].mask("42")
    cell = np.s_[: mask.shape[0], : mask.shape[1]]
    assert (painted(Text(0, 0, "42", font, 1, 0)).black[cell] == mask).all()
    assert (painted(Text(0, 0, "42", font, 2, 0)).black[cell] == ~mask).all()


def test_a_long_text_looks_as_a_short_one_does():
    short = Text(-103, 0, "abcd" * 40, 0, 1, 2)
    assert (painted(short._replace(text="abcd" * 9000)).black == painted(short).black).all()
