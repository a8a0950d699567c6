"""What both games share: what is ranked, undo, choosing a layout, and resuming."""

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
    shows,
    table,
    tap,
    winning_line,
)
from tests.inside import session_of

MODES = {
    "hattrick": ("hattrick", []),
    "marbles": ("marbles", []),
    "troubles": ("marbles", ["--level", 1]),
    "level 20": ("marbles", ["--level", 20]),
}
every_mode = pytest.mark.parametrize("mode", MODES)
both_games = pytest.mark.parametrize("mode", ["hattrick", "marbles"])


def get_going(stylus):
    """Answer whatever stands between the player and a move."""
    for name in ("Yes", "OK", "Deal", "Resume"):
        if name in stylus.names():
            stylus.tap(name)
    return stylus


def play(stylus, mode, *layout):
    word, options = MODES[mode]
    stylus.open(word, "play", *layout, *options)
    return get_going(stylus)


def make_moves(stylus, count):
    for _ in range(count):
        stylus.tap(first_move(stylus))
    return stylus


def finish_game(stylus):
    play_badly(stylus)
    if "Take Score" in stylus.names():
        stylus.tap("Take Score")


@pytest.mark.parametrize("mode", ["hattrick", "marbles", "troubles"])
def test_the_handhelds_choice_is_ranked_and_the_players_is_not(mode):
    stylus = play(Stylus(), mode)
    assert not is_practice(stylus)
    play(stylus, mode, 7)
    assert shows(stylus, "Practice #7/1" if mode == "troubles" else "Practice #7")
    finish_game(stylus)
    assert table(stylus) == []


@both_games
@pytest.mark.parametrize("keys", ["z", "zy", "h", "l", "r"])
def test_any_help_makes_it_practice_for_good(mode, keys):
    stylus = make_moves(play(Stylus(), mode), 3)
    banked = [("Player", stylus.applet.game.score)] if mode == "marbles" else []
    press(stylus, *(f"ctrl+{key}" for key in keys))
    get_going(stylus).restart()
    assert is_practice(get_going(stylus))
    finish_game(stylus)
    stylus.key("escape")  # A banked run is asked for its name now.
    assert "Retry" in stylus.names()
    assert table(stylus) == banked


@both_games
def test_help_that_does_nothing_costs_nothing(mode):
    stylus = play(Stylus(), mode)
    press(stylus, "ctrl+z", "ctrl+y", "ctrl+e", "escape")
    assert not is_practice(stylus)


@both_games
def test_only_the_first_try_at_todays_is_ranked(mode):
    stylus = play(Stylus(), mode, "today")
    stylus.restart()
    assert not is_practice(stylus)
    first = stylus.applet.game.layout
    play(stylus, mode, 7)
    stylus.restart()
    assert is_practice(play(stylus, mode, "today"))
    assert stylus.applet.game.layout == first


@both_games
def test_todays_by_its_number_uses_up_the_first_try(mode):
    number = play(Stylus(), mode, "today").applet.game.layout.number
    stylus = play(Stylus(), mode, number)
    assert is_practice(play(stylus, mode, "today"))


def test_each_game_and_each_day_has_its_own_first_try():
    stylus = Stylus()
    for _ in range(2):
        assert not any(is_practice(play(stylus, mode, "today")) for mode in list(MODES)[:2])
        stylus.key("applications")
        for _ in range(24):
            stylus.wait(3600)


def test_todays_deal_is_not_tried_until_it_is_turned_up():
    stylus = opened("hattrick")
    press(stylus, "ctrl+t", "ctrl+n", "ctrl+t")
    stylus.tap("Deal")
    assert shows(stylus, f"#{TODAY}")


def test_todays_board_is_not_given_up_unasked():
    stylus = opened("marbles")
    press(stylus, "ctrl+t", "ctrl+n")
    stylus.tap("No")
    assert not is_practice(stylus)


def test_todays_deal_seen_in_another_window_is_practice(tmp_path):
    with opened("hattrick", "play", "today", data_dir=tmp_path) as first:
        with Stylus(data_dir=tmp_path) as second:
            assert not is_practice(play(second, "hattrick", "today"))
            play(second, "hattrick", 7)
        first.wait(1)
        first.tap(80, 80)  # Which brings the handheld back.
        press(first, "ctrl+t", "enter", "enter")
        assert first.applet.game.layout.number == TODAY
        assert is_practice(first)


@both_games
def test_undo_and_redo_retrace_the_game(mode):
    stylus = play(Stylus(), mode, 7)
    screens = [make_moves(stylus, 1).text() for _ in range(3)]
    tap(stylus, "Undo", "Undo")
    assert stylus.text() == screens[0]
    stylus.restart()
    press(get_going(stylus), "ctrl+y", "ctrl+y", "ctrl+y")
    assert stylus.text() == screens[2]


