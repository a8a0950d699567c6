"""The tour holds every situation that docs/fuzzing.md promises."""

from itertools import combinations, product

import pytest

from games.marbles.strategies import Machine, boards
from games.marbles.tour import beside

CELLS = list(product(range(12), range(10)))


def situations(starts):
    found = set()
    for game in type("Guide", (Machine,), {"starts": starts})()._tour():
        size, end = (game.start.width, game.start.height), game.end
        found.add(("size", *size, end.cleared))
        if size != (12, 10):
            continue
        found |= {("moves", len(game.moves)), ("end", end.over, end.cleared)}
        for board, move in zip(game.positions, game.moves, strict=False):
            group, pieces = board.group(move), board.pieces
            emptied = {x for x, _ in group} - {x for x, _ in pieces.keys() - group}
            found |= {("group", len(group)), ("emptied", *sorted(emptied)), ("tap", move)}
            if len(group) == len(pieces):
                found.add(("last", len(group)))
            if len(pieces) == 120:
                found.add(group)
                found |= {("bomb", cell) for cell in group if "!" in pieces[cell]}
                near = [(cell, ball) for ball in group for cell in beside(ball) if cell in pieces]
                found |= {(pieces[cell][-1], cell, ball) for cell, ball in near}
    return found


@pytest.fixture(scope="module")
def plain():
    return situations(boards())


PAIRS = [(cell, other) for cell in CELLS for other in beside(cell) if other in CELLS]
SITUATIONS = {
    "every size of board emptied": [("size", x + 1, y + 1, True) for x, y in CELLS[1:]],
    "a tap on every cell": product(["tap"], CELLS),
    "every pair of cells": map(frozenset, PAIRS),
    "every size of group": product(["group"], range(2, 121)),
    "a last group of every size": product(["last"], [*range(2, 119), 120]),
    "every run of columns": [("emptied", *range(a, b)) for a, b in combinations(range(13), 2)],
    "the longest game": [("moves", 60)],
    "every ending": [("end", True, True), ("end", True, False), ("moves", 0)],
}


@pytest.mark.parametrize("name", SITUATIONS)
def test_the_tour_has(name, plain):
    assert set(SITUATIONS[name]) - plain == set()


def test_with_troubles_it_has_each_in_every_cell_and_from_every_side():
    wanted = {(mark, *pair) for mark in "@*" for pair in PAIRS} | set(product(["bomb"], CELLS))
    assert wanted - situations(boards(troubles=True)) == set()
