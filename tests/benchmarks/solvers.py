"""The two solvers beside plain searches, the time to deal a level, and how hard the levels are."""

import json
import os
import time
from pathlib import Path
from statistics import mean, median

from games.hattrick import solver as hattrick
from games.hattrick.rules import COVERS, TABLE_SIZE, Position, touches
from games.marbles import solver as marbles
from games.marbles.boards import numbered_board
from games.marbles.rules import Board
from games.marbles.solver import Bitboard
from palmsim.ui.form import URGENT_STEPS_PER_TICK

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
    runs = [timed(hattrick.search(deal)) for deal in deals]
    start = time.process_time()
    plain_fewest_draws(deals[0].deal)
    plain = f"{1000 * (time.process_time() - start):,.0f} ms in plain Python, first deal"
    figure = f"{mean(sum(steps) for _, steps in runs):.1f} ms"
    yield f"Hat Trick: solving a deal, mean of {len(deals)}", figure, plain, "5 ms"


def clearing_row(what, boards):
    runs = [timed(marbles.search(board)) for board in boards]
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


def level_rows():
    for level in (1, 5, 10, 15, 20):
        runs = [timed(marbles.first_clearable(number, level)) for number in range(BOARDS)]
        seconds = max(len(steps) for _, steps in runs) / URGENT_STEPS_PER_TICK / 100
        rate = mean(bot_clears(numbered_board(number, level)) for (number, _), _ in runs)
        figure = f"a greedy bot clears {rate:.1%}; the slowest deal takes {seconds:.2f} s"
        yield f"Troubles level {level}, {BOARDS:,} boards", figure, "", "falling; 1 s"


def rows():
    yield from hat_trick_rows()
    yield from marbles_rows()
    yield from level_rows()
