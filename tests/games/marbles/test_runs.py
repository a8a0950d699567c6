"""A run's points are never thrown away; and the options of Marbles."""

import pytest

from games.marbles.manifest import MANIFEST
from palmsim.drive import Stylus
from tests.games.playing import (
    dismiss_tip,
    first_move,
    is_practice,
    open_typed,
    opened,
    press,
    records,
    run_marbles,
    shows,
    table,
    tap,
    winning_line,
)


def under_way(**options):
    stylus = opened("marbles", **options)
    for _ in range(3):
        stylus.tap(first_move(stylus))
    return stylus, stylus.applet.game.score


WAYS = ["h", "z", "l", "n enter", "u enter", "m enter", "r enter", "t enter", "p 7 enter enter"]


@pytest.mark.parametrize("way", WAYS)
def test_help_or_a_new_game_banks_the_run_once_with_no_dialog(way):
    stylus, score = under_way()
    first, *rest = way.split()
    press(stylus, f"ctrl+{first}", *rest)
    stylus.expect(f"Banked {score} in High Scores")
    assert "Your name:" not in stylus.text()
    stylus.restart()
    press(stylus, "ctrl+h", "ctrl+n", "enter")
    assert table(stylus) == [("Player", score)]
    MANIFEST.verify(records(stylus)[0])
    assert stylus.applet._stored.tally("marbles", stylus.applet.game.BANDS).played == 1


def test_saying_no_or_leaving_banks_nothing():
    stylus, _ = under_way()
    press(stylus, "ctrl+n", "escape")
    stylus.restart()
    assert (table(stylus), is_practice(stylus)) == ([], False)


def test_a_run_banked_on_a_fresh_board_can_be_checked_and_watched():
    stylus = opened("marbles")
    tap(stylus, *winning_line(stylus))
    press(stylus, "ctrl+h", "ctrl+g")
    (record,) = records(stylus)
    MANIFEST.verify(record)
    tap(stylus, "Player", "Watch")
    stylus.wait(100)
    assert shows(stylus, f"{record.score:,}", "The end")


def test_end_run_gives_a_ranked_result_that_undo_can_reopen():
    stylus, score = under_way()
    tap(stylus, "Menu", "End Run")
    stylus.type("Ada\n")
    stylus.restart()
    assert shows(stylus, "Score", str(score)) and shows(stylus, "Rank 1")
    stylus.key("ctrl+z")
    assert is_practice(stylus) and len(stylus.applet.game.turns) == 2
    assert table(stylus) == [("Ada", score)]


def test_the_best_shows_in_a_ranked_game_and_the_rank_on_its_result():
    stylus = opened("marbles")
    run_marbles(stylus, "Ada")
    stylus.tap("New Game")
    assert shows(stylus, f"Best {table(stylus)[0][1]:,}")
    tap(stylus, first_move(stylus), "Menu", "End Run", "OK")
    assert shows(stylus, "Rank 2")


def test_any_level_reached_can_be_practised():
    stylus = opened("marbles", "play", "--level", 1)
    for _ in range(2):
        dismiss_tip(stylus)
        tap(stylus, *winning_line(stylus))
    dismiss_tip(stylus)
    tap(stylus, "Menu", "Options", "Start at Level...", "Level 3")
    assert stylus.names()[:4] == ["Level 1", "Level 2", "Level 3", "Applications"]
    tap(stylus, "Level 2", "OK", "Yes")
    assert is_practice(stylus) and shows(stylus, "0", "Level 2")


def test_the_balls_left_of_each_kind(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "marbles", "AABBBC\nCCBBAA")
    tap(stylus, "Menu", "Options", "Preferences...", "Show the balls left", "OK")
    assert shows(stylus, "4", "5", "3") and shows(stylus, "Board 1")
    stylus.tap("0,0")
    assert shows(stylus, "2", "5", "3")


def test_a_first_tap_can_be_set_to_preview(tmp_path):
    stylus = Stylus()
    tap(stylus, "Prefs", "General", "Pen", "First tap previews")
    open_typed(stylus, tmp_path, "marbles", "AABBBCC")
    tap(stylus, "0,0", "2,0")
    assert shows(stylus, "Score", "0", "3 balls: +6")
    stylus.tap("4,0")
    assert shows(stylus, "Score", "6")
    stylus.tap("3,0")
    assert shows(stylus, "Score", "6", "2 balls: +2")
