import itertools
import random
from functools import cache

import numpy as np
import pytest

from games.common.search import finish
from games.marbles.boards import numbered_board
from games.marbles.rules import BOMB, ICE, STONE, Board, points
from games.marbles.search import batch
from games.marbles.search.best import best_line, par_line
from games.marbles.search.sweep import Sweep, likeliest, likeness
from tests.games.marbles.test_solver import random_board

SCORINGS = ["marbles", "samegame"]


def score(board, moves, scoring="marbles"):
    """The points of a line, which must be legal and run to the end of the game."""
    total = 0
    for move in moves:
        size, board = len(board.group(move)), board.play(move)
        total += points(size, scoring, clears=board.cleared)
    assert board.over
    return total


def counted(search, on_step=lambda: None):
    """A search's answer, and how many steps it took."""
    steps = 0
    try:
        while True:
            next(search)
            on_step()
            steps += 1
    except StopIteration as end:
        return end.value, steps


def within(budget, board, scoring):
    """The best line for a budget counted in steps, and how many it took."""
    steps = []
    search = best_line(board, scoring, lambda: len(steps) / budget)
    return counted(search, lambda: steps.append(None))


def brute_force(start, scoring):
    @cache
    def most(columns):
        now = Board(columns, start.width, start.height)
        afters = [(len(now.group(move)), now.play(move)) for move in now.legal_moves]
        totals = (points(n, scoring, clears=b.cleared) + most(b.columns) for n, b in afters)
        return max(totals, default=0)

    return most(start.columns)


def saver_score(board, chance):
    """A fair player: takes groups at random, but leaves the commonest kind for last."""
    kinds = [piece[0] for piece in board.pieces.values()]
    saved = max(sorted(set(kinds)), key=kinds.count)
    while moves := board.legal_moves:
        others = [move for move in moves if board.pieces[move][0] != saved]
        board = board.play(chance.choice(others or moves))
    return board.score


def unpacked(planes, marks):
    """The columns of a batch's one board, as the rules hold them."""
    columns = []
    for stacks in planes.T.tolist():
        cells = (
            "".join(mark for mark, stack in zip(marks, stacks, strict=False) if stack >> level & 1)
            for level in range(max(stacks).bit_length())
        )
        columns.append(tuple(cells))
    while columns and not columns[-1]:
        columns.pop()
    return tuple(columns)


@pytest.mark.parametrize(
    "shape",
    [
        (7, 6, 3, 0),
        (4, 6, 2, 0.4),
        (3, 16, 2, 0.2),
        (3, 17, 3, 0),
        (2, 32, 2, 0.2),
        (32, 1, 2, 0.3),
    ],
)
def test_batches_play_by_the_rules(shape):
    for seed in range(4):
        now, chance = random_board(seed, *shape), random.Random(seed)
        planes, kinds = batch.pack(now)
        balls = [piece[0] for piece in now.pieces.values() if piece != STONE]
        marks = [*sorted(dict.fromkeys(balls), key=balls.count, reverse=True), STONE, ICE, BOMB]
        while not now.over:
            moves = batch.groups(planes, kinds)
            cells = [(column, now.height - 1 - level) for column, level in moves.cell.tolist()]
            assert set(map(now.group, cells)) == set(map(now.group, now.legal_moves))
            assert batch.count(moves.balls).tolist() == [len(now.group(cell)) for cell in cells]
            children, boards = batch.play(planes, kinds, moves), list(map(now.play, cells))
            columns = [board.columns for board in boards]
            assert [unpacked(child, marks) for child in children.swapaxes(0, 1)] == columns
            assert len(set(batch.fingerprints(children))) == len(set(columns))
            chosen = chance.randrange(len(cells))
            planes, now = children.take([chosen], axis=1), boards[chosen]


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("shape", [(4, 4, 3, 0), (5, 4, 2, 0), (4, 4, 2, 0.3), (1, 18, 2, 0.1)])
def test_ends_early_with_the_optimum_of_a_small_board(shape, scoring):
    for seed in range(8):
        board = random_board(seed, *shape)
        moves, taken = within(100_000, board, scoring)
        assert score(board, moves, scoring) == brute_force(board, scoring), board
        assert taken < 1000


@pytest.mark.parametrize("scoring", SCORINGS)
def test_time_that_passes_before_any_work_narrows_nothing(scoring):
    for seed in range(20):
        board, readings = random_board(seed, 3, 5, 2), itertools.count()
        moves = finish(best_line(board, scoring, lambda readings=readings: next(readings) / 500))
        assert score(board, moves, scoring) == brute_force(board, scoring), board
        assert next(readings) < 20


@pytest.mark.parametrize(
    ("rows", "marbles", "samegame"),
    [
        ("XXX XOX OXX", 44, 1025),
        ("AABBAA", 14, 1004),
        ("AAAA", 12, 1004),
        ("AA!B", 2, 1000),
        ("AB BA", 0, 0),
        ("@@", 0, 0),
        ("..", 0, 0),
    ],
)
def test_totals_worked_out_on_paper(rows, marbles, samegame):
    board = Board.from_rows(rows.split())
    assert score(board, finish(par_line(board))) == marbles
    assert score(board, finish(best_line(board, "marbles", lambda: 0))) == marbles
    assert score(board, finish(best_line(board, "samegame", lambda: 0)), "samegame") == samegame


