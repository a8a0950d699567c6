from itertools import pairwise

import pytest

from palmsim.drive import Stylus
from tests.games.playing import (
    TODAY,
    dismiss_tip,
    first_move,
    is_practice,
    opened,
    play_badly,
    press,
    records,
    run_marbles,
    shows,
    table,
    tap,
    win_hattrick,
    winning_line,
)
from tests.inside import session_of


def short_game(stylus, seconds=0):
    """Take one card of a ranked deal and then the score, which is returned."""
    stylus.tap("Deal")
    stylus.wait(seconds + 0.5)
    draws = 0
    while (move := first_move(stylus)) == "draw":
        stylus.tap(move)
        draws += 1
    tap(stylus, move, "Take Score")
    return 11_000 - 100 * (draws + seconds)


def test_a_record_is_stored_at_once_and_the_dialog_only_renames_it():
    stylus = opened("hattrick")
    score = short_game(stylus)
    assert table(stylus) == [("Player", score)]
    stylus.type("  Zoë  " + "W" * 20 + "\n")
    stylus.restart()
    assert table(stylus) == [("Zoë WWWWWWWWW", score)]
    stylus.open("marbles")
    play_badly(stylus)
    assert table(stylus)[0][0] == "Zoë WWWWWWWWW"


@pytest.mark.parametrize("keys", [["escape"], ["backspace", "enter"], ["applications"]])
def test_no_new_name_keeps_the_last(keys):
    stylus = opened("hattrick")
    score = short_game(stylus)
    press(stylus, *keys)
    assert table(stylus, "hattrick") == [("Player", score)]


@pytest.mark.parametrize("leave", [Stylus.restart, lambda stylus: stylus.tap("Applications")])
def test_a_name_that_was_being_typed_is_kept(leave):
    stylus = opened("hattrick")
    score = short_game(stylus)
    stylus.type("Ada")
    leave(stylus)
    assert table(stylus, "hattrick") == [("Ada", score)]


@pytest.mark.parametrize(("word", "button"), [("hattrick", "Button 1"), ("marbles", "Button 2")])
def test_a_result_is_come_back_to_but_a_start_deals_afresh(word, button):
    stylus = opened(word)
    short_game(stylus) if word == "hattrick" else play_badly(stylus)
    stylus.type("Ada\n")
    result = stylus.text()
    stylus.restart()
    assert stylus.text() == result
    tap(stylus, "Applications", button)
    assert stylus.text() == result
    tap(stylus, "Button 3", "Execute")
    assert "Retry" not in stylus.names()
    stylus.key("ctrl+i")
    assert shows(stylus, "Ranked games played", "1")


def test_a_record_can_be_renamed_later_and_survives_a_doubled_enter_on_reset():
    stylus = opened("hattrick")
    score = short_game(stylus)
    tap(stylus, "Cancel", "Scores", "Menu", "Rename...", "Player")
    stylus.type("Ada\n")
    assert shows(stylus, "1", "Ada")
    tap(stylus, "Menu", "Reset...")
    stylus.key("enter")
    assert table(stylus) == [("Ada", score)]
    stylus.tap("Ada")
    assert "Watch" in stylus.names()


def test_the_table_keeps_ten_and_an_eleventh_is_counted_but_not_asked_for_a_name():
    stylus = opened("hattrick")
    scores = []
    for seconds in range(10):
        scores.append(short_game(stylus, seconds))
        press(stylus, "enter", "enter")
    short_game(stylus, 60)
    stylus.tap("Scores")
    assert [line for line in stylus.text() if "," in line] == [
        f"{score:,}" for score in sorted(scores, reverse=True)
    ]
    assert shows(stylus, "1", "Player", f"{max(scores):,}", "4 Aug 99")
    stylus.tap("Statistics")
    assert shows(stylus, "Ranked games played", "11", "Won", "0")


def test_statistics_count_wins_streaks_and_bands():
    stylus = opened("hattrick")
    best = win_hattrick(stylus, "Ada", 40)
    stylus.tap("New Game")
    short_game(stylus)
    press(stylus, "enter", "enter")
    for _ in range(2):
        best = max(best, win_hattrick(stylus, "Ada", 40))
        stylus.tap("New Game")
    tap(stylus, "Deal", "Take Score")  # Nothing was removed, so it does not count.
    stylus.key("ctrl+i")
    assert shows(stylus, "Ranked games played", "4", "Won", "3", "Wins in a row", "2")
    assert shows(stylus, "Best score", f"{best:,}")
    assert shows(stylus, "0", "4k", "8k", "1", "12k", "16k", "20k", "24k", "3", "28k")


