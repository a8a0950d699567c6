"""Two plain engines, and 24 planted bugs, written without sight of the kit's strategies.

`RIGHT` lists the machines that must pass. `BUGS` maps a name to a machine that should fail.
"""

from games.hattrick.strategies import Machine as HatTrickMachine
from games.marbles.strategies import Machine as MarblesMachine
from games.marbles.strategies import boards

RANKS = "A23456789TJQK"
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))


class HatTrick:
    """Hat Trick, with time kept in hundredths of a second."""

    values = (2000, 5000, 3000) + (500,) * 6 + (400,) * 9 + (300,) * 10
    left_cover = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))

    def __init__(self, deal):
        self.table = dict(enumerate(deal[:28]))
        self.waste = [deal[28]]
        self.pile = list(deal[29:])
        self.points = self.elapsed = 0
        self.taken = False

    def free(self, place):
        if place >= 18:
            return True
        left = self.left_cover[place]
        return left not in self.table and left + 1 not in self.table

    def fits(self, card):
        return (RANKS.index(card[0]) - RANKS.index(self.waste[-1][0])) % 13 in (1, 12)

    def can_draw(self):
        return bool(self.pile)

    def moves(self):
        if self.over():
            return []
        cards = [card for place, card in self.table.items() if self.free(place) and self.fits(card)]
        return [*cards, "draw"] if self.can_draw() else cards

    def seconds(self):
        return max(0, 84 - self.elapsed // 100)

    def over(self):
        return self.taken or self.elapsed >= 8400

    def total(self):
        return self.points + 100 * (len(self.pile) + self.seconds())

    def turn_up(self, card):
        self.waste.append(card)

    def play(self, move):
        if self.over():
            raise ValueError("the game is over")
        if move == "take":
            self.taken = True
        elif move.startswith("+"):
            self.elapsed += round(float(move) * 100)
        elif move not in self.moves():
            raise ValueError("not a legal move")
        elif move == "draw":
            self.turn_up(self.pile.pop(0))
        else:
            place = next(place for place, card in self.table.items() if card == move)
            self.points += self.values[place]
            self.turn_up(self.table.pop(place))


class Marbles:
    """Marbles and Troubles, on a dict from (column, row) to piece."""

    def __init__(self, pieces, width, height):
        self.grid, self.width, self.height = dict(pieces), width, height
        self.score = 0

    def kind(self, cell):
        piece = self.grid.get(cell)
        return None if piece is None or piece == "@" or piece.endswith("*") else piece[0]

    def beside(self, cell):
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in SIDES]

    def around(self, cell):
        return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]

    def group(self, cell):
        kind = self.kind(cell)
        found = [cell] if kind else []
        for here in found:
            for there in self.beside(here):
                if self.kind(there) == kind and there not in found:
                    found.append(there)
        return found

    def movable(self):
        """Every cell that a tap would remove."""
        return {
            cell
            for cell in self.grid
            if self.kind(cell) and self.kind(cell) in map(self.kind, self.beside(cell))
        }

    def over(self):
        return not self.movable()

    def worth(self, size):
        return size * (size - 1)

    def touched(self, group):
        return {there for here in group for there in self.beside(here)}

    def blasted(self, group):
        return {c for here in group if self.grid[here].endswith("!") for c in self.around(here)}

    def remove(self, group):
        gone = set(group) | self.blasted(group)
        for cell in self.touched(group):
            piece = self.grid.get(cell, "")
            if piece == "@":
                gone.add(cell)
            elif piece.endswith("*"):
                self.grid[cell] = piece[0]
        for cell in gone:
            self.grid.pop(cell, None)

    def close_up(self, columns):
        return [column for column in columns if column]

    def settle(self):
        upward = range(self.height - 1, -1, -1)
        columns = [
            [self.grid[x, y] for y in upward if (x, y) in self.grid] for x in range(self.width)
        ]
        self.grid = {
            (x, self.height - 1 - up): piece
            for x, column in enumerate(self.close_up(columns))
            for up, piece in enumerate(column)
        }

    def play(self, move):
        group = self.group(tuple(move))
        if len(group) < 2:
            raise ValueError("no group there")
        self.score += self.worth(len(group))
        self.remove(group)
        self.settle()


