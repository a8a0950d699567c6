"""The sample memos, known only by what they draw, as a player knows them."""

from functools import cache
from importlib.resources import files

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games.hattrick import Position, solve
from games.hattrick.rules import DRAW, OFFSETS, ROWS, SECONDS, TAKE
from palmsim.cli.console import Console
from palmsim.graphics.fonts import FONT_BY_NUMBER
from palmsim.pocketc.builtins.table import BY_NAME
from palmsim.pocketc.compiler import compile_source, title_of
from palmsim.pocketc.compiler.lexer import scan
from palmsim.pocketc.compiler.source import Source
from palmsim.pocketc.host import Action, Bitmap, Code, Event, Paint, Rectangle, StraightLine, Text
from palmsim.pocketc.machine import VirtualMachine
from palmsim.pocketc.status import Ended, Listening, Running, Sleeping
from palmsim.pocketc.values import as_text, from_text
from palmsim.storage.databases import Databases
from tests.palmsim.pocketc.recording import load_databases

TEXTS = [file.read_text("utf-8") for file in files("palmsim_assets").joinpath("samples").iterdir()]
MEMOS = {title_of(text): text for text in TEXTS}
LAST_BUILTIN_OF_3_0 = 114
# Each suit's pip, by its top row and its third.
SUITS = {(3, 5): "C", (1, 2): "D", (4, 3): "H", (1, 5): "S"}
BOLD = 1
PILE = 49, 137


@cache
def sample(name):
    return compile_source(MEMOS[name], includes=MEMOS.get)


class Player(Console):
    """A host that keeps what is still to be seen. Time passes only when it is told to."""

    def __init__(self, name, seed=1, databases=()):
        super().__init__(sample(name))
        load_databases(self, databases)
        self.machine = VirtualMachine(sample(name), self, seed)
        self.tick, self.shown, self.lines, self.lit = 0, [], [], False
        self.settle()

    def ticks(self):
        return self.tick

    def width(self, text, font):
        return FONT_BY_NUMBER[font].width(text)

    def perform(self, effect):
        match effect:
            case Action.CLEAR_GRAPHICS:
                self.shown, self.lines, self.lit = [], [], False
            case Rectangle(Paint.INVERT):
                self.lit = True
            case Rectangle(_, x, y, width, height):
                xs, ys = range(x, x + width), range(y, y + height)
                self.shown = [old for old in self.shown if old.x not in xs or old.y not in ys]
            case Text() | Bitmap():
                self.shown.append(effect)
            case StraightLine():
                self.lines.append(effect)

    def settle(self):
        """Run until it waits for the pen, or dozes with the same picture as a moment before."""
        before = None
        while not isinstance(status := self.machine.run(100_000), Listening):
            assert not isinstance(status, Ended | Running), status
            if before == self.shown:
                return
            before = list(self.shown)
            self.wake(status)

    def wake(self, sleep):
        """End a sleep, but leave the game's clock where it was."""
        assert isinstance(sleep, Sleeping)
        now, self.tick = self.tick, sleep.until
        self.machine.run(0)
        self.tick = now

    def stroke(self, *points):
        codes = [Code.PEN_DOWN, *[Code.PEN_MOVE] * (len(points) - 1), Code.PEN_UP]
        for code, point in zip(codes, [*points, points[-1]], strict=True):
            self.machine.post(Event(code, *point))
        self.settle()

    def wait(self, ticks):
        self.tick += ticks
        self.settle()

    @property
    def texts(self):
        return [thing for thing in self.shown if isinstance(thing, Text)]

    def tap(self, label):
        (text,) = [text for text in self.texts if text.text == label]
        self.stroke((text.x + 2, text.y + 4))

    def text_in(self, x, y, width, height):
        xs, ys = range(x, x + width), range(y, y + height)
        return "".join(text.text for text in self.texts if text.x in xs and text.y in ys)

    def card(self, x, y):
        """The card whose top left corner is here, or ""."""
        pips = [p for p in self.shown if isinstance(p, Bitmap) and (p.x, p.y) == (x + 3, y + 12)]
        suits = [SUITS[pip.rows[0].count("1"), pip.rows[2].count("1")] for pip in pips]
        return self.text_in(x, y, 15, 23) + "".join(suits)

    @property
    def table(self):
        return {place: card for place in range(28) if (card := self.card(*corner(place)))}

    @property
    def face_up(self):
        return self.card(72, 126)

    def result(self):
        return {
            text.text: int(self.text_in(70, text.y, 90, 1)) for text in self.texts if text.x == 30
        }


def corner(place):
    (row,) = [number for number, places in enumerate(ROWS) if place in places]
    return 8 * OFFSETS[place], 18 + 24 * row


def dealt(seed, databases=()):
    player = Player("Three Peaks", seed, databases)
    player.tap("Deal")
    return player


