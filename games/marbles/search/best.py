"""High-scoring lines: the best that a budget can find, and par for the result screen."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from games.common.search import Search, require_rules
from games.marbles.rules import Board, Cell, Scoring, points
from games.marbles.search.batch import census
from games.marbles.search.sweep import Sweep

_PAR_WIDTH = 64
_CELLS_PER_STEP = 60_000  # Enough to hide numpy's overhead, and few enough to stay in the cache.
_CELLS_PER_STAGE = 8_000_000  # Bounds the memory, however long the budget.
_SHARE = 0.9  # Of the budget that is left, for one sweep.
_TRIAL_SHARE = 0.2  # And for a trial of saving one kind.
_TRIAL_BUDGET = 300  # In lines played by the rules. With less, trials are too narrow to tell.
_CLOSE = 0.85  # A kind with fewer balls than this, to each of the commonest, gets no trial.
_MOST_KEPT = 0.7  # Of the best line, in looking for another ending. Shorter ones are hard to beat.
_OVERHEAD = 150  # The work on a board is in step with its stage plus this.


class _Line(NamedTuple):
    score: int
    moves: tuple[Cell, ...]
    boards: tuple[Board, ...]  # The one before each move, and the last.


def par_line(board: Board) -> Search[tuple[Cell, ...]]:
    """A line that is hard to beat, for a fixed amount of work and the same on every machine."""
    require_rules(board, Board)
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
    require_rules(board, Board)
    # Once it has freed one large block, glibc stops handing each temporary array back to the
    # system. That saves a quarter of the search's time, and the block itself is never touched.
    np.empty(30 << 20, np.uint8)
    began = spent()
    best = yield from _played_out(board, (), scoring)
    line_cost = spent() - began
    deadline = 1 - line_cost  # The last line is replayed too.
    kind = saved = None  # The kinds that this sweep and the best line save.
    rivals = _rivals(board) if line_cost * _TRIAL_BUDGET < 1 else []
    for attempt in count(-len(rivals)):
        if not best.moves or spent() >= deadline:
            break
        if rivals:
            kind, share, kept, caution = rivals.pop(0), _TRIAL_SHARE, 0, 1.0
        else:
            # After one wide sweep, try other endings for the best line, with other tastes for risk.
            kind, share = saved, _SHARE
            kept = int(_MOST_KEPT * _scattered(attempt, 0.618) * len(best.moves))
            caution = 2 ** (2.5 * _scattered(attempt, 0.414, first=0.4) - 1)  # 1, then 0.5 to 2.8.
        pace = _Pace(best.boards[kept], spent, deadline, share)
        sweep = Sweep(best.boards[kept], scoring, caution, saved=kind)
        ending = yield from sweep.run(pace.width_at, pace.stride)
        line = yield from _played_out(board, best.moves[:kept] + ending, scoring)
        if line.score > best.score:
            best, saved = line, kind
        if sweep.exhaustive and not kept:
            break
    return best.moves


def _rivals(board: Board) -> list[str]:
    """The two commonest kinds, if they are so close that only a trial can tell which to save."""
    match census(board):
        case [(first, most), (second, fewer), *_] if fewer >= _CLOSE * most:
            return [first, second]
    return []


def _scattered(index: int, step: float, first: float = 0) -> float:
    """A term of a sequence that leaves no part of the range from 0 to 1 unvisited for long."""
    return (first + index * step) % 1


class _Pace:
    """Sizes each stage of a sweep from what the last few cost, so that it ends on time."""

    def __init__(
        self, board: Board, spent: Callable[[], float], deadline: float, share: float
    ) -> None:
        cells = len(board.columns) * board.height
        self.stride, self._widest = _CELLS_PER_STEP // cells, _CELLS_PER_STAGE // max(cells, 100)
        self._spent, self._deadline = spent, deadline
        self._then = spent()
        self._aim = self._then + share * (deadline - self._then)
        self._played = 0
        self._cost = self._work = 0.0

    def width_at(self, stage: int, played: int) -> int:
        now = self._spent()
        if now >= self._deadline:
            return 0
        self._work = 0.7 * self._work + (played - self._played) * (stage + _OVERHEAD)
        self._cost = 0.7 * self._cost + (now - self._then)
        self._then, self._played = now, played
        if not self._work or not self._cost:
            return self._widest
        ahead = sum(range(_OVERHEAD + 1, _OVERHEAD + stage + 1))
        width = int((self._aim - now) * self._work / self._cost / max(ahead, 1))
        # The first few boards cost little but overhead, so they make the rest look too dear.
        narrowest = self.stride if played < self.stride else 1
        return min(max(width, narrowest), self._widest)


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
