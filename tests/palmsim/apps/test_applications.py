import numpy as np
import pytest

from palmsim import Applet
from palmsim.applet.system import Setup
from palmsim.apps.manifests import SOFTWARE
from palmsim.device.device import Device
from palmsim.drive import Stylus
from palmsim.events import Key, Open
from palmsim.storage.memory import Memory
from palmsim.storage.settings import Settings
from tests.inside import session_of


def running(stylus):
    return session_of(stylus).device.running


def test_the_launchers_clock_turns_on_the_minute():
    stylus = Stylus()
    stylus.wait(59.99)
    stylus.expect("9:30 am")
    stylus.wait(0.01)
    stylus.expect("9:31 am")
    for _ in range(3):
        stylus.wait(3600)
    stylus.expect("12:31 pm")


@pytest.mark.parametrize(
    ("button", "word"),
    [
        ("Button 1", "hattrick"),
        ("Button 2", "marbles"),
        ("Button 3", "pocketc"),
        ("Button 4", "prefs"),
        ("Calculator", "calc"),
    ],
)
def test_each_button_opens_its_application(button, word):
    stylus = Stylus()
    stylus.tap(button)
    assert running(stylus) == word
    stylus.tap("Applications")
    assert running(stylus) == "launcher"


def test_power_sleeps_and_wakes_and_nothing_works_between():
    stylus = Stylus()
    awake = stylus.frame
    stylus.tap("Power")
    stylus.tap(25, 30)
    stylus.tap("Calculator")
    stylus.key("find")
    assert not stylus.frame.any()
    stylus.tap("Power")
    assert np.array_equal(stylus.frame, awake)
    stylus.tap("Power")
    stylus.tap("Button 3")
    stylus.expect("Execute")


def test_holding_power_for_a_second_lights_the_backlight_and_does_not_sleep():
    stylus = Stylus()
    stylus.down("Power")
    stylus.wait(0.99)
    assert not session_of(stylus).device.appearance.lit
    stylus.wait(0.01)
    stylus.up()
    assert session_of(stylus).device.appearance.lit
    assert stylus.frame.any()


def test_a_stroke_belongs_to_the_region_where_it_began():
    stylus = Stylus()
    stylus.down(140, 140)
    stylus.move(145, 178)
    stylus.up()
    stylus.down("Calculator")
    stylus.move(25, 30)
    stylus.up()
    assert running(stylus) == "launcher"


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("12+30=", "42"),
        ("2+3*4=", "20"),
        (".1+.2=", "0.3"),
        ("1/3=", "0.3333333333"),
        ("5-8=", "-3"),
        ("7+-2=", "5"),
        ("10*10=", "100"),
        ("1..5", "1.5"),
        ("123456789012", "1234567890"),
        ("9999999999*9999999999=", "9.999999998e+19"),
        ("1/0=", "Error"),
        ("0/0=4", "4"),
        ("0*5±=", "0"),
        ("2+3=7", "7"),
        ("5*±3=", "-15"),
        ("±4-±.5=", "-3.5"),
        ("6+±±2=", "8"),
        ("0.0±7", "-0.07"),
        ("2+3=±*4=", "-20"),
    ],
)
def test_calc(keys, shown):
    stylus = Stylus()
    stylus.open("calc")
    stylus.type(keys)
    stylus.restart()
    assert stylus.text()[0] == shown


def test_calc_by_pen_clears_an_entry_and_keeps_the_sum():
    stylus = Stylus()
    for name in ["Calc", "8", "×", "5", "CE", "6", "="]:
        stylus.tap(name)
    assert stylus.text()[0] == "48"


def test_find_opens_help_at_the_hit():
    stylus = Stylus()
    stylus.tap("Find")
    stylus.type("CENTRE peak\n")
    stylus.tap("Hat Trick 2.0")
    assert running(stylus) == "hattrick"
    stylus.expect("Centre peak: 5,000")


def test_find_by_keys_opens_an_applet_by_name_and_says_when_there_is_none():
    stylus = Stylus()
    stylus.key("find")
    stylus.type("zebra\n")
    stylus.expect('No matches for "zebra"')
    stylus.key("escape")
    stylus.key("find")
    stylus.type("marb\n\n")
    assert running(stylus) == "marbles"


@pytest.mark.parametrize(("label", "greys"), [("2", {0, 15}), ("4", {0, 5, 10, 15})])
def test_prefs_sets_the_depth(label, greys):
    stylus = Stylus()
    for name in "Prefs", "General", "Display", label, "Button 1", "Deal":
        stylus.tap(name)
    stylus.wait(1)
    assert set(np.unique(stylus.frame)) == greys


