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

# Names load on first use, because `palmsim --help` passes through here to the manifest.
_HOMES = {
    "IllegalMoveError": "games.common.errors:IllegalMoveError",
    "NotationError": "games.common.errors:NotationError",
    "format_game": "games.hattrick.notation:format_game",
    "parse_deal": "games.hattrick.notation:parse_deal",
    "parse_game": "games.hattrick.notation:parse_game",
    "parse_moves": "games.hattrick.notation:parse_moves",
    "Position": "games.hattrick.rules:Position",
    "solve": "games.hattrick.solver:solve_now",
}

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.hattrick.notation import format_game, parse_deal, parse_game, parse_moves
    from games.hattrick.rules import Position
    from games.hattrick.solver import solve_now as solve
else:
    __getattr__, __dir__ = lazy_attributes(__name__, _HOMES), __all__.copy
