"""The two solvers beside plain searches, the time to deal a level, and how hard the levels are."""

import json
import os
import time
from pathlib import Path
from statistics import mean, median, quantiles

from games.hattrick import solver as hattrick
from games.hattrick.rules import COVERS, TABLE_SIZE, Position, touches
from games.marbles import solver as marbles
from games.marbles.bitboard import Bitboard
from games.marbles.rules import Board
from games.marbles.troubles import LAST_LEVEL, numbered_board
from palmsim.ui.form import URGENT_STEPS_PER_TICK
from tests.games.marbles.test_solver import random_board

BOARDS = 1000
PLAIN_POSITIONS = 2000


def timed(search):
    """A search's answer, and the milliseconds that each of its steps took."""
    steps = []
    while True:
        start = time.process_time()
        try:
            next(search)
        except StopIteration as end:
            return end.value, steps
        finally:
            steps.append(1000 * (time.process_time() - start))


def step_row(what, runs):
    steps = [step for _, run in runs for step in run]
    figure = f"{median(steps):.2f} ms; {quantiles(steps, n=100)[-1]:.2f} ms"
    return f"{what}: a step, median and 99th percentile", figure, "", "0.5 ms; 1.5 ms"


def plain_fewest_draws(deal):
    """The solver's own method, with a dictionary for each layer in place of its arrays."""
    layer = {(frozenset(range(TABLE_SIZE)), deal[TABLE_SIZE][0]): 0}
    for _ in range(TABLE_SIZE):
        following = {}
        for (table, rank), draws in layer.items():
            for place in (place for place in table if table.isdisjoint(COVERS[place])):
                shown = enumerate((rank, *deal[TABLE_SIZE + 1 + draws :]), draws)
                needed = next((n for n, card in shown if touches(card, deal[place])), None)
                if needed is not None:
                    key = table - {place}, deal[place][0]
                    following[key] = min(needed, following.get(key, needed))
        layer = following
    return min(layer.values(), default=None)


def depth_first_clears(board):
    bits = Bitboard(board)
    stack, seen = [bits.start], set()
    while stack and len(seen) < PLAIN_POSITIONS and 0 not in seen:
        state = stack.pop()
        children = {bits.after(state, group) for group in bits.groups(state)} - seen
        seen |= children
        stack += sorted(children, key=bits.pieces, reverse=True)
    return 0 in seen


def bot_clears(board):
    """The bot looks one move ahead, and leaves as few pieces outside a group as it can."""
    bits = Bitboard(board)
    state = bits.start
    while children := [bits.after(state, group) for group in bits.groups(state)]:
        state = min(children, key=lambda c: bits.pieces(c) - bits.grouped(c).bit_count())
    return not state


def hat_trick_rows():
    deals = [Position.numbered(number) for number in range(500)]
    runs = [timed(hattrick.solve(deal)) for deal in deals]
    start = time.process_time()
    plain_fewest_draws(deals[0].deal)
    plain = f"{1000 * (time.process_time() - start):,.0f} ms in plain Python, first deal"
    figure = f"{mean(sum(steps) for _, steps in runs):.1f} ms"
    yield f"Hat Trick: solving a deal, mean of {len(deals)}", figure, plain, "5 ms"
    yield step_row("Hat Trick", runs)


def clearing_row(what, boards):
    runs = [timed(marbles.solve(board)) for board in boards]
    cleared = sum(
        board.play(*run[0].moves).cleared for board, run in zip(boards, runs, strict=True)
    )
    figure = f"{cleared:,}, median {median(sum(steps) for _, steps in runs):.1f} ms"
    plain = f"{sum(map(depth_first_clears, boards))}, depth first to {PLAIN_POSITIONS:,} positions"
    return f"Marbles: cleared of {len(boards):,} {what}", figure, plain, "median 5 ms"


def marbles_rows():
    yield clearing_row("numbered boards", [numbered_board(number) for number in range(BOARDS)])
    if folder := os.environ.get("PALMSIM_REFERENCE"):
        entries = json.loads(Path(folder, "marbles", "sgt_12x10_c3.json").read_text())["boards"]
        yield clearing_row("Same Game boards", [Board.from_rows(e["board"]) for e in entries])
    hard = [random_board(seed, 12, 10, 4, 0.1) for seed in range(30)]
    runs = [timed(marbles.solve(board, marbles.HANDHELD_LIMIT)) for board in hard]
    slowest = max(sum(steps) for _, steps in runs)
    yield "Marbles: slowest hint, 30 boards of four kinds", f"{slowest:.0f} ms", "", "300 ms"
    yield step_row("Marbles", runs)
    _, steps = timed(marbles.solve(random_board(0, 32, 32, 8, 0.2)))
    yield "Marbles: giving up on 32x32 with 8 kinds", f"{sum(steps) / 1000:.1f} s", "", "5 s"


def level_rows():
    for level in (1, 5, 10, 15, 20, LAST_LEVEL):
        runs = [timed(marbles.first_clearable(number, level)) for number in range(BOARDS)]
        slowest, most = (max(measure(steps) for _, steps in runs) for measure in (sum, len))
        what = f"Troubles level {level}"
        figure = (
            f"{slowest:.0f} ms of work, {most / URGENT_STEPS_PER_TICK / 100:.2f} s on the handheld"
        )
        yield f"{what}: slowest of {BOARDS:,} deals", figure, "", "1 s"
        rate = mean(bot_clears(numbered_board(number, level)) for (number, _), _ in runs)
        yield f"{what}: boards that a greedy bot clears", f"{rate:.1%}", "", "falls to level 20"


def rows():
    yield from hat_trick_rows()
    yield from marbles_rows()
    yield from level_rows()
