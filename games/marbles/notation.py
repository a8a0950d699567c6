"""Boards, moves and whole games of Marbles, as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from games.common.errors import NotationError
from games.common.notation import (
    COMMENT,
    GAPS,
    WORD,
    Line,
    counted,
    number_in,
    only,
    quoted,
    read_moves,
    require_moves,
    split_game,
    write_game,
)
from games.marbles.boards import numbered_board
from games.marbles.rules import EMPTY, Board, Cell

_CELL = re.compile(r"[^\W_][*!]?|[-.#@]")
_ROW_BREAK = re.compile(r"[/\]]")
_REMARK = re.compile(r" #+(?: \w|[^\W\d])\w.*")  # After a row. "Board #12" is a title.
_SIZE = re.compile(r"([0-9]{1,2})(?: ?[x×,] ?| )([0-9]{1,2})")
_GAME_ID = re.compile(r"\b([0-9]{1,4})x([0-9]{1,4})(?:c([0-9]))?(?:s[12])?r?([:#])(?= ?\w)")
_PAIR = re.compile("([0-9]{1,9}) ?[,;] ?([0-9]{1,9})")
_MOVE_WORD = re.compile(rf"[^{GAPS}]+(?: ?[,;] ?[^{GAPS}]+)?")


def parse_board(text: str) -> Board:
    """The board in this text. Raises NotationError, as every parser here does."""
    return only(parse_boards(text), "board")


def parse_boards(text: str) -> tuple[Board, ...]:
    """The board in this text, or each of them if it has several game IDs."""
    lines, moves = split_game(text)
    # Outside a whole game, digits are a row of balls.
    if moves is not None and (number := number_in(lines)) is not None:
        return (numbered_board(number),)
    bare = [line for line in lines if not COMMENT.match(line.text)]
    if starts := [index for index, line in enumerate(bare) if _GAME_ID.search(line.text)]:
        return tuple(_from_id(bare[start:end]) for start, end in pairwise([*starts, len(bare)]))
    lines = [Line(number, _REMARK.sub("", text)) for number, text in lines]
    rows = _without_size([row for line in _without_titles(lines) for row in _rows(line)])
    return (_board([(row, _cells(row, alone=len(rows) == 1)) for row in rows]),)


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


def _rows(line: Line) -> list[Line]:
    """A line is a row, unless slashes, brackets or quotes mark out several."""
    words = WORD.findall(line.text)
    if re.search("['\"]", line.text) and all(len(_CELL.findall(word)) > 1 for word in words):
        parts = words
    else:
        parts = _ROW_BREAK.split(line.text)
    return [Line(line.number, part) for part in parts if WORD.search(part)]


def _is_regular(row: Line) -> bool:
    """Whether this is cells alone, with gaps between all of them or none."""
    words = WORD.findall(row.text)
    return not _CELL.sub("", words[0]) if len(words) == 1 else all(map(_CELL.fullmatch, words))


def _without_titles(lines: Sequence[Line]) -> Sequence[Line]:
    """Any letters can be balls, so a title must differ from the rows in spacing and in letters."""
    regular = [line for line in lines if all(map(_is_regular, _rows(line)))]
    balls = {letter for line in regular for letter in line.text if letter.isalnum()}
    either_case = {ball.lower() for ball in balls}
    width = max((len(_CELL.findall(line.text)) for line in regular), default=0)

    def is_title(line: Line) -> bool:
        foreign = {letter.lower() for letter in line.text if letter.isalnum()} - either_case
        if COMMENT.match(line.text):
            return bool(foreign)
        # A row with a word in it is a fault to report, not a title to pass over.
        mostly_balls = sum(letter in balls for letter in line.text) >= width / 2
        return len(foreign) >= 3 and not (mostly_balls or _starts_with_row(line, width))

    kept = [index for index, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1] if regular else lines


def _starts_with_row(line: Line, width: int) -> bool:
    words = WORD.findall(line.text)
    packed = len(_CELL.findall(words[0])) == width and not words[0].istitle()
    return width > 1 and (packed or all(map(_CELL.fullmatch, words[:width])))


def _without_size(rows: list[Line]) -> list[Line]:
    """A first line such as "12x10" is the size, unless it could be a row like the rest."""
    if len(rows) < 2 or not (size := _SIZE.fullmatch(rows[0].text)):
        return rows
    width, rest = len(_CELL.findall(rows[1].text)), "".join(row.text for row in rows[1:])
    is_true = sorted(map(int, size.groups())) == sorted((width, len(rows) - 1))
    has_digits, fits = any(map(str.isdigit, rest)), width == 2
    if "x" in size[0]:
        could_be_row = "x" in rest
    else:
        could_be_row = (has_digits and fits) if is_true else (has_digits or fits)
    if could_be_row:
        return rows
    if not is_true:
        raise rows[0].error(f"the size is given as {size[0]}, but is {width}x{len(rows) - 1}")
    return rows[1:]


def _cells(row: Line, *, alone: bool) -> list[str]:
    words = WORD.findall(row.text)
    for word in words:
        if stray := _CELL.sub("", word):
            raise row.error(f"{stray[0]!r} is not a ball (A, A*, A!), a stone (@) or empty (.)")
    # Such words could as well be numbers like 10 and -1, a table's cells, or whole rows.
    if not _is_regular(row) and (alone or re.search("[0-9,;]", row.text)):
        word = next(word for word in words if not _CELL.fullmatch(word))
        raise row.error(f"{quoted(word)} is not one cell: write a row a line, a letter a ball")
    return [EMPTY if cell in "#-" else cell for cell in _CELL.findall(row.text)]


def _from_id(lines: Sequence[Line]) -> Board:
    """A game ID of Simon Tatham's Same Game, in which 0 is an empty cell."""
    line = lines[0]
    text = " ".join(part.text for part in lines)
    _, width, height, kinds, mark, rest = _GAME_ID.split(text, maxsplit=1)
    if mark == "#":
        raise line.error("this is a random seed; copy the game ID from Game > Specific instead")
    cells, width, height = WORD.findall(rest), int(width), int(height)
    for cell in cells:
        if len(cell) > 1 or not "0" <= cell <= (kinds or "9"):
            raise line.error(f"{quoted(cell)} is not a colour from 1 to {kinds or 9}")
    if len(cells) != width * height or not cells:
        raise line.error(f"a {width}x{height} game ID has {width * height} cells, not {len(cells)}")
    cells = [cell.replace("0", EMPTY) for cell in cells]
    return _board([(line, cells[start : start + width]) for start in range(0, len(cells), width)])


