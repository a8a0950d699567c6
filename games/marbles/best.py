"""High-scoring lines: the best within a budget, and par for the result screen."""

from collections.abc import Callable

from games.common.search import Search
from games.marbles.rules import Board, Cell, Scoring


def par_line(board: Board) -> Search[tuple[Cell, ...]]:
    """A line that is hard to beat, for a fixed amount of work."""
    return (yield from _line(board, "marbles", 200))


def best_line(
    board: Board, scoring: Scoring, spent: Callable[[], float]
) -> Search[tuple[Cell, ...]]:
    """The best line found before `spent()`, the fraction of the budget used, reaches 1."""
    width = 1
    while True:
        moves = yield from _line(board, scoring, width)
        if spent() > 0.3 or width > 10_000:
            return moves
        width *= 3


def _line(board: Board, scoring: Scoring, width: int) -> Search[tuple[Cell, ...]]:
    from games.marbles.beam import search

    if board.over:
        return ()
    line, _ = yield from search(board, scoring, lambda *_: width, 100)
    for move in line.moves:
        board = board.play(move)
        yield
    return line.moves
