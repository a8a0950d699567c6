"""Can this board be emptied? A search that widens until it knows, or runs out of positions.

A sweep goes down the game a move at a time and tries only so many moves at each depth, from the
most promising positions first. One that never has to leave a move untried has seen everything,
so the same search finds clearing lines and proves that there are none.

Which boards a run deals depends on every choice made here, except the size of a step and the two
public limits. A better search belongs beside this one, not in its place.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from games.common.numbers import number_after
from games.common.search import Search, Solution, finish, require_rules
from games.marbles.boards import numbered_board
from games.marbles.rules import BOMB, ICE, STONE, Board, Cell

# The moves before the last, and the last one's group: lines that start alike share their start.
_Line: TypeAlias = "tuple[_Line, int] | None"

DEFAULT_LIMIT = 200_000  # A few seconds.
HANDHELD_LIMIT = 15_000  # About a quarter of a second.
_DEALING_LIMIT = 1_200  # Trying the next board is quicker than thinking harder about this one.
_POSITIONS_PER_STEP = 36
_BITS_PER_POSITION = 1_200  # Enough for any board that fits the screen.
_FIRST_WIDTH = 6
_BOMB_WORTH = 2  # In lone balls. A bomb kept for the end can take what nothing else will.


class Bitboard:
    """The rules again, on big integers, for the states that can follow from one board.

    A set of cells is an integer with a bit for each, column by column from the bottom left. A spare
    bit above each column and a spare column on the right keep a shift from wrapping round. A state
    is several such planes end to end, so that one operation moves every kind of piece at once:
    first the cells that are filled, then the balls of each kind, then the ice, the stones and the
    bombs. `start` is the board's own state.
    """

    def __init__(self, board: Board) -> None:
        self._height = board.height
        self._stride = stride = max(map(len, board.columns), default=0) + 1
        cells: dict[str, int] = defaultdict(int)
        for column, stack in enumerate(board.columns):
            for bit, piece in enumerate(stack, column * stride):
                cells[piece] |= 1 << bit

        plane = stride * (len(board.columns) + 1)
        kinds = sorted({piece[0] for piece in cells} - {STONE})
        offsets = {mark: plane * n for n, mark in enumerate([*kinds, ICE, STONE, BOMB], 1)}
        self._kinds = [offsets[kind] for kind in kinds]
        self._ice, self._stones, self._bombs = offsets[ICE], offsets[STONE], offsets[BOMB]
        marked = (cells[piece] << offsets[mark] for piece in cells for mark in piece)
        self.start = sum(cells.values()) + sum(marked)

        self._plane = (1 << plane) - 1
        self._floor = sum(1 << bit for bit in range(0, plane, stride))
        self._ceiling = self._floor << stride - 1
        # Multiplying a set of cells by this copies it to every plane.
        self._everywhere = sum(1 << bit for bit in range(0, self.start.bit_length(), plane))
        self._balls = sum(self._plane << offset for offset in self._kinds)

    def cell(self, group: int) -> Cell:
        """The move that takes this group: its lowest cell in its leftmost column."""
        column, level = divmod((group & -group).bit_length() - 1, self._stride)
        return column, self._height - 1 - level

    def pieces(self, state: int) -> int:
        """How many pieces are left."""
        return (state & self._plane).bit_count()

    def bombs(self, state: int) -> int:
        """How many bombs are left."""
        return (state >> self._bombs).bit_count()

    def grouped(self, state: int) -> int:
        """The balls that belong to a group, each in the plane of its kind."""
        balls = state & self._balls
        if ice := state >> self._ice & self._plane:
            balls ^= balls & ice * self._everywhere
        return balls & self._touching(balls)

    def groups(self, state: int) -> Iterator[int]:
        """The cells of each group."""
        grouped, stride = self.grouped(state), self._stride
        for offset in self._kinds:
            balls = grouped >> offset & self._plane
            while balls:
                group, grown = 0, balls & -balls
                while grown != group:
                    group = grown
                    grown |= balls & (group << 1 | group >> 1 | group << stride | group >> stride)
                balls ^= group
                yield group

    def stranded(self, state: int) -> bool:
        """Whether some kind is down to one ball, with no bomb left that could take it."""
        if state >> self._bombs:
            return False
        return 1 in [(state >> offset & self._plane).bit_count() for offset in self._kinds]

    def after(self, state: int, group: int) -> int:
        """The state once this group has gone."""
        holes = group
        if state >> self._ice:
            touched = self._touching(group) & self._plane
            state ^= state & touched << self._ice
            holes |= touched & state >> self._stones
            if bombs := group & state >> self._bombs:
                blast = bombs | bombs << 1 | bombs >> 1
                holes |= (blast | blast << self._stride | blast >> self._stride) & state
        return self._settled(state, holes)

    def _touching(self, cells: int) -> int:
        return cells << 1 | cells >> 1 | cells << self._stride | cells >> self._stride

    def _settled(self, state: int, holes: int) -> int:
        floor, ceiling, everywhere = self._floor, self._ceiling, self._everywhere
        emptied = holes & floor
        state ^= state & holes * everywhere
        while holes:  # Each round closes the lowest hole of every column.
            stops = holes | ceiling
            above = self._plane ^ stops ^ (stops - floor)  # The borrow runs up to the first stop.
            falling = state & above * everywhere
            state ^= falling ^ falling >> 1
            holes = (holes & above) >> 1
        emptied &= ~state
        while emptied:  # Each round closes the rightmost empty column.
            left = (1 << emptied.bit_length() - 1) - 1
            staying = state & left * everywhere
            state = staying | (state ^ staying) >> self._stride
            emptied &= left
        return state


def search(board: Board, limit: int = DEFAULT_LIMIT) -> Search[Solution[Cell]]:
    """Whether the board can be emptied, with the line that leaves the fewest pieces.

    The verdict is None when `limit` positions did not settle it. A position of a big board counts
    as several, so that a limit takes about as long on any board.
    """
    require_rules(board, Board)
    clearing = _Clearing(board, limit)
    yield
    width = _FIRST_WIDTH
    while True:
        verdict = yield from clearing.sweep(width)
        if verdict is not None or clearing.visited >= limit:
            return Solution(verdict, clearing.best_line())
        width *= 2


def solve(board: Board) -> Solution[Cell]:
    """Whether the board can be emptied (`winnable`), and a line of play (`moves`).

    The line empties the board, or else is the best one seen. The search is bounded, and
    `winnable` is None if it gave up.
    """
    return finish(search(board))


def first_clearable(number: int, level: int = 0) -> Search[tuple[int, tuple[Cell, ...]]]:
    """The first number of the run from this one whose board is proved clearable, and its line."""
    while True:
        board = numbered_board(number, level)
        yield
        solution = yield from search(board, _DEALING_LIMIT)
        if solution.winnable:
            return number, solution.moves
        number = number_after(number)
        yield


class _Clearing:
    """What lasts from one sweep to the next: the positions visited, and the best line so far."""

    def __init__(self, board: Board, limit: int) -> None:
        self.visited = 0
        self._limit = limit
        self._bits = bits = Bitboard(board)
        self._weight = 1 + bits.start.bit_length() // _BITS_PER_POSITION
        self._fewest = bits.pieces(bits.start)
        self._best: _Line = None

    def sweep(self, width: int) -> Search[bool | None]:
        """Try at most `width` moves at each depth. Returns the verdict, if that gives one."""
        bits = self._bits
        if not bits.start:
            return True
        ranked: dict[int, list[tuple[int, _Line]]] = {0: [(bits.start, None)]}
        seen: set[int] = set()
        complete = True
        while ranked:
            front = [node for _, nodes in sorted(ranked.items()) for node in nodes]
            moves = ((state, line, group) for state, line in front for group in bits.groups(state))
            ranked = defaultdict(list)
            for state, line, group in islice(moves, width):
                if self._best and self.visited >= self._limit:
                    return None
                self.visited += self._weight
                if self.visited % _POSITIONS_PER_STEP < self._weight:
                    yield
                if (child := bits.after(state, group)) in seen:
                    continue
                seen.add(child)
                if (left := bits.pieces(child)) < self._fewest:
                    self._fewest, self._best = left, (line, group)
                if not left:
                    return True
                if (grouped := bits.grouped(child)) and not bits.stranded(child):
                    lone = left - grouped.bit_count()
                    ranked[lone - _BOMB_WORTH * bits.bombs(child)].append((child, (line, group)))
            complete = complete and next(moves, None) is None
        return False if complete or bits.stranded(bits.start) else None

    def best_line(self) -> tuple[Cell, ...]:
        moves, line = [], self._best
        while line:
            line, group = line
            moves.append(self._bits.cell(group))
        return tuple(reversed(moves))
