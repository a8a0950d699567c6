import json
import random
from functools import cache

import pytest

from games.common.search import Solution, finish
from games.hattrick.rules import COVERS, DRAW, POINTS, TABLE_SIZE, Position, touches
from games.hattrick.solver import search


def brute_force(position):
    """(cleared, score) at the end of the best line, by trying every line."""
    deal = position.deal

    @cache
    def best(table, rank, pile):
        outcomes = [(not table, 100 * len(pile))]
        if pile:
            outcomes.append(best(table, pile[0][0], pile[1:]))
        for place in table:
            if table.isdisjoint(COVERS[place]) and touches(deal[place], rank):
                cleared, score = best(table - {place}, deal[place][0], pile)
                outcomes.append((cleared, score + POINTS[place]))
        return max(outcomes)

    cleared, score = best(frozenset(position.table), position.face_up[0], position.pile)
    return cleared, position.card_points + score


def under_way(number):
    """A game of which some part has been played at random."""
    chance, position = random.Random(number), Position.numbered(number)
    for _ in range(chance.randrange(22, 42)):
        if moves := position.legal_moves:
            cards = [move for move in moves if move != DRAW]
            position = position.play(chance.choice(cards or moves))
    return position


def fewest_draws(cards):
    position = Position(tuple(cards))
    solution = finish(search(position))
    end = position.play(*solution.moves)
    assert end.cleared == solution.winnable
    return end.draws if end.cleared else None


def test_agrees_with_the_reference_deals(reference):
    folder = reference / "hattrick"
    decks = (folder / "decks.txt").read_text().upper().splitlines()
    expected = json.loads((folder / "decks-fewest-draws.json").read_text())
    assert [fewest_draws(deck.split()) for deck in decks] == expected
    for deal in json.loads((folder / "published-deals.json").read_text()):
        assert fewest_draws(deal["cards"]) == deal["fewest_draws"], deal["id"]


def test_agrees_with_brute_force_in_mid_game():
    verdicts = []
    for position in map(under_way, range(60)):
        solution = finish(search(position))
        end = position.play(*solution.moves)
        assert (end.cleared, end.score) == brute_force(position), position
        assert solution.winnable is end.cleared
        verdicts.append(solution.winnable)
    assert min(verdicts.count(True), verdicts.count(False)) >= 10


@pytest.mark.parametrize("number", [1, 2])
def test_following_fresh_hints_wins_with_the_fewest_draws(number):
    position = Position.numbered(number)
    draws = finish(search(position)).moves.count(DRAW)
    while moves := finish(search(position)).moves:
        position = position.play(moves[0])
    assert (position.cleared, position.draws) == (True, draws)


def test_the_line_draws_only_where_taking_any_card_would_cost_something():
    def outcome(position):
        end = position.play(*finish(search(position)).moves)
        return end.cleared, end.score

    passed_over = 0
    for position in [*map(Position.numbered, range(6)), *map(under_way, range(30))]:
        best = outcome(position)
        for move in finish(search(position)).moves:
            if move == DRAW:
                cards = position.legal_moves[:-1]
                assert all(outcome(position.play(card)) < best for card in cards), position
                passed_over += len(cards)
            position = position.play(move)
    assert passed_over > 10


def one_card_left(card, face_up, drawn_last):
    """The top left peak is all that remains, and only the pile's last card is still to come."""
    others = [
        other for other in Position.numbered(0).deal if other not in (card, face_up, drawn_last)
    ]
    deal = (card, face_up, *others, drawn_last)
    return Position(deal, frozenset(range(1, TABLE_SIZE)), draws=22, top=1)


@pytest.mark.parametrize(
    ("face_up", "drawn_last", "solution"),
    [
        ("AS", "2S", Solution(True, ("KH",))),
        ("2S", "QS", Solution(True, (DRAW, "KH"))),
        ("2S", "3S", Solution(False, ())),
    ],
)
def test_the_last_card(face_up, drawn_last, solution):
    assert finish(search(one_card_left("KH", face_up, drawn_last))) == solution


def test_a_cleared_table_is_won_with_no_moves():
    assert finish(search(one_card_left("KH", "AS", "2S").play("KH"))) == Solution(True, ())


@pytest.mark.parametrize("move", ["take", "+84"])
def test_the_clock_and_take_score_play_no_part(move):
    position = Position.numbered(3)
    assert finish(search(position.play(move))) == finish(search(position))


def test_it_takes_the_same_few_steps_every_time():
    first, again = (len(list(search(Position.numbered(4)))) for _ in range(2))
    assert 4 <= first == again <= 8
