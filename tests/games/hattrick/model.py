"""Hat Trick the slow and obvious way, as a second opinion. It shares no code with the engine."""

from fractions import Fraction
from math import ceil

# Each mark is a card. It is covered by the marks diagonally below it.
PICTURE = """\
   x     x     x
  x x   x x   x x
 x x x x x x x x x
x x x x x x x x x x
"""
SPOTS = [
    (row, column)
    for row, line in enumerate(PICTURE.splitlines())
    for column, mark in enumerate(line)
    if mark == "x"
]
PEAK_POINTS = {3: 2000, 9: 5000, 15: 3000}
ROW_POINTS = {1: 500, 2: 400, 3: 300}
LADDER = "A23456789TJQKA"


class Model:
    def __init__(self, deal):
        self.table = dict(zip(SPOTS, deal[:28], strict=True))
        self.face_up, *self.pile = deal[28:]
        self.card_points = 0
        self.seconds_used = Fraction(0)
        self.score_taken = False

    def clock(self):
        return max(0, ceil(84 - self.seconds_used))

    def over(self):
        return self.score_taken or self.seconds_used >= 84

    def total(self):
        return self.card_points + 100 * len(self.pile) + 100 * self.clock()

    def free(self):
        """The spots with nothing below them, from left to right."""
        spots = [
            (row, column)
            for row, column in self.table
            if (row + 1, column - 1) not in self.table and (row + 1, column + 1) not in self.table
        ]
        return sorted(spots, key=lambda spot: spot[1])

    def takeable(self):
        return {
            card: spot
            for spot in self.free()
            for card in [self.table[spot]]
            if card[0] + self.face_up[0] in LADDER or self.face_up[0] + card[0] in LADDER
        }

    def play(self, move):
        if self.over():
            raise ValueError("the game is over")
        if move == "take":
            self.score_taken = True
        elif move.startswith("+"):
            self.seconds_used += Fraction(move)
        elif move == "draw" and self.pile:
            self.face_up = self.pile.pop(0)
        elif move in self.table.values() and (spot := self.takeable().get(move)):
            row, column = spot
            self.card_points += ROW_POINTS[row] if row else PEAK_POINTS[column]
            self.face_up = self.table.pop(spot)
        else:
            raise ValueError(f"{move} is not allowed")
