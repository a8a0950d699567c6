import json
import random
from functools import cache

import pytest

from games.common.errors import NotationError
from games.common.numbers import number_after
from games.common.search import Solution, finish
from games.marbles.boards import LAST_LEVEL, numbered_board
from games.marbles.rules import Board
from games.marbles.solver import HANDHELD_LIMIT, Bitboard, first_clearable, search


def board(text):
    return Board.from_rows(text.split())


def random_board(seed, width, height, kinds, troubled=0.0):
    chance = random.Random(seed)

    def piece():
        ball = chance.choice("ABCDEFGH"[:kinds])
        troubles = [ball + "*", ball + "!", "@"]
        return chance.choice(troubles) if chance.random() < troubled else ball

    return Board.from_rows("".join(piece() for _ in range(width)) for _ in range(height))


def brute_force(start):
    @cache
    def clearable(columns):
        now = Board(columns, start.width, start.height)
        return now.cleared or any(clearable(now.play(move).columns) for move in now.legal_moves)

    return clearable(start.columns)


@pytest.mark.parametrize(
    "shape", [(6, 5, 3, 0), (5, 6, 2, 0.4), (1, 12, 2, 0.3), (12, 1, 2, 0.3), (8, 8, 8, 0.2)]
)
def test_bitboards_play_by_the_rules(shape):
    for seed in range(10):
        now = random_board(seed, *shape)
        bits, chance = Bitboard(now), random.Random(seed)
        state = bits.start
        while groups := list(bits.groups(state)):
            sizes = {bits.cell(group): group.bit_count() for group in groups}
            assert sizes == {move: len(now.group(move)) for move in now.legal_moves}
            group = chance.choice(groups)
            state, now = bits.after(state, group), now.play(bits.cell(group))
            assert bits.pieces(state) == len(now.pieces)
            assert bits.bombs(state) == str(now).count("!")
        assert now.over


@pytest.mark.parametrize("shape", [(4, 4, 3, 0), (4, 4, 3, 0.3), (5, 3, 2, 0.3)])
def test_agrees_with_brute_force(shape):
    verdicts = []
    for seed in range(50):
        start = random_board(seed, *shape)
        solution = finish(search(start))
        assert solution.winnable is brute_force(start) is start.play(*solution.moves).cleared, start
        assert bool(solution.moves) != start.over
        assert finish(search(start, limit=8)).winnable in (None, solution.winnable), start
        verdicts.append(solution.winnable)
    assert min(verdicts.count(True), verdicts.count(False)) >= 5


def test_clears_the_reference_boards(reference):
    entries = json.loads((reference / "marbles" / "sgt_12x10_c3.json").read_text())["boards"]
    starts = [Board.from_rows(entry["board"]) for entry in entries]
    assert [finish(search(start, HANDHELD_LIMIT)).winnable for start in starts] == [True] * 200


@pytest.mark.parametrize(
    ("text", "solution"),
    [
        ("..", Solution(True, ())),
        ("@", Solution(False, ())),
        ("AB", Solution(False, ())),
        ("AA*", Solution(False, ())),
        ("AA@", Solution(True, ((0, 0),))),
        ("AA!B", Solution(True, ((0, 0),))),
        ("A!AB", Solution(False, ((0, 0),))),
        ("AAB*B", Solution(True, ((0, 0), (0, 0)))),
    ],
)
def test_tiny_boards(text, solution):
    assert finish(search(board(text))) == solution


def test_a_kind_with_one_ball_is_refuted_at_once():
    rows = numbered_board(1).rows
    start = Board.from_rows(["D" + rows[0][1:], *rows[1:]])
    solution = finish(search(start, limit=10))
    assert solution.winnable is False
    assert start.play(*solution.moves).score > 0


@pytest.mark.parametrize("limit", [0, 1, 500])
def test_giving_up_says_undecided_and_offers_a_guess(limit):
    start = random_board(1, 12, 10, 6)
    solution = finish(search(start, limit))
    assert solution.winnable is None
    assert start.play(*solution.moves).score > 0


def test_the_largest_board_is_cleared():
    start = random_board(1, 32, 32, 2, 0.05)
    assert start.play(*finish(search(start)).moves).cleared


def test_a_limit_is_the_same_number_of_steps_on_any_board():
    small, large = random_board(1, 12, 10, 6), random_board(1, 32, 32, 8, 0.2)
    assert len(list(search(small, 1800))) == len(list(search(large, 1800))) > 30


@pytest.mark.parametrize(
    ("level", "dealt"),
    [
        (0, {0: 0, 78: 776387, 229: 214698, 253: 754562}),
        (10, {1: 1, 2: 2}),
        (20, {0: 953807, 5: 842634, 8: 413666}),
        (LAST_LEVEL, {3: 214312, 5: 5, 8: 8}),
    ],
)
def test_a_run_is_the_same_for_everyone(level, dealt):
    for asked, expected in dealt.items():
        number, line = finish(first_clearable(asked, level))
        assert number == expected
        assert numbered_board(number, level).play(*line).cleared


def test_dealing_goes_on_along_the_run():
    assert finish(first_clearable(229)) == finish(first_clearable(number_after(229)))


def test_a_hint_finds_the_line_that_proved_the_board():
    number, line = finish(first_clearable(1, 20))
    assert finish(search(numbered_board(number, 20), HANDHELD_LIMIT)) == Solution(True, line)


def test_dealing_refuses_a_level_that_does_not_exist():
    with pytest.raises(NotationError, match="level"):
        finish(first_clearable(1, LAST_LEVEL + 1))
