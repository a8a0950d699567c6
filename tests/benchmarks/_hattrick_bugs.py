"""A Hat Trick engine of the kind that a tester would write, and mistakes to make in it."""

from games.hattrick.strategies import Machine

RANKS = "A23456789TJQK"
BELOW = {0: 3, 1: 5, 2: 7, 3: 9, 4: 10, 5: 12, 6: 13, 7: 15, 8: 16} | {
    place: place + 9 for place in range(9, 18)
}
WORTH = [2000, 5000, 3000] + [500] * 6 + [400] * 9 + [300] * 10


class Engine:
    def __init__(self, deal):
        self.table, self.top, self.pile = list(deal[:28]), deal[28], list(deal[29:])
        self.points = self.ticks = self.streak = 0
        self.taken = False

    def seconds(self):
        return max(0, 84 - self.ticks // 100)

    def over(self):
        return self.taken or self.seconds() == 0

    def total(self):
        return self.points + 100 * len(self.pile) + 100 * self.seconds()

    def covered(self, place):
        return place in BELOW and any(self.table[BELOW[place] : BELOW[place] + 2])

    def fits(self, card):
        return (RANKS.index(card[0]) - RANKS.index(self.top[0])) % 13 in (1, 12)

    def worth(self, place):
        return WORTH[place]

    def wait(self, seconds):
        self.ticks += round(100 * seconds)

    def draw(self):
        if not self.pile:
            raise ValueError("no pile")
        self.top, self.streak = self.pile.pop(0), 0

    def take(self, card):
        place = self.table.index(card)
        if self.covered(place) or not self.fits(card):
            raise ValueError("not now")
        self.points += self.worth(place)
        self.table[place], self.top = None, card
        self.streak += 1

    def play(self, move):
        if self.over():
            raise ValueError("over")
        if move == "take":
            self.taken = True
        elif move == "draw":
            self.draw()
        elif move[0] == "+":
            self.wait(float(move))
        else:
            self.take(move)


class Right(Machine):
    engine = Engine

    def start(self, position):
        self.mine = self.engine(position.deal)

    def play(self, move):
        self.mine.play(move)

    def compare(self, position):
        mine = self.mine
        assert {p: card for p, card in enumerate(mine.table) if card} == position.table
        assert (mine.top, mine.total()) == (position.face_up, position.total)
        assert mine.over() == position.over


RIGHT, BUGS = [Right], {}


def bug(name, method, when, wrong):
    """Where `when` holds, the method gives `wrong`. Both take the method's own arguments."""

    def mistaken(*arguments):
        return (wrong if when(*arguments) else getattr(Engine, method))(*arguments)

    engine = type("Wrong", (Engine,), {method: mistaken})
    BUGS[f"Hat Trick: {name}"] = type("Against", (Right,), {"engine": engine})


def left(game):
    return sum(map(bool, game.table))


def yes(*_):
    return True


def no(*_):
    return False


def extra(game, place):
    return WORTH[place] + 100


def short(game):
    return Engine.total(game) - 100


bug("no king on an ace", "fits", lambda g, card: card[0] + g.top[0] == "KA", no)
bug("a two goes on a king", "fits", lambda g, card: card[0] + g.top[0] == "2K", yes)
bug("one pair of cards is refused", "fits", lambda g, card: card + g.top == "JDTS", no)
bug("one pair of cards is allowed", "fits", lambda g, card: card + g.top == "ADQC", yes)
bug("a cover is missing", "covered", lambda g, place: place == 6 and not g.table[13], no)
bug("a peak waits for a far corner", "covered", lambda g, place: place == 2 and g.table[18], yes)
bug("a card's worth at one place", "worth", lambda g, p: (p, g.table[p]) == (7, "9S"), extra)
bug("a bonus for the centre peak last", "worth", lambda g, p: p == 1 and left(g) == 1, extra)
bug("a bonus for a long streak", "worth", lambda g, p: g.streak >= 20, extra)
bug("the pile's last card stays", "draw", lambda g: len(g.pile) == 1, no)
bug("no drawing on a clear table", "draw", lambda g: not left(g), no)
bug("a win with no draw is short", "total", lambda g: not left(g) and len(g.pile) == 23, short)
bug("a win on the last card is short", "total", lambda g: left(g) + len(g.pile) == 0, short)
bug("a total stops at 30,000", "total", lambda g: Engine.total(g) > 30_000, lambda g: 30_000)
bug("Take Score at one second", "total", lambda g: g.taken and g.seconds() == 37, short)
bug("a win in the last second", "total", lambda g: not left(g) and g.seconds() == 1, short)
bug("a win stops the clock", "wait", lambda g, seconds: not left(g), no)
bug("short waits are lost", "wait", lambda g, seconds: seconds < 0.1, no)
bug("play goes on at 84 seconds", "over", lambda g: g.ticks == 8400, no)
bug(
    "being stuck ends the game",
    "over",
    lambda g: (
        not g.pile
        and left(g)
        and not any(card and not g.covered(p) and g.fits(card) for p, card in enumerate(g.table))
    ),
    yes,
)
