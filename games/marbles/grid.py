"""The board as a widget: the pen and the arrow keys choose a group in the same way."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from games.common.screens.table import ARROWS
from games.marbles import view
from games.marbles.notation import format_move
from games.marbles.rules import Board, Cell
from palmsim import Parent, Screen, Target, Widget


@cache
def _targets(width: int, height: int) -> dict[Cell, Target]:
    empty, cells = Board((), width, height), product(range(width), range(height))
    return {cell: Target(format_move(cell), view.cell_bounds(empty, cell)) for cell in cells}


class Grid(Widget):
    def __init__(
        self, board: Callable[[], Board], play: Callable[[str], None], *, previews: bool
    ) -> None:
        """If it previews, a group takes two taps: the first arms it."""
        super().__init__("board", view.AREA)
        self._board, self._play = board, play
        self._cursor: Cell = (0, 9)
        self._previews = previews
        self._armed: tuple[Board, frozenset[Cell]] | None = None

    @property
    def armed(self) -> bool:
        """Whether a first tap has chosen the group at the cursor."""
        return self._armed is not None and self._armed == self._choice()

    def _choice(self) -> tuple[Board, frozenset[Cell]]:
        return self._board(), frozenset(self._board().group(self.cursor))

    @property
    def cursor(self) -> Cell:
        """The piece under the pen or the keys' cursor, or the nearest one if that has gone."""
        board = self._board()
        if board.cleared:
            return self._cursor
        column = min(self._cursor[0], len(board.columns) - 1)
        top = board.height - len(board.columns[column])
        return column, max(top, min(self._cursor[1], board.height - 1))

    @cursor.setter
    def cursor(self, cell: Cell) -> None:
        self._cursor = cell

    def targets(self) -> Iterator[Target]:
        board = self._board()
        return map(_targets(board.width, board.height).__getitem__, board.pieces)

    def hit(self, x: int, y: int) -> bool:
        return view.cell_at(self._board(), x, y) in self._board().pieces

    def press(self, form: Parent, x: int, y: int) -> None:
        self._cursor, self.pressed = view.cell_at(self._board(), x, y), True

    def drag(self, form: Parent, x: int, y: int) -> None:
        cell = view.cell_at(self._board(), x, y)
        self.pressed = cell == self._cursor or cell in self._board().group(self._cursor)

    def release(self, form: Parent) -> None:
        if self._previews and self.pressed and not self.armed:
            self.pressed, self._armed = False, self._choice()
        else:
            self._armed = None
            super().release(form)

    def activate(self, form: Parent) -> None:
        self._play(format_move(self.cursor))

    def key(self, form: Parent, name: str) -> bool:
        if form.focused is not self or name not in (*ARROWS, " "):
            return False
        if name == " ":
            self.activate(form)
            return True
        before, (across, down) = self.cursor, ARROWS[name]
        self._cursor = max(0, before[0] + across), before[1] + down
        self._cursor = self.cursor
        return bool(across) or self._cursor != before  # Past the top or bottom, the focus leaves.

    def draw_focus(self, screen: Screen) -> None:
        if self._board().cleared:
            return
        ball = view.cell_bounds(self._board(), self.cursor)._replace(width=12, height=12)
        screen.frame(ball, 0)
        for ring in 1, 2:  # Thicker than the box of a frozen ball.
            screen.frame(ball.grown(ring))
