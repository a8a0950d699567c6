"""Numbered boards: the original game's, and the levels of Troubles.

Stored records depend on every constant here, and on the order in which the dealer is asked.
"""

from typing import NamedTuple

from games.common.errors import NotationError
from games.common.numbers import Dealer
from games.marbles.rules import BOMB, ICE, STONE, Board

WIDTH, HEIGHT = 12, 10
LAST_LEVEL = 99
HARDEST_LEVEL = 20  # Later levels stay like it: a harder one could not be dealt in time.
FOURTH = "D"


class Limit(NamedTuple):
    width: int
    height: int
    kinds: int
    purpose: str

    def check(self, board: Board) -> Board:
        kinds = len({piece[0] for stack in board.columns for piece in stack} - {STONE})
        if board.width > self.width or board.height > self.height:
            found, limit = f"is {board.width}x{board.height}", f"{self.width}x{self.height}"
        elif kinds > self.kinds:
            found, limit = f"has {kinds} kinds of ball", f"{self.kinds} kinds"
        else:
            return board
        raise NotationError(f"the board {found}; the limit is {limit} to {self.purpose}")


ON_SCREEN = Limit(WIDTH, HEIGHT, 4, "play on screen")
OFF_SCREEN = Limit(32, 32, 8, "solve or replay")


class _Trouble(NamedTuple):
    name: str
    first_level: int
    at_first: int
    levels_per_extra: int

    def count_at(self, level: int) -> int:
        since = min(level, HARDEST_LEVEL) - self.first_level
        return self.at_first + since // self.levels_per_extra if since >= 0 else 0


_TROUBLES = {
    ICE: _Trouble("ice", first_level=1, at_first=3, levels_per_extra=1),
    STONE: _Trouble("stone", first_level=3, at_first=3, levels_per_extra=1),
    BOMB: _Trouble("bomb", first_level=5, at_first=1, levels_per_extra=7),
    FOURTH: _Trouble("fourth ball", first_level=7, at_first=4, levels_per_extra=3),
}


def numbered_board(number: int, level: int = 0) -> Board:
    """The board with this number, the same in every release. Level 0 is the original game."""
    if not 0 <= level <= LAST_LEVEL:
        raise NotationError(f"a level is from 0 to {LAST_LEVEL}")
    dealer = Dealer(number, stream=1 + level)
    cells = range(WIDTH * HEIGHT)
    pieces = ["ABC"[dealer.below(3)] for _ in cells]

    # A few balls strewn over the whole board could hardly ever meet, so they keep to one band.
    fourths = _TROUBLES[FOURTH].count_at(level)
    band = fourths // 2
    left = dealer.below(WIDTH - band + 1)
    for cell in dealer.shuffled([c for c in cells if left <= c % WIDTH < left + band])[:fourths]:
        pieces[cell] = FOURTH

    plain = [cell for cell in cells if pieces[cell] != FOURTH]
    for mark in (ICE, STONE, BOMB):
        for _ in range(_TROUBLES[mark].count_at(level)):
            cell = plain.pop(dealer.below(len(plain)))
            pieces[cell] = STONE if mark == STONE else pieces[cell] + mark
    return Board.from_rows("".join(pieces[start : start + WIDTH]) for start in cells[::WIDTH])


def troubles_on(board: Board) -> list[str]:
    """The names of the troubles on this board, in the order in which the levels bring them."""
    marks = "".join(board.pieces.values())
    return [trouble.name for mark, trouble in _TROUBLES.items() if mark in marks]
