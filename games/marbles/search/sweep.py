"""A beam search for points: play every move on the most promising boards, stage by stage.

A board's stage is half the number of its pieces, so every move leads to a lower one. Boards of
one stage are far fairer to compare than boards that are the same number of moves deep.
"""

from collections import defaultdict
from collections.abc import Callable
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


class _Boards(NamedTuple):
    planes: Array
    score: Array
    promise: Array  # The score, and a guess at what is to come.
    parent: Array  # Its place among all the boards played from so far.
    cell: Array  # The move from there.

    def take(self, chosen: Array) -> Self:
        return type(self)(self.planes.take(chosen, 1), *(a.take(chosen, 0) for a in self[1:]))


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
    repeats[keys & (1 << bits) - 1] = places - np.maximum.accumulate(places * firsts)
    return repeats


class _Stage:
    """The boards that wait at one stage."""

    def __init__(self) -> None:
        self.floor = _OPEN  # The merit of the best board that was turned away.
        self.size = 0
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
        # Left alone the beam fills with near twins, which all fail for one reason far ahead.
        families = batch.fingerprints(pool.planes[:1] & _FAMILY_ROWS)[order]
        merit = pool.promise.copy()
        merit[order] -= (_CROWDING * np.sqrt(_repeats(families))).astype(np.int32)
        order = _ranked(merit[order], order)
        if len(order) > width:
            self.floor = max(self.floor, int(merit[order[width]]))
        self._parts, self.size = [], 0
        self.add(best := pool.take(order[:width]))
        return best


class Sweep:
    """One pass down the game from a board. `caution` scales the fear of not clearing it."""

    def __init__(self, board: Board, scoring: Scoring, caution: float = 1) -> None:
        self.exhaustive = True
        self._height, self._scoring, self._caution = board.height, scoring, caution
        planes, self._kinds = batch.pack(board)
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
            beam = stage.narrow(width or 1)
            self.exhaustive &= width > 0 and stage.floor == _OPEN
            if not width:
                return self._line_to(self._best or beam)
            self._trail.append((self._played, beam.parent, beam.cell))
            for first in range(0, len(beam.score), stride):
                yield
                some = slice(first, first + stride)
                yield from self._expand(beam.planes[:, some].copy(), beam.score[some], width)
        return self._line_to(self._best) if self._best else ()

    def _expand(self, planes: Array, score: Array, width: int) -> Search[None]:
        moves = batch.groups(planes, self._kinds)
        parent = (moves.board + self._played).astype(np.int32)
        self._played += len(score)
        yield
        planes = batch.play(planes, self._kinds, moves)
        yield
        guess, left, alive = outlook(planes, self._kinds, self._scoring, self._caution)
        score = score[moves.board] + self._worth[batch.count(moves.balls)]
        score[left == 0] += self._bonus
        children = _Boards(planes, score, score + guess, parent, moves.cell)
        if len(over := np.flatnonzero(~alive)):
            top = children.take(over[[score[over].argmax()]])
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
