"""What the sub-commands of `palmsim hattrick` do."""

from argparse import Namespace

from games.common.commands import Reader, Report, Request, solve_each
from games.common.lazy import lazy
from games.common.notation import counted
from games.common.search import Search
from games.hattrick.notation import format_game, parse_deal, parse_deals, parse_moves
from games.hattrick.rules import COVERS, DRAW, TABLE_SIZE, TAKE, Position, touches, wait_move
from palmsim import InputError

_READER = Reader("deal", Position.numbered, parse_deals, parse_moves)
_search = lazy("games.hattrick.solver:search")  # Brings numpy, which only `solve` needs.


def play(arguments: Namespace) -> Request:
    return _READER.request(arguments.layout, lambda position: " ".join(position.deal))


def request_for(goal: object) -> Request | None:
    if isinstance(goal, str):
        deal, *moves = goal.split("/")
        goal = parse_deal(deal).play(*moves)
    if not isinstance(goal, Position):
        return None
    last = (wait_move(goal.ticks),) * (goal.ticks > 0) + (TAKE,) * goal.score_taken
    return Request(text=" ".join(goal.deal), moves=_way_to(goal) + last)


def _way_to(goal: Position) -> tuple[str, ...]:
    """A game is a deal and its moves, so find some. Whole positions would take seconds."""
    deal = goal.deal
    takeable = [[place for place in goal.gone if touches(deal[place], card)] for card in deal]
    lines: list[tuple[frozenset[int], int, int, tuple[str, ...]]] = [
        (frozenset(), 0, TABLE_SIZE, ())
    ]
    seen = set()
    while lines:
        gone, draws, top, moves = lines.pop()
        if (gone, draws, top) == (goal.gone, goal.draws, goal.top):
            return moves
        if (gone, draws, top) in seen:
            continue
        seen.add((gone, draws, top))
        if draws < goal.draws:
            lines.append((gone, draws + 1, TABLE_SIZE + 1 + draws, (*moves, DRAW)))
        for place in takeable[top]:
            if place not in gone and gone.issuperset(COVERS[place]):
                lines.append((gone | {place}, draws, place, (*moves, deal[place])))
    raise InputError("no legal moves lead from the deal to this position")


def show(arguments: Namespace) -> None:
    position = _READER.one(arguments.layout)
    print(f"# {_READER.title(arguments.layout)}\n{position}")


def solve(arguments: Namespace) -> None:
    solve_each(_READER.titled(*arguments.layouts), _solve, arguments.json)


def replay(arguments: Namespace) -> None:
    start, moves = _READER.game(arguments.layout, arguments.moves)
    end = start.play(*moves)
    text = f"{end}\n\n{'Cleared' if end.cleared else 'Not cleared'}: {_summary(end)}"
    if end.ticks or end.score_taken:
        text += f"\nWith {counted(end.seconds_left, 'second')} left, the total is {end.total:,}."
    facts = {"cleared": end.cleared, "draws": end.draws, "score": end.score}
    Report(facts, text).show(arguments.json)


def _solve(start: Position) -> Search[Report]:
    solution = yield from _search(start)
    moves, end = solution.moves, start.play(*solution.moves)
    verdict = "Winnable" if end.cleared else "Not winnable. The best line"
    facts = {"winnable": end.cleared, "moves": moves, "draws": end.draws, "score": end.score}
    return Report(facts, f"{format_game(start, moves)}\n# {verdict}: {_summary(end)}")


def _summary(end: Position) -> str:
    left = f"{counted(len(end.table), 'card')} left, " if end.table else ""
    return f"{left}{counted(end.draws, 'draw')}, {end.score:,} points before the time bonus."
