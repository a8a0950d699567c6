"""Can this board be emptied? A search that widens until it knows, or runs out of positions.

A sweep goes down the game a move at a time and tries only so many moves at each depth, from the
most promising positions first. One that never has to leave a move untried has seen everything,
so the same search finds clearing lines and proves that there are none.

Which boards a run deals depends on every choice made here, except the size of a step and the two
public limits. A better search belongs beside this one, not in its place.
"""

from collections import defaultdict
from itertools import islice
from typing import TypeAlias

from games.common.numbers import number_after
from games.common.search import Search, Solution, finish
from games.marbles.boards import numbered_board
from games.marbles.rules import Board, Cell
from games.marbles.search.bitboard import Bitboard

# The moves before the last, and the last one's group: lines that start alike share their start.
_Line: TypeAlias = "tuple[_Line, int] | None"

DEFAULT_LIMIT = 200_000  # A few seconds.
HANDHELD_LIMIT = 15_000  # About a quarter of a second.
_DEALING_LIMIT = 1_200  # Trying the next board is quicker than thinking harder about this one.
_POSITIONS_PER_STEP = 36
_BITS_PER_POSITION = 1_200  # Enough for any board that fits the screen.
_FIRST_WIDTH = 6
_BOMB_WORTH = 2  # In lone balls. A bomb kept for the end can take what nothing else will.


def search(board: Board, limit: int = DEFAULT_LIMIT) -> Search[Solution[Cell]]:
    """Whether the board can be emptied, with the line that leaves the fewest pieces.

    The verdict is None when `limit` positions did not settle it. A position of a big board counts
    as several, so that a limit takes about as long on any board.
    """
    clearing = _Clearing(board, limit)
    yield
    width = _FIRST_WIDTH
    while True:
        verdict = yield from clearing.sweep(width)
        if verdict is not None or clearing.visited >= limit:
            return Solution(verdict, clearing.best_line())
        width *= 2


def solve(board: Board) -> Solution[Cell]:
    """Whether the board can be emptied (`winnable`), and a line of play (`moves`).

    The line empties the board, or else is the best one seen. The search is bounded, and
    `winnable` is None if it gave up.
    """
    return finish(search(board))


def first_clearable(number: int, level: int = 0) -> Search[tuple[int, tuple[Cell, ...]]]:
    """The first number of the run from this one whose board is proved clearable, and its line."""
    while True:
        board = numbered_board(number, level)
        yield
        solution = yield from search(board, _DEALING_LIMIT)
        if solution.winnable:
            return number, solution.moves
        number = number_after(number)
        yield


class _Clearing:
    """What lasts from one sweep to the next: the positions visited, and the best line so far."""

    def __init__(self, board: Board, limit: int) -> None:
        self.visited = 0
        self._limit = limit
        self._bits = bits = Bitboard(board)
        self._weight = 1 + bits.start.bit_length() // _BITS_PER_POSITION
        self._fewest = bits.pieces(bits.start)
        self._best: _Line = None

    def sweep(self, width: int) -> Search[bool | None]:
        """Try at most `width` moves at each depth. Returns the verdict, if that gives one."""
        bits = self._bits
        if not bits.start:
            return True
        ranked: dict[int, list[tuple[int, _Line]]] = {0: [(bits.start, None)]}
        seen: set[int] = set()
        complete = True
        while ranked:
            front = [node for _, nodes in sorted(ranked.items()) for node in nodes]
            moves = ((state, line, group) for state, line in front for group in bits.groups(state))
            ranked = defaultdict(list)
            for state, line, group in islice(moves, width):
                if self._best and self.visited >= self._limit:
                    return None
                self.visited += self._weight
                if self.visited % _POSITIONS_PER_STEP < self._weight:
                    yield
                if (child := bits.after(state, group)) in seen:
                    continue
                seen.add(child)
                if (left := bits.pieces(child)) < self._fewest:
                    self._fewest, self._best = left, (line, group)
                if not left:
                    return True
                if (grouped := bits.grouped(child)) and not bits.stranded(child):
                    lone = left - grouped.bit_count()
                    ranked[lone - _BOMB_WORTH * bits.bombs(child)].append((child, (line, group)))
            complete = complete and next(moves, None) is None
        return False if complete or bits.stranded(bits.start) else None

    def best_line(self) -> tuple[Cell, ...]:
        moves, line = [], self._best
        while line:
            line, group = line
            moves.append(self._bits.cell(group))
        return tuple(reversed(moves))
