"""What Hat Trick sounds like. A tune is its notes, each in hertz and milliseconds."""

from itertools import takewhile
from typing import TypeAlias

from games.hattrick.rules import DRAW, ROWS, TICKS_PER_SECOND, Position
from games.hattrick.view import LAST_SECONDS

Tune: TypeAlias = list[tuple[int, int]]

RIFFLE = [(220, 14), (165, 14)] * 5
REFUSAL = [(160, 50)]
_FANFARE = [(784, 70), (1047, 70), (1319, 70), (1568, 140), (1319, 70), (1568, 70), (2093, 240)]


def of_last_turn(turns: list[str], position: Position) -> Tune:
    """Each card since the last draw is a step higher, and a peak adds its fifth."""
    run = len(list(takewhile(lambda turn: turn != DRAW, reversed(turns))))
    if not run:
        return [(330, 20)]
    hertz = 385 + 55 * run
    if position.cleared:
        return [(hertz, 30), *_FANFARE]
    return [(hertz, 30), (hertz * 3 // 2, 110)] if position.top in ROWS[0] else [(hertz, 30)]


def of_clock(position: Position) -> Tune:
    if position.over:
        return [(294, 120), (196, 300)]
    if position.seconds_left > LAST_SECONDS or position.ticks % TICKS_PER_SECOND:
        return []
    return [(2637, 25 if position.seconds_left > 3 else 90)]  # Above any run's note.
