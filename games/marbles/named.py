"""Which of a text's named values are boards, as in `board = [...]` or a JSON object."""

import re
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from games.common.notation import WORD, Line, quoted
from games.common.syntax import Value, values
from games.marbles.cells import CELL, is_regular, rows_in, width_of
from games.marbles.rules import Board

_BOARD_WORDS = {"board", "grid", "rows", "cells", "field", "tiles", "matrix", "position", "puzzle"}
_SIDES = {
    **dict.fromkeys(("width", "w", "columns", "cols"), "width"),
    **dict.fromkeys(("height", "h", "rows"), "height"),
}
_ROW_NAME = re.compile(r"row[ _\[]?[0-9]+\]?", re.IGNORECASE)


class Sorted(NamedTuple):
    """A text's boards, each as its lines, and the values that are only about them."""

    boards: list[Value]
    notes: list[Value]

    def side(self, which: str) -> int | None:
        """The "width" or "height" that a note gives, if there is one board for it to be about."""
        for note in self.notes:
            if len(self.boards) == 1 and note.words and _SIDES.get(note.words[-1]) == which:
                return _number(note.lines[0])
        return None

    def check(self, value: Value, board: Board) -> None:
        """Refuse a board of another size than is given, or one that may have lost a row."""
        for which, found in ("width", board.width), ("height", board.height):
            if (given := self.side(which)) not in (None, found):
                raise value.lines[0].error(f"the {which} is given as {given}, but is {found}")
        pieces = set(board.pieces.values())
        beside = [] if value.name else self.notes  # A board with a name has all its rows in it.
        for name, (line, *_) in (value, *beside):
            if _is_row(name, board.width, pieces):
                raise line.error(f"{quoted(name)} could be a row, but has ':' or '=' after it")
        for name, (line, *_) in beside:
            # A row may have a kind to itself, but a number with other digits is only a number.
            cells = set(CELL.findall(line.text))
            kinds = pieces | cells if pieces & cells and _number(line) is None else pieces
            if _is_row(line.text, board.width, kinds):
                row = quoted(line.text.strip())
                raise line.error(f"{row} could be a row: put {quoted(name)} on a line of its own")


def _is_row(text: str, width: int, pieces: set[str]) -> bool:
    cells = CELL.findall(text)
    return len(cells) == width > 1 and pieces.issuperset(cells)


def sort_values(lines: Sequence[Line]) -> Sorted:
    loose: list[Line] = []
    named, notes = [], []
    for value in values(lines):
        if not value.name or _ROW_NAME.fullmatch(value.name):
            loose += value.lines
        elif _is_note(value):
            notes.append(Value(value.name, value.lines[:1]))
            loose += value.lines[1:]
        elif _filled(value.lines):
            named.append(value)
    if boards := [value for value in named if _BOARD_WORDS.intersection(value.words)]:
        _check_no_rows(loose, boards[0])
        return Sorted(boards, notes)
    if not named:
        if not _filled(loose) and len(notes) == 1:
            return Sorted(notes, [])  # A board of one row.
        return Sorted([Value("", loose)], notes)
    if len(named) > 1:
        first, second = (quoted(value.name) for value in named[:2])
        raise named[1].lines[0].error(f"{first} or {second} could be the board: name it `board`")
    [value] = named
    if {"columns", "cols"}.intersection(value.words):
        cause = "could run up or down: write the board as rows, from the top"
        raise value.lines[0].error(f"{quoted(value.name)} {cause}")
    if sum(map(is_regular, _filled(loose))) > 1:  # These are the rows, so the name is in a title.
        (number, text), *rest = value.lines
        titled = sorted([*loose, Line(number, f"{value.name}: {text}"), *rest], key=itemgetter(0))
        return Sorted([Value("", titled)], notes)
    _check_no_rows(loose, value)
    return Sorted(named, notes)


def _filled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if WORD.search(line.text)]


def _number(line: Line) -> int | None:
    text = " ".join(WORD.findall(line.text))
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def _is_note(value: Value) -> bool:
    """Whether the name has a short value of its own, as in "Score: 44", and not a board."""
    first, *rest = value.lines
    if not WORD.search(first.text) or re.match(r"\s*[\[({]", first.text):
        return False
    if rest and rest[0].number == first.number:
        return False  # A string with "\n" in it.
    rest = _filled(rest)
    if not _BOARD_WORDS.intersection(value.words):
        has_rows = "/" in first.text and all(map(is_regular, rows_in([first])))
        return bool(rest) or not has_rows
    if _number(first) is None:
        return False
    is_side = value.words[-1] in _SIDES
    return is_side or (bool(rest) and width_of(rest[0].text) != width_of(first.text))


def _check_no_rows(loose: Sequence[Line], board: Value) -> None:
    """Titles and code may stand beside a named board, but not more of its rows."""
    balls = {cell for line in board.lines for cell in CELL.findall(line.text)}
    for line in _filled(loose):
        cells = CELL.findall(line.text)
        if len(cells) > 1 and is_regular(line) and balls.issuperset(cells):
            raise line.error(f"this could be a row, but it is outside {quoted(board.name)}")
