"""How the cards and the clock look, and how the cards move."""

from functools import cache, lru_cache
from math import cos, pi, sin
from typing import Literal, TypeAlias

import numpy as np

from games.hattrick.rules import OFFSETS, POINTS, ROWS, SECONDS, TICKS_PER_SECOND, Position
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
LAST_SECONDS = 10

Style: TypeAlias = Literal["free", "covered", "dotted", "back"]

_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_RULE = ["Clear the peaks: take cards one higher", "or lower than the face-up card."]
_BETWEEN_PEAKS = Rect(42, 19, 27, 17), Rect(90, 19, 27, 17)
# In ticks.
DEALING_TICKS, _DEALING_ONE, _SLIDING, _POINTS_SHOWN, _RIBBON = 15, 7, 14, 60, 110
_LAP, _BETWEEN_CARDS = 60, 2


def duration(before: Position, after: Position) -> int:
    if after.cleared and not before.cleared:
        return _RIBBON
    return _POINTS_SHOWN if after.top in ROWS[0] else _SLIDING


def card_name(card: str) -> str:
    """As a player writes it: 10♥."""
    return card[0].replace("T", "10") + _SUIT_SIGNS[card[1]]


# The cards at rest.


@cache
def _picture(card: str, style: Style) -> Bitmap:
    """Every face is ink on paper. A free card stands up on a shadow, and a covered one is flat."""
    sheet, inside = Screen(), Rect(1, 1, WIDTH - 2, HEIGHT - 2)
    if style == "dotted":
        sheet.frame(inside, dotted=True)
    else:
        sheet.rect(
            (0, 0, WIDTH, HEIGHT + (style == "free")), 6 if style == "covered" else INK, (1,)
        )
        sheet.rect(inside._replace(width=inside.width - (style == "free")), PAPER)
    if style == "back":
        sheet.checker(inside.grown(-1))
    else:
        sign = STANDARD.mask(_SUIT_SIGNS[card[1]])
        sign = sign[np.flatnonzero(sign.any(axis=1))[0] :]
        sheet.text((WIDTH + 2 - BOLD.width(card[0])) // 2, 0, card[0], BOLD)
        sheet.stencil(3, 10, sign)
    return sheet.pixels[: HEIGHT + 1, :WIDTH].copy()


def _draw_card(screen: Screen, bounds: Rect, card: str = "", style: Style = "free") -> None:
    """With no card, a back."""
    screen.paste(bounds.x, bounds.y, _picture(card, style if card else "back"))


def _draw_space(screen: Screen, bounds: Rect) -> None:
    screen.frame(bounds.grown(-1), 9, dotted=True)


@lru_cache(maxsize=2)
def _peaks(deal: tuple[str, ...], gone: frozenset[int], depth: int, hidden: bool) -> Bitmap:
    sheet, position = Screen(depth), Position(deal, gone)
    free = position.free
    covered: Style = "dotted" if depth == 1 else "covered"
    for place, card in position.table.items():
        _draw_card(
            sheet, PLACES[place], "" if hidden else card, "free" if place in free else covered
        )
    return sheet.pixels[PLACES[0].y : PLACES[-1].bottom + 1]


def draw_table(screen: Screen, position: Position, *, hidden: bool) -> None:
    """Every card. While the game is paused they lie face down."""
    screen.paste(0, PLACES[0].y, _peaks(position.deal, position.gone, screen.depth, hidden))
    if position.pile:
        _draw_card(screen, PILE)
    else:
        _draw_space(screen, PILE)
    screen.text(PILE.x - 4, PILE.y + 5, str(len(position.pile)), BOLD, align="right")
    screen.text(1, 109, "Score")
    screen.text(1, 120, f"{position.card_points:,}", BOLD)
    _draw_card(screen, FACE_UP, "" if hidden else position.face_up)


@cache
def _spaces() -> Bitmap:
    sheet = Screen()
    for bounds in PLACES:
        _draw_space(sheet, bounds)
    sheet.rect(DEAL.grown(4), PAPER, (3, 1, 1))
    return sheet.pixels[PLACES[0].y : PLACES[-1].bottom]


def draw_empty_table(screen: Screen, *, timed: bool) -> None:
    screen.paste(0, PLACES[0].y, _spaces())
    screen.lines(2, 113, _RULE)
    screen.text(2, 147, f"{SECONDS} seconds" if timed else "Untimed", BOLD)


# The cards in motion.


def _between(start: Rect, end: Rect, share: float) -> Rect:
    """Quick at first, so that the frame of the tap itself shows an answer."""
    share = 1 - (1 - min(share, 1)) ** 2
    return start.moved(round((end.x - start.x) * share), round((end.y - start.y) * share))


def draw_deal(screen: Screen, age: int, *, position: Position) -> None:
    """They leave the pile one after another, and each shows its face as it lands."""
    ticks = age + 1
    stagger = (DEALING_TICKS - _DEALING_ONE) / len(PLACES)
    shares = {bounds: (ticks - stagger * n) / _DEALING_ONE for n, bounds in enumerate(PLACES)}
    for bounds, share in (shares | {FACE_UP: 0}).items():
        if share < 1:
            screen.rect(bounds._replace(height=HEIGHT + 1), PAPER)
    for bounds, share in shares.items():
        if 0 < share < 1:
            _draw_card(screen, _between(PILE, bounds, share))
    _draw_turning(screen, position.face_up, ticks / DEALING_TICKS)


def _draw_turning(screen: Screen, card: str, share: float) -> None:
    """From the pile, as a page turns: the back narrows to an edge, and the face widens from it."""
    picture = _picture(card, "free") if share > 0.5 else _picture("", "back")
    width = max(5, round(WIDTH * abs(cos(pi * share))))
    x = PILE.x + round((FACE_UP.x - PILE.x) * share) + (WIDTH - width) // 2
    columns = [round(column * (WIDTH - 1) / (width - 1)) for column in range(width)]
    screen.paste(x, PILE.y - round(5 * sin(pi * share)), picture[:, columns])


def _draw_ribbon(screen: Screen, deal: tuple[str, ...], ticks: int) -> None:
    """A ribbon of cards runs out from under the face-up one, once round the table, and back."""
    for number in range((_RIBBON - _SLIDING - _LAP) // _BETWEEN_CARDS):
        angle = 2 * pi * (ticks - number * _BETWEEN_CARDS) / _LAP
        if 0 < angle < 2 * pi:
            height = (1 - cos(angle)) / 2
            across = 68 * sin(angle) - 12 * height**0.5  # The pile is right of the middle.
            _draw_card(screen, FACE_UP.moved(round(across), round(-93 * height)), deal[number])


def draw_move(screen: Screen, age: int, *, before: Position, after: Position) -> None:
    """Over the table at rest."""
    ticks = age + 1
    if after.cleared and not before.cleared:
        _draw_ribbon(screen, after.deal, ticks - _SLIDING)
    if after.top in ROWS[0] and ticks < _POINTS_SHOWN:
        low = Rect(PLACES[after.top].x - 14, 26, 43, 13)
        _draw_badge(screen, _between(low, low.moved(0, -9), ticks / 30), f"+{POINTS[after.top]:,}")
    if ticks < _SLIDING:
        _draw_card(screen, FACE_UP, before.face_up)
    if after.draws > before.draws:
        _draw_turning(screen, after.face_up, ticks / _SLIDING)
    else:
        _draw_card(screen, _between(PLACES[after.top], FACE_UP, ticks / _SLIDING), after.face_up)


# The clock, and words on the table.


def _draw_badge(screen: Screen, bounds: Rect, text: str, *, lit: bool = True) -> None:
    font = LARGE_BOLD if bounds.height > LARGE_BOLD.height else BOLD
    screen.rect(bounds.grown(1), PAPER, (2, 1))
    screen.rect(bounds, INK, (2, 1))
    if not lit:
        screen.rect(bounds.grown(-1), PAPER, (1,))
    x = bounds.x + (bounds.width + 2 - font.width(text)) // 2
    screen.text(x, bounds.y + 1, text, font, PAPER if lit else INK)


def draw_clock(screen: Screen, position: Position, *, timed: bool) -> None:
    if not timed:
        screen.text(159, 115, "Untimed", align="right")
        return
    screen.text(159, 113, str(position.seconds_left), LARGE_BOLD, align="right")
    screen.text(143, 116, "Time", align="right")
    whole = SECONDS * TICKS_PER_SECOND
    screen.frame(BAR)
    screen.rect(BAR._replace(width=round(BAR.width * (whole - position.ticks) / whole)), 11)
    if 0 < position.seconds_left <= LAST_SECONDS:
        lit = position.ticks % TICKS_PER_SECOND < TICKS_PER_SECOND // 2
        for bounds in _BETWEEN_PEAKS:  # Where the eyes are, and no card ever lies.
            _draw_badge(screen, bounds, f":{position.seconds_left:02}", lit=lit)


def draw_sign(screen: Screen, heading: str, advice: str) -> None:
    """A few words in the middle of the table."""
    screen.rect(SIGN.grown(2), PAPER, (3, 1, 1))
    screen.rect(SIGN.grown(1), INK, (3, 1, 1))
    screen.rect(SIGN, PAPER, (2, 1))
    screen.text(80, SIGN.y + 8, heading, BOLD, align="centre")
    screen.text(80, SIGN.y + 20, advice, align="centre")
