"""What the sub-commands of `palmsim marbles` do."""

import math
import re
import time
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from games.common.commands import Reader, Report, Request, number_of, solve_each
from games.common.notation import counted
from games.common.search import Search, Solution
from games.marbles import solver
from games.marbles.boards import LAST_LEVEL, OFF_SCREEN, ON_SCREEN, Limit, numbered_board
from games.marbles.notation import format_game, parse_boards, parse_moves
from games.marbles.rules import Board, Cell, Scoring, points
from palmsim import InputError, name_of

_BEST_LINE = "games.marbles.search.best:best_line"  # Brings numpy, which only --best needs.
_VERDICT_SECONDS = 0.25  # Past the time of --best, to learn whether the board can be cleared.
_VERDICTS = {
    True: "Clearable",
    False: "Not clearable",
    None: "Undecided whether it can be cleared",
}


class _Outcome:
    """Moves as the rules played them."""

    def __init__(self, board: Board, moves: tuple[Cell, ...], scoring: Scoring) -> None:
        self.score, self.groups = 0, []
        for move in moves:
            self.groups.append(len(board.group(move)))
            board = board.play(move)
            self.score += points(self.groups[-1], scoring, clears=board.cleared)
        self.end, self.scoring = board, scoring

    def __str__(self) -> str:
        left = "nothing" if self.end.cleared else counted(len(self.end.pieces), "piece")
        score = counted(self.score, "point" if self.scoring == "marbles" else "samegame point")
        return f"{counted(len(self.groups), 'move')}, {score}, {left} left."


def play(arguments: Namespace) -> Request:
    reader = _reader(arguments.level, [arguments.layout], ON_SCREEN)
    return reader.request(arguments.layout, str)._replace(level=arguments.level or 0)


def request_for(board: object) -> Request | None:
    if isinstance(board, str) and (parts := re.fullmatch(r"(.*)/\+([0-9]{1,9})", board)):
        board = Board.from_rows(parts[1].split("/"), int(parts[2]))
    if not isinstance(board, Board):
        return None
    return Request(text=f"{ON_SCREEN.check(board)}\n+{board.score}", moves=())


def show(arguments: Namespace) -> None:
    reader = _reader(arguments.level, [arguments.layout])
    board = reader.one(arguments.layout)
    # Among a file's own letters, a title could pass for a row.
    if number_of(arguments.layout) is not None:
        print(f"# {reader.title(arguments.layout)}")
    print(board)


def solve(arguments: Namespace) -> None:
    seconds = arguments.best
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"--best takes a finite number of seconds above 0, not {seconds:g}")
    titled = _reader(arguments.level, arguments.layouts, OFF_SCREEN).titled(*arguments.layouts)
    solve_each(titled, partial(_solve, arguments.scoring, seconds), arguments.json, seconds)


def replay(arguments: Namespace) -> None:
    reader = _reader(arguments.level, [arguments.layout], OFF_SCREEN)
    outcome = _Outcome(*reader.game(arguments.layout, arguments.moves), arguments.scoring)
    score, groups, end = outcome.score, outcome.groups, outcome.end
    sizes = f"\nGroups: {' '.join(map(str, groups))}" if groups else ""
    text = f"{end}\n{sizes}\n{'Cleared' if end.cleared else 'Not cleared'}: {outcome}"
    facts = {"cleared": end.cleared, "groups": groups, "score": score, "board": end.rows}
    Report(facts, text).show(arguments.json)


def _reader(
    level: int | None, sources: Sequence[str | None], limit: Limit | None = None
) -> Reader[Board, Cell]:
    if level is not None:
        if not 1 <= level <= LAST_LEVEL:
            raise InputError(f"--level is from 1 to {LAST_LEVEL}, not {level}")
        for source in sources:
            if source is not None and number_of(source) is None:
                raise InputError(f"{name_of(source)}: --level needs a number or today, not a file")

    def parse(text: str) -> list[Board]:
        return [limit.check(board) if limit else board for board in parse_boards(text)]

    numbered = partial(numbered_board, level=level or 0)
    return Reader("board", numbered, parse, parse_moves, f", level {level}" if level else "")


def _solve(scoring: Scoring, seconds: float | None, board: Board) -> Search[Report]:
    if seconds is None:
        solution = yield from solver.search(board)
    else:
        solution = yield from _best(board, scoring, seconds)
    outcome = _Outcome(board, solution.moves, scoring)
    facts = {"clearable": solution.winnable, "moves": solution.moves, "score": outcome.score}
    verdict = f"# {_VERDICTS[solution.winnable]}. This line: {outcome}"
    return Report(facts, f"{format_game(board, solution.moves)}\n{verdict}")


def _best(board: Board, scoring: Scoring, seconds: float) -> Search[Solution[Cell]]:
    """The best line found in the time, and what a little more can tell about clearing."""
    best_line = resolve_name(_BEST_LINE)  # Before the clock starts.
    start = time.monotonic()
    moves = yield from best_line(board, scoring, lambda: (time.monotonic() - start) / seconds)
    if board.play(*moves).cleared:
        return Solution(True, moves)
    clearing = solver.search(board)
    deadline = max(start + seconds, time.monotonic() + _VERDICT_SECONDS)
    try:
        while time.monotonic() < deadline:
            yield next(clearing)
    except StopIteration as end:
        solution: Solution[Cell] = end.value
        better = max(moves, solution.moves, key=lambda line: _Outcome(board, line, scoring).score)
        return Solution(solution.winnable, better)
    return Solution(None, moves)
