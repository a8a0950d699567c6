import pytest

from palmsim.formats import latin
from palmsim.formats.text import decode, read_json


def test_palm_latin():
    assert latin.encode(latin.decode(bytes(range(256)))) == bytes(range(256))
    assert latin.decode(b"\x8d\x8e\x8f\x90\x80\xe9") == "♦♣♥♠€é"
    assert latin.unfit("Žoë 山山 ♥") == "Ž山"
    assert latin.nearest("Žoe\u0308 Жук\u200b") == "Zoë Zhuk?"


def test_one_byte_is_a_club_only_in_a_palms_text():
    assert decode(b"\x8e \xe9") == ("Ž é", "Windows-1252")
    assert decode(b"\x8e \xe9", palm=True).text == "♣ é"
    assert decode("Ž".encode(), palm=True) == ("Ž", "")


@pytest.mark.parametrize(("left", "right"), [("[", "]"), ('{"]\\"":', "}")])
def test_json_may_be_nested_100_deep_and_no_more(left, right):
    assert read_json(left * 100 + "1" + right * 100)
    for depth in 101, 100_000:
        with pytest.raises(ValueError, match="limit of 100"):
            read_json(left * depth + "1" + right * depth)


def test_brackets_in_a_string_or_side_by_side_are_no_nesting():
    assert read_json(f'["{"[" * 200}"{",[]" * 200}]') == ["[" * 200, *[[]] * 200]