def test_a_sweep_that_turns_boards_away_is_not_exhaustive():
    for width, exhaustive in [(1, False), (10_000, True)]:
        sweep = Sweep(random_board(1, 5, 5, 3), "marbles")
        finish(sweep.run(lambda *_, width=width: width, stride=50))
        assert sweep.exhaustive is exhaustive


def test_a_move_is_sampled_once_for_all_the_boards_that_look_alike_around_it():
    rows = ["AABCDABCDAB", "CDABCDABCDD"]
    boards = [rows, rows, [rows[0][:-1] + "C", rows[1]]]
    planes = np.zeros((4, len(boards), 12), np.uint16)
    for number, (top, bottom) in enumerate(boards):
        for column, (upper, lower) in enumerate(zip(top, bottom, strict=True)):
            planes["ABCD".index(upper), number, column] |= 2
            planes["ABCD".index(lower), number, column] |= 1
    samples, sample_of = likeness(planes, batch.seeds(planes))
    # The AA of all three boards, and then their DD.
    assert len(samples) == 3
    assert sample_of[0] == sample_of[1] == sample_of[2] != sample_of[3]
    assert sample_of[3] == sample_of[4] != sample_of[5]


def test_each_drop_keeps_its_own_highest_hopes():
    hopes, drops = np.array([5, 9, 1, 7, -3, -8, -90]), np.array([1, 1, 1, 1, 2, 2, 300])
    assert sorted(likeliest(hopes, drops, width=1)) == [0, 1, 3, 4, 6]


@pytest.mark.parametrize("troubles", [0, 0.1])
def test_shortlists_play_fewer_moves_and_beat_a_narrow_sweep(troubles, monkeypatch):
    board, play = random_board(2, 10, 10, 4, troubles), batch.play

    def swept(width, shortlists):
        played = []

        def counting(planes, kinds, moves):
            played.append(len(moves.board))
            return play(planes, kinds, moves)

        monkeypatch.setattr(batch, "play", counting)
        if not shortlists:
            monkeypatch.setattr("games.marbles.search.sweep._WIDE", width + 1)
        sweep = Sweep(board, "marbles")
        return score(board, finish(sweep.run(lambda *_: width, stride=100))), sum(played)

    (points, moves), (_, all_moves) = swept(600, True), swept(600, False)
    assert moves < 0.75 * all_moves
    assert points > swept(10, False)[0]


@pytest.mark.parametrize("steps", [1e-9, 60, 130, 300])
def test_a_tiny_budget_still_gives_a_whole_line(steps):
    board = numbered_board(1, level=20)
    assert score(board, within(steps, board, "marbles")[0]) > 0


def test_takes_the_largest_board():
    board = random_board(1, 32, 32, 8, 0.05)
    moves, _ = within(600, board, "samegame")
    assert score(board, moves, "samegame") > 0


def test_uses_its_budget_and_keeps_to_it():
    board = random_board(1, 12, 10, 4)
    hasty, careful = within(1, board, "samegame")[0], within(800, board, "samegame")
    assert 0.9 * 800 < careful[1] < 1.05 * 800
    assert score(board, careful[0], "samegame") > score(board, hasty, "samegame")


@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_keeps_its_greatest_move_for_the_saved_kind(seed):
    board = random_board(seed, 15, 15, 5)
    for saved, _ in batch.census(board)[:2]:
        now, groups = board, []
        for move in finish(Sweep(board, "samegame", saved=saved).run(lambda *_: 20, stride=20)):
            groups.append((len(now.group(move)), now.pieces[move]))
            now = now.play(move)
        assert max(groups)[1] == saved


@pytest.mark.parametrize(
    ("rows", "budget", "saved"),
    [
        ("AABBCC ABBAAB", 100_000, ["A", "B", "B"]),
        ("AABBCC ABBAAB", 500, [None]),  # No time for trials,
        ("AABBCC ABAAAB", 100_000, [None]),  # and no need of them.
    ],
)
def test_the_wide_sweep_saves_the_kind_that_won_its_trial(rows, budget, saved, monkeypatch):
    board, asked = Board.from_rows(rows.split()), []
    best_moves = finish(par_line(board))

    class BetterAtB(Sweep):
        def __init__(self, *arguments, saved):
            asked.append(saved)
            self.exhaustive = saved is None or len(asked) == 3

        def run(self, width_at, stride):
            yield
            return best_moves if asked[-1] == "B" else ()

    monkeypatch.setattr("games.marbles.search.best.Sweep", BetterAtB)
    within(budget, board, "marbles")
    assert [*sorted(asked[:2]), *asked[2:]] == saved


@pytest.mark.parametrize("level", [0, 10, 25])
def test_par_beats_a_fair_player_with_ten_tries(level):
    board, chance = numbered_board(7, level), random.Random(1)
    rival = max(saver_score(board, chance) for _ in range(10))
    assert score(board, finish(par_line(board))) > rival


def test_par_repeats_itself_step_for_step():
    board = numbered_board(3, level=8)
    assert counted(par_line(board)) == counted(par_line(board))
