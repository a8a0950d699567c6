import pytest

from games.common.screens.table import Mode
from games.marbles.view import AREA
from palmsim.drive import Stylus
from palmsim.events import Key, PenDown, PenUp
from palmsim.session.pacing import Pacer
from tests.games.playing import (
    dismiss_tip,
    first_move,
    is_practice,
    open_typed,
    opened,
    play_badly,
    press,
    shows,
    table,
    tap,
    winning_line,
)
from tests.inside import session_of

EXAMPLE = "XXX\nXOX\nOXX"


@pytest.fixture
def typed(tmp_path):
    return lambda board, **options: open_typed(Stylus(**options), tmp_path, "marbles", board)


def balls(stylus):
    return [name for name in stylus.names() if name.replace(",", "", 1).isdecimal()]


def test_the_readmes_example_scores_44_and_brings_a_new_board(typed):
    stylus = typed(EXAMPLE)
    stylus.tap("0,0")
    assert shows(stylus, "Score", "42")
    assert balls(stylus) == ["0,2", "1,2"]
    stylus.tap("0,2")
    stylus.wait(1.2)
    assert (stylus.frame[61, 2:158] == stylus.frame[13, 80]).all()  # The banner stays to be read.
    stylus.wait(2)
    assert len(stylus.applet.game.position.pieces) == 120
    assert shows(stylus, "Score", "44", "Board 2")
    assert is_practice(stylus)


def test_a_whole_run_by_taps_from_the_launcher():
    stylus = Stylus()
    tap(stylus, "PocketC", "Marbles 1.1", "Execute")
    score, line = 0, list(winning_line(stylus))
    while before := len(balls(stylus)):
        stylus.tap(line.pop(0) if line else first_move(stylus))
        gone = before - len(stylus.applet.game.position.pieces)
        score += gone * (gone - 1)
        assert shows(stylus, f"{score:,}")
    assert shows(stylus, "Game Over", "1 board cleared")
    assert table(stylus) == [("Player", score)]


def test_a_whole_board_at_30_ms_a_tap_loses_no_input():
    stylus = opened("marbles")
    for move in winning_line(stylus):
        column, row = map(int, move.split(","))
        stylus.tap(8 + 13 * column, 22 + 13 * row)
        stylus.wait(0.03)
    assert shows(stylus, "Board 2")


def test_a_whole_board_by_arrows_and_enter():
    stylus = opened("marbles")
    line = winning_line(stylus)
    stylus.key("down")
    here, low = 0, 9
    for move in line:
        column, row = map(int, move.split(","))
        press(
            stylus,
            *["left"] * here,
            *["right"] * column,
            *["down"] * (9 - low),
            *["up"] * (9 - row),
        )
        stylus.key("enter")
        here, low = column, 0
    assert shows(stylus, "Board 2")
    assert not is_practice(stylus)


def test_arrows_reach_undo_and_the_menus(typed):
    stylus = typed(EXAMPLE)
    press(stylus, "up", "up", "up", "space", "down", "enter")
    assert shows(stylus, "Score", "0")
    press(stylus, "up", "up", "up", "up", "enter")
    assert "Show solution" in stylus.names()


def test_the_pen_previews_a_group_and_sliding_off_cancels(typed):
    stylus = typed(EXAMPLE)
    plain = stylus.frame
    stylus.down("0,0")
    assert shows(stylus, "7 balls: +42")
    stylus.move(21, 126)  # The lone O.
    stylus.up()
    assert (stylus.frame == plain).all()
    stylus.down("0,0")
    stylus.move(34, 139)  # Another X.
    stylus.up()
    assert shows(stylus, "Score", "42")


def test_keys_give_the_same_preview_as_the_pen(typed):
    by_pen, by_keys = typed("ABBBB"), typed("ABBBB")
    by_pen.down("1,0")
    press(by_keys, "right", "right")
    assert by_keys.text() == by_pen.text()
    assert shows(by_keys, "4 balls: +12")
    assert (by_keys.frame[:, 30:] == by_pen.frame[:, 30:]).all()  # Clear of the cursor.


def test_a_lone_ball_and_an_empty_cell_do_nothing(typed):
    stylus = typed(EXAMPLE)
    stylus.tap("1,1")
    stylus.tap(100, 50)
    assert len(balls(stylus)) == 9


def test_balls_are_seen_to_fall_and_soon_rest(typed):
    stylus = typed("AB\nCB\nCA\nCA")
    stylus.tap("0,3")
    stylus.wait(0.08)
    falling = stylus.frame
    stylus.wait(0.2)
    rested = stylus.frame
    stylus.wait(5)
    assert (falling != rested).any()
    assert (stylus.frame == rested).all()


def test_play_goes_on_while_a_group_remains_and_the_end_offers_the_board_again(typed):
    stylus = typed("AABBBC")
    tap(stylus, "0,0", "0,0")
    assert shows(stylus, "Game Over", "Practice score", "8", "1 ball left")
    assert stylus.text().count("8") == 1
    assert shows(stylus, "Par 8", "This board cannot be cleared.")
    stylus.tap("Retry")
    assert len(balls(stylus)) == 6


