"""The rules of Marbles once more, for thousands of boards at a time.

A batch is an array indexed by plane, board and column. A column is an integer whose lowest bit is
the bottom cell. There is a plane for each kind of ball, the saved kind first, and then one each for
stones, ice and bombs if there are troubles. Every board ends in an empty column, so the boards of
a plane can be shifted sideways as one long row.
"""

from collections import Counter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.marbles.rules import BOMB, ICE, STONE, Board

Array: TypeAlias = NDArray[Any]
_STONES, _ICE, _BOMBS = -3, -2, -1


class Seeds(NamedTuple):
    """Single balls of a batch."""

    place: Array  # The index of the ball's column, in the flattened batch.
    bit: Array

    def take(self, chosen: Array | slice) -> "Seeds":
        return Seeds(self.place[chosen], self.bit[chosen])


class Groups(NamedTuple):
    """The moves of a batch. A group of an awkward shape may be listed more than once."""

    board: Array
    cell: Array  # The column and level of one of its balls.
    balls: Array


def census(board: Board) -> list[tuple[str, int]]:
    """Each kind of ball and its number, the commonest first."""
    return Counter(piece[0] for piece in board.pieces.values() if piece != STONE).most_common()


def pack(board: Board, saved: str | None = None) -> tuple[Array, int]:
    """A batch of this one board, and its number of kinds. The commonest is saved by default."""
    pieces = board.pieces.values()
    kinds = sorted((kind for kind, _ in census(board)), key=lambda kind: kind != saved)
    marks = kinds if set(pieces) <= set(kinds) else [*kinds, STONE, ICE, BOMB]
    columns = len(board.columns) // 4 * 4 + 4  # A whole number of 64-bit words.
    planes = np.zeros((len(marks), 1, columns), np.uint16 if board.height <= 16 else np.uint32)
    for column, stack in enumerate(board.columns):
        for level, piece in enumerate(stack):
            for mark in piece:
                planes[marks.index(mark), 0, column] |= 1 << level
    return planes, len(kinds)


def count(cells: Array) -> Array:
    """How many cells are set, on each board."""
    words: Array = np.bitwise_count(cells.view(np.uint64))
    if words.shape[-1] == 4:  # One product adds four bytes, and the empty column keeps it to one.
        words = (words.view(np.uint32) * 0x01010101) >> 24
    words = words.astype(np.int16)
    total = words[..., 0]
    for word in range(1, words.shape[-1]):  # Far quicker than summing along so short an axis.
        total = total + words[..., word]
    return total


def fingerprints(planes: Array) -> Array:
    """A 64-bit hash of each board."""
    return _stirred(_stirred(planes.view(np.uint64)).T)


def _stirred(layers: Array) -> Array:
    total = np.zeros(layers.shape[1:], np.uint64)
    for layer in layers:
        total = (total ^ layer) * 0x9E3779B97F4A7C15
        total = (total ^ total >> 32) * 0xBF58476D1CE4E5B9
    return total


def moved(cells: Array, across: int) -> Array:
    """The cells one column to the right (1) or left (-1)."""
    row = cells.ravel()
    return np.concatenate((row[-across:], row[:-across])).reshape(cells.shape)


def touching(cells: Array) -> Array:
    near: Array = cells + cells | cells >> 1
    near.ravel()[1:] |= cells.ravel()[:-1]
    near.ravel()[:-1] |= cells.ravel()[1:]
    return near


def unfrozen(planes: Array, kinds: int) -> Array:
    """The balls that can join a group, by kind."""
    return planes if len(planes) == kinds else planes[:kinds] & ~planes[_ICE]


def groups(planes: Array, kinds: int) -> Groups:
    """Every group of every board."""
    balls = unfrozen(planes, kinds)
    return flooded(balls, seeds(balls))


def seeds(balls: Array) -> Seeds:
    """Each ball of a group that has no fellow below it or to its left."""
    corners = (balls & touching(balls) & ~(balls + balls | moved(balls, 1))).ravel()
    places = [np.flatnonzero(corners != 0)]
    rest, bits = corners[places[0]], []
    while True:
        bits.append(rest & -rest)
        more = np.flatnonzero(rest != bits[-1])
        if not len(more):
            break
        rest = (rest ^ bits[-1])[more]
        places.append(places[-1][more])
    return Seeds(np.concatenate(places), np.concatenate(bits))


def flooded(balls: Array, seeds: Seeds) -> Groups:
    """The groups that grow from these seeds."""
    _, boards, columns = balls.shape
    row, column = np.divmod(seeds.place, columns)
    start = np.zeros((len(row), columns), balls.dtype)
    start[np.arange(len(row)), column] = seeds.bit
    cell = np.stack((column.astype(np.uint8), np.bitwise_count(seeds.bit - 1)), axis=1)
    return Groups(row % boards, cell, _flood(start, balls.reshape(-1, columns).take(row, axis=0)))


def _flood(cells: Array, within: Array) -> Array:
    for _ in range(4):
        before = cells
        cells = (cells | touching(cells)) & within
    if len(growing := np.flatnonzero(count(cells ^ before))):
        cells[growing] = _flood(cells.take(growing, axis=0), within.take(growing, axis=0))
    return cells


def play(planes: Array, kinds: int, moves: Groups) -> Array:
    """The batch of the boards that these moves lead to."""
    planes, removed = planes.take(moves.board, axis=1), moves.balls
    if len(planes) > kinds:
        near, bombs = touching(removed), removed & planes[_BOMBS]
        blast = bombs | bombs + bombs | bombs >> 1
        removed = removed | near & planes[_STONES] | blast | moved(blast, 1) | moved(blast, -1)
        planes[_ICE] &= ~near
    hit = np.flatnonzero(removed != 0)
    columns = planes.reshape(len(planes), -1)
    fallen = _fall(columns.take(hit, axis=1), removed.take(hit))
    for plane, stacks in zip(columns, fallen, strict=True):
        plane[hit] = stacks
    emptied = np.zeros(planes.shape[1], bool)
    emptied[hit[np.bitwise_or.reduce(fallen) == 0] // planes.shape[2]] = True
    planes[:, emptied] = _close_up(planes.compress(emptied, axis=1))
    return planes


def _fall(stacks: Array, holes: Array) -> Array:
    """Close the lowest run of holes in every stack, until none is left."""
    while holes.any():
        lowest = holes & -holes
        run, below = holes & ~(holes + lowest), lowest - 1
        drop = np.bitwise_count(run)
        stacks = stacks & below | stacks >> drop & ~below
        holes = (holes ^ run) >> drop
    return stacks


def _close_up(planes: Array) -> Array:
    _, boards, columns = planes.shape
    order = np.argsort(np.bitwise_or.reduce(planes) == 0, kind="stable")
    order += np.arange(boards)[:, None] * columns
    return planes.reshape(len(planes), -1).take(order, axis=1)
