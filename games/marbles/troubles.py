"""Numbered boards: the original game's, and the levels of Troubles."""

from games.common.errors import NotationError
from games.common.numbers import Dealer
from games.marbles.rules import BOMB, ICE, STONE, Board

WIDTH, HEIGHT = 12, 10
LAST_LEVEL = 99
FOURTH = "D"

_NAMES = {ICE: "ice", STONE: "stone", BOMB: "bomb", FOURTH: "fourth ball"}
# What each level adds to the one before. Later levels stay as the last of these.
_ADDED = "*** ** @@ ** ! @ DDDD ** @ ** ! DD @ ** @ DD ** ! @ **".split()


def numbered_board(number: int, level: int = 0) -> Board:
    """The board with this number, the same in every release. Level 0 is the original game."""
    if not 0 <= level <= LAST_LEVEL:
        raise NotationError(f"a level is from 0 to {LAST_LEVEL}")
    dealer = Dealer(number, stream=1 + level)
    pieces = ["ABC"[dealer.below(3)] for _ in range(WIDTH * HEIGHT)]
    cells = dealer.shuffled(list(range(len(pieces))))
    for cell, trouble in zip(cells, "".join(_ADDED[:level]), strict=False):
        pieces[cell] = pieces[cell] + trouble if trouble in (ICE, BOMB) else trouble
    return Board.from_rows("".join(pieces[at : at + WIDTH]) for at in range(0, len(pieces), WIDTH))


def troubles_on(board: Board) -> list[str]:
    """The names of the troubles on this board, in the order in which the levels bring them."""
    marks = "".join(board.pieces.values())
    return [name for mark, name in _NAMES.items() if mark in marks]