@pytest.mark.parametrize("board", ["ABCD", "rgby", "1234", "XAYZ"])
def test_any_four_letters_look_different_in_one_bit(typed, board):
    stylus = typed(f"{board}\n{board}", depth=1)
    dismiss_tip(stylus)
    row = stylus.frame[AREA.bottom - 13 : AREA.bottom]
    assert len({row[:, x : x + 13].tobytes() for x in range(2, 67, 13)}) == 5  # With a blank.


def test_troubles_are_explained_once_and_score_nothing(typed, tmp_path):
    board = "A A @ B* C C\nA A! B A* B B"
    stylus = typed(board)
    assert shows(stylus, "New Trouble")
    for words in ("Ice joins", "A stone", "A bomb"):
        stylus.expect(words)
    tap(stylus, "OK", "0,0")
    assert shows(stylus, "Score", "12")
    assert len(balls(stylus)) == 6
    stylus.restart()
    open_typed(stylus, tmp_path, "marbles", board).tap("Yes")
    assert not shows(stylus, "New Trouble")


def test_troubles_go_up_a_level_a_board_and_new_game_starts_them_again():
    stylus = opened("marbles")
    tap(stylus, "Menu", "Options", "Troubles")
    tips = []
    for level in range(1, 5):
        tips.append("New Trouble" in stylus.text())
        dismiss_tip(stylus)
        assert shows(stylus, f"Level {level}")
        tap(stylus, *winning_line(stylus))
    assert tips == [True, False, True, False]
    dismiss_tip(stylus)
    stylus.restart()
    assert shows(stylus, "Level 5")
    assert not is_practice(stylus)
    press(stylus, "ctrl+n", "enter")
    assert shows(stylus, "Level 1")
    press(stylus, "ctrl+m")
    assert shows(stylus, "Marbles") and shows(stylus, "Today's", "Troubles")


def test_a_run_from_one_number_is_the_same_for_everyone():
    texts = []
    for seed in (1, 2):
        stylus = opened("marbles", "play", 7, seed=seed)
        tap(stylus, *winning_line(stylus))
        texts.append(stylus.text())
    assert texts[0] == texts[1]
    assert "Practice #470956" in texts[0]  # 7 * 314,161 + 271,829, less two million.


def test_input_during_dealing_counts_on_the_new_board():
    handhelds = (opened("marbles", "play", "--level", 20, seed=seed) for seed in range(20))
    stylus = next(stylus for stylus in handhelds if stylus.applet.table.mode is Mode.DEALING)
    stylus.key("enter")  # For the tip that comes with the board.
    assert shows(stylus, "Level 20")
    assert not shows(stylus, "New Trouble")


def test_a_new_game_in_the_last_fall_cancels_the_old_run(typed):
    stylus = typed(EXAMPLE)
    tap(stylus, "0,0", "0,2")
    press(stylus, "ctrl+n", "enter")
    stylus.wait(5)
    assert shows(stylus, "Score", "0", "Today's")


def test_leaving_between_two_boards_keeps_the_run(typed):
    stylus = typed(EXAMPLE)
    tap(stylus, "0,0", "0,2")
    stylus.open("marbles")
    assert shows(stylus, "Score", "44", "Board 2")


def test_leaving_before_the_result_keeps_the_record():
    stylus = opened("marbles")
    while not stylus.applet.game.over:
        stylus.tap(first_move(stylus))
    score = stylus.applet.game.score
    stylus.open("marbles")
    assert shows(stylus, "Score", "0")
    assert table(stylus) == [("Player", score)]


def test_the_result_waits_for_a_message_that_came_in_the_last_fall(typed, tmp_path):
    stylus = typed("AAB")
    stylus.tap("0,0")
    stylus.drop(tmp_path / "missing.pdb")
    stylus.wait(3)
    stylus.tap("OK")
    assert "Retry" in stylus.names()


def test_a_board_with_no_move_ends_at_once_and_is_no_record(typed):
    stylus = typed("A@B")
    stylus.tap("OK")
    assert shows(stylus, "Practice score", "0")
    stylus.tap("New Game")
    play_badly(stylus)
    assert len(table(stylus)) == 1


@pytest.mark.parametrize("seconds", [0.6, 1.3, 1.4, 1.5])
@pytest.mark.parametrize("gestures", [[PenDown(8, 140), PenUp()] * 2, [Key("enter")]])
def test_input_cuts_the_banner_short_and_plays_nothing_unseen(typed, gestures, seconds):
    stylus = typed("AA\nBB")
    stylus.tap("0,0")
    press(stylus, "left", "enter")
    stylus.wait(seconds)
    game, person = stylus.applet.game, Pacer(session_of(stylus))
    for gesture in gestures:
        person.give(gesture)
    assert (len(game.position.pieces), game.moves, game.score) == (120, [], 4)
    stylus.wait(0.5)
    stylus.tap(8, 140)
    assert game.moves == ["0,9"]  # So those would have removed something.


def test_asking_for_the_solution_of_a_board_with_no_move_keeps_its_result(typed):
    stylus = typed("ABA")
    stylus.key("ctrl+l")
    assert shows(stylus, "Game Over")
