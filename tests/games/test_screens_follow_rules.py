"""Both games' screens, held against their rules by Hypothesis."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import hattrick, marbles
from games.hattrick import strategies as cards
from games.marbles import strategies as balls
from palmsim.drive import InputError, Stylus
from palmsim.drive.strategies import visits

BOARDS = balls.positions(balls.boards(min_size=(3, 3), troubles=True))
slow = settings(deadline=None, max_examples=max(settings().max_examples // 10, 20))


def says(stylus, number):
    return any(f"{number:,}" in string.split() for string in stylus.text())


def after_tap(position, move):
    try:
        return position.play(move)
    except hattrick.IllegalMoveError:
        return position


@slow
@given(cards.positions(), st.data())
def test_hat_trick_shows_a_position_and_takes_just_the_legal_taps(position, data):
    stylus = Stylus()
    stylus.open(position)
    assert stylus.position == position
    if position.over:
        assert says(stylus, position.total)
        return
    stylus.tap("Deal")
    for _ in range(8):
        table = list(position.table.values())
        assert set(stylus.names()) & set(position.deal) == set(table)
        points = position.card_points
        for number in points, position.total - points, position.seconds_left:
            assert says(stylus, number)
        move = data.draw(
            st.sampled_from([*position.legal_moves * 9, *position.free.values(), "draw"])
        )
        stylus.tap(move)
        position = after_tap(position, move)
        assert stylus.position == position


@slow
@given(BOARDS.filter(lambda board: not board.over), st.data())
def test_marbles_shows_a_board_and_takes_just_the_legal_taps(board, data):
    stylus = Stylus()
    stylus.open(board)
    if "OK" in stylus.names():  # What a new trouble does.
        stylus.tap("OK")
    while stylus.position == board and not board.over:
        cells = {f"{column},{row}": (column, row) for column, row in board.pieces}
        assert {name for name in stylus.names() if "," in name} == set(cells)
        assert says(stylus, board.score)
        legal = [name for name, cell in cells.items() if cell in board.legal_moves]
        name = data.draw(st.sampled_from([*legal, *cells]))
        stylus.tap(name)
        board = after_tap(board, cells[name])
    assert stylus.position == board


@slow
@given(visit=visits(), number=st.integers(0, 999))
@pytest.mark.parametrize("word", ["hattrick", "marbles"])
def test_whatever_is_done_a_tap_on_a_move_does_what_the_rules_say(word, visit, number):
    stylus, before = Stylus(), None

    def compare(step):
        nonlocal before
        names = stylus.names()
        now = getattr(stylus.applet, "position", None)
        name = step.arguments[0] if step.verb == "tap" else None
        if before and word == "hattrick" and name in (*before.free.values(), "draw"):
            assert now == after_tap(replace(before, ticks=now.ticks), name)
        if before and word == "marbles" and name in [f"{c},{r}" for c, r in before.pieces]:
            after = after_tap(before, tuple(map(int, name.split(","))))
            assert now == after or after.cleared  # The next board has come.
        before = now if {"draw", "0,9"} & set(names) else None

    visit.play(stylus, word, "play", number, each=compare)


def test_a_position_replaces_a_game_under_way_and_outlives_a_restart():
    stylus, board = Stylus(), marbles.numbered_board(7)
    for _ in range(3):
        board = board.play(board.legal_moves[0])
        stylus.open("marbles", "play", board)
        stylus.restart()
        assert stylus.position == board
        stylus.tap("{},{}".format(*board.legal_moves[-1]))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([replace(hattrick.Position.numbered(7), gone=frozenset({0}))], "no legal moves lead"),
        ([marbles.Board.from_rows(["a" * 13])], "the board is 13x1"),
        (["hattrick", marbles.numbered_board(7)], "not a position of hattrick"),
        (["marbles", "at", "AA/B/+0"], "row 2 has 1 cells"),
        (["marbles", "at", "AA"], "not a position of marbles"),
        (["hattrick", "at", " ".join(hattrick.Position.numbered(7).deal) + "/x"], "'x'"),
        ([1.5], "not a position of any game"),
    ],
)
def test_a_position_that_cannot_be_shown_is_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        Stylus().open(*words)


def test_only_a_game_has_a_position():
    with pytest.raises(InputError, match="launcher is running"):
        _ = Stylus().position
