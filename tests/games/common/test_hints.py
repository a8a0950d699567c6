import pytest

from games.hattrick.view import PLACES
from palmsim.drive import Stylus
from tests.games.playing import (
    LADDER,
    dismiss_tip,
    open_typed,
    opened,
    play_badly,
    press,
    shows,
    table,
    tap,
)

TRAP = "ABBAABB"  # Taking the pair of A strands the first one.


@pytest.fixture
def marbles(tmp_path):
    return lambda board: open_typed(Stylus(), tmp_path, "marbles", board)


def dealt(number):
    stylus = opened("hattrick", "play", number)
    stylus.tap("Deal")
    return stylus


def hint(stylus):
    stylus.key("ctrl+h")
    stylus.expect("Hint: ")
    return stylus.applet.table.lit_move


def test_following_hints_wins_hat_trick_at_par():
    stylus = dealt(999_999_999)
    while (move := hint(stylus)) != "take":
        stylus.tap(move)
    stylus.tap("Take Score")
    assert shows(stylus, "Practice score", "29,200", "You matched par!", "Par 20,800")


@pytest.mark.parametrize(("options", "then"), [([], "Board 2"), (["--level", 20], "Level 21")])
def test_following_hints_empties_the_board_across_a_restart(options, then):
    stylus = opened("marbles", "play", "today", *options)
    dismiss_tip(stylus)
    stylus.tap(hint(stylus))
    stylus.restart()
    while stylus.names() and not stylus.applet.game.earlier:
        stylus.tap(hint(stylus))
    assert shows(stylus, then)


