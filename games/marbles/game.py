"""A run of Marbles or Troubles: board after board, until one cannot be emptied."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Self

from games.common.errors import NotationError
from games.common.history import GameHistory, Layout
from games.common.lazy import lazy
from games.common.numbers import number_after
from games.common.search import Search, Solution
from games.marbles.boards import LAST_LEVEL, ON_SCREEN, numbered_board
from games.marbles.notation import format_move
from games.marbles.rules import Board, Cell
from games.marbles.solver import HANDHELD_LIMIT, first_clearable, search

_MOST_PASSED_OVER = 200  # Numbers in a row that could not be proved clearable. A handful is usual.

_par_line: Callable[[Board], Search[tuple[Cell, ...]]] = lazy("games.marbles.search.best:par_line")


def names_of(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(map(format_move, cells))


def cell_of(move: str) -> Cell:
    column, _, row = move.partition(",")
    if not (column.isdecimal() and row.isdecimal()):
        raise NotationError(f"{move[:12]!r} is not a move")
    return int(column), int(row)


@dataclass
class MarblesGame(GameHistory[Board]):
    MODES: ClassVar = {"marbles": "Marbles", "troubles": "Troubles"}
    NOUN: ClassVar = "board"
    BANDS: ClassVar = (0, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 32_000)
    BANKS: ClassVar = True

    # The latest line known to empty this board, from its start. Keeping it means that
    # following hints always finishes it, even where a fresh search would be undecided.
    proof: list[str] = field(default_factory=list)
    ended: bool = False  # By the player, with groups still on the board.

    @classmethod
    def clearable(cls, layout: Layout) -> Search[Self]:
        """A game on the first board from this one on that is proved clearable."""
        number, line = yield from first_clearable(layout.number, layout.level)
        return cls(Layout(number, layout.level), proof=list(names_of(line)))

    def lay_out(self) -> Board:
        number, level, text = self.layout
        rows, _, score = text.partition("+")  # A test may begin with points already made.
        return (
            Board.from_rows(rows.split(), int(score or 0))
            if text
            else numbered_board(number, level)
        )

    def after(self, position: Board, move: str) -> Board:
        return position.play(cell_of(move))

    @property
    def next_layout(self) -> Layout:
        """Where the search for the next board begins."""
        number, level, _ = self.layout
        return Layout(number_after(number), level and min(level + 1, LAST_LEVEL))

    def go_on(self, layout: Layout) -> None:
        super().go_on(layout)
        self.proof = []

    def rewind(self, turn: int) -> None:
        self.ended = False
        super().rewind(turn)

    def _is_sound(self) -> bool:
        ON_SCREEN.check(self.position_at(0)).play(*map(cell_of, self.proof))
        for move in self.undone:
            cell_of(move)
        return super()._is_sound() and self.layout.level <= LAST_LEVEL

    def check_next(self, layout: Layout) -> None:
        if not self.cleared:
            raise ValueError("it goes on from a board that was not emptied")
        number, level, _ = self.next_layout
        for _ in range(_MOST_PASSED_OVER):
            if layout == Layout(number, level):
                return
            number = number_after(number)
        raise ValueError("its boards do not follow one another")

    def solve(self, turn: int) -> Search[Solution[str]]:
        board, played = self.position_at(turn), self.moves[:turn]
        proved = self.position_at(0)
        for step, move in enumerate(self.proof):
            if proved.columns == board.columns:
                return Solution(True, tuple(self.proof[step:]))
            if len(proved.pieces) <= len(board.pieces):
                break
            proved = self.after(proved, move)
            yield
        solution = yield from search(board, HANDHELD_LIMIT)
        if solution.winnable:
            self.proof = [*played, *names_of(solution.moves)]
        return Solution(solution.winnable, names_of(solution.moves))

    def best_line(self) -> Search[tuple[str, ...]]:
        return names_of((yield from _par_line(self.position)))

    def par(self) -> Search[int]:
        board = self.position_at(0)
        for cell in (yield from _par_line(board)):
            board = board.play(cell)
            yield
        return max(board.score, self.position.score)

    @property
    def mode(self) -> str:
        return "troubles" if self.layout.level else "marbles"

    @property
    def score(self) -> int:
        return self.banked + self.position.score

    @property
    def over(self) -> bool:
        return self.ended or (self.position.over and not self.cleared)

    @property
    def scored(self) -> bool:
        return self.score > 0
