"""Numbered boards: the original game's, and the levels of Troubles."""

from games.common.numbers import Dealer
from games.marbles.rules import Board

WIDTH, HEIGHT = 12, 10


def numbered_board(number: int, level: int = 0) -> Board:
    """The board with this number, the same in every release. Level 0 is the original game."""
    dealer = Dealer(number, stream=1 + level)
    return Board.from_rows(
        "".join("ABC"[dealer.below(3)] for _ in range(WIDTH)) for _ in range(HEIGHT)
    )
