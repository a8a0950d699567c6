import numpy as np
import pytest

from games.common.commands import Request
from palmsim.errors import InputError
from palmsim.events import Open
from palmsim.geometry import BODY
from palmsim.render.scene import Camera, Scene
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from palmsim.web.links import read_link, tidy
from tests.palmsim.web.fakes import Site


@pytest.fixture
def tab():
    return Site().open_tab()


@pytest.mark.parametrize(
    ("link", "opens"),
    [
        ("#hattrick/7", Open("hattrick", Request(7))),
        ("#HatTrick%2FToday/", Open("hattrick", Request(today=True))),
        ("#marbles/7/5).", Open("marbles", Request(7, 5))),
        ("#marbles", Open("marbles", Request())),
    ],
)
def test_a_link_is_read_as_play_would_read_it(link, opens):
    assert read_link(tidy(link), find_applets()) == opens


@pytest.mark.parametrize(
    "link",
    [
        *("#hattrick/deal.txt", "#hattrick/-", "#hattrick/--help", "#hattrick/solve/7", "#prefs"),
        *("#hattrick/7/5", "#marbles/7/0", "#marbles/7/5/1", "#hattrick/" + "9" * 20, "#%00\n"),
        "#hattrick/٧",
    ],
)
def test_a_link_can_do_nothing_else(link):
    with pytest.raises(InputError, match="opens nothing") as refusal:
        read_link(tidy(link), find_applets())
    assert str(refusal.value).isprintable()


def test_the_handhelds_own_words_suit_a_browser(tab):
    tab.key("F1", "F1")
    assert "Alt+2" in tab.text and "GIF" not in tab.text
    tab.tap("Done", "HotSync", "File Picker", "File Picker")
    assert "pick the files" in tab.text


def test_a_link_asks_before_ending_a_game(tab):
    tab.turn("follow", "#hattrick/7")
    tab.tap("Deal", "TS")
    tab.turn("follow", "#hattrick/8")
    assert "Give up the game" in tab.text
    assert "#7" in tab.text


def test_the_canvas_ends_as_a_photograph_and_is_then_left_alone(tab):
    tab.tap("Button 2", "Menu", "Menu", "0,9", "Applications")
    tab.wait(1)
    photograph = Camera(2, BODY).photograph(Scene.of(tab.page.device))
    assert np.array_equal(tab.canvas[..., :3], photograph)
    paints = tab.paints
    tab.wait(5)
    assert tab.paints == paints


@pytest.mark.parametrize(
    ("room", "screen_only", "size", "shown_height"),
    [
        ((1170, 1600), False, (1400, 952), 1400),
        ((1170, 1600), True, (1540, 1120), 1540),
        ((500, 630), False, (1050, 714), 630),
        ((1000, 1037), False, (1400, 952), 1037),
    ],
)
def test_the_handheld_is_as_large_as_fits(tab, room, screen_only, size, shown_height):
    tab.turn("fit", *room, screen_only, False, False)
    assert (tab.canvas.shape[:2], tab.shown_height) == (size, pytest.approx(shown_height))
    tab.tap("Calculator")
    assert tab.page.device.running == "calc"


@pytest.mark.parametrize("room", [(640, 1040), (750, 1034), (720, 900), (900, 640), (1600, 700)])
def test_on_a_phone_the_screen_fills_the_room_and_its_buttons_work(tab, room):
    tab.turn("fit", *room, True, True, False)
    area = tab.page._view.layout.area
    assert tab.shown_height / area.height * 160 == pytest.approx(min(room))
    assert tab.shown_height <= room[1] and tab.shown_height / area.height * area.width <= room[0]
    tab.tap("Calculator", "7", "Find")
    assert (tab.page.device.running, "Find" in tab.text) == ("calc", True)
    tab.tap("Cancel", "Applications", "Menu")
    assert "Delete" in tab.text


def test_a_touch_between_moved_buttons_is_no_graffiti(tab):
    tab.turn("fit", 720, 900, True, True, False)
    tab.tap("Find")
    before = tab.text
    tab.turn("press", 0.24, 0.86)
    tab.turn("release", 0.24, 0.99)
    assert tab.text == before


def test_power_can_be_pressed_and_held_without_the_case(tab):
    def press(seconds):
        tab.turn("power", True)
        tab.wait(seconds)
        tab.turn("power", False)
        return tab.page.device.appearance

    assert not press(0.1).awake
    assert press(0.1).awake
    assert press(2.5).lit


def test_a_beam_is_named_for_what_it_holds(tab):
    tab.drop("a.txt", b"../Shopping: <eggs>\nand ham")
    tab.tap("Applications", "Memo Pad", "../Shopping: <eggs>")
    tab.key("b", "KeyB", alt=True)
    tab.wait(3)
    assert [name for name, _ in tab.downloads] == ["palmsim-shopping-eggs.pdb"]
    assert "Send it to a friend" in tab.status["note"]


