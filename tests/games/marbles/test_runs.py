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
from tests.inside import session_of


def under_way(**options):
    stylus = opened("marbles", **options)
    for _ in range(3):
        stylus.tap(first_move(stylus))
    return stylus, stylus.applet.game.score


WAYS = [
    "h",
    "z",
    "l enter",
    "n enter",
    "u enter",
    "m enter",
    "r enter",
    "t enter",
    "p 7 enter enter",
]


@pytest.mark.parametrize("way", WAYS)
def test_help_or_a_new_game_banks_the_run_once_with_no_dialog(way):
    stylus, score = under_way()
    first, *rest = way.split()
    press(stylus, f"ctrl+{first}", *rest)
    stylus.expect("streak" if first == "t" else f"{score} is ")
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
    tap(stylus, "Player", "Cancel", "Player", "Watch")
    stylus.wait(100)
    assert shows(stylus, f"{record.score:,}", "The end")


def test_end_run_gives_a_ranked_result_that_undo_can_reopen():
    stylus, score = under_way()
    tap(stylus, "Menu", "End Run", "Yes")
    stylus.type("Ada\n")
    stylus.restart()
    assert shows(stylus, "Score", "Rank 1", str(score))
    stylus.key("ctrl+z")
    assert is_practice(stylus) and len(stylus.applet.game.turns) == 2
    assert table(stylus) == [("Ada", score)]


def test_the_best_shows_in_a_ranked_game_and_the_rank_on_its_result():
    stylus = opened("marbles")
    run_marbles(stylus, "Ada")
    stylus.tap("New Game")
    assert shows(stylus, f"Best {table(stylus)[0][1]:,}")
    tap(stylus, first_move(stylus), "Menu", "End Run", "Yes", "OK")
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
    assert is_practice(stylus) and shows(stylus, "Level 2")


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
    assert shows(stylus, "3 balls: +6") and not stylus.applet.game.moves
    stylus.tap("4,0")
    assert shows(stylus, "Score", "6")
    stylus.tap("3,0")
    assert shows(stylus, "Score", "6", "2 balls: +2")


@pytest.mark.parametrize("key", ["ctrl+k", "ctrl+l"])
def test_ending_or_solving_a_ranked_run_asks_first(key):
    stylus, _ = under_way()
    stylus.key(key)
    stylus.tap("No")
    stylus.wait(5)
    assert stylus.applet.game.ranked and len(stylus.applet.game.turns) == 3
    assert table(stylus) == []


def test_a_banked_run_is_asked_for_its_name_when_it_ends_and_only_once():
    stylus, score = under_way()
    press(stylus, "ctrl+z", "ctrl+k")
    stylus.expect(f"High Score: {score}")
    stylus.type("Ada\n")
    stylus.restart()
    assert "Retry" in stylus.names()
    assert table(stylus) == [("Ada", score)]


def test_a_run_that_was_given_up_is_named_in_the_high_scores():
    stylus, score = under_way()
    press(stylus, "ctrl+n", "enter", "ctrl+g")
    stylus.expect(f"Tap your {score} to put a name to it.")
    stylus.tap("Player")
    stylus.type("Ada\n")
    stylus.expect("Tap a record to watch")
    assert table(stylus) == [("Ada", score)]


def test_a_rank_goes_with_the_high_scores():
    stylus = opened("marbles")
    run_marbles(stylus, "Ada")
    assert shows(stylus, "Rank 1")
    tap(stylus, "Scores", "Menu", "Reset...", "Yes", "Done")
    assert not shows(stylus, "Rank 1")


@pytest.mark.parametrize("layout", [[], ["today"], [7]])
def test_a_later_level_is_practice_and_unlocks_none(layout):
    stylus = opened("marbles", "play", *layout, "--level", 12)
    dismiss_tip(stylus)
    assert is_practice(stylus)
    tap(stylus, *winning_line(stylus))
    assert shows(stylus, "Level 13")
    tap(stylus, "Menu", "Options", "Start at Level...")
    assert "Level 1" in stylus.names()


def test_a_large_group_shows_its_points_until_the_next_tap(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "marbles", "AAAAAAABBCC")

    def says(words):
        return words in dict(session_of(stylus).device.screen.strings)

    stylus.tap("0,0")
    stylus.wait(0.3)
    assert says("+42")
    stylus.tap(8, 139)
    assert not says("+42") and not says("+2")
    assert shows(stylus, "Score", "44")
