"""Can this board be emptied? A beam search that widens until it knows, or runs out of positions.

A beam that reaches the end without ever dropping a position has tried everything, so the one
search finds clearing lines and proves that there are none.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from games.common.numbers import number_after
from games.common.search import Search, Solution
from games.marbles.bitboard import Bitboard
from games.marbles.rules import Board, Cell
from games.marbles.troubles import numbered_board

Line: TypeAlias = "tuple[Line, int] | None"

DEFAULT_LIMIT = 500_000
HANDHELD_LIMIT = 40_000
_DEALING_LIMIT = 5_000
_POSITIONS_PER_STEP = 80
_BITS_PER_POSITION = 1200


def solve(board: Board, limit: int = DEFAULT_LIMIT) -> Search[Solution[Cell]]:
    """A line that empties the board, a proof that none does, or None after `limit` positions."""
    beam = _Beam(board, limit)
    width = 1
    while (verdict := (yield from beam.sweep(width))) is None and beam.spent < limit:
        width *= 2
    return Solution(verdict, beam.best_line())


def first_clearable(number: int, level: int = 0) -> Search[tuple[int, tuple[Cell, ...]]]:
    """The first board of the run from this number that is quickly proved clearable."""
    while True:
        solution = yield from solve(numbered_board(number, level), _DEALING_LIMIT)
        if solution.winnable:
            return number, solution.moves
        number = number_after(number)


class _Beam:
    def __init__(self, board: Board, limit: int) -> None:
        self.bits = Bitboard(board)
        self.limit, self.spent = limit, 0
        self.cost = 1 + self.bits.start.bit_length() // _BITS_PER_POSITION
        self.fewest = len(board.pieces)
        self.best: Line = None

    def sweep(self, width: int) -> Search[bool | None]:
        bits = self.bits
        beam: list[tuple[int, Line]] = [(bits.start, None)]
        seen, complete = set(), True
        while beam and self.fewest:
            ranked = defaultdict(list)
            for state, line in beam:
                for group in bits.groups(state):
                    self.spent += self.cost
                    if self.spent % _POSITIONS_PER_STEP < self.cost:
                        yield
                    child = bits.after(state, group)
                    if child not in seen:
                        seen.add(child)
                        left = bits.pieces(child)
                        if left < self.fewest:
                            self.fewest, self.best = left, (line, group)
                        ranked[left - bits.grouped(child).bit_count()].append(
                            (child, (line, group))
                        )
                if not self.fewest:
                    return True
                if self.spent >= self.limit:
                    return None
            hopeful = (n for r in sorted(ranked) for n in ranked[r] if not bits.stranded(n[0]))
            beam = list(islice(hopeful, width))
            complete = complete and next(hopeful, None) is None
        return True if not self.fewest else False if complete else None

    def best_line(self) -> tuple[Cell, ...]:
        moves, line = [], self.best
        while line:
            line, group = line
            moves.append(self.bits.cell(group))
        return tuple(reversed(moves))
