"""How the board looks, at rest and while its balls fall and slide."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from math import cos, sin, tau
from pkgutil import get_data
from typing import NamedTuple

import numpy as np

from games.marbles.boards import HEIGHT, WIDTH
from games.marbles.rules import BOMB, EMPTY, ICE, STONE, Board, Cell, Effect
from palmsim import BOLD, INK, LARGE_BOLD, PAPER, Bitmap, Rect, Screen, bitmaps

CELL = 13
AREA = Rect(2, 16, WIDTH * CELL, HEIGHT * CELL)
_COUNT_WIDTH = 22
_FALL_TICKS, _SLIDE_TICKS = 12, 9
POINTS_TICKS, CLEARED_TICKS, POUR_TICKS = 60, 130, 28


@cache
def _art() -> dict[str, Bitmap]:
    return bitmaps((get_data("palmsim_assets", "marbles.txt") or b"").decode())


@cache
def piece_picture(look: int, mark: str) -> Bitmap:
    """A ball in one of four looks, with the mark of its trouble if it has one."""
    sheet, art = Screen(), _art()
    if mark == ICE:
        sheet.bitmap(0, 0, art["ice"])
        sheet.bitmap(2, 2, art[f"small-{look}"])
    elif mark == BOMB:
        sheet.bitmap(0, 0, art["bomb"])
        sheet.bitmap(1, 4, art[f"small-{look}"])
    else:
        sheet.bitmap(0, 0, art["stone" if mark == STONE else f"ball-{look}"])
    return sheet.pixels[:CELL, :CELL].copy()


@cache
def lit_picture(look: int) -> Bitmap:
    """A ball of the chosen group. The black cells join up, and the ball still shows its kind."""
    sheet, art = Screen(), _art()
    sheet.rect((-1, -1, CELL + 1, CELL + 1))
    sheet.rect((1, 1, 10, 10), PAPER, (3, 1, 1))
    sheet.bitmap(2, 2, art[f"small-{look}"])
    return sheet.pixels[:CELL, :CELL].copy()


@lru_cache(maxsize=4)
def kinds_of(start: Board) -> str:
    """The kinds in the order of their looks. A to D keep theirs; others take the rest."""
    present = {piece[0] for piece in start.pieces.values()} - {STONE}
    others = iter(sorted(present - set("ABCD")))
    return "".join(kind if kind in present else next(others, EMPTY) for kind in "ABCD")


def cell_bounds(board: Board, cell: Cell) -> Rect:
    """A board smaller than the screen's sits at the bottom left."""
    row = cell[1] + HEIGHT - board.height
    return Rect(AREA.x + CELL * cell[0], AREA.y + CELL * row, CELL, CELL)


def cell_at(board: Board, x: int, y: int) -> Cell:
    return (x - AREA.x) // CELL, (y - AREA.y) // CELL - HEIGHT + board.height


def _picture_of(piece: str, kinds: str) -> Bitmap:
    return piece_picture(kinds.find(piece[0]), STONE if piece == STONE else piece[1:])


@lru_cache(maxsize=4 * WIDTH)
def _column_picture(stack: tuple[str, ...], kinds: str) -> Bitmap:
    """A move leaves most columns as they were."""
    above = np.zeros((CELL * (HEIGHT - len(stack)), CELL), np.uint8)
    return np.concatenate([above, *(_picture_of(piece, kinds) for piece in reversed(stack))])


class Motion(NamedTuple):
    """A moment between two boards: each piece is part of the way from where it was."""

    origins: list[Cell]
    fallen: float = 0.0
    slid: float = 0.0


def motions(before: Board, removed: frozenset[Cell], after: Board) -> Iterator[Motion]:
    """A motion for each tick. Pieces keep their order, so the survivors pair off with `after`'s."""
    origins = [cell for cell in before.pieces if cell not in removed]
    journeys = list(zip(origins, after.pieces, strict=True))
    if any(start[1] != end[1] for start, end in journeys):
        yield from (Motion(origins, (tick / _FALL_TICKS) ** 2) for tick in range(_FALL_TICKS))
    if any(start[0] != end[0] for start, end in journeys):
        yield from (Motion(origins, 1.0, tick / _SLIDE_TICKS) for tick in range(_SLIDE_TICKS))


