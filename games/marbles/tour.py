"""Games that cover the situations of Marbles' rules, and ways to make such a game simpler."""

# ruff: noqa: B023  (`_board` calls its function at once)

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, product
from math import prod
from operator import ge, itemgetter, le
from random import Random
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from games.common.fuzz import spans
from games.common.search import finish
from games.marbles.rules import BOMB, ICE, STONE, Board, Cell
from games.marbles.solver import Bitboard, search

_T = TypeVar("_T")
Size: TypeAlias = tuple[int, ...]
Line: TypeAlias = tuple[Board, tuple[Cell, ...]]


class Limits(NamedTuple):
    """The boards that an implementation is meant to know."""

    smallest: Size
    largest: Size
    kinds: str
    troubles: bool

    @classmethod
    def of(cls, board: Board) -> Self:
        size, signs = (board.width, board.height), set("".join(map("".join, board.columns)))
        troubles = signs & {ICE, BOMB, STONE}
        return cls(size, size, "".join(signs - troubles), bool(troubles))

    def holds(self, other: Self) -> bool:
        sizes = *map(le, self.smallest, other.smallest), *map(ge, self.largest, other.largest)
        pieces = set(self.kinds) >= set(other.kinds) and self.troubles >= other.troubles
        return all(sizes) and pieces


def beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def solution(board: Board) -> tuple[Cell, ...]:
    """A line that empties the board, or nearly, from a short search."""
    return finish(search(board, 600)).moves


def _board(size: Size, piece: Callable[[int, int], str]) -> Board:
    width, height = size
    columns = (tuple(piece(x, y) for y in reversed(range(height))) for x in range(width))
    return Board(tuple(columns), width, height)


def _smallest_group(groups: list[int]) -> int:
    """Taking these, from the top right, makes a long game, and saves large groups for its end."""
    return min(groups, key=lambda group: (group.bit_count(), -group))


