"""The tour holds every situation that docs/fuzzing.md promises, as the model sees them."""

from itertools import permutations, product

import pytest

from games.hattrick.rules import DECK
from games.hattrick.strategies import Machine
from tests.games.hattrick.model import LADDER, SPOTS, Model


@pytest.fixture(scope="module")
def seen():
    found = set()
    for game in Machine()._tour():
        model, peaks = Model(game.start.deal), []
        for move in (*game.moves, None):
            found |= {("beside", model.face_up, model.table[spot]) for spot in model.free()}
            if move in DECK:
                spot = model.takeable()[move]
                found |= {("onto", model.face_up, move), ("from", spot, move)}
                peaks += [spot] * (spot in SPOTS[:3])
            if move:
                found.add(("card" if move in DECK else move, model.clock()))
                model.play(move)
            if move in DECK and not model.table:
                found |= {("won", len(model.pile)), ("peaks", *peaks)}
        if model.over():
            found.add(("end", model.score_taken, not model.table, not model.pile))
            found.add(("at", not model.table, model.clock()))
            found.add(("table", model.score_taken, len(model.table)))
            found.add(("pile", model.score_taken, len(model.pile)))
    return found


SITUATIONS = {
    "every pair of cards": [("beside", *pair) for pair in permutations(DECK, 2)],
    "every legal pair": [
        ("onto", a, b) for a, b in product(DECK, DECK) if a[0] + b[0] in LADDER + " " + LADDER[::-1]
    ],
    "every card at every place": product(["from"], SPOTS, DECK),
    "every move at every second": product(["card", "draw", "take"], range(1, 85)),
    "wins with any number of draws": product(["won"], range(24)),
    "the peaks in any order": [("peaks", *order) for order in permutations(SPOTS[:3])],
    "every ending": product(["end"], *[(False, True)] * 3),
    "wins and losses at every second": product(["at"], (False, True), range(85)),
    "both endings with any table": product(["table"], (False, True), range(29)),
    "both endings with any pile": product(["pile"], (False, True), range(24)),
}


@pytest.mark.parametrize("name", SITUATIONS)
def test_the_tour_has(name, seen):
    assert set(SITUATIONS[name]) - seen == set()
