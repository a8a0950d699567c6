from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import games.marbles as marbles
from games.marbles.rules import Board
from games.marbles.strategies import Game, Machine, boards, games, positions

SEEDED = {"derandomize": True, "database": None, "max_examples": 500}
UNSHRUNK = {**SEEDED, "phases": [Phase.generate]}
SHRUNK = {**SEEDED, "phases": [Phase.generate, Phase.shrink]}
FULL_SIZE = boards(min_size=(12, 10))
TROUBLED = boards(troubles=True)


def collapses(game):
    """Whether a move empties several columns at once, and others slide into their place."""
    return any(
        len(before.columns) - len(after.columns) > 1 and move[0] < len(after.columns)
        for move, (before, after) in zip(game.moves, pairwise(game.positions), strict=True)
    )


def effects(game):
    return [board.effect(move) for board, move in zip(game.positions, game.moves, strict=False)]


CORNERS = {
    "a full board of three kinds emptied": (
        FULL_SIZE,
        lambda game: game.end.cleared and len(set(game.start.pieces.values())) == 3,
    ),
    "stuck": (FULL_SIZE, lambda game: game.end.over and not game.end.cleared),
    "columns collapsing": (None, collapses),
    "a thaw": (TROUBLED, lambda game: any(effect.thawed for effect in effects(game))),
    "a stone removed": (TROUBLED, lambda game: "@" in set(str(game.start)) - set(str(game.end))),
    "troubles cleared away": (
        TROUBLED,
        lambda game: game.end.cleared and set(str(game.start)) >= set("*!"),
    ),
}


@pytest.mark.parametrize("corner", CORNERS)
def test_games_reach_the_corner(corner):
    starts, reached = CORNERS[corner]
    assert reached(find(games(starts), reached, settings=settings(**UNSHRUNK)))


@given(games(boards(max_size=(6, 6), kinds=8, troubles=True)))
def test_a_game_prints_as_a_whole_game(game):
    assert marbles.parse_game(str(game)) == (game.start, game.moves)
    assert eval(repr(game)) == game


@given(boards(min_size=(2, 13), max_size=(3, 32), kinds=2))
def test_boards_are_full_and_as_asked(board):
    assert 2 <= board.width <= 3 and 13 <= board.height <= 32
    assert len(board.pieces) == board.width * board.height
    assert set(board.pieces.values()) <= {"A", "B"}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"min_size": (13, 1)}, r"at least \(13, 1\) and at most \(12, 10\)"),
        ({"min_size": (1, 0)}, "no board"),
        ({"kinds": 0}, "from 1 to 8"),
        ({"kinds": 9}, "from 1 to 8"),
    ],
)
def test_impossible_boards_are_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        boards(**options)


def test_a_failing_position_is_shrunk_and_reported_as_a_whole_game():
    @settings(**SHRUNK)
    @given(positions())
    def never_scores(board):
        assert board.score == 0

    with pytest.raises(AssertionError) as failure:
        never_scores()
    [text] = [note for note in failure.value.__notes__ if note.startswith("The whole game")]
    game = Game.parse(text)
    assert (len(game.start.pieces), game.end.score) == (2, 2)


class NeverThaws(Board):
    def effect(self, cell):
        return super().effect(cell)._replace(thawed=frozenset())


class WrapsNegativeColumns(Board):
    def effect(self, cell):
        return super().effect((cell[0] % self.width if cell[0] < 0 else cell[0], cell[1]))


class JoinsOnlyPairs(Board):
    def group(self, cell):
        return frozenset(sorted(super().group(cell))[:2])


class LeavesAGap(Board):
    def play(self, *moves):
        after = super().play(*moves)
        return replace(after, columns=((), *after.columns))


class LosesAColumn(Board):
    def play(self, *moves):
        after = super().play(*moves)
        return replace(after, columns=after.columns[1:])


class ScoresNothing(Board):
    def play(self, *moves):
        return replace(super().play(*moves), score=0)


@pytest.mark.parametrize(
    ("variant", "complaint"),
    [(NeverThaws, "rows differ"), (WrapsNegativeColumns, r"accepts the illegal move \(-1, ")],
)
def test_the_machine_catches_a_wrong_implementation(variant, complaint):
    class Against(Machine):
        starts = TROUBLED

        def start(self, position):
            self.theirs = variant.from_rows(position.rows)

        def compare(self, position):
            assert self.theirs.rows == position.rows, "rows differ"

    with pytest.raises(AssertionError, match=complaint) as failure:
        Against.run(**UNSHRUNK)
    assert Game.parse("\n".join(failure.value.__notes__).partition("The whole game:")[2]).end


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (LeavesAGap, "gap"),
        (LosesAColumn, "vanished"),
        (ScoresNothing, "score is wrong"),
        (NeverThaws, "changed"),
        (JoinsOnlyPairs, "vanished"),
    ],
)
def test_the_machine_catches_a_broken_engine(broken, complaint):
    class Broken(Machine):
        starts = st.just(broken.from_rows(["AAAB*"]))

    with pytest.raises(AssertionError, match=complaint):
        Broken.run(**UNSHRUNK)


def test_the_public_names_all_load_and_no_others():
    assert all(callable(getattr(marbles, name)) for name in dir(marbles))
    assert not hasattr(marbles, "Effect")


def test_solve_gives_a_verdict_and_a_line():
    board = marbles.parse_board("XXX\nXOX\nOXX")
    assert board.play(*marbles.solve(board).moves).cleared
    assert marbles.solve(marbles.parse_board("AAB")).winnable is False
