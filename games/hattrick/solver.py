"""An exact solver for Hat Trick.

Only 22,932 sets of cards can be gone from the table, whatever the deal. For one such set and one
face-up rank, fewer draws is never worse, since a player who is ahead can draw to catch up. So one
pass over the moves between those sets, a layer for each card taken, finds the fewest draws with
which each set can be reached, and so the best score. A pass back finds the most draws with which
each position can still make that score. The line then takes a card whenever it can afford to.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.common.search import Search, Solution, finish, require_rules
from games.hattrick import rules
from games.hattrick.rules import BONUS, COVERS, PILE_SIZE, RANKS, TABLE_SIZE, Position

Indices: TypeAlias = NDArray[np.intp]
Draws: TypeAlias = NDArray[np.int8]

_NEVER = PILE_SIZE + 1  # As a number of draws: the pile runs out first.
_TOO_LATE = -1  # As a number of draws: none is few enough.
_SETS_PER_STEP = 10_000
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
        points = np.append(points, points[free] + rules.POINTS[place])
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
_NEEDS = [(_bits(place), _bits(*covers)) for place, covers in enumerate(COVERS)]


def solve(position: Position) -> Solution[str]:
    """Whether the table can be cleared (`winnable`), and a line of play (`moves`).

    The line clears with the fewest draws or, if none clears, scores best. Where taking a card is
    as good as drawing, it takes the card. The clock plays no part, and neither does Take Score.
    """
    return finish(search(position))


def search(position: Position) -> Search[Solution[str]]:
    require_rules(position, Position)
    ranks = np.array([RANKS.index(card[0]) for card in position.deal])
    layers = _LAYERS[len(position.gone) :]
    fewest = yield from _fewest_draws(position, ranks, layers)
    winnable = bool(fewest[-1][0] < _NEVER)
    # By layer and set, the most draws with which a best line may end there.
    if winnable:
        ends = [*(np.full(len(draws), _TOO_LATE, np.int8) for draws in fewest[:-1]), fewest[-1]]
    else:
        ends = _scoring_ends(fewest, layers)
    most = yield from _most_draws(ranks, layers, ends)
    return Solution(winnable, _line(position, ranks.tolist(), most, ends))


def _scoring_ends(fewest: list[Draws], layers: Sequence[_Layer]) -> list[Draws]:
    """The ends of a table that cannot be cleared, where any set may be worth most."""
    points = np.concatenate([layer.points for layer in layers])
    draws = np.concatenate(fewest).astype(np.int32)
    best = (points - BONUS * draws)[draws < _NEVER].max()
    spare = ((layer.points - best) // BONUS for layer in layers)
    return [limits.clip(_TOO_LATE, PILE_SIZE).astype(np.int8) for limits in spare]


def _fewest_draws(
    position: Position, ranks: Indices, layers: Sequence[_Layer]
) -> Search[list[Draws]]:
    """By layer and set, the fewest draws with which it can be reached."""
    waits, places = _waits(ranks[TABLE_SIZE + 1 :].tolist()), _places(ranks)
    # Each table has a column for each set of its layer, and holds the fewest draws with which a
    # rank can be `showing`, a rank is `playable`, or a place can be the last one `taken`.
    showing = np.full((len(RANKS), len(layers[0].sets)), _NEVER, np.int8)
    showing[ranks[position.top], layers[0].sets == _bits(*position.gone)] = position.draws
    fewest = [showing.min(axis=0)]
    for step in _in_steps(layers[1:]):
        for layer in step:
            playable = np.minimum(showing.take(_BELOW, axis=0), showing.take(_ABOVE, axis=0))
            np.minimum(playable, waits.take(fewest[-1], axis=0).T, out=playable)
            by_place = playable.take(ranks[:TABLE_SIZE], axis=0)
            taken = np.full((TABLE_SIZE + 1, len(layer.sets)), _NEVER, np.int8)
            taken.ravel()[layer.targets] = by_place.take(layer.sources)
            showing = taken.take(places, axis=0).min(axis=0)
            fewest.append(showing.min(axis=0))
        yield
    return fewest


def _most_draws(ranks: Indices, layers: Sequence[_Layer], ends: list[Draws]) -> Search[list[Draws]]:
    """A table for each layer, by face-up rank and set: the most draws that still reach an end."""
    chances, places = _last_chances(ranks[TABLE_SIZE + 1 :].tolist()), _places(ranks)
    rows = np.arange(len(RANKS))[:, None] * chances.shape[1] + 1  # Where 0 draws is, in each row.
    ends_by_layer = list(ends)
    most = [np.tile(ends_by_layer.pop(), (len(RANKS), 1))]
    for step in _in_steps(layers[:0:-1]):
        for layer in step:
            by_ending = ends_by_layer.pop()
            by_place = most[-1].take(ranks[:TABLE_SIZE], axis=0)
            taken = np.full((TABLE_SIZE + 1, len(by_ending)), _TOO_LATE, np.int8)
            taken.ravel()[layer.sources] = by_place.take(layer.targets)
            playable = taken.take(places, axis=0).max(axis=0)
            by_taking = np.maximum(playable.take(_BELOW, axis=0), playable.take(_ABOVE, axis=0))
            by_drawing = chances.take(rows + by_taking).max(axis=0)
            most.append(np.maximum(by_taking, np.maximum(by_drawing, by_ending)))
        yield
    return most[::-1]


def _in_steps(layers: Sequence[_Layer]) -> list[list[_Layer]]:
    steps: list[list[_Layer]] = [[]]
    work = 0
    for layer in layers:
        work += len(layer.sets)
        if work > _SETS_PER_STEP:
            steps.append([])
            work = len(layer.sets)
        steps[-1].append(layer)
    return steps


def _places(ranks: Indices) -> Indices:
    """The four places of each rank. Cards that are not on the table share a spare place."""
    return np.argsort(ranks).reshape(len(RANKS), -1).T.clip(max=TABLE_SIZE)


def _waits(pile: list[int]) -> Draws:
    """By draws so far and rank: the draws made when the pile next shows a neighbouring rank."""
    waits = np.full((_NEVER + 1, len(RANKS)), _NEVER, np.int8)
    for drawn, rank in reversed(list(enumerate(pile, 1))):
        waits[:drawn, _BELOW[rank]] = waits[:drawn, _ABOVE[rank]] = drawn
    return waits


def _last_chances(pile: list[int]) -> Draws:
    """By rank and a limit on draws: the most draws after which the pile still shows it in time.

    The limits start at `_TOO_LATE`.
    """
    chances = np.full((len(RANKS), PILE_SIZE + 2), _TOO_LATE, np.int8)
    for drawn, rank in enumerate(pile, 1):
        chances[rank, drawn - _TOO_LATE :] = drawn - 1
    return chances


def _line(
    start: Position, ranks: list[int], most: list[Draws], ends: list[Draws]
) -> tuple[str, ...]:
    """Play to an end, drawing only when no card can be taken without losing it."""
    gone, draws, top = _bits(*start.gone), start.draws, start.top
    line: list[str] = []

    def column(cards: int) -> int:
        return int(_LAYERS[cards.bit_count()].sets.searchsorted(np.int32(cards)))

    def affordable(place: int, table: Draws) -> bool:
        bit, covers = _NEEDS[place]
        if gone & (bit | covers) != covers:
            return False
        return bool(draws <= table[ranks[place], column(gone | bit)])

    places_of: list[list[int]] = [[] for _ in RANKS]
    for place in range(TABLE_SIZE):
        places_of[ranks[place]].append(place)
    for table, limits in zip(most[1:], ends, strict=False):
        if draws <= limits[column(gone)]:
            break
        while True:
            near = places_of[ranks[top] - 1] + places_of[(ranks[top] + 1) % len(RANKS)]
            if takes := [place for place in near if affordable(place, table)]:
                break
            draws += 1
            top = TABLE_SIZE + draws
            line.append(rules.DRAW)
        top = min(takes, key=rules.OFFSETS.__getitem__)
        gone |= _bits(top)
        line.append(start.deal[top])
    return tuple(line)
