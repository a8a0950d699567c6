"""A guess at the points still to come on each board of a batch.

Points grow with the square of a group, so the way to score is to save a common kind for one
great move, and meanwhile to keep the other kinds easy to remove. The weights were fitted by
playing random boards. There is only plain arithmetic here, which every machine rounds alike.
"""

from typing import NamedTuple

import numpy as np

from games.marbles.rules import Scoring
from games.marbles.search.batch import Array, count, moved, unfrozen


class _Weights(NamedTuple):
    hope: tuple[float, float]  # How much of a kind's worth to count on: the saved kind, any other.
    doubt: tuple[float, float]  # How fast that falls as the kind is scattered.
    # The rest are costs, in points.
    last_ball: float  # Of a kind down to one ball, which rules out clearing.
    group: float  # Of each group or lone ball.
    lone: float  # Of a lone ball that is not of the saved kind,
    remote: float  # and more if no fellow is a fall of one cell away,
    low: float  # and more in the two bottom rows, where little ever moves.
    saved_low: float  # Of a saved ball in those rows.
    column: float  # Of each column that is not empty.
    late_column: float  # This and the next grow as the board empties.
    late_saved_lone: float


_WEIGHTS = {
    "samegame": _Weights((0.79, 0.35), (0.36, 6.6), 230, 5, 21, 15, 21, 16, -29, 105, 43),
    "marbles": _Weights((0.96, 0.47), (0.09, 1), 0, 11, 10, 13, 3, 8, -5, 10, 18),
}
_BOTTOM_ROWS = 0b11


def outlook(
    planes: Array, kinds: int, scoring: Scoring, caution: float
) -> tuple[Array, Array, Array]:
    """For each board: the guess, how many pieces are left, and whether any move is."""
    weights, filled, saved = _WEIGHTS[scoring], np.bitwise_or.reduce(planes), planes[0]
    left = count(filled)
    grouped, nearly = np.zeros_like(filled), np.zeros_like(filled)
    guess = np.zeros(len(left), np.float32)
    for kind, balls in enumerate(unfrozen(planes, kinds)):  # One at a time, to stay in the cache.
        right, up = moved(balls, 1), balls + balls
        beside = right | moved(balls, -1)
        higher, lower = beside | up, beside | balls >> 1
        grouped |= balls & (higher | lower)
        nearly |= balls & (higher + higher | lower >> 1)
        size = count(planes[kind]).astype(np.float32)
        groups = count(balls & ~(up | right)).astype(np.float32)  # Roughly: their corners.
        worth = np.maximum(size - 2, 0) ** 2 if scoring == "samegame" else size * (size - 1)
        scatter = np.maximum(groups - 1, 0) / (size + 1)
        role = min(kind, 1)  # The saved kind, or any other.
        guess += worth * weights.hope[role] / (1 + weights.doubt[role] * scatter)
        guess -= caution * (weights.group * groups + np.where(size == 1, weights.last_ball, 0))

    lone, late = filled ^ (grouped | saved), 30 / (30 + left)
    cost = (
        weights.lone * count(lone)
        + weights.remote * count(lone & ~nearly)
        + weights.low * count(lone & _BOTTOM_ROWS)
        + weights.saved_low * count(saved & _BOTTOM_ROWS)
        + (weights.column + weights.late_column * late) * count(filled & 1)
        + weights.late_saved_lone * late * count(saved & ~grouped)
    )
    return (guess - caution * cost).astype(np.int32), left, count(grouped) > 0
