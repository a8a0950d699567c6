"""Boards from Simon Tatham's Same Game: its game IDs, links to them, and its saved games."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote

from games.common.notation import COMMENT, WORD, Line, quoted
from games.common.syntax import values
from games.marbles.cells import board_of
from games.marbles.rules import EMPTY, Board

_GAME_ID = re.compile(r"\b([0-9]{1,4})x([0-9]{1,4})(?:c([0-9]))?(?:s[12])?r?([:#])(?= ?\w)")
_SAVED_FIELD = re.compile(r"([A-Z]+) ?:[0-9]+:(.*)")
_SAVED_MOVE = re.compile(r"M[0-9]{1,9}(?:,[0-9]{1,9})*")


def boards_in(lines: Sequence[Line]) -> list[Board]:
    """The boards, if these lines are in one of Same Game's forms."""
    if any(line.text.startswith("SAVEFILE:") for line in lines):
        return [_saved_board(lines)]
    lines = [Line(number, unquote(text)) for number, text in lines if not COMMENT.match(text)]
    starts = [index for index, line in enumerate(lines) if _GAME_ID.search(line.text)]
    return [_from_id(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def _from_id(lines: Sequence[Line]) -> Board:
    """In a game ID the cells go row by row, and 0 is an empty one."""
    line = lines[0]
    text = " ".join(part.text for part in lines)
    _, width, height, kinds, mark, rest = _GAME_ID.split(text, maxsplit=1)
    if mark == "#":
        raise line.error("this is a random seed; copy the game ID from Game > Specific instead")
    # The ID ends where another named value begins. The bracket keeps its cells out of that name.
    own = values([Line(line.number, f"[{rest}")])[0].lines[0].text
    cells, width, height = WORD.findall(own.rstrip(">.")), int(width), int(height)
    for cell in cells:
        if len(cell) > 1 or not "0" <= cell <= (kinds or "9"):
            raise line.error(f"{quoted(cell)} is not a colour from 1 to {kinds or 9}")
    if len(cells) != width * height or not cells:
        raise line.error(f"a {width}x{height} game ID has {width * height} cells, not {len(cells)}")
    cells = [cell.replace("0", EMPTY) for cell in cells]
    return board_of([(line, cells[start : start + width]) for start in range(0, len(cells), width)])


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
    board = start = _from_id([Line(cells.number, game_id)])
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