class RightHatTrick(HatTrickMachine):
    engine = HatTrick

    def start(self, position):
        self.mine = self.engine(position.deal)

    def play(self, move):
        self.mine.play(move)

    def compare(self, position):
        mine = self.mine
        assert mine.table == dict(position.table)
        assert (mine.waste[-1], mine.pile) == (position.face_up, list(position.pile))
        assert set(mine.moves()) == set(position.legal_moves)
        assert (mine.points, mine.total()) == (position.card_points, position.total)
        assert (mine.seconds(), mine.over()) == (position.seconds_left, position.over)


class RightMarbles(MarblesMachine):
    engine = Marbles

    def start(self, board):
        self.mine = self.engine(board.pieces, board.width, board.height)

    def play(self, move):
        self.mine.play(move)

    def compare(self, board):
        mine = self.mine
        assert mine.grid == dict(board.pieces)
        assert mine.movable() == {cell for move in board.legal_moves for cell in board.group(move)}
        assert (mine.score, mine.over()) == (board.score, board.over)


class RightTroubles(RightMarbles):
    starts = boards(kinds=4, troubles=True)


RIGHT = [RightHatTrick, RightMarbles, RightTroubles]
BUGS = {}


def bug(machine):
    """Register an engine as a bug, to be driven by `machine`."""

    def register(engine):
        members = {"engine": engine, "__doc__": engine.__doc__, "__module__": __name__}
        BUGS[engine.__name__] = type(f"{engine.__name__}Machine", (machine,), members)
        return engine

    return register


# Hat Trick: bugs that show in many games.


@bug(RightHatTrick)
class OneWayWrap(HatTrick):
    """An ace goes on a king, but a king does not go on an ace."""

    def fits(self, card):
        return super().fits(card) and (card[0], self.waste[-1][0]) != ("K", "A")


@bug(RightHatTrick)
class PeaksInOrder(HatTrick):
    """The peaks are worth 2,000, 3,000 and 5,000 from left to right."""

    values = (2000, 3000, 5000, *HatTrick.values[3:])


@bug(RightHatTrick)
class CoverTypo(HatTrick):
    """Place 8 is covered by 15 and 16, copied from the entry before it."""

    left_cover = (3, 5, 7, 9, 10, 12, 13, 15, 15, *range(18, 27))


