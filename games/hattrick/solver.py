"""An exact solver for Hat Trick.

Only 22,932 sets of cards can be gone from the table, whatever the deal. For one such set and one
face-up rank, fewer draws is never worse, since a player who is ahead can draw to catch up. So one
pass over the moves between those sets, a layer for each card taken, finds the fewest draws with
which each move can be made.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.common.search import Search, Solution
from games.hattrick.rules import BONUS, COVERS, DRAW, PILE_SIZE, POINTS, RANKS, TABLE_SIZE, Position

Indices: TypeAlias = NDArray[np.intp]
Draws: TypeAlias = NDArray[np.uint8]

_NEVER = PILE_SIZE + 1  # As a number of draws: the pile runs out first.
_MOVES_PER_STEP = 20_000
_BELOW, _ABOVE = (np.roll(np.arange(len(RANKS)), shift) for shift in (1, -1))


class _Layer(NamedTuple):
    """The sets of one size, and the moves that lead to them from the layer before."""

    sets: NDArray[np.int32]  # A bit for each place that is gone.
    points: NDArray[np.int32]
    sources: Indices
    places: Indices
    targets: Indices


def _bits(*places: int) -> int:
    return sum(1 << place for place in places)


def _build_layers() -> list[_Layer]:
    sets, points = np.zeros((2, 1), np.int32)
    for place in reversed(range(TABLE_SIZE)):
        free = ~sets & _bits(*COVERS[place]) == 0
        sets = np.append(sets, sets[free] | _bits(place))
        points = np.append(points, points[free] + POINTS[place])
    sizes = np.bitwise_count(sets)
    order = np.argsort(sizes, kind="stable")
    sets, points, sizes = sets[order], points[order], sizes[order]

    # Taking a card keeps the sets in order, so the nth set in which it is free leads to the nth
    # in which it could have been the last to go.
    before, after = np.empty((2, TABLE_SIZE, len(sets)), bool)
    for place, covers in enumerate(COVERS):
        covered = (other for other in range(place) if place in COVERS[other])
        before[place] = sets & _bits(place, *covers) == _bits(*covers)
        after[place] = sets & _bits(place, *covered) == _bits(place)

    layers, previous = [], slice(0)
    for size in range(TABLE_SIZE + 1):
        here = slice(previous.stop, previous.stop + np.count_nonzero(sizes == size))
        places, targets = _true_cells(after[:, here])
        _, sources = _true_cells(before[:, previous])
        layers.append(_Layer(sets[here], points[here], sources, places, targets))
        previous = here
    return layers


def _true_cells(table: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """The same as `np.nonzero` and several times quicker, which counts during an import."""
    cells = np.flatnonzero(table)
    rows = cells // table.shape[1]
    return rows, cells - rows * table.shape[1]


_LAYERS = _build_layers()


def solve(position: Position) -> Search[Solution[str]]:
    """The clearing line with the fewest draws or, if there is none, the best-scoring line.

    The clock plays no part, and neither does Take Score.
    """
    ranks = np.array([RANKS.index(card[0]) for card in position.deal])
    waits = _waits(ranks[TABLE_SIZE + 1 :])
    first, *layers = _LAYERS[len(position.gone) :]
    # The fewest draws with which each rank can be face up in each set of the current layer.
    showing = np.full((len(RANKS), len(first.sets)), _NEVER, np.uint8)
    showing[ranks[position.top], first.sets == _bits(*position.gone)] = position.draws
    fewest = showing.min(axis=0)

    trail: list[tuple[_Layer, Draws]] = []
    best_score, best_length, best_set = position.card_points - BONUS * position.draws, 0, 0
    work = 0
    for layer in layers:
        ready = np.minimum(np.minimum(showing[_BELOW], showing[_ABOVE]), waits.take(fewest, axis=1))
        taken = ranks.take(layer.places)
        draws = ready.take(taken * len(fewest) + layer.sources)
        showing = np.full((len(RANKS), len(layer.sets)), _NEVER, np.uint8)
        np.minimum.at(showing.ravel(), taken * len(layer.sets) + layer.targets, draws)
        fewest = showing.min(axis=0)
        if not len(reached := np.flatnonzero(fewest < _NEVER)):
            break
        trail.append((layer, draws))
        scores = layer.points[reached] - np.int32(BONUS) * fewest[reached]
        if scores.max() > best_score or layer is layers[-1]:
            best_score, best_length, best_set = scores.max(), len(trail), reached[scores.argmax()]
        if (work := work + len(draws)) > _MOVES_PER_STEP:
            work = 0
            yield
    line = _trace(position, ranks, waits, trail[:best_length], best_set)
    return Solution(best_length == len(layers), line)


def _waits(pile: Indices) -> Draws:
    """By rank and draws so far: the draws made when the pile next shows a neighbouring rank."""
    waits = np.full((len(RANKS), _NEVER + 1), _NEVER, np.uint8)
    for drawn, rank in reversed(list(enumerate(pile, 1))):
        waits[_BELOW[rank], :drawn] = waits[_ABOVE[rank], :drawn] = drawn
    return waits


def _trace(
    position: Position, ranks: Indices, waits: Draws, trail: list[tuple[_Layer, Draws]], target: int
) -> tuple[str, ...]:
    """The line to a set of the trail's last layer, found backwards from the end."""
    takes: list[tuple[int, int]] = []  # Each card's place, and the draws made before it.
    for layer, draws in reversed(trail):
        moves = np.flatnonzero(layer.targets == target)
        costs = draws[moves]
        if takes:
            shown, wanted = ranks[layer.places[moves]], ranks[takes[-1][0]]
            follows = (shown == _BELOW[wanted]) | (shown == _ABOVE[wanted])
            costs = np.where(follows, costs, waits[wanted, costs])
        move = moves[costs.argmin()]
        takes.append((layer.places[move], int(draws[move])))
        target = layer.sources[move]
    line, drawn = [], position.draws
    for place, needed in reversed(takes):
        line += [DRAW] * (needed - drawn) + [position.deal[place]]
        drawn = needed
    return tuple(line)
