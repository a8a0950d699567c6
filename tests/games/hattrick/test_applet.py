import pytest

from games.hattrick.view import PILE, PLACES
from palmsim.drive import Stylus
from tests.games.playing import (
    LADDER,
    RUNGS,
    is_practice,
    open_typed,
    opened,
    press,
    shows,
    table,
    tap,
    winning_line,
)

SEED_OF_A_LOST_DEAL = 121


@pytest.fixture
def stylus(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    stylus.tap("Deal")
    return stylus


def clock(stylus):
    text = stylus.text()
    return int(text[text.index("Time") - 1])


def card_pixels(stylus, place):
    x, y, width, height = PLACES[place]
    return stylus.frame[y : y + height, x : x + width]


def is_face_down(stylus, place):
    x, y, width, height = PILE
    return (card_pixels(stylus, place) == stylus.frame[y : y + height, x : x + width]).all()


def test_a_whole_game_by_taps_from_the_launcher():
    stylus = Stylus()
    tap(stylus, "PocketC", "Hat Trick 2.0", "Execute", "Deal")
    line = winning_line(stylus)
    stylus.wait(10)
    tap(stylus, *line, "Take Score")
    left = 23 - line.count("draw")
    assert shows(stylus, "Table Cleared!", "Rows", "9,600", "Peaks", "10,000")
    assert shows(stylus, f"Pile: {left} × 100", f"{left * 100:,}", "Time: 74 × 100", "7,400")
    assert table(stylus) == [("Player", 27_000 + 100 * left)]


def test_the_score_is_right_after_every_card_at_30_ms_a_tap(stylus):
    worth = [300] * 10 + [400] * 9 + [500] * 6 + [2000, 5000, 3000]
    for taken, card in enumerate(RUNGS, 1):
        stylus.down(card)
        stylus.wait(0.03)
        stylus.up()
        assert shows(stylus, "Score", f"{sum(worth[:taken]):,}")
    stylus.tap("Take Score")
    assert shows(stylus, "Practice score", "30,300", "Before time: 21,900", "Par 21,900")


def test_a_whole_game_by_arrows_and_enter():
    stylus = opened("hattrick")
    press(stylus, "right", "enter")
    line = winning_line(stylus)
    for name in (*line, "Take Score"):
        for _ in range(20):
            if stylus.applet.table.focused.name != name:
                stylus.key("right")
        stylus.key("enter")
    assert table(stylus) == [("Player", 30_300 - 100 * line.count("draw"))]
    press(stylus, "enter", "right", "right", "right", "enter")
    assert shows(stylus, "High Scores")


def test_a_second_enter_after_the_deal_draws_and_does_not_end_the_game():
    stylus = opened("hattrick")
    press(stylus, "right", "enter", "enter")
    assert shows(stylus, "Worth 10,600")


def test_rank_keys_play_the_game_and_enter_takes_the_score(stylus):
    stylus.type("a23456789tjqkA23456789TJQKA2\n")
    assert shows(stylus, "Practice score", "30,300")


def test_a_rank_key_takes_the_leftmost_free_card_and_space_draws(stylus):
    stylus.type("a23456789tjq  ")  # The pile turns up 3H, then 4H.
    stylus.type("3")
    assert stylus.applet.game.turns[-3:] == ["draw", "draw", "3D"]


def test_covered_and_distant_cards_stay(stylus):
    tap(stylus, "AH", "QC", "2C")
    stylus.type("qz")
    assert shows(stylus, "Worth 10,700")


def test_the_clock_waits_for_the_deal_and_shows_84_for_a_second():
    stylus = opened("hattrick")
    stylus.wait(100)
    stylus.tap("Deal")
    stylus.wait(0.99)
    assert clock(stylus) == 84
    stylus.wait(0.01)
    assert clock(stylus) == 83


def test_taking_the_score_at_once_is_10700_and_no_record():
    stylus = opened("hattrick")
    tap(stylus, "Deal", "Take Score")
    assert shows(stylus, "Practice score", "10,700")
    assert table(stylus) == []


def test_time_runs_out_on_the_dot_under_a_held_pen(stylus):
    stylus.wait(83.99)
    assert clock(stylus) == 1
    stylus.down("AC")
    stylus.wait(0.01)
    stylus.up()
    assert shows(stylus, "Time's Up")
    assert shows(stylus, "Practice score", "2,300")
    assert "Take Score" not in stylus.text()


def flashes(stylus):
    looks = set()
    for _ in range(2):
        stylus.wait(0.25)
        looks.add(stylus.frame[147:159, 105:].tobytes())
    return len(looks) > 1


def test_take_score_flashes_on_a_clear_table_and_the_clock_runs_on(stylus):
    assert not flashes(stylus)
    tap(stylus, *RUNGS)
    assert flashes(stylus)
    assert shows(stylus, "Worth 30,200")


def test_take_score_flashes_when_no_move_is_left(stylus):
    stylus.type(" " * 23)
    assert flashes(stylus)


@pytest.mark.parametrize("key", ["menu", "ctrl+e", "ctrl+n", "ctrl+o", "ctrl+g", "find", "f1"])
def test_a_menu_or_dialog_pauses_until_it_closes(stylus, key):
    stylus.wait(1.6)
    stylus.key(key)
    stylus.wait(200)
    stylus.key("escape")
    stylus.wait(0.39)
    assert clock(stylus) == 83
    stylus.wait(0.01)
    assert clock(stylus) == 82


def test_a_menu_hides_the_cards(stylus):
    stylus.key("menu")
    tap(stylus, "Options")  # The Game menu would cover the pile, whose back is compared.
    assert is_face_down(stylus, 27)
    stylus.key("escape")
    assert not is_face_down(stylus, 27)


INTERRUPTIONS = {
    "focus": Stylus.blur,
    "restart": Stylus.restart,
    "power": lambda stylus: tap(stylus, "Power", "Power"),
    "leaving": lambda stylus: tap(stylus, "Applications", "PocketC", "Execute"),
    "focus in a menu": lambda stylus: (stylus.key("menu"), stylus.blur(), stylus.key("escape")),
}


@pytest.mark.parametrize("interrupt", INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_an_interruption_pauses_until_a_tap_and_nothing_can_be_played(stylus, interrupt):
    tap(stylus, "AC", "2C", "3C")
    press(stylus, "ctrl+z")
    stylus.wait(1.6)
    interrupt(stylus)
    stylus.wait(200)
    press(stylus, "3", "ctrl+y", "ctrl+z", "ctrl+k", "ctrl+h", "ctrl+l")
    assert shows(stylus, "Paused")
    assert is_face_down(stylus, 20)
    stylus.tap(*PLACES[20].centre)
    stylus.wait(0.39)
    assert shows(stylus, "Worth 11,200")
    stylus.wait(0.01)
    assert shows(stylus, "Worth 11,100")


@pytest.mark.parametrize("keys", [["enter"], ["space"], ["right", "right", "enter"]])
def test_keys_resume_a_game_that_arrows_were_playing(stylus, keys):
    press(stylus, "up", "up", "up")
    stylus.blur()
    press(stylus, *keys)
    stylus.wait(1)
    assert shows(stylus, "Worth 10,600")


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_a_card_looks_different_once_it_is_free(tmp_path, depth):
    stylus = open_typed(Stylus(depth=depth), tmp_path, "hattrick", LADDER)
    tap(stylus, "Deal", "AC")
    covered = card_pixels(stylus, 9)
    stylus.tap("2C")
    assert (card_pixels(stylus, 9) != covered).sum() > 25


def test_the_pen_and_the_focus_light_a_card_alike(stylus):
    plain = card_pixels(stylus, 18)
    stylus.down("AC")
    pressed = card_pixels(stylus, 18)
    stylus.move(80, 130)
    stylus.up()
    assert (card_pixels(stylus, 18) == plain).all()
    press(stylus, "right", "right", "right", "right")
    assert (card_pixels(stylus, 18) == pressed).all()
    assert (pressed != plain).any()


def test_a_new_game_has_its_own_clock(stylus):
    stylus.wait(80.1)
    press(stylus, "ctrl+n", "enter")
    stylus.wait(10)
    stylus.tap("Deal")
    stylus.wait(5)
    assert clock(stylus) == 79


def test_undo_from_times_up_gives_the_move_and_its_time_back(stylus):
    stylus.wait(4)
    stylus.tap("AC")
    stylus.wait(80)
    stylus.key("ctrl+z")
    stylus.wait(1)
    assert shows(stylus, "Worth 10,200")


def test_an_untimed_game_is_practice_with_no_clock_or_time_bonus():
    stylus = opened("hattrick")
    tap(stylus, "Menu", "Options", "Preferences", "Untimed practice", "OK", "Deal")
    stylus.wait(100)
    stylus.restart()
    stylus.tap("Resume")
    assert shows(stylus, "Untimed")
    assert is_practice(stylus)
    stylus.tap("Take Score")
    assert shows(stylus, "Practice score", "2,300")


def test_options_leave_the_game_under_way_alone():
    stylus = opened("hattrick")
    stylus.tap("Deal")
    stylus.key("ctrl+o")
    tap(stylus, "Untimed practice", "OK")
    stylus.wait(2)
    assert clock(stylus) == 82
    assert not is_practice(stylus)


@pytest.mark.parametrize("only_winnable", [False, True])
def test_winnable_deals_only_passes_over_a_lost_deal(only_winnable):
    stylus = opened("hattrick", seed=SEED_OF_A_LOST_DEAL)
    if only_winnable:
        stylus.key("ctrl+o")
        tap(stylus, "Winnable deals only", "OK")
        stylus.applet.random.seed(SEED_OF_A_LOST_DEAL)
        stylus.key("ctrl+n")
    stylus.tap("Deal")
    assert not is_practice(stylus)
    stylus.key("ctrl+h")
    assert ("OK" not in stylus.text()) == only_winnable


def test_the_second_click_of_a_double_one_does_nothing():
    stylus = opened("pocketc")

    def double_click(name):
        place = stylus._locate(name)
        stylus.tap(*place)
        after_one = stylus.text()
        stylus.tap(*place)
        assert stylus.text() == after_one

    double_click("Execute")
    double_click("Deal")
    tap(stylus, *winning_line(stylus))
    stylus.expect("Cleared!")
    double_click("Take Score")
    assert "Retry" not in stylus.text()  # The name dialog would cut through the buttons.
