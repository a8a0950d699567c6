"""The laws of Marbles. Each holds for any board and any legal play.

What a move should do is worked out from the pieces alone, never from the engine's `effect`.
"""

from collections import Counter
from itertools import pairwise, product
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from games.marbles import Board, IllegalMoveError, solve
from games.marbles.strategies import Machine, boards, games, positions
from tests.games.marbles.model import Model, touching, within_blast

TROUBLED = boards(kinds=4, troubles=True)
SMALL = boards(max_size=(6, 5), troubles=True)


class Turn(NamedTuple):
    before: Board
    group: set
    after: Board

    def touched(self, cell):
        return any(touching(cell, ball) for ball in self.group)

    def blasted(self, cell):
        return any(within_blast(cell, c) for c in self.group if "!" in self.before.pieces[c])

    def spared(self):
        """The pieces that are neither in the group nor in a blast, by cell."""
        pieces = self.before.pieces.items()
        return {c: piece for c, piece in pieces if c not in self.group and not self.blasted(c)}

    def stacks(self):
        """Without troubles: what is left of each column, from the bottom up."""
        rows = range(self.before.height - 1, -1, -1)
        left = self.spared()
        return [tuple(left[x, y] for y in rows if (x, y) in left) for x in range(self.before.width)]


def turns(game):
    pairs = zip(game.moves, pairwise(game.positions), strict=True)
    return [Turn(before, Model(before.rows).group(move), after) for move, (before, after) in pairs]


def allowed(board, cell):
    try:
        board.play(cell)
    except IllegalMoveError:
        return False
    return True


class AgainstTheModel(Machine):
    starts = TROUBLED

    def start(self, position):
        self.model = Model(position.rows)

    def play(self, move):
        self.model.play(move)

    def compare(self, position):
        model = self.model
        assert (position.pieces, position.score) == (model.grid, model.score)
        assert (position.over, position.cleared) == (not model.playable(), not model.grid)


def test_the_engine_agrees_with_a_slow_and_obvious_model():
    AgainstTheModel.run()


@given(positions(SMALL))
def test_balls_of_one_kind_that_touch_above_below_or_beside_form_a_group(board):
    model = Model(board.rows)
    assert all(board.group(cell) == model.group(cell) for cell in board.pieces)


@given(positions(TROUBLED))
def test_only_a_group_of_two_or_more_can_be_removed(board):
    cells = product(range(-1, board.width + 1), range(-1, board.height + 1))
    assert {cell for cell in cells if allowed(board, cell)} == Model(board.rows).playable()


@given(games(SMALL))
def test_a_tap_on_any_ball_of_a_group_is_the_same_move(game):
    for turn in turns(game):
        assert {turn.before.play(ball) for ball in turn.group} == {turn.after}


@given(games())
def test_one_tap_removes_the_group_and_nothing_else(game):
    for turn in turns(game):
        assert Counter(turn.after.pieces.values()) == Counter(turn.spared().values())


@given(games())
def test_balls_above_a_hole_fall_and_keep_their_order(game):
    for turn in turns(game):
        floor = turn.after.height - 1
        for x, stack in enumerate(filter(None, turn.stacks())):
            assert tuple(turn.after.pieces[x, floor - up] for up in range(len(stack))) == stack


@given(games())
def test_when_a_column_is_empty_everything_to_its_right_moves_left(game):
    for turn in turns(game):
        used = sum(map(bool, turn.stacks()))
        assert {x for x, _ in turn.after.pieces} == set(range(used))


@given(games(TROUBLED))
def test_a_group_of_n_scores_n_times_n_less_one_and_nothing_else_scores(game):
    for turn in turns(game):
        assert turn.after.score - turn.before.score == len(turn.group) * (len(turn.group) - 1)


@given(games(), st.integers(0, 10**9))
def test_the_score_carries_on(game, earlier):
    start = Board.from_rows(game.start.rows, earlier)
    assert start.play(*game.moves).score == earlier + game.end.score


@given(games(), st.permutations("ABC"))
def test_no_kind_is_special(game, kinds):
    swap = str.maketrans("ABC", "".join(kinds))
    end = Board.from_rows(row.translate(swap) for row in game.start.rows).play(*game.moves)
    assert (str(end), end.score) == (str(game.end).translate(swap), game.end.score)


@given(positions(TROUBLED))
def test_play_goes_on_while_any_group_remains(board):
    model = Model(board.rows)
    balls = [ball for move in board.legal_moves for ball in model.group(move)]
    assert sorted(balls) == sorted(model.playable())
    assert board.over == (not balls)


@given(games(TROUBLED))
def test_ice_thaws_when_a_group_that_touches_it_is_removed(game):
    for turn in turns(game):
        frozen = [p for cell, p in turn.spared().items() if "*" in p and not turn.touched(cell)]
        assert sorted(p for p in turn.after.pieces.values() if "*" in p) == sorted(frozen)


@given(games(TROUBLED))
def test_a_stone_crumbles_when_a_group_that_touches_it_is_removed(game):
    for turn in turns(game):
        stones = [cell for cell, p in turn.spared().items() if p == "@" and not turn.touched(cell)]
        assert str(turn.after).count("@") == len(stones)


@given(games(TROUBLED))
def test_a_bomb_takes_the_eight_cells_around_it_and_sets_off_no_other(game):
    for turn in turns(game):
        balls = Counter(piece.rstrip("*") for piece in turn.spared().values() if piece != "@")
        assert Counter(p.rstrip("*") for p in turn.after.pieces.values() if p != "@") == balls


@given(positions(SMALL))
def test_a_board_is_empty_only_when_the_troubles_are_gone_too(board):
    assert board.cleared == (set("".join(board.rows)) == {"."})


@given(games(boards(max_size=(4, 4), troubles=True)))
def test_the_solver_empties_any_board_that_play_can_empty(game):
    solution = solve(game.start)
    assert game.start.play(*solution.moves).cleared == solution.winnable
    assert solution.winnable or not game.end.cleared


@given(positions(boards(kinds=8, troubles=True)))
def test_repr_rebuilds_the_board(board):
    assert {eval(repr(board))} == {board}