def draw_board(screen: Screen, board: Board, kinds: str, motion: Motion | None) -> None:
    for column, stack in enumerate(board.columns):
        screen.paste(AREA.x + CELL * column, AREA.y, _column_picture(stack, kinds))
    if motion is None:
        return
    journeys = [
        pair for pair in zip(motion.origins, board.pieces, strict=True) if pair[0] != pair[1]
    ]
    for _, end in journeys:
        screen.rect(cell_bounds(board, end), PAPER)
    for start, end in journeys:
        x, y, *_ = cell_bounds(board, start)
        x += round(CELL * (end[0] - start[0]) * motion.slid)
        y += round(CELL * (end[1] - start[1]) * motion.fallen)
        screen.paste(x, y, _picture_of(board.pieces[end], kinds))


def draw_effect(screen: Screen, board: Board, kinds: str, effect: Effect) -> None:
    """Light a group, and grey out whatever else would go with it."""
    for cell in effect.removed - effect.group:
        screen.checker(cell_bounds(board, cell), PAPER)
    for cell in effect.group:
        x, y, *_ = cell_bounds(board, cell)
        screen.rect((x - 1, y - 1, CELL + 1, CELL + 1))
        screen.paste(x, y, lit_picture(kinds.find(board.pieces[cell][0])))


def draw_points(screen: Screen, age: int, *, where: Rect, points: int) -> None:
    """What a group scored, rising from where it was."""
    text = f"+{points:,}"
    width, (x, y) = BOLD.width(text) + 5, where.centre
    x = max(AREA.x, min(x - width // 2, AREA.right - width))
    label = Rect(x, max(AREA.y + 2, y - 8 - age // 5), width, 12)
    screen.rect(label.grown(2), PAPER, (2, 1))
    screen.rect(label, INK, (1,))
    screen.text(label.x + 3, label.y, text, BOLD, PAPER)


def draw_cleared(screen: Screen, age: int, *, caption: str) -> None:
    """Three rings of marbles burst from behind a banner."""
    for ring in range(3):
        reach = 2 * (age - 14 * ring)
        for spoke in range(12 if reach > 0 else 0):
            angle = (spoke + ring / 2) * tau / 12
            x, y = 74 + round(reach * cos(angle)), 70 + round(reach * sin(angle))
            if AREA.y <= y <= AREA.bottom - CELL:
                screen.bitmap(x, y, _art()[f"ball-{spoke % 3}"])
    spread = min(80, 10 * (age + 1))
    screen.rect((80 - spread, 60, 2 * spread, 32))
    screen.text(81, 62, "Cleared!", LARGE_BOLD, PAPER, align="centre")
    screen.text(81, 78, caption, BOLD, PAPER, align="centre")


def draw_pouring(screen: Screen, age: int, *, board: Board, kinds: str) -> None:
    """A new board drops in, a column after a column."""
    screen.rect(AREA, PAPER)
    for column, stack in enumerate(board.columns):
        fallen = min(1, max(0, age - column) / (POUR_TICKS - WIDTH)) ** 2
        hidden = round(AREA.height * (1 - fallen))
        screen.paste(AREA.x + CELL * column, AREA.y, _column_picture(stack, kinds)[hidden:])


def counts_width(kinds: str) -> int:
    return _COUNT_WIDTH * len(kinds.replace(EMPTY, ""))


def draw_counts(screen: Screen, right: int, board: Board, kinds: str) -> None:
    """How many balls of each kind are left, at the end of the status line."""
    left = Counter(piece[0] for piece in board.pieces.values())
    x = right - counts_width(kinds) + 2
    for look, kind in enumerate(kinds):
        if kind != EMPTY:
            screen.bitmap(x, 149, _art()[f"small-{look}"])
            screen.text(x + 10, 147, str(left[kind]))
            x += _COUNT_WIDTH
