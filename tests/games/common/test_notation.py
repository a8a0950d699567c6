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


def test_a_comment_does_not_start_the_moves():
    assert split_game("# best moves: 3\nAB") == ([(1, "# best moves: 3"), (2, "AB")], None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"moves": []}\n{"moves": []}', "not one whole JSON result"),
        ('{"moves": ["TH"', "not one whole JSON result"),
        ('{"moves": ' + "[" * 50_000, "not one whole JSON result"),
        ('{"cleared": true}', 'no list of "moves"'),
        ('{"moves": null}', 'no list of "moves"'),
    ],
    ids=["two", "cut short", "deep", "no moves", "null"],
)
def test_json_that_is_not_one_result(text, message):
    with pytest.raises(NotationError, match=message):
        read_moves(text, str.split, str)
