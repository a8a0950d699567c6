"""Marbles the slow and obvious way, as a second opinion. It shares no code with the engine."""


def touching(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def within_blast(one, other):
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


class Model:
    def __init__(self, rows):
        self.height = len(rows)
        self.grid = {}
        for row, text in enumerate(rows):
            column = -1
            for sign in text:
                if sign in "*!":
                    self.grid[column, row] += sign
                else:
                    column += 1
                    if sign != ".":
                        self.grid[column, row] = sign
        self.score = 0

    def kind(self, cell):
        """What the piece in this cell groups with: None for ice, a stone or nothing."""
        piece = self.grid.get(cell, "@")
        return None if piece == "@" or "*" in piece else piece[0]

    def group(self, cell):
        if self.kind(cell) is None:
            return set()
        alike = [other for other in self.grid if self.kind(other) == self.kind(cell)]
        group = [cell]
        for ball in group:
            group += [other for other in alike if touching(ball, other) and other not in group]
        return set(group)

    def playable(self):
        """Every ball that has one of its kind above, below or beside it."""
        return {
            (x, y)
            for x, y in self.grid
            for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            if self.kind((x, y)) and self.kind((x, y)) == self.kind(other)
        }

    def play(self, cell):
        if not self.kind(cell) or len(group := self.group(cell)) < 2:
            raise ValueError("no group there")
        self.score += len(group) * (len(group) - 1)
        bombs = [ball for ball in group if "!" in self.grid[ball]]
        for other, piece in list(self.grid.items()):
            if other in group or any(within_blast(other, bomb) for bomb in bombs):
                del self.grid[other]
            elif piece == "@" and any(touching(other, ball) for ball in group):
                self.grid.pop(other)
            elif "*" in piece and any(touching(other, ball) for ball in group):
                self.grid[other] = piece[0]
        while self.drop_one_row() or self.close_one_gap():
            pass

    def drop_one_row(self):
        hanging = [
            (x, y) for x, y in self.grid if y + 1 < self.height and (x, y + 1) not in self.grid
        ]
        for x, y in hanging:
            self.grid[x, y + 1] = self.grid.pop((x, y))
        return bool(hanging)

    def close_one_gap(self):
        used = {x for x, _ in self.grid}
        for gap in range(max(used, default=0)):
            if gap not in used:
                self.grid = {(x - 1 if x > gap else x, y): p for (x, y), p in self.grid.items()}
                return True
        return False
