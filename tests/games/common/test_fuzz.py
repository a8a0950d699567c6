"""What both games' machines and solvers do for a tester."""

import pytest
from hypothesis import assume, note
from hypothesis import strategies as st
from hypothesis.stateful import invariant

from games.common.search import finish
from games.hattrick import Position
from games.hattrick import solver as hattrick
from games.marbles import Board
from games.marbles import solver as marbles
from games.marbles.search.best import best_line, par_line
from games.marbles.strategies import Game, Machine, boards

TINY = boards(max_size=(3, 3))
HOOKS = {
    "start": lambda self, board: setattr(self, "mine", board),
    "play": lambda self, move: setattr(self, "mine", self.mine.play(move)),
    "compare": lambda self, board: self.mine == board,
}


def machine(starts=TINY, **members):
    return type("Mine", (Machine,), {"starts": starts, **members})


def failure_of(machine):
    with pytest.raises(BaseException) as failure:
        machine.run()
    [text] = [note for note in failure.value.__notes__ if note.startswith("The whole game")]
    return failure.value, Game.parse(text)


@pytest.mark.parametrize("names", ["start", "play", "compare", "start play", "start play compare"])
@pytest.mark.parametrize("form", ["{}s", "_{}"])
def test_a_misnamed_hook_fails(names, form):
    hooks = {form.format(name) if name in names else name: hook for name, hook in HOOKS.items()}
    with pytest.raises(TypeError, match=f"Mine must define `{names.split()[0]}`"):
        type("Mine", (Machine,), hooks).run()


def test_a_forgotten_compare_fails_however_the_machine_is_run():
    forgetful = machine(start=HOOKS["start"], play=HOOKS["play"])
    for run in forgetful.run, lambda: forgetful.TestCase().runTest():
        with pytest.raises(TypeError, match="must define `compare`"):
            run()


def test_a_compare_that_returns_false_fails():
    error, game = failure_of(machine(**HOOKS | {"compare": lambda self, board: not board.score}))
    assert (str(error), len(game.start.pieces)) == ("`compare` returned False", 2)


def test_a_compare_whose_body_never_runs_fails():
    error, _ = failure_of(machine(**HOOKS | {"compare": lambda self, board: (yield)}))
    assert str(error).startswith("`compare` returned <generator")


def test_a_run_without_a_move_fails():
    with pytest.raises(AssertionError, match="Mine made no move"):
        machine(st.just(Board.from_rows(["AB"])), **HOOKS).run()


def test_a_machine_may_use_the_obvious_names_for_itself():
    def start(self, board):
        self._game, self._moves = board, []

    def make(self, move):
        self._game = self._game.play(move)
        self._moves.append(move)

    hooks = {"play": lambda self, move: self.make(move), "compare": lambda _, b: b.score < 6}
    _, game = failure_of(machine(start=start, make=make, **hooks))
    assert (len(game.moves), game.end.score) == (1, 6)


def test_a_crash_on_an_illegal_move_names_the_move():
    def play(self, move):
        HOOKS["play"](self, move) if move[1] < self.mine.height else [].pop()

    error, _ = failure_of(machine(**HOOKS | {"play": play}))
    assert error.__notes__[0].startswith("Yours was given the illegal move (-1, 1)")


def test_a_refusal_that_changes_something_is_blamed():
    def play(self, move):
        board, self.mine = self.mine, None
        self.mine = (board or Board.from_rows(["A"])).play(move)

    error, _ = failure_of(machine(**HOOKS | {"play": play}))
    assert "illegal ones that must change nothing" in error.__notes__[0]


@pytest.mark.parametrize(
    "members",
    [{}, {"check": invariant()(lambda self: None)}, HOOKS | {"helper": lambda self: None}],
)
def test_a_machine_with_all_its_hooks_or_none_passes(members, capsys):
    machine(**members).run()
    assert capsys.readouterr().out.startswith("Mine passed")


