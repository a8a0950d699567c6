"""The rows of a typed board: where each one ends, its cells, and whether they make a board."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.common.errors import NotationError
from games.common.notation import WORD, Line, counted, quoted
from games.marbles.rules import EMPTY, Board

CELL = re.compile(r"[^\W_][*!]?|[-.#@]")

_ROW_END = re.compile(r"[/\])}]")
_INNERMOST = re.compile(r"[\[({][^\[\](){}]*[\])}]")
_LIST_OF_LISTS = re.compile(r"\[\s*\[")
_STRING = re.compile(r""""([^"]*)"|'([^']*)'""")


def width_of(text: str) -> int:
    return len(CELL.findall(text))


def is_regular(row: Line) -> bool:
    """Whether this is cells alone, with gaps between all of them or none."""
    words = WORD.findall(row.text)
    if len(words) == 1:
        return not CELL.sub("", words[0])
    return all(map(CELL.fullmatch, words))


def unbroken(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each row of a list of lists on one of them, however it was broken."""
    text = "\n".join(line.text for line in lines)
    if not _LIST_OF_LISTS.search(text) and len(_INNERMOST.findall(text)) < 2:
        return list(lines)

    def joined(row: re.Match[str]) -> str:
        return row[0].replace("\n", " ") + "\n" * row[0].count("\n")

    texts = _INNERMOST.sub(joined, text).split("\n")
    return [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]


def rows_in(lines: Sequence[Line]) -> list[Line]:
    """A line is a row, unless slashes, brackets or quotes mark out several."""
    nested = sum(len(_INNERMOST.findall(line.text)) for line in lines) > 1
    rows = []
    for number, text in lines:
        parts = [part for part in _ROW_END.split(text) if WORD.search(part)]
        is_ruled = "/" not in text and all(width_of(part) == 1 for part in parts)
        if is_ruled and len(lines) > 1 and parts:  # As in [A][B], with more rows below.
            parts = [" ".join(parts)]
        if not nested:
            parts = [row for part in parts for row in _strings(part)]
        rows += [Line(number, part) for part in parts]
    return _parted(rows[0]) if len(rows) == 1 else rows


def _strings(text: str) -> list[str]:
    """The quoted rows of this text, unless its quotes are around single cells."""
    strings = [double or single for double, single in _STRING.findall(text)]
    only_strings = not WORD.search(_STRING.sub("", text))
    if only_strings and all(width_of(string) > 1 for string in strings):
        return strings
    return [text]


def _parted(row: Line) -> list[Line]:
    """On a board of one line, semicolons or bars end rows if there are several cells between."""
    parts = [part for part in re.split("[;|]", row.text) if WORD.search(part)]
    if all(width_of(part) > 1 for part in parts):
        return [Line(row.number, part) for part in parts]
    return [row]


def cells_of(row: Line, *, alone: bool) -> list[str]:
    words = WORD.findall(row.text)
    for word in words:
        if stray := CELL.sub("", word):
            raise row.error(f"{stray[0]!r} is not a ball (A, A*, A!), a stone (@) or empty (.)")
    # Such words could as well be numbers like 10 and -1, a table's cells, or whole rows.
    if not is_regular(row) and (alone or re.search("[0-9,;]", row.text)):
        word = next(word for word in words if not CELL.fullmatch(word))
        raise row.error(f"{quoted(word)} is not one cell: write a row a line, a letter a ball")
    return [EMPTY if cell in "#-" else cell for cell in CELL.findall(row.text)]


def board_of(rows: Sequence[tuple[Line, list[str]]]) -> Board:
    """The board with these rows of cells. Its faults are named by their lines."""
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


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are three or more digits that count from 0 or 1."""
    digits = "".join(cells)
    return len(cells) > 2 and ("0123456789".startswith(digits) or "123456789".startswith(digits))


def _check_unnumbered(rows: Sequence[tuple[Line, list[str]]]) -> None:
    """Digits that count along an edge of a board of letters are labels, and not balls."""
    grid = [cells for _, cells in rows]
    digits = sum(cell.isdigit() for cells in grid for cell in cells)
    for what, edge in ("columns", grid[0]), ("rows", [cells[0] for cells in grid]):
        if counts_up(edge) and digits == len(edge) < len(grid) * len(grid[0]):
            raise rows[0][0].error(f"the {what} seem to be numbered: leave the numbers out")
