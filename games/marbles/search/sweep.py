"""A search for points: play on from only the most promising boards, stage by stage.

A board's stage is half the number of its pieces, so every move leads to a lower one. Boards of
one stage are far fairer to compare than boards that are the same number of moves deep.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

import numpy as np

from games.common.search import Search
from games.marbles.rules import Board, Cell, Scoring, points
from games.marbles.search import batch
from games.marbles.search.batch import Array
from games.marbles.search.outlook import outlook

_OPEN = -(2**31)
_FAMILY_ROWS = 0b111111  # Boards are of one family if the saved kind lies alike in these rows.
_CROWDING = 100  # What a board loses, in points, for being second in its family.
_WIDE = 200  # Fewer boards than this share too few moves for trials to pay.
_MOVES_PER_BOARD = 30  # Roughly, on a full board.
_AROUND = (-1, 0, 1, 2)  # Columns, counted from a seed's. Groups grow to the right of their seeds.
_ODD = 0x9E3779B1
_PLAYED_PER_PLACE = 2.0  # In a stage. A hope is only a guess, and some moves lead to one board.


class _Boards(NamedTuple):
    planes: Array
    score: Array
    promise: Array  # The score, and a guess at what is to come.
    parent: Array  # Its place among all the boards played from so far.
    cell: Array  # The move from there.

    def take(self, chosen: Array) -> Self:
        return type(self)(self.planes.take(chosen, 1), *(a.take(chosen, 0) for a in self[1:]))


class _Children(NamedTuple):
    boards: _Boards
    left: Array  # How many pieces each has.
    alive: Array  # Whether it has a move.


def _in_steps(seeds: batch.Seeds, stride: int) -> Iterator[batch.Seeds]:
    """These moves, as many at a time as `stride` boards would have."""
    size = stride * _MOVES_PER_BOARD
    for first in range(0, len(seeds.place), size):
        yield seeds.take(slice(first, first + size))


def _ranked(merit: Array, indices: Array) -> Array:
    """The indices by falling merit. Sorting both as one number breaks ties alike everywhere."""
    keys: Array = np.sort(-merit.astype(np.int64) << 32 | indices)
    return keys & 0xFFFFFFFF


def _repeats(prints: Array) -> Array:
    """How many times each fingerprint has come before."""
    places = np.arange(len(prints))
    bits = len(prints).bit_length()
    keys = np.sort(prints.view(np.int64) >> bits << bits | places)
    firsts = np.append(True, np.diff(keys >> bits) != 0)
    repeats = np.empty_like(places)
    repeats[keys & (1 << bits) - 1] = places - np.maximum.accumulate(np.where(firsts, places, 0))
    return repeats


class _Stage:
    """The boards that wait at one stage."""

    def __init__(self) -> None:
        self.floor = _OPEN  # The merit of the best board that was turned away.
        self.size = 0
        self.merit = np.zeros(0, np.int32)  # Of each board that `narrow` last kept.
        self._parts: list[_Boards] = []

    def add(self, boards: _Boards) -> None:
        self._parts.append(boards)
        self.size += len(boards.score)

    def narrow(self, width: int) -> _Boards:
        """Keep only the most promising boards, best first and each once."""
        planes, *rest = zip(*self._parts, strict=True)
        pool = _Boards(np.concatenate(planes, axis=1), *map(np.concatenate, rest))
        order = _ranked(pool.promise, np.arange(self.size))
        order = order[_repeats(batch.fingerprints(pool.planes)[order]) == 0]
        # Left alone a stage fills with near twins, which all fail for one reason far ahead.
        families = batch.fingerprints(pool.planes[:1] & _FAMILY_ROWS)[order]
        merit = pool.promise.copy()
        merit[order] -= (_CROWDING * np.sqrt(_repeats(families))).astype(np.int32)
        order = _ranked(merit[order], order)
        if len(order) > width:
            self.floor = max(self.floor, int(merit[order[width]]))
        self._parts, self.size, self.merit = [], 0, merit[order[:width]]
        self.add(best := pool.take(order[:width]))
        return best


class Sweep:
    """One pass down the game from a board.

    `caution` scales the fear of not clearing it. `saved` is the kind to keep for one great move.
    Once it has had to turn boards away, a wide sweep plays only the likeliest moves.
    """

    def __init__(
        self, board: Board, scoring: Scoring, caution: float = 1, saved: str | None = None
    ) -> None:
        self.exhaustive = True
        self._height, self._scoring, self._caution = board.height, scoring, caution
        planes, self._kinds = batch.pack(board, saved)
        self._worth = np.array([points(n, scoring) for n in range(len(board.pieces) + 1)], np.int32)
        self._bonus = points(2, scoring, clears=True) - points(2, scoring)
        self._stages: dict[int, _Stage] = defaultdict(_Stage)
        zero = np.zeros(1, np.int32)
        start = _Boards(planes, zero, zero, zero - 1, np.zeros((1, 2), np.uint8))
        self._stages[len(board.pieces) // 2].add(start)
        self._trail: list[tuple[int, Array, Array]] = []  # By stage: first place, parents, cells.
        self._played = 0
        self._best: _Boards | None = None

    def run(self, width_at: Callable[[int, int], int], stride: int) -> Search[tuple[Cell, ...]]:
        """The best line found, taking `stride` boards a step. The board must have a move.

        `width_at(stage, boards played from so far)` says how many boards a stage may keep. At 0
        the sweep stops, and its line may be unfinished.
        """
        while self._stages:
            number = max(self._stages)
            stage, width = self._stages.pop(number), width_at(number, self._played)
            front = stage.narrow(width or 1)
            if not width or stage.floor != _OPEN:
                self.exhaustive = False
            if not width:
                return self._line_to(self._best or front)
            self._trail.append((self._played, front.parent, front.cell))
            if not self.exhaustive and len(front.score) >= _WIDE:
                yield from self._play_likeliest(front, stage.merit, width, stride)
            else:
                yield from self._play_all(front, width, stride)
        return self._line_to(self._best) if self._best else ()

    def _play_all(self, front: _Boards, width: int, stride: int) -> Search[None]:
        for first in range(0, len(front.score), stride):
            yield
            some = front.take(np.arange(first, min(first + stride, len(front.score))))
            moves = batch.groups(some.planes, self._kinds)
            yield
            children = yield from self._children(some, moves)
            yield from self._file(children, width)
            self._played += len(some.score)

    def _play_likeliest(
        self, front: _Boards, merit: Array, width: int, stride: int
    ) -> Search[None]:
        balls = batch.unfrozen(front.planes, self._kinds)
        seeds = batch.seeds(balls)
        samples, sample_of = likeness(front.planes, seeds)
        pieces = batch.count(np.bitwise_or.reduce(front.planes))
        gains, losses = [], []
        for some in _in_steps(seeds.take(samples), stride):
            moves = batch.flooded(balls, some)
            tried = yield from self._children(front, moves)
            gains.append(tried.boards.promise - front.promise[moves.board])
            losses.append(pieces[moves.board] - tried.left)

        board = seeds.place // balls.shape[2] % len(merit)
        hopes = merit.take(board) + np.concatenate(gains).take(sample_of)
        left = pieces.take(board) - np.concatenate(losses).take(sample_of)
        chosen = likeliest(hopes, pieces[0] // 2 - left // 2, width)
        for some in _in_steps(seeds.take(chosen), stride):
            children = yield from self._children(front, batch.flooded(balls, some))
            yield from self._file(children, width)
        self._played += len(front.score)

    def _children(self, parents: _Boards, moves: batch.Groups) -> Search[_Children]:
        planes = batch.play(parents.planes, self._kinds, moves)
        yield
        guess, left, alive = outlook(planes, self._kinds, self._scoring, self._caution)
        score = parents.score[moves.board] + self._worth[batch.count(moves.balls)]
        score[left == 0] += self._bonus
        parent = (moves.board + self._played).astype(np.int32)
        return _Children(_Boards(planes, score, score + guess, parent, moves.cell), left, alive)

    def _file(self, found: _Children, width: int) -> Search[None]:
        """Remember the best finished game, and send the other boards to their stages."""
        children, left, alive = found
        if len(over := np.flatnonzero(~alive)):
            top = children.take(over[[children.score[over].argmax()]])
            if not self._best or top.score[0] > self._best.score[0]:
                self._best = top
        yield
        numbers = np.where(alive, left // 2, 0)
        for number in (np.flatnonzero(np.bincount(numbers)[1:]) + 1).tolist():
            stage = self._stages[number]
            chosen = np.flatnonzero((numbers == number) & (children.promise > stage.floor))
            if len(chosen):
                stage.add(children.take(chosen))
            if stage.size > 3 * width:
                stage.narrow(width)
                yield

    def _line_to(self, boards: _Boards) -> tuple[Cell, ...]:
        """The moves that lead to the first of these boards."""
        parent, cell, line = boards.parent[0], boards.cell[0], []
        for first, parents, cells in reversed(self._trail):
            if parent >= first:
                line.append((int(cell[0]), self._height - 1 - int(cell[1])))
                parent, cell = parents[parent - first], cells[parent - first]
        return tuple(reversed(line))


def likeness(planes: Array, seeds: batch.Seeds) -> tuple[Array, Array]:
    """One sample of each set of moves that look alike, and each move's place among the samples.

    The boards of a wide stage are close relatives, so one move turns up on hundreds of them with
    the same columns around it. It does about as much good on each, so one trial speaks for all.
    """
    columns = np.zeros(planes.shape[1:], np.uint32)
    columns += np.arange(planes.shape[2], dtype=np.uint32)
    for plane in planes:
        columns = _stirred(columns ^ plane)
    around = np.zeros_like(columns)
    for across in _AROUND:
        around = around * _ODD + batch.moved(columns, -across)
    keys = _stirred(around.take(seeds.place % around.size) + seeds.bit) * _ODD

    # A hash table, in which the last move written to a slot is the sample for all of them.
    bits = len(keys).bit_length() + 1
    slots = (keys >> 32 - bits).astype(np.intp)
    moves = np.arange(len(keys), dtype=np.int32)
    table = np.empty(1 << bits, np.int32)
    table[slots] = moves
    samples = np.flatnonzero(table.take(slots) == moves)
    table[slots[samples]] = moves[: len(samples)]
    return samples, table.take(slots)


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
