"""Marbles 1.1, a SameGame by Magnus Drougge (2000)."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Board",
    "IllegalMoveError",
    "NotationError",
    "format_game",
    "numbered_board",
    "parse_board",
    "parse_game",
    "parse_moves",
    "points",
    "solve",
]

_HOMES = {
    "games.common.errors": ("IllegalMoveError", "NotationError"),
    "games.marbles.notation": ("format_game", "parse_board", "parse_game", "parse_moves"),
    "games.marbles.rules": ("Board", "points"),
    "games.marbles.boards": ("numbered_board",),
}

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.common.search import Solution
    from games.marbles.boards import numbered_board
    from games.marbles.notation import format_game, parse_board, parse_game, parse_moves
    from games.marbles.rules import Board, Cell, points
else:
    # Names load on first use, because `palmsim --help` passes through here to the manifest.
    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


def solve(board: "Board") -> "Solution[Cell]":
    """Whether the board can be emptied (`winnable`), and a line of play (`moves`).

    The line empties the board, or else is the best one seen. The search is bounded, and
    `winnable` is None if it gave up.
    """
    from games.common.search import finish
    from games.marbles import solver

    return finish(solver.solve(board))
