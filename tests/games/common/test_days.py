"""The layout of the day: its one try, the streak, the calendar and the copied result."""

import pytest

from palmsim.drive import Stylus
from tests.games.playing import (
    TODAY,
    dismiss_tip,
    first_move,
    is_practice,
    opened,
    press,
    run_marbles,
    shows,
    tap,
)
from tests.inside import session_of

both_games = pytest.mark.parametrize("word", ["hattrick", "marbles"])


def next_day(stylus):
    stylus.key("applications")
    for _ in range(24):
        stylus.wait(3600)


def begin(stylus, word, layout="today"):
    stylus.open(word, "play", layout)
    tap(stylus, *(name for name in ("Yes", "Deal") if name in stylus.names()))
    tap(stylus, *["Deal"] * ("Deal" in stylus.names()))
    stylus.tap(first_move(stylus))
    return stylus


def finish(stylus):
    stylus.key("ctrl+k")
    for answer in "Yes", "OK":
        tap(stylus, *[answer] * (answer in stylus.names()))


def streak(stylus, word):
    stylus.open(word)
    stylus.key("ctrl+d")
    (line,) = (line for line in stylus.text() if line.startswith("Streak: "))
    return int(line.split()[1])


@both_games
def test_a_streak_lasts_through_the_next_day_and_no_longer(word):
    stylus, streaks = Stylus(), []
    for plays in True, True, False, False, True:
        if plays:
            finish(begin(stylus, word))
        streaks.append(streak(stylus, word))
        next_day(stylus)
    assert streaks == [1, 2, 2, 0, 1]


@both_games
def test_only_a_first_try_that_is_finished_counts(word):
    stylus = begin(Stylus(), word)
    begin(stylus, word, 7)
    finish(begin(stylus, word))
    assert streak(stylus, word) == 0


@both_games
def test_a_first_try_counts_with_help_and_for_its_own_day(word):
    stylus = begin(Stylus(), word)
    stylus.key("ctrl+z")
    next_day(stylus)
    stylus.open(word)
    tap(stylus, *["Resume"] * ("Resume" in stylus.names()))
    finish(stylus)
    assert list(stylus.applet.shared_store("days")) == ["1999-08-04"]
    assert not is_practice(begin(stylus, word))


@both_games
@pytest.mark.parametrize("layout", ["today", 7])
def test_asking_for_the_game_under_way_resumes_it(word, layout):
    stylus = begin(Stylus(), word, layout)
    turns = stylus.applet.game.turns
    stylus.open(word, "play", layout)
    press(stylus, *["ctrl+t"] * (layout == "today"))
    assert "Yes" not in stylus.names()
    assert (stylus.applet.game.turns, stylus.applet.game.ranked) == (turns, layout == "today")


@pytest.mark.parametrize("level", [1, 50])
def test_todays_is_the_ordinary_board_and_troubles_does_not_use_it_up(level):
    stylus = opened("marbles", "play", "today", "--level", level)
    dismiss_tip(stylus)
    assert is_practice(stylus)
    stylus.tap("Today's")
    assert shows(stylus, "Marbles", f"#{TODAY}")


@both_games
@pytest.mark.parametrize(("seen", "practice"), [(TODAY, True), (TODAY - 1, False)])
def test_the_last_day_that_an_earlier_release_saw_is_still_seen(word, seen, practice):
    stylus = Stylus()
    session_of(stylus).memory.store(word, "today")["0"] = seen
    assert is_practice(begin(stylus, word)) == practice


@both_games
def test_the_days_of_two_handhelds_join_into_one_streak(word):
    first, second = Stylus(), Stylus()
    finish(begin(first, word))
    next_day(second)
    finish(begin(second, word))
    second.applet.shared_store("days").update(first.applet.shared_store("days"))
    assert streak(second, word) == 2


@both_games
def test_a_past_day_is_practice_and_leaves_no_mark(word):
    stylus = opened(word)
    stylus.key("ctrl+d")
    assert "5" not in stylus.names()
    tap(stylus, "Jul", "20", "Practise")
    assert shows(stylus, "Practice #19990720")
    tap(stylus, *["Deal"] * (word == "hattrick"))
    finish(stylus)
    assert not stylus.applet.shared_store("days")


def test_a_result_is_copied_with_links_that_suit_the_day(monkeypatch):
    stylus = opened("marbles", "play", "today")
    run_marbles(stylus, "Ada", boards=2)
    result = f"Marbles on 4 Aug 1999, board #{TODAY}\n"
    game = stylus.applet.game
    result += f"{game.score:,} points. {len(game.earlier)} boards cleared.\n"
    stylus.tap("Copy")
    assert stylus.applet.form.clipboard == f"{result}1-day streak."
    monkeypatch.setattr("palmsim.Applet.link", lambda _, fragment: f"page#{fragment}")
    stylus.tap("Copy")
    links = f"Play it today: page#marbles/today\nOn a later day: page#marbles/{TODAY}"
    assert stylus.applet.form.clipboard == f"{result}1-day streak.\n{links}"
    next_day(stylus)
    tap(stylus, "Button 2", "Menu", "Calendar", "4", "Copy")
    assert stylus.applet.form.clipboard == f"{result}Play it: page#marbles/{TODAY}"


@both_games
def test_on_todays_layout_its_button_gives_way_to_the_calendars(word):
    stylus = opened(word)
    tap(stylus, "Today's")
    assert "Today's" not in stylus.names()
    tap(stylus, "Calendar")
    assert shows(stylus, "Streak: 0 days")


def test_the_calendar_offers_a_finished_today_as_practice():
    stylus = opened("marbles")
    stylus.key("ctrl+d")
    tap(stylus, "4", "Play")
    stylus.tap(first_move(stylus))
    finish(stylus)
    tap(stylus, "Calendar", "4", "Practise")
    assert is_practice(stylus)
