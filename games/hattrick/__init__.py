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
}

if TYPE_CHECKING:
    from games.common.errors import IllegalMoveError, NotationError
    from games.common.search import Solution
    from games.hattrick.notation import format_game, parse_deal, parse_game, parse_moves
    from games.hattrick.rules import Position
else:
    # Names load on first use, because `palmsim --help` passes through here to the manifest.
    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


def solve(position: "Position") -> "Solution[str]":
    """Whether the table can be cleared (`winnable`), and a line of play (`moves`).

    The line clears with the fewest draws or, if none clears, scores best. It ignores the clock.
    """
    from games.common.search import finish
    from games.hattrick import solver

    return finish(solver.solve(position))
