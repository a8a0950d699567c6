"""The solver as one plain call, for people's own programs."""

from contextlib import suppress
from importlib import import_module

from games.common.search import Solution, finish
from games.hattrick.rules import Position

# Loading numpy takes most of hypothesis's deadline, so it is done on import and not in the first
# call. Where numpy is missing the rules still work, and only a call fails.
with suppress(ImportError):
    import_module("games.hattrick.solver")


def solve(position: Position) -> Solution[str]:
    """Whether the table can be cleared (`winnable`), and a line of play (`moves`).

    The line clears with the fewest draws or, if none clears, scores best. It ignores the clock.
    """
    from games.hattrick import solver

    return finish(solver.solve(position))
