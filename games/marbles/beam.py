"""A beam search for points: play every move on every board, keep the most promising, repeat."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from games.common.search import Search
from games.marbles import batch
from games.marbles.batch import Array
from games.marbles.rules import Board, Cell, Scoring, points


class Weights(NamedTuple):
    first: float = 0.3
    second: float = 1.5
    rest: float = 3.0
    lone: float = 1.0
    upright: float = 0.5
    level: float = 0.5
    tidy: float = 10.0
    tidy_lone: float = 1.0
    tidy_up: float = 0.3
    tidy_level: float = 0.3
    tidy_ball: float = 0.3
    late: float = 30.0
    single: float = 300.0


WEIGHTS = {"samegame": Weights(), "marbles": Weights(tidy=2, single=0)}


class Line(NamedTuple):
    score: int
    moves: tuple[Cell, ...]


class _Beam(NamedTuple):
    """Boards, with one entry each on the last axis but one of `planes`, and the first of others."""

    planes: Array
    score: Array
    promise: Array
    parent: Array
    cell: Array

    def take(self, chosen: Array) -> "_Beam":
        return _Beam(self.planes.take(chosen, axis=1), *(a.take(chosen, axis=0) for a in self[1:]))


def _best(parts: list[_Beam], width: int) -> _Beam:
    """The most promising boards, best first and each only once."""
    planes, *rest = zip(*parts, strict=True)
    pool = _Beam(np.concatenate(planes, axis=1), *map(np.concatenate, rest))
    order = np.argsort(-pool.promise, kind="stable")
    _, firsts = np.unique(batch.fingerprints(pool.planes)[order], return_index=True)
    return pool.take(order[np.sort(firsts)[:width]])


def _outlook(planes: Array, kinds: int, scoring: Scoring, w: Weights) -> tuple[Array, Array]:
    """A guess at the points still to come on each board, and whether any move is left."""
    balls = batch.unfrozen(planes, kinds)
    n = batch.count(planes[:kinds]).astype(np.float32)
    joined = batch.count(balls & batch.touching(balls))
    up = batch.count(balls & balls >> 1).astype(np.float32)
    level = batch.count(balls & batch.moved(balls, 1)).astype(np.float32)
    lone = n - joined
    k = np.array([w.first, w.second, *[w.rest] * kinds][:kinds], np.float32)[:, None]
    scatter = np.maximum(w.lone * lone + n - 1 - w.upright * 2 * up - w.level * 2 * level, 0)
    worth = np.maximum(n - 2, 0) ** 2 if scoring == "samegame" else n * (n - 1)
    worth /= 1 + k * scatter / (n + 1)
    mess = w.tidy_lone * lone + w.tidy_ball * n - w.tidy_up * up - w.tidy_level * level
    total = n.sum(axis=0)
    guess = worth.sum(axis=0) - w.tidy * mess.sum(axis=0) * (1 + w.late / (total + 10))
    return guess - np.float32(w.single) * (n == 1).any(axis=0), joined.sum(axis=0) > 0


def search(
    board: Board, scoring: Scoring, width_at: Callable[[int, int], int], stride: int
) -> Search[tuple[Line, bool]]:
    """The best line of one pass from a board with a move left, and whether it tried every line."""
    planes, kinds = batch.pack(board)
    worth = np.array([points(size, scoring) for size in range(len(board.pieces) + 1)], np.int32)
    bonus = points(2, scoring, clears=True) - points(2, scoring)
    zero = np.zeros(1, np.int32)
    beam = _Beam(planes, zero, zero, zero, zero)
    trail: list[tuple[Array, Array]] = []
    best, ending, exhaustive = -1, (0, 0, zero), True
    while len(beam.score):
        width = width_at(len(trail), len(beam.score))
        parts: list[_Beam] = []
        floor = -np.inf
        for first in range(0, len(beam.score), stride):
            planes = np.ascontiguousarray(beam.planes[:, first : first + stride])
            moves = batch.groups(planes, kinds)
            yield
            planes, parent = batch.play(planes, kinds, moves), moves.board + first
            score = beam.score[parent] + worth[batch.count(moves.balls)]
            guess, alive = _outlook(planes, kinds, scoring, WEIGHTS[scoring])
            if len(over := np.flatnonzero(~alive)):
                finals = score[over] + bonus * ~planes[:, over].any(axis=(0, 2))
                if finals.max() > best:
                    last = over[finals.argmax()]
                    best, ending = int(finals.max()), (len(trail), parent[last], moves.cell[last])
            children = _Beam(planes, score, guess + score, parent.astype(np.int32), moves.cell)
            parts.append(children.take(np.flatnonzero(alive & (children.promise > floor))))
            yield
            if sum(len(part.score) for part in parts) > 3 * width:
                parts = [_best(parts, width)]
                if len(parts[0].score) == width:
                    floor = parts[0].promise[-1]
        beam = _best(parts, width)
        exhaustive &= len(beam.score) < width
        trail.append((beam.parent, beam.cell))
    depth, index, cell = ending
    cells = [cell]
    for parents, layer in reversed(trail[:depth]):
        cells.append(layer[index])
        index = parents[index]
    line = tuple((int(column), board.height - 1 - int(level)) for column, level in reversed(cells))
    return Line(best, line), exhaustive