def test_prefs_persist_and_an_option_overrides_without_being_stored(tmp_path):
    with Stylus(data_dir=tmp_path, depth=1) as stylus:
        for name in "Prefs", "Medium", "Off", "General", "Display", "Case", "Display", "Owner":
            stylus.tap(name)
        stylus.type("Zoë\nRoom 12")
    with Stylus(data_dir=tmp_path) as stylus:
        assert {"Preferences", "Off"} <= set(stylus.text())
        prefs = Settings(session_of(stylus).memory, {})
        assert (prefs["case"], prefs["depth"]) == (False, 4)
        assert (prefs["owner"], prefs["player"]) == ("Zoë\nRoom 12", "Zoë")
        stylus.tap("Applications")
        stylus.applet.tone(440, 10)
        stylus.wait(0)
        assert [tone.hertz for tone in session_of(stylus).take_tones()] == [440]


def test_pocketc_runs_by_keys_stops_an_applet_and_remembers_it():
    stylus = Stylus()
    stylus.tap("PocketC")
    stylus.key("down")
    stylus.key("enter")
    assert running(stylus) == "marbles"
    for name in "Menu", "Applet", "Stop", "Execute":
        stylus.tap(name)
    assert running(stylus) == "marbles"


def test_output_outlives_the_applet_scrolls_and_clears():
    class Chatty(Applet):
        def start(self):
            self.puts("".join(f"line {n}\n" for n in range(30)))

    stylus = Stylus(Chatty)
    stylus.open("chatty")
    stylus.tap("Button 3")
    stylus.tap("Output")
    stylus.expect("line 29")
    stylus.tap("Up")
    stylus.tap("Up")
    stylus.expect("line 0")
    stylus.tap("Clear")
    assert stylus.text() == ["Program Output", "Done", "Clear"]


def test_execute_with_no_applet_says_so():
    device = Device(SOFTWARE, [], Memory(), Setup())
    device.send(Open("pocketc"))
    device.send(Key("enter"))
    assert "No applet selected" in device.screen.passages


def test_a_still_screen_asks_for_no_ticks():
    device = Device(SOFTWARE, [], Memory(), Setup())
    device.send(Open("calc"))
    assert device.next_tick is None


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("5 M+ 7 M+ C 2 × MR =", "24"),
        ("5 M+ MC MR", "0"),
        ("4 M+ MR 9", "9"),
        ("8 0 + 2 5 % =", "100"),
        ("8 0 × 2 5 % =", "20"),
    ],
)
def test_calcs_memory_and_percentages(keys, shown):
    stylus = Stylus()
    for name in "Calc", *keys.split():
        stylus.tap(name)
    stylus.restart()
    assert stylus.text()[-1] == shown


def test_find_matches_from_the_start_of_a_word():
    stylus = Stylus()
    stylus.tap("Find")
    stylus.type("hat\n")
    assert "Hat Trick 2.0" in stylus.names()
    assert "Marbles 1.1" not in stylus.names()


@pytest.mark.parametrize(
    ("written", "wanted"),
    [("Zürich", "zurich"), ("Geneve", "GENÈVE"), ("Ørsted", "orst"), ("Écu", "e\u0300cu")],
)
def test_find_ignores_accents_both_ways_and_selects_the_match(written, wanted):
    stylus = Stylus()
    stylus.tap("Memo Pad")
    stylus.type(f"Places\nnear {written}")
    stylus.tap("Find")
    stylus.type(wanted + "\n")
    stylus.tap("Places")
    stylus.key("ctrl+c")
    assert written.startswith(stylus.applet.form.clipboard or "nothing")


def test_a_full_line_scrolls_to_show_what_is_written():
    stylus = Stylus()
    stylus.open("graffiti")
    stylus.type("abcdefghijklmnopqrstuvwxyz")
    stylus.expect("hijklmnopqrstuvwxyz")


def test_a_shift_stroke_stays_with_its_form():
    plain, shifted = Stylus(), Stylus()
    shifted.down(55, 210)
    shifted.move(55, 170)
    shifted.up()
    assert (plain.frame != shifted.frame).any()
    for stylus in plain, shifted:
        stylus.tap("Calculator")
    assert (plain.frame == shifted.frame).all()


def test_pocketc_selects_the_applet_that_ran_last():
    stylus = Stylus()
    for name in "Button 2", "Button 3", "Execute":
        stylus.tap(name)
    assert running(stylus) == "marbles"
