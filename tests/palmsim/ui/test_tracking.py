"""How widgets follow the pen and the keys, with the timings of the real system."""

import numpy as np
import pytest

from palmsim import Button, Screen
from palmsim.ui.form import BEEP, CLICK
from tests.inside import session_of


def sounds(stylus):
    return [tone.hertz for tone in session_of(stylus).take_tones()]


def test_a_button_inverts_while_the_pen_is_on_it_and_acts_on_the_lift(stylus):
    rest = stylus.frame
    stylus.down("HH")
    pressed = stylus.frame
    assert not np.array_equal(pressed, rest)
    stylus.move(80, 130)
    assert np.array_equal(stylus.frame, rest)
    stylus.move(10, 150)
    assert np.array_equal(stylus.frame, pressed)
    assert stylus.applet.log == []
    stylus.up()
    assert (stylus.applet.log, sounds(stylus)) == (["plain"], [CLICK.hertz])


def test_a_lift_outside_is_silent_and_does_nothing(stylus):
    stylus.down("HH")
    stylus.move(60, 150)
    stylus.up()
    assert (stylus.applet.log, sounds(stylus)) == ([], [])


@pytest.mark.parametrize("upset", [lambda s: s.blur(), lambda s: s.down(145, 100)])
def test_lost_focus_or_a_second_press_cancels_a_stroke(stylus, upset):
    rest = stylus.frame
    stylus.down("HH")
    upset(stylus)
    stylus.up()
    assert stylus.applet.log == []
    assert np.array_equal(stylus.frame, rest)


@pytest.mark.parametrize("name", ["Hold", "Two"])
def test_a_choice_shows_its_new_state_while_the_pen_is_down(stylus, name):
    stylus.tap("One")
    stylus.down(name)
    held = stylus.frame
    stylus.up()
    assert np.array_equal(stylus.frame, held)


def test_a_repeating_button_acts_at_once_after_30_ticks_then_every_9(stylus):
    stylus.down(110, 150)
    stylus.wait(0.5)
    stylus.up()
    stylus.wait(1)
    assert stylus.applet.log == [0, 30, 39, 48]
    assert sounds(stylus) == [CLICK.hertz] * 4


def test_the_rocker_repeats_after_50_ticks_then_every_12(stylus):
    stylus.applet.key = lambda name: stylus.applet.log.append((name, stylus.applet.ticks))
    stylus.down("Down")
    stylus.wait(0.8)
    stylus.up()
    stylus.wait(1)
    assert stylus.applet.log == [("pagedown", tick) for tick in (0, 50, 62, 74)]


def test_a_lists_highlight_follows_the_pen_and_an_arrow_scrolls_a_page_less_one(stylus):
    stylus.down("Clubs")
    stylus.move(90, 75)
    stylus.up()
    assert stylus.applet.log == [3]
    stylus.tap(135, 79)
    assert stylus.applet.list.top == 3
    assert stylus.applet.log == [3]


def test_a_popup_opens_on_the_lift_and_a_tap_outside_closes_it_with_the_beep(stylus):
    stylus.down(20, 78)
    assert "C" not in stylus.text()
    stylus.up()
    stylus.tap("C")
    assert stylus.applet.log == [2]
    stylus.tap("C")
    sounds(stylus)
    stylus.tap(120, 140)
    assert (stylus.applet.log, sounds(stylus)) == ([2], [BEEP.hertz])
    assert "B" not in stylus.text()


def test_a_scrollbar_repeats_pages_and_drags_in_silence(stylus):
    bar = stylus.applet.bar
    stylus.down(156, 22)
    stylus.wait(0.35)
    stylus.up()
    assert bar.value == 6
    stylus.tap(156, 125)
    assert bar.value == 16
    stylus.down(156, 80)
    stylus.move(156, 300)
    stylus.up()
    assert (bar.value, sounds(stylus)) == (30, [])


def test_a_field_edits_at_its_caret_and_refuses_past_its_limit(stylus):
    field = stylus.applet.field
    stylus.tap("field")
    stylus.type("Helo")
    stylus.key("left")
    stylus.type("l")
    stylus.tap(4, 112)
    stylus.type("xy")
    stylus.key("backspace")
    assert field.text == "xHello"
    stylus.type("." * 30)
    assert len(field.text) == 20
    assert sounds(stylus)[-1] == BEEP.hertz


def test_the_caret_blinks_every_half_second(stylus):
    stylus.applet.gets("Name?", print)
    shown = stylus.frame
    stylus.wait(0.49)
    assert np.array_equal(stylus.frame, shown)
    stylus.wait(0.01)
    assert not np.array_equal(stylus.frame, shown)
    stylus.wait(0.5)
    assert np.array_equal(stylus.frame, shown)


def test_an_alert_beeps_as_it_opens_and_at_a_tap_outside(stylus):
    rest = stylus.frame
    stylus.tap("HHi")
    stylus.tap(20, 26)
    assert sounds(stylus) == [CLICK.hertz, BEEP.hertz, BEEP.hertz]
    stylus.tap("OK")
    assert np.array_equal(stylus.frame, rest)


def test_a_message_too_long_for_an_alert_can_be_read_in_its_tips(stylus):
    stylus.applet.alert("\n".join(f"line {n}" for n in range(14)))
    stylus.check()
    stylus.tap("Tips")
    stylus.tap("Scroll down")
    stylus.expect("line 13")


def test_the_menu_opens_from_the_silkscreen_only_and_remembers_its_last_item(stylus):
    stylus.tap(20, 6)
    assert "New Hand" not in stylus.names()
    stylus.tap("Menu")
    stylus.tap("Help")
    sounds(stylus)
    stylus.tap("About")
    assert (stylus.applet.log, sounds(stylus)) == (["about"], [])
    stylus.tap("Menu")
    stylus.key("enter")
    assert stylus.applet.log == ["about", "about"]


def test_a_tap_outside_the_menu_closes_it_and_goes_no_further(stylus):
    stylus.tap("Menu")
    stylus.tap(10, 150)
    assert stylus.applet.log == []
    assert "HHi" in stylus.names()


def test_the_command_prompt_names_the_item_or_goes_away(stylus):
    stylus.key("command")
    stylus.expect("Command:")
    stylus.wait(1.5)
    assert "Command:" not in stylus.text()
    stylus.key("command")
    stylus.key("n")
    assert "New Hand" in [text for text, _ in session_of(stylus).device.screen.strings]
    stylus.wait(0.5)
    assert stylus.applet.log == ["new"]


def test_focus_is_invisible_until_a_key_is_used_and_arrows_reach_the_menu(stylus):
    rest = stylus.frame
    stylus.key("left")
    assert not np.array_equal(stylus.frame, rest)
    for key in "left", "enter", "down", "down", "enter":
        stylus.key(key)
    assert stylus.applet.log == ["hint"]
    stylus.tap(145, 100)
    assert np.array_equal(stylus.frame, rest)


@pytest.mark.parametrize(("width", "height"), [(8, 12), (37, 13), (150, 60)])
def test_a_button_of_any_size_frames_its_bounds_and_keeps_its_label_inside(width, height):
    screen = Screen()
    Button("A rather long label", (5, 5, width, height)).draw(screen)
    rows, columns = np.nonzero(screen.pixels)
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (4, 5 + width, 4, 5 + height)