def test_a_hint_flashes_and_stays_lit_under_the_focus(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    press(stylus, "right", "enter")
    assert hint(stylus) == "AC"
    inks = []
    for seconds in (0, 0.2, 0.2, 3):
        stylus.wait(seconds)
        inks.append(stylus.frame[PLACES[18].y + 2, 1])
    assert inks == [15, 0, 15, 15]
    stylus.key("enter")
    assert shows(stylus, "Score", "300")


def test_enter_plays_the_group_that_is_lit(marbles):
    stylus = marbles("AABBBCCCC")
    stylus.key("right")
    column = int(hint(stylus)[0])
    stylus.wait(3)
    press(stylus, *["right"] * (8 - column), "left")
    assert shows(stylus, "4 balls: +12")
    column = int(hint(stylus)[0])
    stylus.key("enter")
    assert shows(stylus, "Score", str([2, 2, 6, 6, 6, 12, 12, 12, 12][column]))


def test_a_hint_on_the_result_goes_back_to_play_on(marbles):
    stylus = marbles(TRAP)
    stylus.tap("3,0")
    play_badly(stylus)
    stylus.expect("Game Over")
    for answer in "No", "Yes":
        stylus.key("ctrl+h")
        stylus.expect("play on as practice?")
        stylus.tap(answer)
    assert shows(stylus, "Score", "0")
    assert hint(stylus)


def test_a_lost_win_can_be_gone_back_to(marbles):
    stylus = marbles(TRAP + "CC")
    tap(stylus, "7,0", "3,0")
    stylus.key("ctrl+h")
    stylus.expect("Go back 1 move,")
    stylus.tap("No")
    assert any(line.startswith("Best: ") for line in stylus.text())
    stylus.key("ctrl+h")
    stylus.tap("Yes")
    assert shows(stylus, "Score", "2")
    assert hint(stylus)


def test_going_back_in_hat_trick_stops_at_the_last_win():
    stylus = dealt(999_999_999)
    stylus.type(" " * 23)
    stylus.key("ctrl+h")
    stylus.expect("Go back 14 moves")
    stylus.tap("Yes")
    assert hint(stylus) != "draw"
    stylus.type(" ")
    stylus.tap("Take Score")
    assert shows(stylus, "Still winnable 1 move ago.")


def test_a_layout_that_never_had_a_win_says_so(marbles):
    stylus = marbles("AABBC")
    stylus.key("ctrl+h")
    stylus.expect("This board cannot be cleared.")
    tap(stylus, "OK", "0,0")
    stylus.key("ctrl+h")
    stylus.expect("going back showed no way")


def test_an_undecided_search_says_that_it_is_guessing(monkeypatch):
    monkeypatch.setattr("games.marbles.game.HANDHELD_LIMIT", 5)
    stylus = opened("marbles", "play", 7)
    stylus.key("ctrl+h")
    (words,) = (line for line in stylus.text() if line.startswith("Guess: tap these "))
    stylus.tap(stylus.applet.table.lit_move)
    assert len(stylus.applet.game.position.pieces) == 120 - int(words.split()[-1])


@pytest.mark.parametrize("keys", [["ctrl+n", "enter"], ["space"], ["menu", "escape"]])
def test_thinking_takes_ticks_and_is_dropped_when_stale(keys):
    stylus = dealt(7)
    stylus.type(" " * 23 if keys[0] != "space" else " " * 22)
    stylus.key("ctrl+h")
    assert stylus.applet.table.message == "Thinking…"
    press(stylus, *keys)
    stylus.wait(5)
    assert not any(line.startswith(("Hint", "Thinking")) for line in stylus.text())


def test_the_solution_plays_move_by_move_with_the_clock_stopped(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    stylus.tap("Deal")
    stylus.key("ctrl+l")
    stylus.text()
    stylus.wait(1.1)
    assert shows(stylus, "Score", "600")
    stylus.wait(9.5)
    stylus.tap("Take Score")
    assert shows(stylus, "Practice score", "30,300")


STOPS = {
    "tap": lambda stylus: stylus.tap(80, 100),
    "key": lambda stylus: stylus.key("space"),
    "menu": lambda stylus: press(stylus, "menu", "escape"),
    "restart": Stylus.restart,
    "hint": lambda stylus: stylus.key("ctrl+h"),
}


@pytest.mark.parametrize("word", ["hattrick", "marbles"])
@pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
def test_the_solution_stops_and_the_stop_plays_nothing(word, stop):
    stylus = dealt(7) if word == "hattrick" else opened(word, "play", 7)
    stylus.key("ctrl+l")
    assert shows(stylus, "Tap to stop")
    stylus.wait(1.2)
    stop(stylus)
    stylus.wait(10)
    assert len(stylus.applet.game.turns) == 2
    assert "Stop" not in stylus.names()


def test_the_solution_from_the_result_starts_again_and_ends_with_its_board():
    stylus = opened("marbles")
    play_badly(stylus)
    press(stylus, "escape", "ctrl+l")
    assert shows(stylus, "Score", "0")
    stylus.wait(60)
    assert shows(stylus, "Board 2")
    assert stylus.applet.game.turns == []
    assert len(table(stylus)) == 1


def test_with_no_win_the_solution_plays_the_best_line_to_the_result(marbles):
    stylus = marbles("AABBC")
    stylus.key("ctrl+l")
    assert shows(stylus, "No win found")
    stylus.wait(5)
    assert shows(stylus, "Practice score", "4")


def test_the_result_says_when_the_win_was_still_there():
    stylus = dealt(7)
    stylus.wait(85)
    assert shows(stylus, "This deal was still winnable.")


def test_the_result_says_when_the_first_move_lost_it(marbles):
    stylus = marbles(TRAP)
    tap(stylus, "3,0", "1,0")
    assert shows(stylus, "Par 14", "Still winnable 2 moves ago.")


@pytest.mark.parametrize("key", ["ctrl+h", "ctrl+l"])
def test_help_before_the_deal_says_what_to_do_and_costs_nothing(key):
    stylus = opened("hattrick")
    stylus.key(key)
    stylus.expect("Tap Deal first")
    stylus.tap("Deal")
    assert stylus.applet.game.ranked and "Tap Deal first" not in stylus.text()
