"""Boards, moves and whole games of Marbles, as people type them."""

import re
from collections.abc import Iterable, Sequence

from games.common.errors import NotationError
from games.common.notation import (
    GAPS,
    WORD,
    Line,
    number_in,
    only,
    quoted,
    read_moves,
    require_moves,
    split_game,
    write_game,
)
from games.marbles import tatham
from games.marbles.boards import numbered_board
from games.marbles.cells import board_of, cells_of, rows_in, unbroken
from games.marbles.headings import without_size, without_titles
from games.marbles.named import sort_values
from games.marbles.rules import Board, Cell

_REMARK = re.compile(r" #+(?: \w|[^\W\d])\w.*")  # After a row. "Board #12" is a title.
_PAIR = re.compile("([0-9]{1,9}) ?[,;] ?([0-9]{1,9})")
_MOVE_WORD = re.compile(rf"[^{GAPS}]+(?: ?[,;] ?[^{GAPS}]+)?")


def parse_board(text: str) -> Board:
    """The board in this text. Raises NotationError, as every parser here does."""
    return only(parse_boards(text), "board")


def parse_boards(text: str) -> tuple[Board, ...]:
    """The board in this text, or each of them if it has several game IDs or named boards."""
    lines, moves = split_game(text)
    # Outside a whole game, digits are a row of balls.
    if moves is not None and (number := number_in(lines)) is not None:
        return (numbered_board(number),)
    if boards := tatham.boards_in(lines):
        return tuple(boards)
    found = sort_values([Line(number, _REMARK.sub("", text)) for number, text in lines])
    for value in found.boards:
        boards.append(_board(value.lines, found.side("width")))
        found.check(value, boards[-1])
    return tuple(boards)


def parse_moves(text: str) -> tuple[Cell, ...]:
    """The moves in this text, as (column, row)."""
    return read_moves(text, _move_words, _move)


def parse_game(text: str) -> tuple[Board, tuple[Cell, ...]]:
    return parse_board(require_moves(text)), parse_moves(text)


def format_game(board: Board, moves: Iterable[Cell]) -> str:
    """A whole game as one text: the board that it starts from, then these moves."""
    layout = f"[{board}]" if str(board).isdigit() else board  # Bare, it would be a number.
    return write_game(layout, map(format_move, moves))


def format_move(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _move_words(text: str) -> list[str]:
    words = WORD.findall(text.lower())
    if words == ["column", "row"]:  # A table of moves has this heading, and a move a line.
        return []
    if len(words) == 2 and all(map(str.isdigit, words)):
        return [",".join(words)]
    return _MOVE_WORD.findall(text)


def _move(word: str) -> Cell:
    if pair := _PAIR.fullmatch(word):
        return int(pair[1]), int(pair[2])
    raise NotationError(f"{quoted(word)} is not a column,row pair like 3,9")


def _board(lines: Sequence[Line], width: int | None) -> Board:
    """`width` is the one that the text gives, by which a single list of cells is cut into rows."""
    lines = [line for line in unbroken(lines) if WORD.search(line.text)]
    rows = without_size(rows_in(without_titles(lines)))
    grid = [(row, cells_of(row, alone=len(rows) == 1)) for row in rows]
    if width and grid and (len(grid) == 1 or all(len(cells) == 1 for _, cells in grid)):
        flat = [cell for _, cells in grid for cell in cells]
        grid = [(rows[0], flat[start : start + width]) for start in range(0, len(flat), width)]
    return board_of(grid)
