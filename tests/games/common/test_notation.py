import pytest

from games.common.errors import NotationError
from games.common.notation import read_moves, split_game

REPORT = '''\
E       assert 2 == 0
E       Falsifying example: test_scores(
E           game=Game.parse("""
E       EA
E
E       EB
E       moves:
E       0,0
E       """),
E       )
'''


def test_a_game_is_cut_out_of_a_test_report():
    assert split_game(REPORT) == ([(4, "EA"), (6, "EB")], [(8, "0,0")])


def test_pytests_own_quotation_of_the_game_is_passed_over():
    quotation = 'E        +  where 2 = Game.parse("""\\nEA\\nEB\\nmoves:\\n0,0\\n""").moves\n'
    assert split_game(quotation + REPORT) == ([(5, "EA"), (7, "EB")], [(9, "0,0")])


def test_a_comment_does_not_start_the_moves():
    assert split_game("# best moves: 3\nAB") == ([(1, "# best moves: 3"), (2, "AB")], None)


@pytest.mark.parametrize("text", ["\x1b[31mA1\x1b[0m", "Ａ１", "A\u200b1", "```text\r\nA1\r\n```"])
def test_what_pasting_brings_along_is_dropped(text):
    assert [line.text for line in split_game(text)[0]] == ["A1"]


@pytest.mark.parametrize(
    "text",
    ['{"moves": []}\n{"moves": []}', '{"moves": ["TH"', '{"moves": null}', '{"a":' + "[" * 50_000],
    ids=["two", "cut short", "null", "deep"],
)
def test_json_that_is_not_one_result(text):
    with pytest.raises(NotationError, match="line 1: this is not one whole JSON result"):
        read_moves(text, str.split, str)
