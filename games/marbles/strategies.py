"""Hypothesis strategies and a state machine for Marbles. See docs/fuzzing.md."""

from collections.abc import Iterator
from itertools import cycle, islice, product, starmap
from math import prod
from random import Random
from typing import ClassVar
from weakref import WeakKeyDictionary

from games.common.fuzz import BaseGame, BaseMachine, noted_end, st
from games.marbles import notation, tour
from games.marbles.rules import BOMB, ICE, STONE, Board, Cell

__all__ = ["Game", "Machine", "boards", "games", "positions"]

_KINDS = "ABCDEFGH"
# What each strategy from `boards` was asked for, since yours may know no other boards.
_LIMITS: WeakKeyDictionary[st.SearchStrategy[Board], tour.Limits] = WeakKeyDictionary()


class Game(BaseGame[Board, Cell]):
    """A board and legal moves. `str` is the text that `palmsim marbles replay` reads."""

    _notation: ClassVar = notation


def boards(
    *,
    min_size: tuple[int, int] = (1, 1),
    max_size: tuple[int, int] = (12, 10),
    kinds: int = 3,
    troubles: bool = False,
) -> st.SearchStrategy[Board]:
    """Full boards with up to `kinds` kinds of ball. Sizes are (width, height).

    With `troubles` they may hold ice, bombs and stones. Shrinks towards a small board of A.
    """
    (min_width, min_height), (max_width, max_height) = min_size, max_size
    if not (1 <= min_width <= max_width and 1 <= min_height <= max_height):
        raise ValueError(f"no board is at least {min_size} and at most {max_size}")
    if not 1 <= kinds <= len(_KINDS):
        raise ValueError(f"kinds is from 1 to {len(_KINDS)}, not {kinds}")
    pieces = list(_KINDS[:kinds])
    if troubles:
        pieces = [*pieces * 6, *(ball + mark for mark in (BOMB, ICE) for ball in pieces), STONE]
    column = st.lists(st.sampled_from(pieces), min_size=1, max_size=max_height)
    columns = st.lists(column, min_size=min_width, max_size=max_width)
    strategy = st.builds(_filled, columns, st.integers(min_height, max_height))
    _LIMITS[strategy] = tour.Limits(min_size, max_size, _KINDS[:kinds], troubles)
    return strategy


def games(starts: st.SearchStrategy[Board] | None = None) -> st.SearchStrategy[Game]:
    """Legal games, finished or not, on boards from `starts`, or else from `boards()`."""
    # Moves come in runs, since a list of single moves is seldom long enough to end a game.
    run = st.tuples(st.integers(1, 60), st.integers(0, 1023))
    return st.builds(_played, boards() if starts is None else starts, st.lists(run))


def positions(starts: st.SearchStrategy[Board] | None = None) -> st.SearchStrategy[Board]:
    """Boards reached by legal play. A failure's report includes the whole game."""
    return games(starts).map(noted_end)


def _filled(patterns: list[list[str]], height: int) -> Board:
    """Repeat each pattern up its column.

    Short patterns make the large groups that empty columns and boards, and shrinking can drop
    any piece or column without disturbing the others.
    """
    columns = tuple(tuple(islice(cycle(pattern), height)) for pattern in patterns)
    return Board(columns, len(columns), height)


def _played(start: Board, runs: list[tuple[int, int]]) -> Game:
    board = start
    moves: list[Cell] = []
    for length, choice in runs:
        for _ in range(length):
            if not (cells := _playable(board)):
                return Game(start, tuple(moves))
            moves.append(cells[choice % len(cells)])
            board = board.play(moves[-1])
    return Game(start, tuple(moves))


def _kinds(board: Board) -> dict[Cell, str]:
    """The kind of each ball that can join a group."""
    return {cell: p[0] for cell, p in board.pieces.items() if p[-1] not in (ICE, STONE)}


