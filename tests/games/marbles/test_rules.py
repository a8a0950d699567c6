import json
from dataclasses import FrozenInstanceError

import pytest

from games.common.errors import IllegalMoveError, NotationError
from games.marbles.rules import Board, points


def board(text):
    return Board.from_rows(text.split())


def test_the_readmes_example():
    halfway = board("XXX XOX OXX").play((0, 0))
    assert (halfway.rows, halfway.score) == (("...", "...", "OO."), 42)
    assert (halfway.cleared, halfway.over) == (False, False)
    end = halfway.play((1, 2))
    assert (end.rows, end.score) == (("...", "...", "..."), 44)
    assert (end.cleared, end.over) == (True, True)


def test_what_a_group_is_worth():
    sizes = (2, 3, 7, 120)
    assert [points(size) for size in sizes] == [2, 6, 42, 14_280]
    assert [points(size, "samegame") for size in sizes] == [0, 1, 25, 13_924]


def test_only_samegame_scoring_has_a_bonus_for_clearing():
    assert (points(7, clears=True), points(7, "samegame", clears=True)) == (42, 1025)


def test_a_scoring_may_be_named_at_run_time():
    assert [points(7, scoring=word.lower()) for word in ("MARBLES", "SAMEGAME")] == [42, 25]


@pytest.mark.parametrize("scoring", ["SameGame", "tatham", ""])
def test_an_unknown_scoring_is_refused(scoring):
    with pytest.raises(ValueError, match="'marbles' or 'samegame'"):
        points(7, scoring)


MOVES = {
    "balls fall in order": ("C B A A", (0, 3), ". . C B", 2),
    "corners do not join": ("ABA AAB", (0, 0), ".A. BB.", 6),
    "several columns close up": ("ABACA AAAAA", (0, 0), "..... BC...", 56),
    "the grid keeps its size": ("AAB", (1, 0), "B..", 2),
    "digits are balls too": ("112", (0, 0), "2..", 2),
    "a board may be any size": ("A" * 300, (0, 0), "." * 300, 89_700),
    "ice falls and stays frozen": ("B* C A A", (0, 3), ". . B* C", 2),
    "ice of the group's kind only thaws": ("AAA*A", (0, 0), "AA..", 2),
    "ice thaws on all four sides": ("CB*C B*AB* CAC CB*C", (1, 1), "C.C B.B CBC CBC", 2),
    "ice at a corner stays frozen": ("AAC BCB*", (0, 0), "..C BCB*", 2),
    "stones crumble on all four sides": ("C@C @A@ CAC C@C", (1, 1), "... CC. CC. CC.", 2),
    "a stone at a corner stays": ("AAC BC@", (0, 0), "..C BC@", 2),
    "a stone falls": ("@ B A A", (0, 3), ". . @ B", 2),
    "a crumbling stone touches nothing": ("AA@@B*", (0, 0), "@B*...", 2),
    "a bomb takes eight cells": (
        "DDDDD DBCBD DCA!AD DBCBD DDDDD",
        (3, 2),
        "D...D D...D D...D DDDDD DDDDD",
        2,
    ),
    "a blast takes ice and stones": ("B*C@ AA!B*", (0, 1), "... ...", 2),
    "a blast sets off no other bomb": ("AA!B!CC", (0, 0), "CC...", 2),
    "a blast thaws and crumbles nothing": ("@BA!A!BC*", (2, 0), "@C*....", 2),
    "a bomb beside the group stays": ("AAB!C", (0, 0), "B!C..", 2),
}


@pytest.mark.parametrize("rule", MOVES)
def test_a_move(rule):
    before, move, after, score = MOVES[rule]
    assert board(before).play(move) == Board.from_rows(after.split(), score)


def test_an_effect_tells_the_group_from_what_else_goes_and_what_thaws():
    effect = board("@AA!B* CB*C*C").effect((1, 0))
    assert effect.group == {(1, 0), (2, 0)}
    assert effect.removed == {(0, 0), (1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (3, 1)}
    assert effect.thawed == set()
    assert board("AA!B CCB*").effect((0, 0)).thawed == set()
    assert board("B*AA").effect((1, 0)).thawed == {(0, 0)}


@pytest.mark.parametrize("text", ["@@", "A*A*", "A*A", "A!", "AB BA"])
def test_a_board_with_no_group_is_over_but_not_cleared(text):
    assert (board(text).over, board(text).cleared, board(text).legal_moves) == (True, False, ())


def test_legal_moves_name_each_group_once():
    assert board("AAB CBB CAA").legal_moves == ((0, 2), (0, 0), (1, 2), (1, 1))


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ((0, 0), "a lone ball"),
        ((1, 1), "a lone ball"),
        ((1, 0), "a frozen ball"),
        ((2, 1), "a stone"),
        ((2, 0), "an empty cell"),
        *[(cell, "outside the 3x2 board") for cell in [(-1, 0), (0, -1), (3, 0), (0, 2), (9, 0)]],
        ((0, 9), "outside the 3x2 board"),
    ],
)
def test_an_illegal_move_says_why(cell, reason):
    with pytest.raises(IllegalMoveError, match=f"^{cell[0]},{cell[1]} is {reason}$"):
        board("AA*. BC!@").play(cell)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([], "at least one cell"),
        ([""], "at least one cell"),
        (["AA", "AB", "A"], "row 3 has 1 cells, not 2"),
        (["A", "AB"], "row 2 has 2 cells, not 1"),
        (["AA", "A?%"], r"row 2: '\?' is not a ball"),
        (["@*"], r"row 1: '\*' is not a ball"),
        (["AA", "A."], "floating"),
        ([".A"], "empty column"),
        ("AAB", "a list of rows"),
    ],
)
def test_bad_rows_are_refused(rows, reason):
    with pytest.raises(NotationError, match=reason):
        Board.from_rows(rows)


def test_a_board_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        board("AA").score = 1
    with pytest.raises(TypeError):
        board("AA").pieces[0, 0] = "B"


def test_str_draws_the_board_and_repr_reads_well():
    assert str(board("A. B*@")) == "A.\nB*@"
    assert repr(Board((("A", "B"),), 2, 2)) == "Board.from_rows(['B.', 'A.'], score=0)"


def test_the_published_games_replay(reference):
    games = json.loads((reference / "marbles/published_games.json").read_text())["games"]
    assert len(games) == 41
    for game in games:
        position, sizes, score = Board.from_rows(game["board"]), [], 0
        for move in map(tuple, game["moves"]):
            sizes.append(len(position.group(move)))
            position = position.play(move)
            score += points(sizes[-1], "samegame", clears=position.cleared)
        assert game["published_group_sizes"] in (sizes, None), game["id"]
        assert score - game["leftover_penalty"] == game["published_score"], game["id"]
        assert position.over, game["id"]


@pytest.mark.parametrize("move", [0, "0,0", (0, 0, 0)])
def test_a_move_is_a_pair(move):
    with pytest.raises(IllegalMoveError, match=r"is not a \(column, row\) pair"):
        Board.from_rows([["A", "A"]]).play(move)