def test_the_samples_are_nothing_to_lose_but_a_memo_is(tab):
    tab.tap("Memo Pad", "Button 3")
    assert not tab.status["precious"]
    assert not tab.site.open_tab().status["precious"]
    tab.site.owner.drop("a.txt", b"Mine")
    assert tab.site.owner.status["precious"]
    assert tab.site.open_tab().status["precious"]


def test_looking_away_pauses_the_game(tab):
    tab.turn("follow", "#hattrick/7")
    tab.tap("Deal")
    tab.turn("look_away")
    paused = tab.text
    tab.now += 3600
    tab.turn()
    assert "Paused" in paused
    assert tab.text == paused


def test_a_tour_leaves_the_users_handheld_as_it_was(tab):
    tab.turn("follow", "#marbles/7")
    tab.tap("0,7")
    tab.wait(1)
    before, stored = tab.text, dict(tab.site.entries)
    tab.turn("follow", "#demo")
    tab.wait(3)
    assert tab.status["note"] == tab.page._pacer.scene.caption
    tab.turn("keyboard.edit", 0, 0, " ", "")
    assert tab.status["steering"].startswith("Paused")
    assert tab.text != before
    tab.turn("press", 0.5, 0.5)
    tab.turn("release", 0.5, 0.5)
    assert (tab.text, tab.site.entries, tab.status["steering"]) == (before, stored, "")


def test_alt_stands_in_for_the_keys_that_browsers_keep(tab):
    tab.key("6", "Digit6", alt=True)
    assert tab.page.device.running == "marbles"
    tab.key("п", "KeyG", alt=True)
    assert "High Scores" in tab.text


def test_keys_that_the_handheld_has_no_use_for_are_the_browsers(tab):
    assert not tab.key("r", "KeyR", control=True)
    assert not tab.key("F5", "F5")
    assert not tab.key("+", "Equal", control=True)
    assert not tab.key("ArrowLeft", "ArrowLeft", alt=True)
    assert not tab.key("Tab", "Tab", shift=True)
    assert not tab.key("Unidentified", "Tab", shift=True)
    assert not tab.key("F11", "F11")
    assert tab.key("Tab", "Tab")


def test_a_mac_moves_to_the_ends_with_cmd(tab):
    tab.key("F4")
    tab.turn("keyboard.edit", 0, 0, "one two", "")
    tab.key("ArrowLeft", control=True, shift=True, mac=True)
    assert tab.page.device.field.buffer.selection == "one two"


def test_the_handhelds_own_keyboard_calls_up_no_other(tab):
    tab.tap("Memo Pad", "New")
    assert tab.status["typing"]
    tab.key("k", "KeyK", alt=True)
    for name in "q", "Done":
        tab.tap(name)
        assert not tab.status["typing"]
    tab.tap("field")
    assert tab.status["typing"]


def test_text_in_one_piece_is_refused_whole(tab):
    tab.tap("Memo Pad")
    tab.turn("keyboard.edit", 0, 0, "a\tb", "")
    tab.turn("keyboard.edit", 2, 3, "c" * 64_000, "")
    tab.wait(1)
    tab.tap("OK")
    assert (tab.page.device.field.text, tab.page.device.field.buffer.span) == ("a\tb", (3, 3))


def test_a_phones_keyboard_may_correct_itself(tab):
    tab.key("F4")
    tab.turn("keyboard.edit", 0, 0, "hta", "")
    tab.turn("keyboard.edit", 1, 3, "at", "")
    assert "hat" in tab.status["text"].split("\n")


def test_an_applet_has_a_link_only_on_the_page(tab):
    assert tab.page.device.applet.link("marbles/7") == "https://example.org/palm/#marbles/7"
    assert Session(find_applets()).device.applet.link("marbles/7") == ""


def test_a_tour_that_was_left_is_rejoined_where_it_was(tab):
    tab.turn("follow", "#demo")
    tab.wait(9)
    before = tab.text, tab.status["note"]
    tab.turn("press", 0.5, 0.5)
    tab.turn("release", 0.5, 0.5)
    assert "Alt+J" in tab.status["note"]
    tab.key("j", "KeyJ", alt=True)
    assert (tab.text, tab.status["note"]) == before


def test_a_phone_that_leaves_the_tour_is_told_of_no_keys(tab):
    tab.turn("fit", 750, 1030, True, True, False)
    tab.turn("follow", "#demo")
    tab.turn("press", 0.5, 0.5)
    assert tab.status["note"] == "Over to you."


def test_a_kiosk_never_shows_or_changes_the_users_handheld(tab):
    tab.turn("follow", "#marbles/7")
    tab.wait(1)
    own = tab.text
    tab.turn("follow", "#kiosk")
    stored = dict(tab.site.entries)
    tab.key("6", "Digit6", alt=True)
    tab.turn("drop", [("note.txt", memoryview(b"A visitor's"))])
    tab.wait(59)
    assert (tab.status["kiosk"], tab.status["steering"]) == (True, "")
    assert tab.text != own
    tab.wait(2)
    assert tab.status["steering"] and tab.site.entries == stored
    tab.turn("follow", "#marbles/7")
    assert (tab.text, tab.status["kiosk"]) == (own, False)
