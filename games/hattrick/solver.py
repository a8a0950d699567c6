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
_SETS_PER_STEP = 5000
_BELOW, _ABOVE = (np.roll(np.arange(len(RANKS)), shift) for shift in (1, -1))


class _Layer(NamedTuple):
    """The sets of one size, in ascending order, and the moves that lead to them.

    `sources` and `targets` are flat indices into tables with a row for each place and a column
    for each set: of the layer before, and of this one.
    """

    sets: NDArray[np.int32]
    points: NDArray[np.int32]
    sources: Indices
    targets: Indices


def _bits(*places: int) -> int:
    """A set of places. The peaks are the high bits, so that sets are found in ascending order."""
    return sum(1 << TABLE_SIZE - 1 - place for place in places)


def _build_layers() -> list[_Layer]:
    sets, points = np.zeros((2, 1), np.int32)
    for place in reversed(range(TABLE_SIZE)):
        free = ~sets & _bits(*COVERS[place]) == 0
        sets = np.append(sets, sets[free] | _bits(place))
        points = np.append(points, points[free] + POINTS[place])
    sizes = np.bitwise_count(sets)
    order = np.argsort(sizes, kind="stable")
    sets, points = sets[order], points[order]

    # Taking a card keeps the sets in order, so the nth set in which it is free leads to the nth
    # in which it could have been the last to go.
    before, after = np.empty((2, TABLE_SIZE, len(sets)), bool)
    for place, covers in enumerate(COVERS):
        covered = (other for other in range(place) if place in COVERS[other])
        before[place] = sets & _bits(place, *covers) == _bits(*covers)
        after[place] = sets & _bits(place, *covered) == _bits(place)

    layers, previous = [], slice(0, 0)
    for count in np.bincount(sizes).tolist():
        here = slice(previous.stop, previous.stop + count)
        moves = np.flatnonzero(before[:, previous]), np.flatnonzero(after[:, here])
        layers.append(_Layer(sets[here], points[here], *moves))
        previous = here
    return layers


_LAYERS = _build_layers()


def solve(position: Position) -> Search[Solution[str]]:
    """The clearing line with the fewest draws or, if there is none, the best-scoring line.

    The clock plays no part, and neither does Take Score.
    """
    ranks = np.array([RANKS.index(card[0]) for card in position.deal])
    waits = _waits(ranks[TABLE_SIZE + 1 :].tolist())
    # The four places of each rank. Cards that are not on the table share a spare place.
    places = np.argsort(ranks).reshape(len(RANKS), -1).T.clip(max=TABLE_SIZE)
    first, *layers = _LAYERS[len(position.gone) :]

    # Each table has a column for each set of its layer, and holds the fewest draws with which a
    # rank can be `showing`, a rank is `playable`, or a place can be the last one `taken`.
    showing = np.full((len(RANKS), len(first.sets)), _NEVER, np.uint8)
    showing[ranks[position.top], first.sets == _bits(*position.gone)] = position.draws
    trail: list[tuple[_Layer, Draws]] = []
    work = _SETS_PER_STEP // 2  # For the preparations above.
    for layer in layers:
        if (work := work + len(layer.sets)) > _SETS_PER_STEP:
            work = len(layer.sets)
            yield
        playable = np.minimum(showing.take(_BELOW, axis=0), showing.take(_ABOVE, axis=0))
        np.minimum(playable, waits.take(showing.min(axis=0), axis=0).T, out=playable)
        taken = np.full((TABLE_SIZE + 1, len(layer.sets)), _NEVER, np.uint8)
        taken.ravel()[layer.targets] = playable.take(ranks[:TABLE_SIZE], axis=0).take(layer.sources)
        showing = taken.take(places, axis=0).min(axis=0)
        trail.append((layer, taken))
    yield

    winnable = bool(showing.min() < _NEVER)
    gone = _bits(*range(TABLE_SIZE))
    if not winnable:
        gone = _best_set(position, trail)
        yield
    trail = trail[: gone.bit_count() - len(position.gone)]
    return Solution(winnable, _line(position, ranks.tolist(), waits.tolist(), trail, gone))


def _waits(pile: list[int]) -> Draws:
    """By draws so far and rank: the draws made when the pile next shows a neighbouring rank."""
    waits = np.full((_NEVER + 1, len(RANKS)), _NEVER, np.uint8)
    for drawn, rank in reversed(list(enumerate(pile, 1))):
        waits[:drawn, _BELOW[rank]] = waits[:drawn, _ABOVE[rank]] = drawn
    return waits


def _best_set(position: Position, trail: list[tuple[_Layer, Draws]]) -> int:
    """The set that is worth most, once its draws are paid for."""
    sets = np.concatenate([layer.sets for layer, _ in trail])
    points = np.concatenate([layer.points for layer, _ in trail])
    draws = np.concatenate([taken.min(axis=0) for _, taken in trail]).astype(np.int32)
    scores = (points + BONUS * (PILE_SIZE - draws)) * (draws < _NEVER)
    return int(sets[scores.argmax()]) if scores.max() > position.score else _bits(*position.gone)


def _line(
    position: Position,
    ranks: list[int],
    waits: list[list[int]],
    trail: list[tuple[_Layer, Draws]],
    gone: int,
) -> tuple[str, ...]:
    """The cheapest way to a set of the trail's last layer, found backwards from there."""
    takes: list[tuple[int, int]] = []  # Each card's place, and the draws made before it.
    for layer, taken in reversed(trail):
        column = taken[:, layer.sets.searchsorted(np.int32(gone))].tolist()
        costs = {place: draws for place, draws in enumerate(column) if draws < _NEVER}
        if takes:
            wanted = ranks[takes[-1][0]]
            neighbours = int(_BELOW[wanted]), int(_ABOVE[wanted])
            for place, draws in costs.items():
                if ranks[place] not in neighbours:
                    costs[place] = waits[draws][wanted]
        place = min(costs, key=costs.__getitem__)
        takes.append((place, column[place]))
        gone ^= _bits(place)
    line, drawn = [], position.draws
    for place, needed in reversed(takes):
        line += [DRAW] * (needed - drawn) + [position.deal[place]]
        drawn = needed
    return tuple(line)
