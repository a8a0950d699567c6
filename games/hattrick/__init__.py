"""Hat Trick 2.0, a timed solitaire by BJ Byrne (1999)."""

from typing import TYPE_CHECKING

from games.common.lazy import lazy_attributes

__all__ = [
    "IllegalMoveError",
    "NotationError",
    "Position",
    "format_game",
    "parse_deal",
    "parse_game",
    "parse_moves",
    "solve",
]

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.hattrick.notation import format_game, parse_deal, parse_game, parse_moves
    from games.hattrick.rules import Position
    from games.hattrick.solver import solve
else:  # Names load on first use, because `palmsim --help` passes through here to the manifest.
    __getattr__ = lazy_attributes(__name__, __all__, "rules", "notation", "solver")
    __dir__ = __all__.copy