def read_deal(seed):
    """Turn the whole pile over, in a game of its own."""
    player = dealt(seed)
    cards = [*player.table.values(), player.face_up]
    for _ in range(23):
        player.stroke(PILE)
        cards.append(player.face_up)
    return Position(tuple(cards))


def assert_shows(player, position):
    assert player.table == position.table
    assert player.face_up == position.face_up
    assert player.text_in(36, 123, 26, 29) == str(len(position.pile) or "")
    assert player.text_in(100, 0, 60, 12) == str(position.card_points)
    assert player.text_in(0, 133, 32, 18) == str(position.seconds_left)
    bold = {(text.x // 8, text.y - 1) for text in player.texts if text.font == BOLD}
    free = {place for place in position.table if (OFFSETS[place], corner(place)[1]) in bold}
    assert free == set(position.free)
    assert player.lit == (position.cleared or not position.legal_moves)


def assert_scored(player, position):
    result = player.result()
    assert result["Cards"] == position.card_points
    assert result["Cards"] + result["Pile"] == position.score
    assert result["Total"] == position.score + result["Time"] == position.total


def make(player, position, move, at=(7, 11)):
    """Tap for a move, legal or not. Gives the position that the rules lead to."""
    if move == DRAW:
        player.stroke(PILE)
    else:
        x, y = corner(position.deal.index(move))
        player.stroke((x + at[0], y + at[1]))
    return position.play(move) if move in position.legal_moves else position


# A smaller seed is no simpler a game, so a failure is not shrunk.
@settings(max_examples=settings().max_examples // 3, phases=[Phase.generate])
@given(st.integers(1, 2**31 - 2), st.randoms(use_true_random=True), st.sampled_from([70, 30, 5]))
def test_three_peaks_follows_the_rules_of_hat_trick(seed, random, turns):
    position, player = read_deal(seed), dealt(seed)
    # Play at random seldom reaches a peak, so most games start with some of the best line.
    for move in solve(position).moves[: random.choice([0, 30, 38])]:
        position = make(player, position, move)
    for _ in range(turns):
        assert_shows(player, position)
        moves = random.choice([position.legal_moves, position.legal_moves, position.deal[:28], ()])
        if moves:
            at = random.randrange(15), random.randrange(23)
            position = make(player, position, random.choice(moves), at)
        else:
            ticks = random.randrange(800)
            player.wait(ticks)
            position = position.play(f"+{ticks / 100:.2f}")
        if position.over:
            break
    else:
        player.tap("Take Score")
    assert_scored(player, position)


def test_a_cleared_table_is_scored_and_kept_as_the_best():
    position, player = read_deal(7), dealt(7)
    for move in solve(position).moves:
        position = make(player, position, move)
        assert_shows(player, position)
    player.wait(1050)
    player.tap("Take Score")
    position = position.play("+10.5", TAKE)
    assert position.card_points == 19_600
    assert_scored(player, position)

    later = dealt(8, [database.read() for database in Databases(player.memory)])
    later.tap("Take Score")
    assert (later.result()["Total"], later.result()["Best"]) == (10_700, position.total)


def test_the_game_scores_itself_when_time_runs_out_and_can_be_dealt_again():
    player = dealt(1)
    first = player.table
    player.wait(100 * SECONDS - 1)
    assert player.table == first
    player.wait(1)
    assert player.result()["Total"] == 2300
    player.tap("Deal")
    assert len(player.table) == 28
    assert player.table != first


def test_a_tap_on_the_empty_pile_does_nothing():
    position, player = read_deal(3), dealt(3)
    for _ in range(25):
        position = make(player, position, DRAW)
    assert_shows(player, position)


def test_doodle_mirrors_a_stroke_eight_ways_and_clears():
    player = Player("Doodle")
    player.stroke((90, 100), (110, 120))
    ends = {(line.x2 - 80, line.y2 - 80) for line in player.lines[-8:]}
    assert ends == {
        (a * x, b * y) for x, y in [(30, 40), (40, 30)] for a in (1, -1) for b in (1, -1)
    }
    player.tap("Clear")
    assert not player.lines


def test_hello_counts_down_and_greets():
    written = []
    assert Console(sample("Hello"), write=written.append).run().end == "ok"
    assert "".join(written) == "3... 2... 1... \nHello, world!\n"


@pytest.mark.parametrize("name", MEMOS)
def test_a_sample_fits_a_memo_and_keeps_to_the_pocketc_of_1999(name):
    text = MEMOS[name]
    assert as_text(from_text(text)) == text
    assert len(text) < 4096
    words = {token.text for token in scan(Source(name, name, text))}
    assert not words & {"switch", "true", "false", "null", "@", "#undef"}
    assert all(BY_NAME[word].number <= LAST_BUILTIN_OF_3_0 for word in words & set(BY_NAME))
