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
from tests.inside import session_of

SEED_OF_A_LOST_DEAL = 121


@pytest.fixture
def stylus(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    deal(stylus)
    return stylus


def deal(stylus):
    stylus.tap("Deal")
    stylus.wait(0.15)  # The clock starts as the last card lands.


def tones(stylus):
    return [tone.hertz for tone in session_of(stylus).take_tones()]


def film(stylus, ticks):
    """The frame now, and after each tick."""
    frames = [stylus.frame.tobytes()]
    for _ in range(ticks):
        stylus.wait(0.01)
        frames.append(stylus.frame.tobytes())
    return frames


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
    assert shows(stylus, "Table Cleared!", "25 cards taken", "9,600", "3 peaks taken", "10,000")
    assert shows(
        stylus, f"{left} cards left in the pile", f"{left * 100:,}", "74 seconds left", "7,400"
    )
    assert table(stylus) == [("Player", 27_000 + 100 * left)]


def test_the_score_is_right_after_every_card_at_30_ms_a_tap(stylus):
    worth = [300] * 10 + [400] * 9 + [500] * 6 + [2000, 5000, 3000]
    for taken, card in enumerate(RUNGS, 1):
        stylus.down(card)
        stylus.wait(0.03)
        stylus.up()
        assert shows(stylus, "Score", f"{sum(worth[:taken]):,}")
    stylus.tap("Take Score")
    assert shows(stylus, "Practice score", "30,300", "You matched par!", "Par 21,900")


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
    assert shows(stylus, "Bonus 10,600")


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
    assert shows(stylus, "Score", "0", "84", "Time", "Bonus 10,700")


def test_the_clock_waits_for_the_deal_and_shows_84_for_a_second():
    stylus = opened("hattrick")
    stylus.wait(100)
    deal(stylus)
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
    assert shows(stylus, "Tap to take 30,200")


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
    press(stylus, "3", "ctrl+y", "ctrl+z", "ctrl+h", "ctrl+l")
    assert shows(stylus, "Paused")
    assert is_face_down(stylus, 20)
    stylus.tap(*PLACES[20].centre)
    stylus.wait(0.39)
    assert shows(stylus, "Bonus 10,600")
    stylus.wait(0.01)
    assert shows(stylus, "Bonus 10,500")


@pytest.mark.parametrize("keys", [["enter"], ["space"], ["right", "right", "enter"]])
def test_keys_resume_a_game_that_arrows_were_playing(stylus, keys):
    press(stylus, "up", "up", "up")
    stylus.blur()
    press(stylus, *keys)
    stylus.wait(1)
    assert shows(stylus, "Bonus 10,600")


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_only_its_edge_tells_a_covered_card_from_a_free_one(tmp_path, depth):
    stylus = open_typed(Stylus(depth=depth), tmp_path, "hattrick", LADDER)
    tap(stylus, "Deal", "AC")
    stylus.wait(0.2)
    covered = card_pixels(stylus, 9)
    stylus.tap("2C")
    stylus.wait(0.2)
    free = card_pixels(stylus, 9)
    assert (free != covered).sum() > 40
    assert (free[1:-1, 1:-2] == covered[1:-1, 1:-2]).all()  # The face is as easy to read.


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
    deal(stylus)
    stylus.wait(5)
    assert clock(stylus) == 79


def test_undo_from_times_up_gives_the_move_and_its_time_back(stylus):
    stylus.wait(4)
    stylus.tap("AC")
    stylus.wait(80)
    stylus.key("ctrl+z")
    stylus.wait(1)
    assert shows(stylus, "Bonus 10,200")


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


@pytest.mark.parametrize("name", ["Deal", "AC", "draw"])
def test_cards_move_for_150_ms_and_then_rest(tmp_path, name):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    tap(stylus, *dict.fromkeys(["Deal", name]))
    frames = film(stylus, 24)
    assert len(set(frames[:15])) > 9
    assert len(set(frames[15:])) == 1


def test_a_tap_during_the_deal_counts_and_starts_the_clock(tmp_path):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    stylus.tap("Deal")
    for place in 18, 19, 20:
        stylus.wait(0.03)
        stylus.tap(*PLACES[place].centre)
    assert stylus.applet.game.moves == ["AC", "+0.03", "2C", "+0.03", "3C"]


@pytest.mark.parametrize("names", [["Deal"], ["Deal", "AC"], ["Deal", *RUNGS]])
def test_a_pause_during_motion_shows_no_card_and_nothing_ticks(tmp_path, names):
    stylus = open_typed(Stylus(), tmp_path, "hattrick", LADDER)
    tap(stylus, *names)
    stylus.wait(0.08)
    stylus.blur()
    assert session_of(stylus).device.next_tick is None
    paused = stylus.frame
    stylus.restart()
    assert (stylus.frame == paused).all()
    stylus.tap("Resume")
    stylus.wait(1)
    assert clock(stylus) == 83


def test_nothing_ticks_in_an_untimed_game_until_take_score_flashes():
    stylus = opened("hattrick")
    tap(stylus, "Menu", "Options", "Preferences", "Untimed practice", "OK")
    deal(stylus)
    assert session_of(stylus).device.next_tick is None
    tap(stylus, *winning_line(stylus))
    assert flashes(stylus)


def test_a_run_rises_in_pitch_and_a_draw_starts_it_again(stylus):
    tones(stylus)
    tap(stylus, *RUNGS[:14], "draw", "2D")
    *run, _, afresh = tones(stylus)
    assert run == sorted(set(run)) and len(run) == 14
    assert afresh == run[0]


def test_a_peak_shows_its_points_for_a_moment(stylus):
    tap(stylus, *RUNGS[:-1])
    stylus.wait(0.4)
    assert "+5,000" in dict(session_of(stylus).device.screen.strings)
    stylus.wait(0.3)
    assert "+5,000" not in dict(session_of(stylus).device.screen.strings)


def test_the_last_ten_seconds_are_counted_among_the_peaks_and_aloud(stylus):
    tones(stylus)
    stylus.wait(73.99)
    assert not tones(stylus) and ":11" not in stylus.text()
    stylus.wait(0.01)
    for left in range(10, 0, -1):
        assert len(tones(stylus)) == 1
        assert shows(stylus, "Time", f":{left:02}")
        stylus.wait(1)
    assert tones(stylus)


def test_the_cleared_sign_takes_the_score_during_the_flourish(stylus):
    tap(stylus, *RUNGS)
    assert len(set(film(stylus, 90))) > 80
    stylus.tap(80, 60)
    assert shows(stylus, "Practice score", "30,300")
    stylus.expect("matched par")


def test_a_win_with_a_needless_draw_is_not_par(stylus):
    tap(stylus, *RUNGS[:2], "draw", "draw", *RUNGS[2:], "Cleared!")
    assert shows(stylus, "Without time: 21,700", "Par 21,900", "Par leaves out the time bonus.")


@pytest.mark.parametrize(("cards", "seconds"), [(0, 0), (3, 0), (3, 84), (28, 0)])
def test_the_result_gives_no_figure_twice(stylus, cards, seconds):
    tap(stylus, *RUNGS[:cards])
    stylus.wait(seconds)
    stylus.key("ctrl+k")
    text = stylus.text()
    figures = [line.split()[-1] for line in text[text.index("Time") :] if "," in line]
    assert len(set(figures)) == len(figures) > 2


def test_the_menu_takes_the_score_of_a_paused_game():
    stylus = opened("hattrick")
    deal(stylus)
    stylus.tap(next(move for move in stylus.applet.game.position.legal_moves))
    stylus.wait(2)
    stylus.blur()
    stylus.wait(30)
    score = stylus.applet.game.score
    tap(stylus, "Menu", "Take Score")
    stylus.expect("82 seconds left")
    assert shows(stylus, f"{score:,}")


def test_the_deal_screen_has_the_rule_help_and_todays():
    stylus = opened("hattrick")
    stylus.expect("one higher or lower than the face-up card")
    stylus.key("ctrl+k")
    stylus.expect("Tap Deal first")
    stylus.tap("Help")
    stylus.expect("Clear the table in 84 seconds")
    tap(stylus, "Done", "Today's", "Deal")
    assert stylus.applet.game.origin == "today"


@pytest.mark.parametrize(("taken", "words"), [(1, "2♣"), (9, "10♣"), (28, "finish")])
def test_a_hint_names_a_card_as_a_player_would(stylus, taken, words):
    tap(stylus, *RUNGS[:taken])
    stylus.key("ctrl+h")
    assert shows(stylus, f"Hint: {words}")
