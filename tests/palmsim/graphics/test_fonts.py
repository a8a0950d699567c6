import json
import string
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.graphics.art import sheet
from palmsim.graphics.fonts import BOLD, FONT_BY_NUMBER, LARGE, LARGE_BOLD, LED, STANDARD, SYMBOL

FONTS = [STANDARD, BOLD, LARGE, LARGE_BOLD]
LATIN_1 = "".join(map(chr, [*range(32, 127), *range(160, 256)]))
LOW_CODES = "\t\x14\x15\x16\x17\x18\x19"
CHARACTERS = LATIN_1 + "♦♣♥♠…•–—‘’“”€‚ƒ„†‡ˆ‰Š‹Œ˜™š›œŸ" + LOW_CODES
UNKNOWN = "☃"

each_font = pytest.mark.parametrize("font", FONTS, ids=lambda font: font.name)
fonts = st.sampled_from(FONTS)
prose = st.text("Wil.é☃Щ\u200d\u0301  \n", max_size=80)


def ink_rows(font, text):
    rows = np.flatnonzero(font.mask(text).any(axis=1))
    return rows[0], rows[-1]


@pytest.mark.parametrize("name", ["stdFont", "boldFont", "largeFont", "largeBoldFont"])
def test_measures_are_palms(reference, name):
    palm = json.loads((reference / "palm/font-widths.json").read_text("utf-8"))["fonts"][name]
    font = FONT_BY_NUMBER[palm["id"]]
    assert (font.height, font.ascent) == (palm["height"], palm["ascent"])
    advances = palm["by_char"] | {c: palm["by_palm_code"][str(ord(c))] for c in LOW_CODES}
    assert {c: font.width(c) for c in CHARACTERS} == advances


@each_font
def test_a_text_font_has_all_of_palm_latin(font):
    assert len(sheet(f"fonts/{font.name}")) == len(CHARACTERS + UNKNOWN)


@pytest.mark.parametrize("font", FONT_BY_NUMBER.values(), ids=lambda font: font.name)
def test_sheet_holds_only_whole_glyphs_of_ink_and_paper(font):
    glyphs = sheet(f"fonts/{font.name}")
    assert "missing" in glyphs
    for name, rows in glyphs.items():
        assert [len(row) for row in rows] == [len(rows[0])] * font.height, name
        assert set("".join(rows)) <= {".", "#"}, name


@each_font
def test_glyphs_can_be_told_apart(font):
    seen = {}
    # These are meant to look like the space, the ellipsis, the hyphen, the comma and the capital I.
    for character in sorted(set(CHARACTERS + UNKNOWN) - set("\xa0\t\x19\x18\xad‚l")):
        assert seen.setdefault(font.mask(character).tobytes(), character) == character


@each_font
def test_only_spaces_are_blank(font):
    assert [c for c in CHARACTERS if not font.mask(c).any()] == [" ", "\xa0", "\t", "\x19"]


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


def test_the_large_fonts_ascenders_rise_above_its_capitals():
    capitals = string.ascii_uppercase.replace("Q", "").replace("J", "")
    assert {ink_rows(LARGE, c) for c in capitals + string.digits} == {(2, 10)}
    assert {ink_rows(LARGE, c) for c in "bdfhkl"} == {(1, 10)}
    assert {ink_rows(LARGE, c) for c in "acemnorsuvwxz"} == {(4, 10)}
    assert {ink_rows(LARGE, c) for c in "gpqy"} == {(4, 13)}


def test_the_led_font_has_numbers_and_no_letters():
    assert [LED.width(c) for c in ",-. 0123456789"] == [4, 6, 4] + [9] * 11
    assert len({LED.mask(c).tobytes() for c in "0123456789x"}) == 11
    assert np.array_equal(LED.mask("７Ю"), LED.mask("7x"))


def test_the_symbol_font_has_the_suits():
    assert np.array_equal(SYMBOL.mask("\x17\x18\x19\x1a"), STANDARD.mask("♦♣♥♠")[:10])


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


@each_font
@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Żółw Ёж", "Zólw Ezh"),
        ("Ελένη", "Eleni"),
        ("李明", "LiMing"),
        ("１２\u3000−3", "12 -3"),
        ("\u0627", "'"),
        ("a\u200cb\u200dc\u200f", "abc"),
        ("n\u0308\ufe0f", "n"),
        ("\u200d", ""),
    ],
    ids=ascii,
)
def test_other_letters_are_drawn_as_the_nearest_latin_ones(font, text, drawn):
    assert font.width(text) == font.width(drawn)
    assert np.array_equal(font.mask(text), font.mask(drawn))


def test_cutting_and_wrapping_keep_other_letters_and_their_marks():
    assert STANDARD.fit("Юля Щукина", STANDARD.width("Yulya…")) == "Юля…"
    assert STANDARD.wrap("Юля Щукина", STANDARD.width("Shchukina")) == ["Юля", "Щукина"]
    assert STANDARD.wrap("n\u0308o\u0301", 0) == ["n\u0308", "o\u0301"]


def test_latin_text_loads_one_font_and_no_transliteration():
    program = (
        "import sys; from palmsim.graphics import art, fonts; fonts.BOLD.mask('Café ♠');"
        "print(art.sheet.cache_info().currsize, 'anyascii' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"1", b"False"]


@given(st.sampled_from(list(FONT_BY_NUMBER.values())), st.text(st.characters()))
def test_any_text_is_drawn_as_wide_as_it_measures(font, text):
    assert font.mask(text).shape == (font.height, font.width(text))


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
    assert all(font.width(line) <= width or font.width(line[1:]) == 0 for line in lines)
    assert "".join(lines).replace(" ", "") == "".join(text.split())
