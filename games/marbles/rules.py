"""The rules of Marbles, with the troubles of its levels.

A piece is a string: a ball's kind such as "A", "A*" for a frozen ball, "A!" for a bomb, or "@"
for a stone. A move is a cell, (column, row), counted from 0 at the top left of the grid.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from types import MappingProxyType
from typing import Literal, NamedTuple, Self, TypeAlias

from games.common.errors import IllegalMoveError, NotationError

Cell: TypeAlias = tuple[int, int]
Scoring: TypeAlias = Literal["marbles", "samegame"]

EMPTY, STONE, ICE, BOMB = ".", "@", "*", "!"
_PIECE = re.compile(r"[^\W_][*!]?|[.@]")


def points(size: int, scoring: Scoring = "marbles", *, clears: bool = False) -> int:
    """What a group is worth. "samegame" is the scoring that research papers use."""
    if scoring == "samegame":
        return (size - 2) ** 2 + (1000 if clears else 0)
    if scoring != "marbles":
        raise ValueError(f"the scoring is 'marbles' or 'samegame', not {scoring!r}")
    return size * (size - 1)


def _touching(cell: Cell) -> Iterator[Cell]:
    column, row = cell
    yield from ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1))


class Effect(NamedTuple):
    """What one move does, before anything falls."""

    group: frozenset[Cell]
    removed: frozenset[Cell]  # The group, with the stones it crumbles and what its bombs take.
    thawed: frozenset[Cell]


@dataclass(frozen=True, repr=False)
class Board:
    """A grid of pieces, and the points made on it so far.

    `columns` holds the columns that are not empty, each from the bottom up, so a board has no
    way to show a floating ball or a gap. Build one with `from_rows`.
    """

    columns: tuple[tuple[str, ...], ...]
    width: int
    height: int
    score: int = 0

    @classmethod
    def from_rows(cls, rows: Iterable[str], score: int = 0) -> Self:
        """A board from its rows, top first, exactly as `rows` gives them."""
        if isinstance(rows, str):  # It would pass for one column, a letter a row.
            raise NotationError("expected a list of rows, not one string")
        grid = []
        for number, row in enumerate(map("".join, rows), 1):
            if stray := _PIECE.sub("", row):
                raise NotationError(f"row {number}: {stray[0]!r} is not a ball")
            grid.append(_PIECE.findall(row))
            if len(grid[-1]) != len(grid[0]):
                raise NotationError(f"row {number} has {len(grid[-1])} cells, not {len(grid[0])}")
        if not grid or not grid[0]:
            raise NotationError("a board needs at least one cell")
        stacks = [tuple(p for p in reversed(c) if p != EMPTY) for c in zip(*grid, strict=True)]
        board = cls(tuple(filter(None, stacks)), len(grid[0]), len(grid), score)
        if board.rows != tuple(map("".join, grid)):
            raise NotationError("a piece is floating, or an empty column has pieces to its right")
        return board

    @cached_property
    def _pieces(self) -> dict[Cell, str]:
        return {
            (column, self.height - 1 - level): piece
            for column, stack in enumerate(self.columns)
            for level, piece in enumerate(stack)
        }

    @property
    def pieces(self) -> Mapping[Cell, str]:
        """Every piece by its cell, column by column from the bottom left."""
        return MappingProxyType(self._pieces)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(
            "".join(self._pieces.get((column, row), EMPTY) for column in range(self.width))
            for row in range(self.height)
        )

    @property
    def cleared(self) -> bool:
        return not self.columns

    @cached_property
    def over(self) -> bool:
        """Whether no group is left."""
        return next(self._groups(), None) is None

    @property
    def legal_moves(self) -> tuple[Cell, ...]:
        """One cell of each group. Any other cell of that group is the same move."""
        return tuple(self._groups())

    def _groups(self) -> Iterator[Cell]:
        seen: set[Cell] = set()
        for cell in self._pieces:
            if cell not in seen and len(group := self.group(cell)) > 1:
                seen |= group
                yield cell

    def group(self, cell: Cell) -> frozenset[Cell]:
        """The balls joined to the one in this cell. Empty for ice, a stone or an empty cell."""
        piece = self._pieces.get(cell)
        if piece is None or piece == STONE or piece.endswith(ICE):
            return frozenset()
        alike = (piece[0], piece[0] + BOMB)
        group, frontier = {cell}, [cell]
        while frontier:
            for neighbour in _touching(frontier.pop()):
                if neighbour not in group and self._pieces.get(neighbour) in alike:
                    group.add(neighbour)
                    frontier.append(neighbour)
        return frozenset(group)

    def effect(self, cell: Cell) -> Effect:
        """What tapping this cell would do. Raises IllegalMoveError, saying why."""
        group, pieces = self.group(cell), self._pieces
        if len(group) < 2:
            raise IllegalMoveError(f"{cell[0]},{cell[1]} is {self._obstacle(cell)}")
        touched = {near for ball in group for near in _touching(ball) if near in pieces}
        bombs = [ball for ball in group if pieces[ball].endswith(BOMB)]
        blasts = (product(range(x - 1, x + 2), range(y - 1, y + 2)) for x, y in bombs)
        blasted = {near for blast in blasts for near in blast if near in pieces}
        removed = group | blasted | {near for near in touched if pieces[near] == STONE}
        thawed = frozenset(near for near in touched - removed if pieces[near].endswith(ICE))
        return Effect(group, removed, thawed)

    def _obstacle(self, cell: Cell) -> str:
        if not (0 <= cell[0] < self.width and 0 <= cell[1] < self.height):
            return f"outside the {self.width}x{self.height} board"
        piece = self._pieces.get(cell, EMPTY)
        obstacles = {EMPTY: "an empty cell", STONE: "a stone", ICE: "a frozen ball"}
        return obstacles.get(piece[-1], "a lone ball")

    def play(self, *moves: Cell) -> Self:
        """The board after these moves. Raises IllegalMoveError, saying why."""
        board = self
        for move in moves:
            try:
                column, row = move
            except (TypeError, ValueError):
                raise IllegalMoveError(f"{move!r} is not a (column, row) pair") from None
            board = board._after(board.effect((column, row)))
        return board

    def _after(self, effect: Effect) -> Self:
        stacks: dict[int, list[str]] = {}
        for cell, piece in self._pieces.items():
            if cell not in effect.removed:
                stacks.setdefault(cell[0], []).append(piece[0] if cell in effect.thawed else piece)
        columns = tuple(map(tuple, stacks.values()))
        return replace(self, columns=columns, score=self.score + points(len(effect.group)))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.from_rows({list(self.rows)}, score={self.score})"
