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

# Names load on first use, because `palmsim --help` passes through here to the manifest.
_HOMES = {
    "IllegalMoveError": "games.common.errors:IllegalMoveError",
    "NotationError": "games.common.errors:NotationError",
    "numbered_board": "games.marbles.boards:numbered_board",
    "format_game": "games.marbles.notation:format_game",
    "parse_board": "games.marbles.notation:parse_board",
    "parse_game": "games.marbles.notation:parse_game",
    "parse_moves": "games.marbles.notation:parse_moves",
    "Board": "games.marbles.rules:Board",
    "points": "games.marbles.rules:points",
    "solve": "games.marbles.solver:solve_now",
}

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.marbles.boards import numbered_board
    from games.marbles.notation import format_game, parse_board, parse_game, parse_moves
    from games.marbles.rules import Board, points
    from games.marbles.solver import solve_now as solve
else:
    __getattr__, __dir__ = lazy_attributes(__name__, _HOMES), __all__.copy