def test_a_different_move_ends_the_redo():
    stylus = make_moves(play(Stylus(), "marbles", 7), 2)
    tap(stylus, "Undo", "Undo")
    other = "{},{}".format(*stylus.applet.game.position.legal_moves[-1])
    stylus.tap(other)
    stylus.key("ctrl+y")
    assert stylus.applet.game.turns == [other]


def test_holding_undo_stops_at_the_start_of_the_board():
    stylus = play(Stylus(), "marbles", 7)
    tap(stylus, *winning_line(stylus))
    start = stylus.text()
    make_moves(stylus, 6).down("Undo")
    stylus.wait(5)
    stylus.up()
    assert stylus.text() == start


def test_holding_undo_stops_at_the_deal():
    stylus = make_moves(play(Stylus(), "hattrick", 7), 6)
    stylus.down("Undo")
    stylus.wait(1.5)
    stylus.up()
    assert stylus.applet.game.turns == []
    make_moves(stylus, 1).wait(1)
    assert len(stylus.applet.game.turns) == 1


@both_games
def test_a_game_is_recorded_once_whatever_follows(mode):
    stylus = play(Stylus(), mode)
    finish_game(stylus)
    kept = table(stylus)
    press(stylus, "escape", "ctrl+z")
    assert "Retry" not in stylus.names()
    stylus.key("ctrl+y")
    assert "Retry" in stylus.names()
    stylus.restart()
    stylus.key("ctrl+i")
    assert shows(stylus, "Ranked games played", "1")
    assert table(stylus) == kept
    assert len(kept) == 1


@both_games
@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_play_asks_before_giving_up_a_game(mode, answer):
    stylus = make_moves(play(Stylus(), mode), 2)
    before = stylus.text()
    stylus.open(mode, "play", 7)
    stylus.expect("Give up the game")
    stylus.tap(answer)
    if answer == "Yes":
        assert shows(stylus, "Practice #7")
        assert ("Deal" in stylus.names()) == (mode == "hattrick")
    else:
        assert get_going(stylus).text() == before


@every_mode
def test_a_game_comes_back_as_it_was_left(mode, tmp_path):
    with Stylus(data_dir=tmp_path) as stylus:
        make_moves(play(stylus, mode), 3).wait(2.3)
        before = stylus.frame
    with Stylus(data_dir=tmp_path, seed=1) as stylus:
        assert (get_going(stylus).frame == before).all()


@both_games
def test_play_number_asks_again_until_it_has_a_number(mode):
    stylus = opened(mode)
    stylus.key("ctrl+p")
    for wrong in ("", "-1", "seven", "1000000000"):
        stylus.type(f"{wrong}\n")
        stylus.expect("from 0 to 999,999,999")
        stylus.tap("OK")
    stylus.type("#999,999,999\n")
    assert shows(stylus, "Practice #999999999")


def test_play_number_and_retry_keep_the_level():
    stylus = play(Stylus(), "level 20")
    stylus.key("ctrl+p")
    stylus.type("7\n")
    stylus.key("ctrl+r")
    dismiss_tip(stylus)
    assert shows(stylus, "Practice #7/20", "Level 20")


@both_games
@pytest.mark.parametrize("saved", ["text", {"layout": [7]} | {"moves": ["9,99"]}, {"layout": [-1]}])
def test_an_unreadable_game_is_set_aside_with_a_message(mode, saved):
    stylus = Stylus()
    store = session_of(stylus).memory.own_store(mode)
    store["game"] = saved
    stylus.open(mode)
    stylus.wait(1)
    stylus.expect("cannot be read")
    make_moves(get_going(stylus), 1)
    assert store["unreadable game"] == saved


@both_games
def test_help_teaches_the_scoring_and_about_credits_the_author(mode):
    lesson, author = {"hattrick": ("5,000", "BJ Byrne"), "marbles": ("n(n-1)", "Drougge")}[mode]
    stylus = opened(mode)
    tap(stylus, "Menu", "Options", "Help")
    pages = ""
    for _ in range(6):
        pages += " ".join(stylus.text())
        stylus.key("pagedown")
    assert lesson in pages
    tap(stylus, "Done", "Menu", "About")
    stylus.expect(author)
    tap(stylus, "OK", "Menu", "Applet", "Stop")
    stylus.expect("Compiled Programs:")


def test_play_number_takes_full_width_digits():
    stylus = opened("marbles")
    stylus.key("ctrl+p")
    stylus.type("＃１２，３４５／２\n")
    assert stylus.applet.game.layout == (12345, 2, "")


def test_play_number_takes_a_level_too():
    stylus = opened("marbles")
    stylus.key("ctrl+p")
    stylus.type("65045/100\n")
    stylus.expect("A level is from 0 to 99.")
    stylus.tap("OK")
    stylus.type("#65,045 / 2\n")
    assert stylus.applet.game.layout == (65045, 2, "")


def test_giving_up_todays_says_what_is_lost():
    stylus = opened("marbles", "play", "today")
    stylus.key("ctrl+n")
    stylus.expect("For the day to join your streak")
