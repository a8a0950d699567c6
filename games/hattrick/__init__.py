"""Hat Trick 2.0, a timed solitaire by BJ Byrne (1999)."""

from importlib import import_module
from typing import TYPE_CHECKING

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

_HOMES = {
    "games.common.errors": ("IllegalMoveError", "NotationError"),
    "games.hattrick.notation": ("format_game", "parse_deal", "parse_game", "parse_moves"),
    "games.hattrick.rules": ("Position",),
    "games.hattrick.solution": ("solve",),
}

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.hattrick.notation import format_game, parse_deal, parse_game, parse_moves
    from games.hattrick.rules import Position
    from games.hattrick.solution import solve
else:
    # Names load on first use, because `palmsim --help` passes through here to the manifest.
    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
