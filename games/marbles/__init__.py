"""Marbles 1.1, a SameGame by Magnus Drougge (2000)."""

from typing import TYPE_CHECKING

from games.common.lazy import lazy_attributes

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

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.marbles.boards import numbered_board
    from games.marbles.notation import format_game, parse_board, parse_game, parse_moves
    from games.marbles.rules import Board, points
    from games.marbles.solver import solve
else:  # Names load on first use, because `palmsim --help` passes through here to the manifest.
    __getattr__ = lazy_attributes(__name__, __all__, "rules", "boards", "notation", "solver")
    __dir__ = __all__.copy
