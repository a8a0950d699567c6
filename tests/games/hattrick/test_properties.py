"""The laws of Hat Trick. Each holds for any deal and any legal play."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.hattrick import IllegalMoveError, Position, solve
from games.hattrick.rules import DECK, wait_move
from games.hattrick.strategies import Machine, deals, games, positions
from tests.games.hattrick.model import LADDER, SPOTS, Model


def turns(game):
    """Each move, between the positions before and after it."""
    pairs = zip(game.moves, pairwise(game.positions), strict=True)
    return [(before, move, after) for move, (before, after) in pairs]


def takes(game):
    return [turn for turn in turns(game) if turn[1] in DECK]


def allowed(position, move):
    try:
        position.play(move)
    except IllegalMoveError:
        return False
    return True


def uncovered(position):
    cards = {SPOTS[place]: card for place, card in position.table.items()}
    return {
        card
        for (row, column), card in cards.items()
        if not cards.keys() & {(row + 1, column - 1), (row + 1, column + 1)}
    }


class AgainstTheModel(Machine):
    def start(self, position):
        self.model = Model(position.deal)

    def play(self, move):
        self.model.play(move)

    def compare(self, position):
        model = self.model
        assert {SPOTS[place]: card for place, card in position.table.items()} == model.table
        assert [SPOTS[place] for place in position.free] == model.free()
        assert (position.face_up, list(position.pile)) == (model.face_up, model.pile)
        assert (position.seconds_left, position.total) == (model.clock(), model.total())
        assert (position.over, position.cleared) == (model.over(), not model.table)
        moves = [*model.takeable(), *["draw"][: len(model.pile)]]
        assert list(position.legal_moves) == ([] if model.over() else moves)


def test_the_engine_agrees_with_a_slow_and_obvious_model():
    AgainstTheModel.run()


@given(deals())
def test_one_deck_makes_a_table_of_28_a_face_up_card_and_a_pile_of_23(deal):
    assert (len(deal.table), len(deal.pile)) == (28, 23)
    assert {*deal.table.values(), deal.face_up, *deal.pile} == {
        rank + suit for rank in LADDER for suit in "CDHS"
    }


@given(games(timed=False))
def test_a_card_can_be_taken_when_it_is_uncovered_and_one_higher_or_lower(game):
    for position in game.positions:
        top = position.face_up[0]
        fitting = {card for card in DECK if top + card[0] in LADDER or card[0] + top in LADDER}
        assert {card for card in DECK if allowed(position, card)} == fitting & uncovered(position)


@given(games(), st.permutations("CDHS"))
def test_suits_are_ignored(game, suits):
    swap = {card: card[0] + suits["CDHS".index(card[1])] for card in DECK}
    other = Position(tuple(map(swap.get, game.start.deal)))
    assert other.play(*map(swap.get, game.moves, game.moves)).total == game.end.total


@given(games(), st.integers(1, 12))
def test_the_ace_is_high_and_low_so_no_rank_is_special(game, steps):
    swap = {card: LADDER[(LADDER.index(card[0]) + steps) % 13] + card[1] for card in DECK}
    other = Position(tuple(map(swap.get, game.start.deal)))
    assert other.play(*map(swap.get, game.moves, game.moves)).total == game.end.total


@given(games())
def test_the_card_taken_leaves_the_table_and_becomes_the_face_up_card(game):
    for before, card, after in takes(game):
        assert after.table == {p: other for p, other in before.table.items() if other != card}
        assert (after.face_up, after.pile) == (card, before.pile)


@given(positions(timed=False))
def test_a_draw_turns_up_the_next_card_for_one_pass_through_the_pile(position):
    for card in position.pile:
        before, position = position, position.play("draw")
        assert (position.face_up, position.table) == (card, before.table)
    assert not allowed(position, "draw")


@given(games())
def test_a_card_is_worth_what_its_place_is_worth(game):
    worth = [2000, 5000, 3000] + [500] * 6 + [400] * 9 + [300] * 10
    for before, move, after in turns(game):
        due = worth[game.start.deal.index(move)] if move in DECK else 0
        assert after.card_points - before.card_points == due


@given(positions())
def test_each_card_in_the_pile_and_each_second_left_adds_100(position):
    assert position.score == position.card_points + 100 * len(position.pile)
    assert position.total == position.score + 100 * position.seconds_left


@given(deals(), st.lists(st.integers(0, 3000)))
def test_there_are_84_seconds_however_they_are_spent(position, waits):
    spent = 0
    for ticks in waits:
        if spent < 8400:
            position, spent = position.play(wait_move(ticks)), spent + ticks
        assert position.seconds_left == max(84 - spent // 100, 0)
        assert position.over == (spent >= 8400)


@given(games())
def test_only_waiting_moves_the_clock(game):
    for before, move, after in turns(game):
        assert move.startswith("+") or after.ticks == before.ticks


@given(positions(timed=False))
def test_take_score_works_at_any_moment_and_keeps_both_bonuses(position):
    end = position.play("take")
    assert (end.over, end.total) == (True, position.total)


@given(positions(timed=False))
def test_neither_clearing_the_table_nor_being_stuck_stops_the_clock(position):
    assert position.play("+1").seconds_left == 83


@given(positions(timed=False))
def test_when_time_runs_out_there_is_no_time_bonus(position):
    end = position.play("+84")
    assert (end.over, end.total) == (True, position.score)


@given(positions(timed=False), st.sampled_from(["take", "+84"]))
def test_nothing_can_be_done_once_the_game_is_over(position, ending):
    for move in (*DECK, "draw", "take", "+1"):
        with pytest.raises(IllegalMoveError, match="the game is over"):
            position.play(ending, move)


@given(games(timed=False))
def test_no_play_beats_the_solver(game):
    solution = solve(game.start)
    best, end = game.start.play(*solution.moves), game.end
    assert best.cleared == solution.winnable
    assert (best.cleared, best.score) >= (end.cleared, end.score)


@given(positions())
def test_repr_rebuilds_the_position(position):
    assert {eval(repr(position))} == {position}
