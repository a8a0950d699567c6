"""The rules of Hat Trick.

Table cards are known by their places:

          0           1           2
        3   4       5   6       7   8
      9  10  11  12  13  14  15  16  17
    18  19  20  21  22  23  24  25  26  27

A move is a string: a card such as "TH", "draw", "take" for Take Score, or "+1.5" to let that
many seconds pass.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from games.common.errors import IllegalMoveError, NotationError
from games.common.numbers import Dealer

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
DRAW, TAKE = "draw", "take"

TABLE_SIZE = 28
PILE_SIZE = 23
ROWS = (range(3), range(3, 9), range(9, 18), range(18, 28))
POINTS = (2000, 5000, 3000, *[500] * 6, *[400] * 9, *[300] * 10)
BONUS = 100  # For each card left in the pile, and for each second left.
SECONDS = 84
TICKS_PER_SECOND = 100

_LEFT_COVERS = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))
COVERS = (*((left, left + 1) for left in _LEFT_COVERS), *[()] * 10)
# The place of each card from left to right, in half cards.
OFFSETS = (3, 9, 15, 2, 4, 8, 10, 14, 16, *range(1, 18, 2), *range(0, 19, 2))

_WAIT = re.compile(r"\+([0-9]{1,9})(?:\.([0-9]{1,2}))?")


def touches(card: str, other: str) -> bool:
    """Whether two cards are one rank apart. The ace is both high and low."""
    return abs(RANKS.index(card[0]) - RANKS.index(other[0])) in (1, len(RANKS) - 1)


def wait_move(ticks: int) -> str:
    """The move that lets this many hundredths of a second pass."""
    return f"+{ticks / TICKS_PER_SECOND:.2f}".rstrip("0").rstrip(".")


@lru_cache
def _free_places(gone: frozenset[int]) -> tuple[int, ...]:
    places = (p for p in range(TABLE_SIZE) if p not in gone and gone.issuperset(COVERS[p]))
    return tuple(sorted(places, key=OFFSETS.__getitem__))


@dataclass(frozen=True)
class Position:
    """A moment in a game. `deal` is the table from the top, the face-up card, then the pile."""

    deal: tuple[str, ...]
    gone: frozenset[int] = frozenset()
    draws: int = 0
    top: int = TABLE_SIZE  # Where in the deal the face-up card came from.
    ticks: int = 0
    score_taken: bool = False

    def __post_init__(self) -> None:
        if len(self.deal) != len(DECK) or set(self.deal) != set(DECK):
            raise NotationError("a deal is each of the 52 cards once, as codes such as 'TH'")

    @classmethod
    def numbered(cls, number: int) -> Self:
        """The deal with this number: the same on every machine and in every release."""
        return cls(tuple(Dealer(number).shuffled(list(DECK))))

    @property
    def face_up(self) -> str:
        return self.deal[self.top]

    @property
    def table(self) -> dict[int, str]:
        """The cards still on the table, by place."""
        return {place: self.deal[place] for place in range(TABLE_SIZE) if place not in self.gone}

    @property
    def pile(self) -> tuple[str, ...]:
        """The cards still to be drawn, the next one first."""
        return self.deal[TABLE_SIZE + 1 + self.draws :]

    @property
    def free(self) -> dict[int, str]:
        """The cards that nothing covers, by place, from left to right."""
        return {place: self.deal[place] for place in _free_places(self.gone)}

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The cards that can be taken, then "draw". Waiting and "take" are legal until `over`."""
        if self.over:
            return ()
        cards = tuple(card for card in self.free.values() if touches(card, self.face_up))
        return (*cards, DRAW) if self.pile else cards

    @property
    def cleared(self) -> bool:
        return len(self.gone) == TABLE_SIZE

    @property
    def seconds_left(self) -> int:
        return SECONDS - self.ticks // TICKS_PER_SECOND

    @property
    def over(self) -> bool:
        return self.score_taken or self.seconds_left == 0

    @property
    def card_points(self) -> int:
        """The points for the cards removed, which never fall."""
        return sum(POINTS[place] for place in self.gone)

    @property
    def score(self) -> int:
        """`card_points` plus 100 for each card in the pile, without the time bonus.

        It starts at 2,300, and falls by 100 with each draw.
        """
        return self.card_points + BONUS * len(self.pile)

    @property
    def total(self) -> int:
        """What Take Score is worth, the time bonus included."""
        return self.score + BONUS * self.seconds_left

    def play(self, *moves: str) -> Self:
        """The position after these moves. Raises IllegalMoveError, saying why."""
        position = self
        for move in moves:
            position = position._after(move)
        return position

    def _after(self, move: str) -> Self:
        if self.over:
            reason = "the score has been taken" if self.score_taken else "the time has run out"
            raise IllegalMoveError(f"the game is over: {reason}")
        if move == TAKE:
            return replace(self, score_taken=True)
        if move == DRAW:
            if not self.pile:
                raise IllegalMoveError("the draw pile is empty")
            return replace(self, draws=self.draws + 1, top=TABLE_SIZE + 1 + self.draws)
        if wait := _WAIT.fullmatch(str(move)):
            ticks = int(wait[1] + (wait[2] or "").ljust(2, "0"))
            return replace(self, ticks=min(self.ticks + ticks, SECONDS * TICKS_PER_SECOND))
        return self._without(move)

    def _without(self, card: str) -> Self:
        if card not in DECK:
            raise IllegalMoveError(f"{card!r} is not a card, 'draw', 'take' or a wait like '+1.5'")
        place = self.deal.index(card)
        if place >= TABLE_SIZE or place in self.gone:
            raise IllegalMoveError(f"{card} is not on the table")
        if covers := [self.deal[cover] for cover in COVERS[place] if cover not in self.gone]:
            raise IllegalMoveError(f"{card} is covered by {' and '.join(covers)}")
        if not touches(card, self.face_up):
            raise IllegalMoveError(f"{card} is not one higher or lower than {self.face_up}")
        return replace(self, gone=self.gone | {place}, top=place)

    def __str__(self) -> str:
        lines = []
        for row in ROWS:
            line = ""
            for place in row:
                line = line.ljust(2 * OFFSETS[place]) + self.table.get(place, "..")
            lines.append(line)
        return "\n".join([*lines, self.face_up, " ".join(self.pile)]).rstrip()
