"""Boards, moves and whole games of Marbles, as people type them.

Any letter can be a ball, so a line is passed over only when it cannot be a row.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, groupby, pairwise
from urllib.parse import unquote

from games.common import notation
from games.common.errors import NotationError
from games.common.notation import COMMENT, GAPS, WORD, Line, Value, counted, quoted, words_of
from games.marbles.boards import numbered_board
from games.marbles.rules import EMPTY, Board, Cell

_CELL = re.compile(r"[^\W_][*!]?|[-.#@]")
_REMARK = re.compile(r" #+(?: \w|[^\W\d])\w.*")  # After a row. "Board #12" is a title.
_BRACKETED = re.compile(r"""^[\[({]++([^\[\](){}'"]++)[\])}]+[,;]*$""")
_CODE = re.compile(r"""[\[\](){}]|= ?['"]""")
_NOT_A_LITERAL = "this is not a row, nor JSON or a Python literal: give the rows alone"
_GAP = r"(?: ?[x×,;] ?| )"
_SIZE = re.compile(rf"([0-9]{{1,2}}){_GAP}([0-9]{{1,2}})(?:(?:{_GAP}|c)([0-9]))?[,;]*")

_BOARD_NAME = re.compile(r"(?i)(board|grid|rows|cells|field|tiles|matrix|position|puzzle)[ _0-9]*$")
_WIDTH_NAMES = {"width", "w", "columns", "cols", "size"}
_HEIGHT_NAMES = {"height", "h", "rows", "size"}

_GAME_ID = re.compile(
    r"\b([0-9]{1,4})x([0-9]{1,4})(?:c([0-9]))?(?:s[12])?r?([:#]) ?"
    r"(\w+(?:(?:[,;]\s*| )[0-9]+\b)*)"
)
_SAVED_FIELD = re.compile(r"([A-Z]+) ?:[0-9]+:(.*)")
_SAVED_MOVE = re.compile(r"M[0-9]{1,9}(?:,[0-9]{1,9})*")

_PAIR = re.compile("([0-9]{1,9}) ?[,;] ?([0-9]{1,9})")
_MOVE_WORD = re.compile(rf"[^{GAPS}]+(?: ?[,;] ?[^{GAPS}]+)?")


def parse_board(text: str) -> Board:
    """The board in this text. Raises NotationError, as every parser here does."""
    return notation.only(parse_boards(text), "board")


def parse_boards(text: str) -> tuple[Board, ...]:
    """The board in this text, or each of them if it has several game IDs or named boards."""
    lines, moves = notation.split_game(text)
    lines = [Line(number, " ".join(line.split())) for number, line in lines]
    # Outside a whole game, digits are a row of balls.
    if moves is not None and (number := notation.number_in(lines)) is not None:
        return (numbered_board(number),)
    if any(line.text.startswith("SAVEFILE:") for line in lines):
        return (_saved_board(lines),)
    if boards := _game_ids([line for line in lines if not COMMENT.match(line.text)]):
        return boards
    title, *values = notation.named_values(lines) or [Value("", lines)]
    if values and not any(_is_row(line.text) for line in title.lines):
        return _named_boards(values)
    lines = [Line(n, _BRACKETED.sub(r"\1", _REMARK.sub("", line))) for n, line in lines]
    if stray := next((line for line in lines if not line.text.strip("[](){},; ")), None):
        raise stray.error(_NOT_A_LITERAL)
    lines = _without_titles([line for line in lines if WORD.search(line.text)])
    return (_board_of(_grid(_without_size(_rows(lines)))),)


def parse_moves(text: str) -> tuple[Cell, ...]:
    """The moves in this text, as (column, row)."""
    return notation.read_moves(text, _move_words, _move)


def parse_game(text: str) -> tuple[Board, tuple[Cell, ...]]:
    return parse_board(notation.require_moves(text)), parse_moves(text)


def format_game(board: Board, moves: Iterable[Cell]) -> str:
    """A whole game as one text: the board that it starts from, then these moves."""
    layout = f"[{board}]" if str(board).isdigit() else board  # Bare, it would be a number.
    return notation.write_game(layout, map(format_move, moves))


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


# Rows and cells.

_Grid = list[tuple[Line, list[str]]]


def _rows(lines: Sequence[Line]) -> list[Line]:
    """A line is a row, unless marks such as slashes part several."""
    rows = [Line(number, part) for number, text in lines for part in text.split("/")]
    rows = [row for row in rows if WORD.search(row.text)]
    for mark in "[;|]", "['\"],? ?['\"]", "\n":
        if len(rows) == 1:
            parts = list(filter(WORD.search, re.split(mark, rows[0].text)))
            if all(_width(part) > 1 for part in parts):
                rows = [Line(rows[0].number, part) for part in parts]
    return rows


def _grid(rows: Sequence[Line]) -> _Grid:
    return [(row, _cells(row, alone=len(rows) == 1)) for row in rows]


def _cut(line: Line, cells: list[str], width: int) -> _Grid:
    return [(line, cells[start : start + width]) for start in range(0, len(cells), width)]


def _width(text: str) -> int:
    return len(_CELL.findall(text))


def _is_row(text: str) -> bool:
    """Whether this is cells alone, with gaps between all of them or none."""
    words = WORD.findall(text)
    return not _CELL.sub("", words[0]) if len(words) == 1 else all(map(_CELL.fullmatch, words))


def _cells(row: Line, *, alone: bool) -> list[str]:
    words = WORD.findall(row.text)
    if _CODE.search(row.text):
        raise row.error(_NOT_A_LITERAL)
    if stray := _CELL.sub("", " ".join(words)).replace(" ", ""):
        raise row.error(f"{stray[0]!r} is not a ball (A, A*, A!), a stone (@) or empty (.)")
    # Such words could as well be numbers like 10 and -1, a table's cells, or whole rows.
    if not _is_row(row.text) and (alone or re.search("[0-9,;|'\"]", row.text)):
        word = next(word for word in words if not _CELL.fullmatch(word))
        raise row.error(f"{quoted(word)} is not one cell: write a row a line, a letter a ball")
    return [EMPTY if cell in "#-" else cell for cell in _CELL.findall(row.text)]


def _board_of(rows: _Grid) -> Board:
    """The board with these rows of cells. Its faults are named by their lines."""
    if not rows:
        raise NotationError("there is no board")
    [(width, _)] = Counter(len(cells) for _, cells in rows).most_common(1)
    for line, cells in rows:
        if len(cells) != width:
            raise line.error(f"this row has {counted(len(cells), 'cell')}, not {width}")
    digits = sum(cell.isdigit() for _, cells in rows for cell in cells)
    for what, edge in ("columns", rows[0][1]), ("rows", [cells[0] for _, cells in rows]):
        if _counts_up(edge) and digits == len(edge) < len(rows) * width:
            raise rows[0][0].error(f"the {what} seem to be numbered: leave the numbers out")
    for row, ((line, cells), (_, below)) in enumerate(pairwise(rows)):
        for column, cell in enumerate(cells):
            if cell != EMPTY and below[column] == EMPTY:
                raise line.error(f"the {cell} at {column},{row} is floating above an empty cell")
    line, floor = rows[-1]
    for column, (cell, right) in enumerate(pairwise(floor)):
        if cell == EMPTY and right != EMPTY:
            raise line.error(f"column {column} is empty, so those to its right must move left")
    return Board.from_rows("".join(cells) for _, cells in rows)


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether these are three or more digits that count from 0 or 1."""
    digits = "".join(cells)
    return len(cells) > 2 and ("0123456789".startswith(digits) or "123456789".startswith(digits))


# Titles and sizes.


def _without_titles(lines: list[Line]) -> list[Line]:
    """A title differs from the rows in its spacing and its letters, and has no row in it."""
    rows = [line.text for line in lines if all(map(_is_row, re.split("[/;|]", line.text)))]
    if not rows:
        return lines
    cells, width = set("".join(rows) + EMPTY), max(map(_width, rows))
    letters = {cell.lower() for cell in cells}

    def is_title(text: str) -> bool:
        foreign = set(filter(str.isalnum, text.lower())) - letters
        if COMMENT.match(text) or not foreign:
            return bool(foreign)
        parts = groupby(WORD.findall(text.replace(":", " ")), lambda word: _width(word) == 1)
        joined = (("" if spaced else " ").join(words) for spaced, words in parts)
        runs = " ".join(joined).split()  # Its words, with spaced cells run together.
        leads = _width(runs[0]) == width > 1 and not runs[0].istitle()
        has_row = any(2 * sum(map(cells.__contains__, run)) > max(width, len(run)) for run in runs)
        is_code = "=" in text and _CODE.search(text)
        return len(foreign) >= (1 if ":" in text else 3) and not (leads or has_row or is_code)

    kept = [index for index, line in enumerate(lines) if not is_title(line.text)]
    return lines[kept[0] : kept[-1] + 1]


def _without_size(rows: list[Line]) -> list[Line]:
    """The rows under a size such as "12x10" or "10 12 3", whose third number counts the kinds."""
    if len(rows) < 2 or not (size := _SIZE.fullmatch(rows[0].text.strip())):
        return rows
    heading, *rest = rows
    width, height = _width(rest[0].text), len(rest)
    balls = {letter for row in rest for letter in row.text if letter.isalnum()}
    is_true = sorted((int(size[1]), int(size[2]))) == sorted((width, height))
    has_digits = any(map(str.isdigit, balls))
    fits = _width(size[0]) == width and _is_row(heading.text)
    if "x" in size[0] and "x" in balls:
        return rows

    if not is_true:
        two_balls = fits and not size[3]
        if "x" not in size[0] and (has_digits or two_balls or _counts_up(_CELL.findall(size[0]))):
            return rows
        raise heading.error(f"the size is given as {size[0]}, but is {width}x{height}")

    kinds = int(size[3] or len(balls))
    could_be_row = fits and has_digits and "x" not in size[0] and WORD.findall(rest[0].text)[1:]
    if kinds < len(balls):
        if could_be_row:
            return rows
        raise heading.error(f"the size gives {kinds} for the kinds, but there are {len(balls)}")
    # It is no row if it counts the kinds exactly, and has a digit that several rows all lack.
    has_new_digit = height > 2 and not balls.issuperset(_CELL.findall(size[0]))
    if could_be_row and not (has_new_digit and size[3] == str(len(balls))):
        raise heading.error(
            f"{size[0]!r} could be the size or a row: write a size as {width}x{height}, "
            "or a row with nothing between its cells"
        )
    return rest


# JSON and Python.


def _named_boards(values: Sequence[Value]) -> tuple[Board, ...]:
    widths, heights, rest = [], [], []
    for value in values:
        words, number = words_of(value.name), notation.number_in(value.lines)
        if number and words & _WIDTH_NAMES:
            widths.append(number)
        if number and words & _HEIGHT_NAMES:
            heights.append(number)
        if value.lines and not (number and words & (_WIDTH_NAMES | _HEIGHT_NAMES)):
            rest.append(value)
    named = [value for value in rest if _BOARD_NAME.search(value.name)]
    if not named and len(rest) > 1:
        first, second = (quoted(value.name) for value in rest[:2])
        raise rest[1].lines[0].error(f"{first} or {second} could be the board: name it `board`")
    if not rest:
        raise NotationError("there is no board")
    chosen = [value for value in named if notation.number_in(value.lines) is None] or named or rest
    boards = tuple(map(_named_board, chosen, cycle(widths or [0]), cycle(heights or [0])))
    for value in rest:
        if boards[0].height == 1 and value not in chosen and words_of(value.name) & _WIDTH_NAMES:
            raise value.lines[0].error(f"{quoted(value.name)} must be a whole number")
    return boards


def _named_board(value: Value, width: int, height: int) -> Board:
    """`width` and `height` are 0 unless other values give them."""
    first = value.lines[0]
    if {"columns", "cols"} & words_of(value.name):
        cause = "could run up or down: write the board as rows, from the top"
        raise first.error(f"{quoted(value.name)} {cause}")
    rows = _rows(value.lines)
    grid = _grid(rows if ";" in first.text else _without_size(rows))  # A list has no size in it.
    if width and len(value.lines) == 1 and (len(grid) == 1 or "\n" in first.text):
        grid = _cut(first, [cell for _, cells in grid for cell in cells], width)
    board = _board_of(grid)
    for side, given, found in ("width", width, board.width), ("height", height, board.height):
        if given not in (0, found):
            raise first.error(f"the {side} is given as {given}, but is {found}")
    return board


# Simon Tatham's Same Game.


def _game_ids(lines: Sequence[Line]) -> tuple[Board, ...]:
    """The boards of game IDs, or of links to them. Cells go row by row, and 0 is an empty one."""
    text = "\n".join(unquote(line.text).replace("\n", " ") for line in lines)
    boards = []
    for found in _GAME_ID.finditer(text):
        line = lines[text.count("\n", 0, found.start())]
        width, height, kinds = int(found[1]), int(found[2]), found[3] or "9"
        if found[4] == "#":
            raise line.error("this is a random seed; copy the game ID from Game > Specific instead")
        cells = WORD.findall(found[5])
        for cell in cells:
            if len(cell) > 1 or not "0" <= cell <= kinds:
                raise line.error(f"{quoted(cell)} is not a colour from 1 to {kinds}")
        if len(cells) != width * height:
            size = f"{width}x{height}"
            raise line.error(f"a {size} game ID has {width * height} cells, not {len(cells)}")
        boards.append(_board_of(_cut(line, [cell.replace("0", EMPTY) for cell in cells], width)))
    if boards and re.search(r"[0-9],[0-9]\b", _GAME_ID.sub("", text)):
        raise NotationError("some cells stand outside the game IDs")
    return tuple(boards)


def _saved_board(lines: Sequence[Line]) -> Board:
    """The board as it stood when it was saved, which is how Same Game opens it."""
    fields: dict[str, Line] = {}
    history = []
    for line in lines:
        if field := _SAVED_FIELD.fullmatch(line.text):
            fields[field[1]] = Line(line.number, field[2])
            if field[1] in ("MOVE", "RESTART"):
                history.append((field[1], fields[field[1]]))
    for name in ("GAME", "CPARAMS", "DESC", "STATEPOS"):
        if name not in fields:
            raise lines[-1].error(f"this saved game has no {name} line")
    game, size, cells, place = (fields[name] for name in ("GAME", "CPARAMS", "DESC", "STATEPOS"))
    if game.text != "Same Game":
        raise game.error(f"this is a saved game of {quoted(game.text)}, not of Same Game")
    game_id = f"{size.text}:{cells.text}"
    if not _GAME_ID.match(game_id):
        raise size.error("the size and the cells of this saved game do not make a game ID")
    # States count from 1. Those after this one are moves that were undone.
    states = [str(state) for state in range(1, len(history) + 2)]
    if place.text not in states:
        raise place.error(f"this saved game has no state {quoted(place.text)}")
    board = start = _game_ids([Line(cells.number, game_id)])[0]
    for kind, move in history[: states.index(place.text)]:
        board = start if kind == "RESTART" else _after(board, move)
    return replace(board, score=0)


def _after(board: Board, move: Line) -> Board:
    """A saved move lists the cells of its group, numbered row by row."""
    if _SAVED_MOVE.fullmatch(move.text):
        indices = map(int, move.text[1:].split(","))
        cells = [(index % board.width, index // board.width) for index in indices]
        if len(set(cells)) > 1 and board.group(cells[0]) == set(cells):
            return board.play(cells[0])
    raise move.error(f"the move {quoted(move.text)} is not a group of this board")