class BoardTour:
    """The same games every time, with the small boards first."""

    def __init__(self, limits: Limits) -> None:
        self._chance = Random(0)
        self._smallest, self._size, self._kinds, self._troubles = limits
        self._cells = [(x, y) for x in range(self._size[0]) for y in range(self._size[1])]

    def games(self) -> Iterator[Line]:
        yield from self._every_size()
        yield from self._every_group()
        yield from self._whole_games()

    def _every_size(self) -> Iterator[Line]:
        """Small boards come many times, since troubles meet and games end there most cheaply."""
        sides = (range(a, b + 1) for a, b in zip(self._smallest, self._size, strict=True))
        for size in self._some(sorted(product(*sides), key=prod)):
            kinds = self._chance.sample(self._kinds, len(self._kinds))
            for count in [1, len(kinds)] + [2, 3] * (prod(size) <= 20):
                yield self._played(self._random(size, kinds[:count]))
            for share in [0.2, 0.4, 0.6] * self._troubles * (prod(size) <= 24):
                yield self._played(self._random(size, kinds[:2], share))

    def _every_group(self) -> Iterator[Line]:
        """On the largest board: groups of every place, size and outline."""
        (width, height), cells, chance = self._size, self._cells, self._chance
        for x, y in self._some(cells):
            for pair in ([(x, y), (x + 1, y)], [(x, y + 1), (x, y)]):
                yield self._showing(pair)  # The only move there is.
            if self._troubles:
                near = [cell for cell in beside((x, y)) if cell in cells] or cells
                yield self._showing([(x, y), chance.choice(near)], 0.3, bomb=True)
        for size, cell in self._some(list(enumerate(chance.sample(cells, len(cells)), 1))):
            group, edge = [cell], beside(cell)  # It grows at random to this size.
            while len(group) < size:
                if (cell := edge.pop(chance.randrange(len(edge)))) in cells and cell not in group:
                    group.append(cell)
                    edge += beside(cell)
            yield self._showing(group, 0.1 * (size % 2), more=2)
        for left, right in self._some(list(combinations(range(width + 1), 2))):  # Whole columns.
            yield self._showing([(x, y) for x, y in cells if left <= x < right], 0, more=1)
        for row in self._some(list(range(height)) * 3):  # A row joins columns that lie apart.
            apart = chance.sample(range(width), chance.randrange(width // 2 + 1))
            yield self._showing([(x, y) for x, y in cells if y == row or x in apart], 0, more=1)
        for axis in (0, 1):  # A snake over the whole board, and lines between troubles.
            ends = {1: self._size[1 - axis] - 1, 3: 0}
            snake = [c for c in cells if c[axis] % 2 == 0 or c[1 - axis] == ends[c[axis] % 4]]
            yield from (self._showing(snake), self._showing(snake[::-1]))
            for line in self._some(range(self._size[axis])):
                for trouble in ["", STONE, "A" + ICE][: 1 + 2 * self._troubles]:
                    yield self._showing([c for c in cells if c[axis] == line], among=trouble)

    def _whole_games(self) -> Iterator[Line]:
        """On the largest board: the longest games, the solver's wins, and high scores."""
        kinds = self._kinds[:2]
        for wide, high in (1, 2), (2, 1):
            dominoes = _board(self._size, lambda x, y: kinds[(x // wide + y // high) % len(kinds)])
            yield self._played(dominoes, _smallest_group)
        width, height = self._size
        for first in self._some(range(2, width * height - 1)):  # A last group of every size.
            halves = _board(self._size, lambda x, y: kinds[-1 if x + y * width < first else 0])
            yield self._played(halves, itemgetter(0))
        for number in self._some(range(24)):
            # More of one kind makes large groups that come together late.
            kinds = self._kinds[: 3 + number % 6] + self._kinds[0] * (number // 4 % 3)
            board = self._random(self._size, kinds, 0.15 * (number % 2))
            yield (board, solution(board)) if number < 12 else self._played(board, _smallest_group)
            if number % 2:
                yield self._played(self._random(self._size, kinds[-3:], 0.3 * (number < 12)))

    def _some(self, items: Sequence[_T]) -> Sequence[_T]:
        """All of these, but on boards beyond the handheld's an even share, with the last."""
        return items[:: -max(1, len(self._cells) ** 2 // 120**2)][::-1]

    def _piece(self, kinds: Sequence[str], troubled: float) -> str:
        ball = self._chance.choice(kinds)
        if self._troubles and self._chance.random() < troubled:
            return self._chance.choice([ball + ICE, ball + BOMB, STONE])
        return ball

    def _random(self, size: Size, kinds: Sequence[str], troubled: float = 0) -> Board:
        return _board(size, lambda x, y: self._piece(kinds, troubled))

    def _showing(
        self,
        group: Collection[Cell],
        troubled: float | None = None,
        *,
        among: str = "",
        bomb: bool = False,
        more: int = 0,
    ) -> Line:
        """A tap on the group's first cell, and `more` moves.

        The other cells are chequered, or all `among`, or random with a `troubled` share.
        """
        ball = self._chance.choice(self._kinds)
        others = self._kinds.replace(ball, "") or ball
        first, inside = next(iter(group)), set(group)

        def piece(x: int, y: int) -> str:
            if (x, y) in inside:
                return ball + BOMB * (bomb and (x, y) == first)
            if troubled is None:
                return among or others[(x + y) % len(others)]
            return self._piece(others, troubled)

        board = _board(self._size, piece)
        if len(board.group(first)) < 2:
            return board, ()
        return board, (first, *self._played(board.play(first), limit=more)[1])

    def _played(self, board: Board, pick: Any = None, limit: int = 1000) -> Line:
        """Take the groups that `pick` chooses, or else any, each by any of its balls."""
        bits, moves = Bitboard(board), list[Cell]()
        state = bits.start
        while len(moves) < limit and (groups := list(bits.groups(state))):
            group = (pick or self._chance.choice)(groups)
            balls = [bit for bit in range(group.bit_length()) if group >> bit & 1]
            moves.append(bits.cell(1 << self._chance.choice(balls)))
            state = bits.after(state, group)
        return board, tuple(moves)


def simpler(boards: Sequence[Board], moves: tuple[Cell, ...]) -> Iterator[Line]:
    """The game of these boards with fewer moves, columns or rows, or with plainer pieces."""
    start = boards[0]
    width, height = size = start.width, start.height
    for made in range(len(moves), 0, -1):  # Begin later, with the holes filled.
        now = boards[made].pieces.get
        for fill in "AA", "BB", "BC":
            yield _board(size, lambda x, y: now((x, y), fill[(x + y) % 2])), moves[made:]
    for balls in map(len, map(Board.group, boards, moves)):  # A group of that size, packed tight.
        yield _board(size, lambda x, y: "AB"[x * height + y >= balls]), ((0, 0),)
    for a, b in spans(len(moves)):
        yield start, moves[:a] + moves[b:]
    for a, b in spans(width):
        columns = start.columns[:a] + start.columns[b:]
        for slip in 0, 1:
            taps = tuple((x if x < a else max(x - b + a, a - slip), y) for x, y in moves)
            yield Board(columns, len(columns), height), taps
    for a, b in spans(height):
        columns = tuple(stack[: height - b] + stack[height - a :] for stack in start.columns)
        for slip in 0, 1:
            taps = tuple((x, y if y < a else max(y - b + a, a - slip)) for x, y in moves)
            yield Board(columns, width, height - b + a), taps
    pieces = [piece for stack in start.columns for piece in stack]
    for (a, b), ball in product(spans(len(pieces)), "AB"):
        plain = pieces[:a] + [ball] * (b - a) + pieces[b:]
        yield _board(size, lambda x, y: plain[(x + 1) * height - 1 - y]), moves