@bug(RightHatTrick)
class RoundedClock(HatTrick):
    """The clock rounds to the nearest second."""

    def seconds(self):
        return max(0, 84 - (self.elapsed + 50) // 100)


@bug(RightHatTrick)
class LastCardStays(HatTrick):
    """The last card of the pile cannot be drawn."""

    def can_draw(self):
        return len(self.pile) > 1


@bug(RightHatTrick)
class StuckEndsGame(HatTrick):
    """Being stuck with cards on the table ends the game without Take Score."""

    def over(self):
        playable = any(self.free(place) and self.fits(card) for place, card in self.table.items())
        return super().over() or bool(self.table and not self.pile and not playable)


# Hat Trick: rare bugs.


@bug(RightHatTrick)
class LateWhistle(HatTrick):
    """At exactly 84 seconds the game is still on."""

    def over(self):
        return self.taken or self.elapsed > 8400


@bug(RightHatTrick)
class ClearingStopsClock(HatTrick):
    """Time no longer passes once the table is clear."""

    def play(self, move):
        if self.table or self.over() or not move.startswith("+"):
            super().play(move)


@bug(RightHatTrick)
class ShortWaste(HatTrick):
    """The waste holds 51 cards, forgetting the first, so a win that uses the pile up overflows."""

    def turn_up(self, card):
        if len(self.waste) < 51:
            super().turn_up(card)


@bug(RightHatTrick)
class StaleMoves(HatTrick):
    """Moves are cached until the face-up rank changes, which a last draw may not do."""

    rank = cached = None

    def moves(self):
        if self.over() or self.rank != self.waste[-1][0]:
            self.rank, self.cached = self.waste[-1][0], super().moves()
        return self.cached


@bug(RightHatTrick)
class FourMoveBuffer(HatTrick):
    """The list of cards that can be taken has room for four, one a suit, not eight."""

    def moves(self):
        return [move for n, move in enumerate(super().moves()) if n < 4 or move == "draw"]


@bug(RightHatTrick)
class TimeoutLosesPile(HatTrick):
    """When time runs out on a cleared table, the pile's bonus is left out."""

    def total(self):
        return self.points if not self.table and not self.seconds() else super().total()


# Marbles: bugs that show in many games.


@bug(RightMarbles)
class FlatNeighbours(Marbles):
    """Neighbours are found by flat index, so the end of a row touches the start of the next."""

    def beside(self, cell):
        index = cell[1] * self.width + cell[0]
        return [divmod(index + step, self.width)[::-1] for step in (-1, 1, -self.width, self.width)]


@bug(RightMarbles)
class BytePoints(Marbles):
    """A move's points are held in a byte, which overflows from 17 balls."""

    def worth(self, size):
        return super().worth(size) % 256


@bug(RightMarbles)
class NegativeIndex(Marbles):
    """A tap at column or row -1 counts from the far side, as a list does."""

    def play(self, move):
        x, y = move
        super().play((x + self.width if x < 0 else x, y + self.height if y < 0 else y))


@bug(RightMarbles)
class SkipsNextColumn(Marbles):
    """Empty columns are deleted during the loop over them, so the second of a pair stays."""

    def close_up(self, columns):
        for x, column in enumerate(columns):
            if not column:
                del columns[x]
        return columns


@bug(RightTroubles)
class DiagonalThaw(Marbles):
    """Ice thaws and stones crumble at the corners of a group too."""

    def touched(self, group):
        return {there for here in group for there in self.around(here)}


@bug(RightTroubles)
class ThawsTooSoon(Marbles):
    """Ice thaws before the group is removed, so ice of the same kind goes with it."""

    def remove(self, group):
        for cell in self.touched(group):
            if self.grid.get(cell) == self.kind(group[0]) + "*":
                group = [*group, cell]
        super().remove(group)


# Marbles: rare bugs.


@bug(RightMarbles)
class ShortGroupBuffer(Marbles):
    """The flood fill has room for 64 balls, and leaves the rest."""

    def group(self, cell):
        return super().group(cell)[:64]


@bug(RightMarbles)
class OverSkipsTopRow(Marbles):
    """The test for the end looks up and right from rows 1 on, missing a pair along the top."""

    def over(self):
        return not any(
            y > 0 and self.kind((x, y)) in (self.kind((x, y - 1)), self.kind((x + 1, y)))
            for x, y in self.grid
            if self.kind((x, y))
        )


@bug(RightMarbles)
class ByteColumnMask(Marbles):
    """Emptied columns are noted in an 8-bit mask, so a gap from the ninth on stays open."""

    def close_up(self, columns):
        return [column for x, column in enumerate(columns) if column or x >= 8]


@bug(RightMarbles)
class StaleTopOfColumn(Marbles):
    """A column is taken to be alive if it was full, as if no move could take all ten balls."""

    def remove(self, group):
        self.full = {x for x, y in self.grid if self.height - y >= 10}
        super().remove(group)

    def close_up(self, columns):
        return [column for x, column in enumerate(columns) if column or x in self.full]


@bug(RightTroubles)
class OneBombAGroup(Marbles):
    """Only the first bomb found in a group goes off."""

    def blasted(self, group):
        return super().blasted([cell for cell in group if self.grid[cell].endswith("!")][:1])


@bug(RightTroubles)
class StoneColumnVanishes(Marbles):
    """A column with nothing but stones in it counts as empty."""

    def close_up(self, columns):
        return [column for column in columns if set(column) - {"@"}]