def _board(rows: Sequence[tuple[Line, list[str]]]) -> Board:
    if not rows:
        raise NotationError("there is no board")
    [(width, _)] = Counter(len(cells) for _, cells in rows).most_common(1)
    for line, cells in rows:
        if len(cells) != width:
            raise line.error(f"this row has {counted(len(cells), 'cell')}, not {width}")
    _check_unnumbered(rows)
    for row, ((line, cells), (_, below)) in enumerate(pairwise(rows)):
        for column, cell in enumerate(cells):
            if cell != EMPTY and below[column] == EMPTY:
                raise line.error(f"the {cell} at {column},{row} is floating above an empty cell")
    line, floor = rows[-1]
    for column, (cell, right) in enumerate(pairwise(floor)):
        if cell == EMPTY and right != EMPTY:
            raise line.error(f"column {column} is empty, so those to its right must move left")
    return Board.from_rows("".join(cells) for _, cells in rows)


def _check_unnumbered(rows: Sequence[tuple[Line, list[str]]]) -> None:
    """Digits that count along an edge of a board of letters are labels, and not balls."""
    grid = [cells for _, cells in rows]
    digits = sum(cell.isdigit() for cells in grid for cell in cells)
    for what, edge in ("columns", grid[0]), ("rows", [cells[0] for cells in grid]):
        counting = len(edge) > 2 and "0123456789".find("".join(edge)) in (0, 1)
        if counting and digits == len(edge) < len(grid) * len(grid[0]):
            raise rows[0][0].error(f"the {what} seem to be numbered: leave the numbers out")
