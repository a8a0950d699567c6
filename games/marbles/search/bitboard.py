"""The rules of Marbles again, on big integers, for searches that play thousands of moves.

A set of cells is an integer with a bit for each, column by column from the bottom left. A spare
bit above each column and a spare column on the right keep a shift from wrapping round. A state
is several such planes end to end, so that one operation moves every kind of piece at once: first
the cells that are filled, then the balls of each kind, then the ice, the stones and the bombs.
"""

from collections import defaultdict
from collections.abc import Iterator

from games.marbles.rules import BOMB, ICE, STONE, Board, Cell


class Bitboard:
    """The layout of the states that can follow from one board. `start` is that board's own."""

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
