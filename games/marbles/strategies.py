"""Hypothesis strategies and a state machine for Marbles. See docs/fuzzing.md."""

from collections import Counter
from itertools import cycle, islice, product
from typing import ClassVar

from games.common.fuzz import BaseGame, BaseMachine, noted_end, st
from games.marbles import notation
from games.marbles.rules import BOMB, ICE, STONE, Board, Cell

__all__ = ["Game", "Machine", "boards", "games", "positions"]

_KINDS = "ABCDEFGH"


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
    return st.builds(_filled, columns, st.integers(min_height, max_height))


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


def _playable(board: Board) -> list[Cell]:
    return [cell for move in board.legal_moves for cell in sorted(board.group(move))]


class Machine(BaseMachine[Board, Cell]):
    """Checks Marbles' invariants. Override `start`, `play` and `compare` to check yours."""

    starts: st.SearchStrategy[Board] = boards()

    def _games(self) -> st.SearchStrategy[Game]:
        return games(self.starts)

    def _legal_moves(self, position: Board) -> list[Cell]:
        return _playable(position)

    def _all_moves(self, position: Board) -> list[Cell]:
        return list(product(range(-1, position.width + 1), range(-1, position.height + 1)))

    def _check_invariants(self, before: Board, move: Cell, after: Board) -> None:
        effect, cells = before.effect(move), after.pieces
        kept = (piece[0] for cell, piece in before.pieces.items() if cell not in effect.removed)
        assert Counter(piece[0] for piece in cells.values()) == Counter(kept), (
            "a piece has appeared or vanished"
        )
        floor = after.height - 1
        assert all(y == floor or (x, y + 1) in cells for x, y in cells), "a piece is floating"
        assert all(x == 0 or (x - 1, floor) in cells for x, _ in cells), "columns have a gap"
        size = len(effect.group)
        assert after.score == before.score + size * (size - 1), "the score is wrong"
