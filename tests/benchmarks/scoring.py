"""The search for points beside published SameGame results, and par beside a fair player.

PALMSIM_SECONDS=30 gives each standard position that long, in place of 5 s. The machine should be
idle: a busy one does less in each second of processor time.
"""

import json
import os
import random
import time
from pathlib import Path
from statistics import mean

from games.common.search import finish
from games.marbles.boards import numbered_board
from games.marbles.rules import Board
from games.marbles.search.best import best_line, par_line
from tests.games.marbles.test_best import saver_score, score

SECONDS = float(os.environ.get("PALMSIM_SECONDS", 5))
TARGETS = {5: "68,000", 30: "73,998"}
PAR_BOARDS = 30
PUBLISHED = "54,197 plain search; from far longer runs, 73,998 SP-MCTS and 87,858 best known"


def best_in(seconds, board):
    """The samegame score found in this much processor time, and the time really taken."""
    start = time.process_time()
    moves = finish(best_line(board, "samegame", lambda: (time.process_time() - start) / seconds))
    taken = time.process_time() - start
    return score(board, moves, "samegame"), taken


def standard_row(mirrored):
    which = "mirrored" if mirrored else "as published"
    what = f"Marbles scoring: the 20 standard positions {which}, {SECONDS:g} s each"
    target = TARGETS.get(SECONDS, "")
    if not (folder := os.environ.get("PALMSIM_REFERENCE")):
        return what, "not run: PALMSIM_REFERENCE is unset", PUBLISHED, target
    positions = json.loads(Path(folder, "marbles", "standard20.json").read_bytes())["positions"]
    grids = [position["board"] for position in positions]
    if mirrored:
        grids = [[row[::-1] for row in grid] for grid in grids]
    runs = [best_in(SECONDS, Board.from_rows(grid)) for grid in grids]
    scores, times = zip(*runs, strict=True)
    return what, f"{sum(scores):,}; the longest took {max(times):.2f} s", PUBLISHED, target


def rows():
    yield standard_row(mirrored=False)
    yield standard_row(mirrored=True)
    boards = [numbered_board(number, level=number % 3 * 10) for number in range(PAR_BOARDS)]
    par = mean(score(board, finish(par_line(board))) for board in boards)
    chance = random.Random(1)
    rival = mean(max(saver_score(board, chance) for _ in range(10)) for board in boards)
    baseline = f"{rival:,.0f} saving one kind, best of 10 tries"
    yield "Marbles par: mean score at levels 0, 10 and 20", f"{par:,.0f}", baseline, ""
