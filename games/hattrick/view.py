"""How the cards and the clock look."""

from functools import cache, lru_cache
from typing import Literal, TypeAlias

import numpy as np

from games.hattrick.rules import OFFSETS, ROWS, SECONDS, TICKS_PER_SECOND, Position
from palmsim import BOLD, INK, LARGE_BOLD, PAPER, STANDARD, Bitmap, Rect, Screen

WIDTH, HEIGHT = 15, 21
PLACES = [
    Rect(8 * OFFSETS[place], 17 + 22 * row, WIDTH, HEIGHT)
    for row, places in enumerate(ROWS)
    for place in places
]
PILE = Rect(62, 110, WIDTH, HEIGHT)
FACE_UP = PILE.moved(22, 0)
BAR = Rect(1, 137, 158, 4)
DEAL = Rect(53, 52, 54, 17)
SIGN = Rect(30, 41, 100, 39)

Style: TypeAlias = Literal["free", "covered", "dotted", "back"]

_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_COVERED_GREY = 5


@cache
def _picture(card: str, style: Style) -> Bitmap:
    sheet, inside = Screen(), Rect(1, 1, WIDTH - 2, HEIGHT - 2)
    if style == "dotted":
        sheet.frame(inside, dotted=True)
    else:
        sheet.rect(inside.grown(1), 9 if style == "covered" else INK, (1,))
        sheet.rect(inside, _COVERED_GREY if style == "covered" else PAPER)
    if style == "back":
        sheet.checker(inside.grown(-1))
    else:
        sign = STANDARD.mask(_SUIT_SIGNS[card[1]])
        sign = sign[np.flatnonzero(sign.any(axis=1))[0] :]
        sheet.text((WIDTH + 2 - BOLD.width(card[0])) // 2, 0, card[0], BOLD)
        sheet.stencil(3, 10, sign)
    return sheet.pixels[:HEIGHT, :WIDTH].copy()


def _draw_card(screen: Screen, bounds: Rect, card: str, style: Style) -> None:
    screen.paste(bounds.x, bounds.y, _picture("" if style == "back" else card, style))


def _draw_space(screen: Screen, bounds: Rect) -> None:
    screen.frame(bounds.grown(-1), 9, dotted=True)


@lru_cache(maxsize=2)
def _peaks(deal: tuple[str, ...], gone: frozenset[int], depth: int, hidden: bool) -> Bitmap:
    sheet, position = Screen(depth), Position(deal, gone)
    free = position.free
    covered: Style = "dotted" if depth == 1 else "covered"
    for place, card in position.table.items():
        style: Style = "free" if place in free else covered
        _draw_card(sheet, PLACES[place], card, "back" if hidden else style)
    return sheet.pixels[PLACES[0].y : PLACES[-1].bottom]


def draw_table(screen: Screen, position: Position, *, hidden: bool) -> None:
    """Every card. While the game is paused they lie face down."""
    screen.paste(0, PLACES[0].y, _peaks(position.deal, position.gone, screen.depth, hidden))
    _draw_card(screen, FACE_UP, position.face_up, "back" if hidden else "free")
    if position.pile:
        _draw_card(screen, PILE, "", "back")
    else:
        _draw_space(screen, PILE)
    screen.text(PILE.x - 4, PILE.y + 5, str(len(position.pile)), BOLD, align="right")
    screen.text(1, 109, "Score")
    screen.text(1, 120, f"{position.card_points:,}", BOLD)


@cache
def _spaces() -> Bitmap:
    sheet = Screen()
    for bounds in (*PLACES, PILE, FACE_UP):
        _draw_space(sheet, bounds)
    sheet.rect(DEAL.grown(4), PAPER, (3, 1, 1))
    return sheet.pixels[PLACES[0].y : PILE.bottom]


def draw_empty_table(screen: Screen) -> None:
    screen.paste(0, PLACES[0].y, _spaces())


def draw_clock(screen: Screen, position: Position, *, timed: bool) -> None:
    if not timed:
        screen.text(159, 115, "Untimed", align="right")
        return
    screen.text(159, 113, str(position.seconds_left), LARGE_BOLD, align="right")
    screen.text(143, 116, "Time", align="right")
    whole = SECONDS * TICKS_PER_SECOND
    screen.frame(BAR)
    screen.rect(BAR._replace(width=round(BAR.width * (whole - position.ticks) / whole)), 11)


def draw_sign(screen: Screen, heading: str, advice: str) -> None:
    """A few words in the middle of the table."""
    screen.rect(SIGN.grown(2), PAPER, (3, 1, 1))
    screen.rect(SIGN.grown(1), INK, (3, 1, 1))
    screen.rect(SIGN, PAPER, (2, 1))
    screen.text(80, SIGN.y + 8, heading, BOLD, align="centre")
    screen.text(80, SIGN.y + 20, advice, align="centre")
