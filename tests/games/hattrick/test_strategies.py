import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import games.hattrick as hattrick
from games.hattrick.rules import COVERS, DECK, Position, touches
from games.hattrick.strategies import Game, Machine, deals, games, positions

SEEDED = {"derandomize": True, "database": None, "max_examples": 500}
UNSHRUNK = {**SEEDED, "phases": [Phase.generate]}
SHRUNK = {**SEEDED, "phases": [Phase.generate, Phase.shrink]}

CORNERS = {
    "a cleared table": lambda end: end.cleared,
    "an empty pile": lambda end: not end.pile,
    "stuck": lambda end: not (end.legal_moves or end.over or end.cleared),
    "the last second": lambda end: end.seconds_left == 1,
    "time out": lambda end: end.seconds_left == 0,
    "the score taken": lambda end: end.score_taken,
}


@pytest.mark.parametrize("corner", CORNERS)
def test_games_reach_the_corner(corner):
    found = find(games(), lambda game: CORNERS[corner](game.end), settings=settings(**UNSHRUNK))
    assert CORNERS[corner](found.start.play(*found.moves))


@given(games())
def test_a_game_prints_as_a_whole_game(game):
    assert hattrick.parse_game(str(game)) == (game.start, game.moves)
    assert eval(repr(game)) == game
    assert (game.positions[0], game.positions[-1]) == (game.start, game.end)


def test_deals_are_shuffled_and_the_simplest_is_the_deck_in_order():
    assert find(deals(), lambda deal: True, settings=settings(**UNSHRUNK)) == Position(DECK)
    assert find(deals(), lambda deal: "AC" in deal.pile, settings=settings(**UNSHRUNK)).deal != DECK


def test_a_failing_position_is_shrunk_and_reported_as_a_whole_game():
    @settings(**SHRUNK)
    @given(positions())
    def never_draws_twice(position):
        assert position.draws < 2

    with pytest.raises(AssertionError) as failure:
        never_draws_twice()
    [text] = [note for note in failure.value.__notes__ if note.startswith("The whole game")]
    assert hattrick.parse_game(text) == (Position(DECK), ("draw", "draw"))


class IgnoresCovers(Position):
    def _without(self, card):
        place = self.deal.index(card)
        if place < 18 and place not in self.gone:
            return replace(self, gone=self.gone | {place}, top=place)
        return super()._without(card)


class EndsASecondEarly(Position):
    over = property(lambda self: self.score_taken or self.seconds_left <= 1)


class PaysTooLittleForAPeak(Position):
    total = property(lambda self: super().total - (1 in self.gone))


class PaysForTheWholePile(Position):
    score = property(lambda self: self.card_points + 2300)


class KeepsTheOldCardFaceUp(Position):
    face_up = property(lambda self: self.deal[28])


@pytest.mark.parametrize(
    ("variant", "complaint"),
    [
        (IgnoresCovers, "yours accepts the illegal move .* is covered by"),
        (EndsASecondEarly, "yours refuses the legal move"),
        (PaysTooLittleForAPeak, "totals differ"),
    ],
)
def test_the_machine_catches_a_wrong_implementation(variant, complaint):
    class Against(Machine):
        def start(self, position):
            self.theirs = variant(position.deal)

        def compare(self, position):
            assert self.theirs.total == position.total, "totals differ"

    with pytest.raises(AssertionError, match=complaint) as failure:
        Against.run(**UNSHRUNK)
    assert Game.parse("\n".join(failure.value.__notes__).partition("The whole game:")[2]).end


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (IgnoresCovers, "ours accepts the illegal move"),
        (KeepsTheOldCardFaceUp, "wrong card"),
        (PaysForTheWholePile, "score is wrong"),
    ],
)
def test_the_machine_catches_a_broken_engine(broken, complaint):
    class Broken(Machine):
        def _tour(self):
            return []

        def _games(self):
            return st.just(Game(broken(DECK), ("draw",)))

    with pytest.raises(AssertionError, match=complaint):
        Broken.run(**UNSHRUNK)


def with_one_edge_changed(place, other):
    """A machine for an implementation that is wrong about whether `other` covers `place`."""

    class Wrong(Position):
        def _without(self, card):
            if card != self.table.get(place):
                return super()._without(card)
            covers = set(COVERS[place]) ^ {other}
            if not (covers <= self.gone and touches(card, self.face_up)):
                raise ValueError("no")
            return replace(self, gone=self.gone | {place}, top=place)

    class Against(Machine):
        def start(self, position):
            self.theirs = Wrong(position.deal)

        def compare(self, position):
            assert self.theirs.table == position.table

    return Against


@pytest.mark.parametrize(
    ("place", "other", "complaint"),
    [(1, 6, "accepts"), (8, 16, "accepts"), (3, 27, "refuses")],
)
def test_one_wrong_cover_is_found_without_luck(place, other, complaint):
    with pytest.raises(AssertionError, match=f"yours {complaint}") as failure:
        with_one_edge_changed(place, other).run(**UNSHRUNK | {"max_examples": 1})
    assert Game.parse("\n".join(failure.value.__notes__).partition("The whole game:")[2]).end


@pytest.mark.parametrize(
    "line", ["from games.hattrick import solve", "import games.hattrick.strategies"]
)
def test_the_solver_is_loaded_before_a_test_can_be_timed(line):
    code = f"import sys; {line}; sys.exit('games.hattrick.solver' not in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_untimed_machine_never_waits_or_takes_the_score():
    class Untimed(Machine):
        timed = False

        def play(self, move):
            assert move in (*DECK, "draw")
            super().play(move)

        def compare(self, position):
            assert position.seconds_left == 84

    Untimed.run(**UNSHRUNK | {"max_examples": 15})


def test_the_public_names_all_load_and_no_others():
    assert all(callable(getattr(hattrick, name)) for name in dir(hattrick))
    assert not hasattr(hattrick, "touches")


def test_solve_gives_a_line_that_clears():
    solution = hattrick.solve(Position(DECK))
    assert solution.winnable
    assert Position(DECK).play(*solution.moves).cleared


def test_the_rules_need_no_libraries_and_the_strategies_say_which_they_need():
    code = """
import sys
sys.modules.update(dict.fromkeys(["hypothesis", "numpy", "palmsim", "pygame"]))
import games.hattrick, games.marbles
assert "games.hattrick.rules" not in sys.modules and "games.marbles.rules" not in sys.modules
from games.hattrick import Position, parse_game
from games.marbles import *
for game in "hattrick", "marbles":
    try:
        __import__(f"games.{game}.strategies")
    except ImportError as error:
        print(error)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.count('pip install ".[fuzz]"') == 2, result.stderr
