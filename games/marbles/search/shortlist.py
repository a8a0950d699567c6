"""Which moves of a stage are worth playing, found by playing only a few of them.

The boards of a wide stage are close relatives, so one move turns up on hundreds of them with the
same columns around it. It does about as much good on each. One trial therefore speaks for them all.
"""

from typing import NamedTuple

import numpy as np

from games.marbles.search.batch import Array, Seeds, moved

_AROUND = (-1, 0, 1, 2)  # Columns, counted from a seed's. Groups grow to the right of their seeds.
_ODD = 0x9E3779B1
_PLAYED_PER_PLACE = 2.0  # In a stage. A hope is only a guess, and some moves lead to one board.


class Likeness(NamedTuple):
    """Moves, sorted into sets that look alike."""

    samples: Array  # One move of each set.
    sample_of: Array  # For each move, the place of its own among the samples.


def likeness(planes: Array, seeds: Seeds) -> Likeness:
    columns = np.zeros(planes.shape[1:], np.uint32)
    columns += np.arange(planes.shape[2], dtype=np.uint32)
    for plane in planes:
        columns = _stirred(columns ^ plane)
    around = np.zeros_like(columns)
    for across in _AROUND:
        around = around * _ODD + moved(columns, -across)
    keys = _stirred(around.take(seeds.place % around.size) + seeds.bit) * _ODD

    # A hash table, in which the last move written to a slot is the sample for all of them.
    bits = len(keys).bit_length() + 1
    slots = (keys >> 32 - bits).astype(np.intp)
    moves = np.arange(len(keys), dtype=np.int32)
    table = np.empty(1 << bits, np.int32)
    table[slots] = moves
    samples = np.flatnonzero(table.take(slots) == moves)
    table[slots[samples]] = moves[: len(samples)]
    return Likeness(samples, table.take(slots))


def _stirred(keys: Array) -> Array:
    keys = keys * _ODD
    keys ^= keys >> 15
    return keys


def likeliest(hopes: Array, drops: Array, width: int) -> Array:
    """The moves with the highest hopes, among those that go down by each number of stages.

    A stage is filled mostly from just above, so the longer the drop, the fewer are kept.
    """
    order = np.argsort(drops.astype(np.uint16), kind="stable")
    chosen = []
    for drop, moves in enumerate(np.split(order, np.bincount(drops).cumsum()[:-1])):
        quota = 1 + int(_PLAYED_PER_PLACE * width / max(drop, 1) ** 1.5)
        if len(moves) > quota:
            moves = moves[np.argpartition(hopes[moves], -quota)[-quota:]]
        chosen.append(moves)
    return np.concatenate(chosen)
