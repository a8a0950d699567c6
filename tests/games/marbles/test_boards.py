from itertools import pairwise
from zlib import crc32

import pytest

from games.common.errors import NotationError
from games.marbles.boards import LAST_LEVEL, numbered_board, troubles_on
from games.marbles.rules import Board


def counts(board):
    return [str(board).count(mark) for mark in "*@!D"]


def test_a_number_always_gives_the_same_board():
    assert numbered_board(1).rows[:2] == ("BACCCCCCBBCB", "BCAAAABCACCA")
    assert numbered_board(19990804, 20).rows[-2:] == ("ABBC*@C*@@@A*B*A", "CCC*CAB@D@DD@")


@pytest.mark.parametrize(
    ("levels", "checksum"), [([0], 2009606736), (range(1, LAST_LEVEL + 1), 2668287463)]
)
def test_no_level_ever_changes(levels, checksum):
    boards = (numbered_board(number, level) for level in levels for number in range(2))
    assert crc32(" ".join(map(str, boards)).encode()) == checksum


def test_each_level_has_more_troubles_than_the_last_up_to_20():
    levels = [counts(numbered_board(7 * level, level)) for level in range(21)]
    for easier, harder in pairwise(levels):
        assert sum(easier) < sum(harder)
        assert all(few <= many for few, many in zip(easier, harder, strict=True))
    assert levels[20] == [22, 20, 3, 8]
    assert counts(numbered_board(1, LAST_LEVEL)) == levels[-1]


@pytest.mark.parametrize("level", [0, 1, 7, LAST_LEVEL])
def test_every_board_fills_the_screen(level):
    board = numbered_board(3, level)
    assert (board.width, board.height, len(board.pieces)) == (12, 10, 120)


def test_the_troubles_arrive_one_at_a_time():
    names = ["ice", "stone", "bomb", "fourth ball"]
    expected = [names[:known] for known in (0, 1, 1, 2, 2, 3, 3, 4, 4)]
    assert [troubles_on(numbered_board(5, level)) for level in range(9)] == expected


def test_troubles_are_named_from_the_board_as_it_stands():
    board = Board.from_rows(["@AAD*B!"])
    assert troubles_on(board) == ["ice", "stone", "bomb", "fourth ball"]
    assert troubles_on(board.play((1, 0))) == ["bomb", "fourth ball"]


def test_the_first_fourth_balls_are_near_enough_to_meet():
    for number in range(20):
        pieces = numbered_board(number, 7).pieces
        columns = [column for (column, _), piece in pieces.items() if piece == "D"]
        assert max(columns) - min(columns) <= 1


@pytest.mark.parametrize("level", [-1, LAST_LEVEL + 1])
def test_a_level_out_of_range_is_refused(level):
    with pytest.raises(NotationError, match="a level is from 0 to 99"):
        numbered_board(1, level)