def test_the_report_counts_what_yours_was_given(capsys):
    seen = []

    def start(self, board):
        self.mine = board
        seen.append([board])

    def compare(self, board):
        if board != seen[-1][-1]:
            seen[-1].append(board)

    machine(**HOOKS | {"start": start, "compare": compare}).run()
    report = capsys.readouterr().out
    assert f"{len(seen):,} games and {sum(map(len, seen)) - len(seen):,} moves" in report
    assert f"Wins: {sum(game[-1].cleared for game in seen):,}." in report
    assert f"{sum(game[-1].over and not game[-1].cleared for game in seen):,} stuck" in report
    assert "Board sizes: 9, up to 3x3" in report


@pytest.mark.parametrize("starts", [TINY, TINY.map(lambda board: board)], ids=["tour", "fuzzing"])
def test_a_mismatch_shows_our_position_beside_the_error(starts):
    def compare(self, board):
        note("a word of mine")
        if board.score and not board.cleared:
            pytest.fail("they differ")

    error, game = failure_of(machine(starts, **HOOKS | {"compare": compare}))
    standing, picture = error.__notes__[0].split("\n", 1)
    assert standing.startswith("Ours after the last move: score 2, ")
    assert picture == str(game.end)
    assert "a word of mine" in error.__notes__
    assert len(game.start.pieces) <= 4 and len(game.moves) == 1


def test_games_that_a_hook_passes_over_are_not_counted(capsys):
    def start(self, board):
        assume(board.width > 1)
        self.mine = board

    machine(**HOOKS | {"start": start}).run()
    assert "Board sizes: 6," in capsys.readouterr().out


def test_a_failure_that_does_not_recur_still_fails():
    verdicts = iter([True] * 50 + [False])
    with pytest.raises(AssertionError, match="returned False"):
        machine(**HOOKS | {"compare": lambda *_: next(verdicts, True)}).run()


@pytest.mark.parametrize("join", [lambda a, b: a | b, st.one_of])
def test_neither_the_tour_nor_shrinking_leaves_the_boards_asked_for(join):
    seen = set()

    def compare(self, board):
        seen.add((board.width, board.height, "*" in str(board), "C" in str(board)))
        assert board.score < 380

    narrow = boards(min_size=(2, 3), max_size=(2, 3), kinds=1, troubles=True)
    wide = boards(min_size=(5, 5), max_size=(5, 5), kinds=2)
    _, game = failure_of(machine(join(narrow, wide), **HOOKS | {"compare": compare}))
    assert seen == {(2, 3, False, False), (2, 3, True, False), (5, 5, False, False)}
    assert len(game.moves) == 1


SOLVERS = [
    (Position, hattrick.solve),
    (Position, lambda position: finish(hattrick.search(position))),
    (Board, marbles.solve),
    (Board, lambda board: finish(marbles.search(board))),
    (Board, lambda board: finish(par_line(board))),
    (Board, lambda board: finish(best_line(board, "marbles", lambda: 1))),
]


def layout(rules):
    return rules.numbered(7) if issubclass(rules, Position) else rules.from_rows(["AAB", "ABB"])


@pytest.mark.parametrize(("rules", "solve"), SOLVERS)
@pytest.mark.parametrize("rule", ["play", "_after", "legal_moves", "cleared"])
def test_a_solver_refuses_other_rules(rules, solve, rule):
    variant = type("Variant", (rules,), {rule: lambda self, *moves: self})
    with pytest.raises(TypeError, match=f"Variant does not share its `{rule}`"):
        solve(layout(variant))


@pytest.mark.parametrize(("rules", "solve"), SOLVERS)
def test_a_solver_takes_a_subclass_that_keeps_the_rules(rules, solve):
    pretty = type("Pretty", (rules,), {"__str__": lambda self: "", "show": print})
    assert solve(layout(pretty)) == solve(layout(rules))
