"""High-scoring lines: the best that a budget can find, and par for the result screen."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from games.common.search import Search
from games.marbles.rules import Board, Cell, Scoring, points

_PAR_WIDTH = 64
_CELLS_PER_STEP = 60_000  # Enough to hide numpy's overhead, and few enough to stay in the cache.
_CELLS_PER_STAGE = 3_000_000  # Bounds the memory, however long the budget.
_SHARE = 0.85  # Of the budget that is left, for one sweep.


class _Line(NamedTuple):
    score: int
    moves: tuple[Cell, ...]
    boards: tuple[Board, ...]  # The one before each move, and the last.


def par_line(board: Board) -> Search[tuple[Cell, ...]]:
    """A line that is hard to beat, for a fixed amount of work and the same on every machine."""
    from games.marbles.search.sweep import Sweep  # Late, because numpy is slow to import.

    if board.over:
        return ()
    yield
    moves = yield from Sweep(board, "marbles").run(lambda *_: _PAR_WIDTH, _PAR_WIDTH)
    return (yield from _played_out(board, moves, "marbles")).moves


def best_line(
    board: Board, scoring: Scoring, spent: Callable[[], float]
) -> Search[tuple[Cell, ...]]:
    """The best line found before `spent()`, the fraction of the budget used, reaches 1.

    It ends early once it has tried every line. The line always runs to the end of the game.
    """
    import numpy as np

    from games.marbles.search.sweep import Sweep

    # Once it has freed one large block, glibc stops handing each temporary array back to the
    # system. That saves a quarter of the search's time, and the block itself is never touched.
    np.empty(30 << 20, np.uint8)
    began = spent()
    best = yield from _played_out(board, (), scoring)
    deadline = 1 - (spent() - began)  # The last line found has to be replayed too.
    for attempt in count():
        if not best.moves or spent() >= deadline:
            break
        # After the first sweep, try other endings for the best line: in a sequence that leaves
        # no part of it unvisited for long, and each time with a different taste for risk.
        kept = int(attempt * 0.618 % 1 * len(best.moves))
        start, caution = best.boards[kept], 2 ** ((attempt * 0.414 + 0.4) % 1 * 2.5 - 1)
        sweep, cells = Sweep(start, scoring, caution), len(start.columns) * start.height
        pace = _Pace(spent, deadline, widest=_CELLS_PER_STAGE // max(cells, 100))
        ending = yield from sweep.run(pace.width_at, stride=_CELLS_PER_STEP // cells)
        line = yield from _played_out(board, best.moves[:kept] + ending, scoring)
        best = max(best, line, key=lambda line: line.score)
        if sweep.exhaustive and not kept:
            break
    return best.moves


class _Pace:
    """Sizes each stage of a sweep from what the last few cost, so that it ends on time."""

    def __init__(self, spent: Callable[[], float], deadline: float, widest: int) -> None:
        self._spent, self._deadline, self._widest = spent, deadline, widest
        self._then = spent()
        self._aim = self._then + _SHARE * (deadline - self._then)
        self._played = 0
        self._cost = self._work = 0.0

    def width_at(self, stage: int, played: int) -> int:
        now = self._spent()
        if now >= self._deadline:
            return 0
        # A board's work is in step with its moves, and they with its stage.
        self._work = 0.7 * self._work + (played - self._played) * (stage + 5)
        self._cost = 0.7 * self._cost + (now - self._then)
        self._then, self._played = now, played
        ahead = sum(range(5, stage + 6))
        width = (self._aim - now) * self._work / self._cost / ahead if self._cost else self._widest
        return int(min(max(width, 1), self._widest))


def _played_out(board: Board, moves: Iterable[Cell], scoring: Scoring) -> Search[_Line]:
    """Replay these moves by the rules, and then take any group until none is left."""
    planned, played, boards, score = iter(moves), [], [board], 0
    while move := next(planned, None) or _any_move(board):
        size, board = len(board.group(move)), board.play(move)
        score += points(size, scoring, clears=board.cleared)
        played.append(move)
        boards.append(board)
        yield
    return _Line(score, tuple(played), tuple(boards))


def _any_move(board: Board) -> Cell | None:
    return next((cell for cell in board.pieces if len(board.group(cell)) > 1), None)
