import json
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.graphics.art import sheet
from palmsim.graphics.fonts import BOLD, LARGE_BOLD, STANDARD

FONTS = [STANDARD, BOLD, LARGE_BOLD]
CHARACTERS = "".join(map(chr, [*range(32, 127), *range(160, 256)])) + "♦♣♥♠…•–—‘’“”€"
UNKNOWN = "☃"

each_font = pytest.mark.parametrize("font", FONTS, ids=lambda font: font.name)
fonts = st.sampled_from(FONTS)
prose = st.text("Wil.é☃  \n", max_size=80)


def ink_rows(font, text):
    rows = np.flatnonzero(font.mask(text).any(axis=1))
    return rows[0], rows[-1]


@pytest.mark.parametrize(
    ("font", "name"), [(STANDARD, "stdFont"), (BOLD, "boldFont"), (LARGE_BOLD, "largeBoldFont")]
)
def test_advances_are_palms(reference, font, name):
    palm = json.loads((reference / "palm/font-widths.json").read_text("utf-8"))["fonts"][name]
    assert font.height == palm["height"]
    assert {c: font.width(c) for c in CHARACTERS} == {c: palm["by_char"][c] for c in CHARACTERS}


@each_font
def test_sheet_holds_only_whole_glyphs_of_ink_and_paper(font):
    glyphs = sheet(f"fonts/{font.name}")
    assert len(glyphs) == len(CHARACTERS + UNKNOWN)
    for name, rows in glyphs.items():
        assert [len(row) for row in rows] == [len(rows[0])] * font.height, name
        assert set("".join(rows)) <= {".", "#"}, name


@each_font
def test_glyphs_can_be_told_apart(font):
    seen = {}
    # These are meant to look like the space, the hyphen and the capital I.
    for character in sorted(set(CHARACTERS + UNKNOWN) - set("\xa0\xadl")):
        assert seen.setdefault(font.mask(character).tobytes(), character) == character


@each_font
def test_only_spaces_are_blank(font):
    assert [c for c in CHARACTERS if not font.mask(c).any()] == [" ", "\xa0"]


@each_font
def test_last_column_is_blank_but_for_the_underscore_and_accents_on_i(font):
    assert {c for c in CHARACTERS if font.mask(c)[:, -1].any()} <= set("_ÍÎÏìíîï")


@pytest.mark.parametrize(
    ("font", "x_top", "baseline"), [(STANDARD, 4, 8), (BOLD, 4, 8), (LARGE_BOLD, 5, 11)]
)
def test_letters_keep_to_their_rows(font, x_top, baseline):
    tall = string.ascii_uppercase.replace("Q", "") + string.digits + "bdfhikl"
    assert {ink_rows(font, c) for c in tall} == {(2, baseline)}
    assert {ink_rows(font, c) for c in "acemnorsuvwxz"} == {(x_top, baseline)}
    assert {ink_rows(font, c) for c in "gpqy"} == {(x_top, font.height - 1)}


@each_font
def test_red_suits_are_hollow_and_black_ones_solid(font):
    for suit, height, solid in [("♦", 9, False), ("♥", 9, False), ("♣", 10, True), ("♠", 10, True)]:
        top, bottom = ink_rows(font, suit)
        assert bottom - top + 1 == height
        assert font.mask(suit)[top + 5, 2:7].any() == solid


@each_font
@pytest.mark.parametrize("character", [UNKNOWN, "\0", "\n", "😀", "\ud800"], ids=ascii)
def test_any_other_character_is_a_hollow_box(font, character):
    top, bottom = ink_rows(font, character)
    box = np.zeros((font.height, 5), dtype=bool)
    box[top : bottom + 1, :4] = True
    box[top + 1 : bottom, 1:3] = False
    assert np.array_equal(font.mask(character), box)


@given(fonts, prose, st.text(CHARACTERS))
def test_mask_sets_glyphs_side_by_side(font, left, right):
    mask = font.mask(left + right)
    assert mask.shape == (font.height, font.width(left + right))
    assert np.array_equal(mask, np.hstack([font.mask(left), font.mask(right)]))


def test_callers_cannot_spoil_what_is_cached():
    with pytest.raises(ValueError, match="read-only"):
        STANDARD.mask("Deal")[0, 0] = True
    STANDARD.wrap("Deal", 100).clear()
    assert STANDARD.wrap("Deal", 100) == ["Deal"]


# In the standard font a digit is 5 wide, a space 2 and the ellipsis 6.
@pytest.mark.parametrize(
    ("text", "width", "fitted"),
    [
        ("1234", 20, "1234"),
        ("1234", 19, "12…"),
        ("1234", 16, "12…"),
        ("1234", 15, "1…"),
        ("12 345", 18, "12…"),
        ("1234", 6, "…"),
        ("1234", 5, ""),
        ("", 0, ""),
    ],
)
def test_fit(text, width, fitted):
    assert STANDARD.fit(text, width) == fitted


@given(fonts, prose, st.integers(0, 200))
def test_fitted_text_fits_and_starts_the_same(font, text, width):
    fitted = font.fit(text, width)
    assert font.width(fitted) <= width
    assert text.startswith(fitted.removesuffix("…"))


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("", 20, [""]),
        ("12 34 56", 22, ["12 34", "56"]),
        ("12 34 56", 21, ["12", "34", "56"]),
        ("1\n\n2\n", 20, ["1", "", "2", ""]),
        ("  12 34\n 5", 22, ["  12", "34", " 5"]),
        ("1  2      34   ", 20, ["1  2", "34"]),
        ("1 234567 8", 20, ["1", "2345", "67 8"]),
        ("  12345", 20, ["  123", "45"]),
        ("1 2\xa034", 20, ["1", "2\xa034"]),
        ("12 3", 0, ["1", "2", "3"]),
    ],
)
def test_wrap(text, width, lines):
    assert STANDARD.wrap(text, width) == lines


@given(fonts, prose, st.integers(-5, 80))
def test_wrapped_lines_fit_and_lose_nothing(font, text, width):
    lines = font.wrap(text, width)
    assert all(font.width(line) <= width or len(line) <= 1 for line in lines)
    assert "".join(lines).replace(" ", "") == "".join(text.split())