def test_resetting_asks_first_and_touches_one_thing_of_one_mode():
    stylus = opened("marbles")
    run_marbles(stylus, "Ada")
    stylus.key("ctrl+u")
    run_marbles(stylus, "Bob")
    tap(stylus, "Scores", "Statistics", "Reset", "No")
    assert shows(stylus, "Ranked games played", "1")
    tap(stylus, "Reset", "Yes")
    assert shows(stylus, "Ranked games played", "0")
    tap(stylus, "Troubles", "Marbles")
    assert shows(stylus, "Ranked games played", "1")
    tap(stylus, "Done", "Menu", "Reset", "No")
    assert shows(stylus, "1", "Bob")
    tap(stylus, "Menu", "Reset", "Yes")
    assert shows(stylus, "No high scores yet.")
    tap(stylus, "Troubles", "Marbles")
    assert shows(stylus, "1", "Ada")


def test_a_replay_keeps_the_records_times_and_leaves_the_game_under_way_alone():
    stylus = opened("hattrick")
    score = win_hattrick(stylus, "Ada", 10)
    tap(stylus, "New Game", "Deal", "draw")
    stylus.wait(1.5)
    before = stylus.text()
    press(stylus, "ctrl+g", "down", "enter", "enter")
    stylus.wait(5.6)
    assert shows(stylus, "Score", "0", "79", "Time")
    stylus.wait(100)
    assert shows(stylus, "Score", "19,600", "74", "Time", "The end")
    press(stylus, "space", "escape")
    assert stylus.text() == before
    assert table(stylus) == [("Ada", score)]


def test_a_run_of_several_boards_is_replayed_to_its_score():
    stylus = opened("marbles", "play", "--level", 1)
    run_marbles(stylus, "Ada", boards=2)
    (record,) = records(stylus)
    stylus.tap("New Game")
    stylus.tap(first_move(stylus))
    before = stylus.text()
    stylus.key("ctrl+g")
    tap(stylus, "Ada", "Watch")
    stylus.wait(200)
    assert shows(stylus, f"{record.score:,}", "The end")
    tap(stylus, "Stop", "Statistics")
    assert shows(stylus, "Ranked games played", "1", "Won", "1")
    tap(stylus, "Done", "Done")
    assert stylus.text() == before


@pytest.mark.parametrize("leave", [Stylus.restart, lambda stylus: stylus.open("marbles")])
def test_leaving_in_a_replay_comes_back_to_ones_own_game(leave):
    stylus = opened("marbles")
    run_marbles(stylus, "Ada")
    stylus.tap("New Game")
    stylus.tap(first_move(stylus))
    before = stylus.text()
    stylus.key("ctrl+g")
    tap(stylus, "Ada", "Watch")
    stylus.wait(2.05)
    leave(stylus)
    stylus.wait(5)
    assert stylus.text() == before


def test_trying_a_records_layout_asks_first_and_is_practice():
    stylus = opened("marbles")
    stylus.text()
    start = stylus.frame[15:]
    run_marbles(stylus, "Ada", boards=1)
    stylus.tap("New Game")
    stylus.tap(first_move(stylus))
    stylus.key("ctrl+g")
    tap(stylus, "Ada", "Try it", "Yes")
    assert is_practice(stylus)
    assert (stylus.frame[15:] == start).all()


@pytest.mark.parametrize("begun", [False, True])
def test_watching_a_friends_try_at_todays_makes_ones_own_practice(begun):
    friend = opened("hattrick", "play", "today")
    short_game(friend)
    stylus = opened("hattrick")
    session_of(stylus).memory.store("hattrick", "received").update(
        session_of(friend).memory.store("hattrick", "records")
    )
    if begun:
        press(stylus, "ctrl+t", "enter")
    stylus.key("ctrl+g")
    tap(stylus, "Player")
    stylus.expect("If you watch, your own try will be practice.")
    tap(stylus, "Watch", "Stop", "Done")
    if not begun:
        press(stylus, "ctrl+t", "enter")
    assert shows(stylus, f"Practice #{TODAY}")


def test_a_long_name_gives_way_to_the_score():
    stylus = opened("marbles", "play", "--level", 1)
    dismiss_tip(stylus)
    tap(stylus, *winning_line(stylus))
    run_marbles(stylus, "W" * 16)
    stylus.tap("Scores")
    stylus.text()
    row = [bounds for _, bounds in session_of(stylus).device.screen.strings if bounds[1] == 18]
    assert len(row) == 4
    assert all(left[0] + left[2] < right[0] for left, right in pairwise(row))