def _playable(board: Board) -> list[Cell]:
    kinds = _kinds(board)
    at = kinds.get
    return [
        (x, y)
        for (x, y), kind in kinds.items()
        if kind in (at((x - 1, y)), at((x + 1, y)), at((x, y - 1)), at((x, y + 1)))
    ]


class Machine(BaseMachine[Board, Cell]):
    """Checks Marbles' invariants. Override `start`, `play` and `compare` to check yours."""

    starts: st.SearchStrategy[Board] = boards()

    def _games(self) -> st.SearchStrategy[Game]:
        if self._limits():
            return games(self.starts)
        solved = self.starts.filter(lambda board: type(board) is Board)  # No tour brings wins.
        return games(self.starts) | solved.map(lambda board: Game(board, tour.solution(board)))

    def _limits(self) -> list[tour.Limits]:
        """Those of `starts`, or of each side of its `|`, leaving out any that another holds."""
        parts = getattr(self.starts, "original_strategies", [self.starts])
        known = sorted({_LIMITS[part] for part in parts if part in _LIMITS})
        return [one for one in known if sum(other.holds(one) for other in known) == 1]

    def _tour(self) -> Iterator[Game]:
        for limits in self._limits():
            yield from starmap(Game, tour.BoardTour(limits).games())

    def _simpler(self, game: Game) -> Iterator[Game]:
        known = self._limits()
        for start, moves in tour.simpler(game.positions, game.moves):
            if any(limits.holds(tour.Limits.of(start)) for limits in known):
                yield Game(start, moves)

    def _weight(self, game: Game) -> tuple[int, int, list[tuple[int, str]]]:
        pieces = [(len(p) + (p == STONE), p) for stack in game.start.columns for p in stack]
        return len(pieces), len(game.moves), pieces

    def _legal_moves(self, position: Board) -> list[Cell]:
        return _playable(position)

    def _illegal_moves(self, position: Board, every: bool) -> list[Cell]:
        cells = product(range(-1, position.width + 1), range(-1, position.height + 1))
        legal = set(_playable(position))
        assert position.over == (not legal), "`over` is wrong"
        illegal = [cell for cell in cells if cell not in legal]
        step = 1 if every else 1 + len(illegal) // 16
        return illegal[Random(str(position.columns)).randrange(step) :: step]

    def _check_invariants(self, before: Board, move: Cell, after: Board) -> None:
        kinds, pieces = _kinds(before), before.pieces
        group, near = [move], {move}
        for ball in group:
            fresh = set(tour.beside(ball)) - near
            group += [cell for cell in fresh if kinds.get(cell) == kinds[move]]
            near |= fresh
        gone = {*group, *(cell for cell in near if pieces.get(cell) == STONE)}
        for x, y in (ball for ball in group if BOMB in pieces[ball]):
            gone.update(product((x - 1, x, x + 1), (y - 1, y, y + 1)))
        columns: list[list[str]] = [[] for _ in before.columns]
        for cell, piece in pieces.items():
            if cell not in gone:
                columns[cell[0]].append(piece.rstrip(ICE) if cell in near else piece)
        due = tuple(tuple(stack) for stack in columns if stack)
        assert all(after.columns), "columns have a gap"
        assert after.columns == due, "a piece has appeared, vanished or changed"
        assert after.score == before.score + len(group) * (len(group) - 1), "the score is wrong"

    def _standing(self, position: Board) -> str:
        return f"score {position.score}, {self._ending(position)}"

    def _ending(self, position: Board) -> str:
        return "emptied" if position.cleared else "stuck" if position.over else "unfinished"

    def _extent(self, played: list[tuple[Board, int]]) -> str:
        sizes = sorted({(end.width, end.height) for end, _ in played}, key=prod)
        moves = sum(length for end, length in played if (end.width, end.height) == sizes[-1])
        return (
            f"Board sizes: {len(sizes)}, up to {sizes[-1][0]}x{sizes[-1][1]}, which had {moves:,} "
            f"of the moves. Top score: {max(end.score for end, _ in played):,}."
        )
