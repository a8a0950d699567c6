import pygame
import pytest

from palmsim.events import Key, PenDown, PenUp
from palmsim.window import sdl
from tests.palmsim.window.desktop import blur, click, down, key_down, key_up, motion, text, up


def typed(desktop):
    return [event.name for event in desktop.sent if isinstance(event, Key)]


def test_twenty_clicks_in_one_frame_with_no_motion_are_twenty_taps(desktop):
    desktop.step(*(event for n in range(20) for event in click((2 * n, 280))))
    assert desktop.sent == [event for n in range(20) for event in (PenDown(n, 140), PenUp())]


def test_a_click_opens_an_icon(desktop):
    desktop.tap("PocketC")
    assert desktop.running == "pocketc"


@pytest.mark.parametrize("button", [2, 3, 4, 5])
def test_only_the_first_button_is_the_pen(desktop, button):
    icon = desktop.place("PocketC")
    desktop.step(*click(icon, button))
    assert desktop.sent == []
    desktop.step(down(icon), *click(icon, button))
    assert desktop.running == "launcher"
    desktop.step(up(icon))
    assert desktop.running == "pocketc"


def test_the_wheel_works_the_up_and_down_keys(desktop):
    desktop.press(pygame.K_F1)
    first_page = desktop.text
    desktop.step(pygame.event.Event(pygame.MOUSEWHEEL, y=-1), *click((9, 9), 5))
    assert desktop.text != first_page
    desktop.step(pygame.event.Event(pygame.MOUSEWHEEL, y=1), *click((9, 9), 4))
    assert desktop.text == first_page
    assert typed(desktop) == ["f1", "pagedown", "pageup"]


def test_a_release_outside_the_window_taps_nothing(desktop):
    desktop.step(down(desktop.place("PocketC")), up((-40, -900)))
    assert desktop.running == "launcher"
    desktop.tap("Calc")
    assert desktop.running == "calc"


def test_losing_focus_cancels_the_stroke(desktop):
    icon, before = desktop.place("PocketC"), desktop.device.frame.copy()
    desktop.step(down(icon))
    assert (desktop.device.frame != before).any()
    desktop.step(blur(), motion(icon), up(icon))
    assert (desktop.device.frame == before).all()


def test_a_second_press_cancels_a_stroke_that_never_ended(desktop):
    desktop.step(down(desktop.place("PocketC")))
    desktop.tap("Calc")
    assert desktop.running == "calc"


def test_a_release_or_motion_with_no_press_is_nothing(desktop):
    desktop.step(motion((30, 30)), up((30, 30)))
    assert desktop.sent == []


@pytest.mark.parametrize("start", [(80, 140), "Calculator"])
@pytest.mark.parametrize("button", ["Find", "Button 3", "Power"])
def test_sliding_onto_a_button_does_not_press_it(open_desktop, start, button):
    desktop = open_desktop(scale=1, case=True)
    before, end = desktop.text, desktop.place(button)
    desktop.step(down(desktop.place(start)), motion(end))
    assert desktop.device.appearance.pressed is None
    desktop.step(up(end))
    assert desktop.text == before


def test_graffiti_by_mouse(desktop):
    desktop.press(pygame.K_F4)
    stroke = [desktop.place(point) for point in [(50, 172), (50, 190), (50, 207), (70, 207)]]
    desktop.step(down(stroke[0]), *map(motion, stroke), up(stroke[-1]))
    assert "L" in desktop.text


def test_overlapping_keys_each_type_once(desktop):
    for letter, before in zip("abab", " aba", strict=True):
        desktop.step(key_down(ord(letter)), text(letter), key_up(ord(before)))
        desktop.wait(0.25)
    assert typed(desktop) == list("abab")


def test_a_held_key_types_once_however_soon_the_desktop_repeats_it(desktop):
    desktop.step(key_down(pygame.K_a), text("a"), key_down(pygame.K_SPACE), text(" "))
    desktop.wait(0.25)
    desktop.step(text(" "), key_down(pygame.K_SPACE), text(" "), key_up(pygame.K_a), text(" "))
    assert typed(desktop) == ["a", " "]
    desktop.step(key_up(pygame.K_SPACE), key_down(pygame.K_SPACE), text(" "))
    assert typed(desktop) == ["a", " ", " "]


def test_a_double_letter_too_quick_for_sdl_is_kept(desktop):
    desktop.step(key_down(pygame.K_l), text("l"), text("l"), key_up(pygame.K_l))
    assert typed(desktop) == ["l", "l"]


def test_composed_text_needs_no_key(desktop):
    for _ in range(2):
        desktop.step(text("é"))
        desktop.wait(0.25)
    assert typed(desktop) == ["é", "é"]


def test_arrows_repeat_and_enter_does_not(desktop):
    desktop.press(pygame.K_F1)
    desktop.step(*[key_down(pygame.K_DOWN)] * 3, *[key_down(pygame.K_RETURN)] * 3)
    assert typed(desktop) == ["f1", "down", "down", "down", "enter"]


@pytest.mark.parametrize(
    ("letter", "mod", "keys"),
    [
        ("n", pygame.KMOD_LCTRL, ["ctrl+n"]),
        ("n", pygame.KMOD_LMETA, ["ctrl+n"]),
        ("h", pygame.KMOD_LMETA, []),
        ("h", pygame.KMOD_LCTRL, ["ctrl+h"]),
        ("1", pygame.KMOD_LCTRL, []),
        ("q", pygame.KMOD_LCTRL | pygame.KMOD_RALT, ["q"]),
    ],
)
def test_a_shortcut_types_no_text_but_altgr_does(desktop, letter, mod, keys):
    desktop.step(key_down(ord(letter), mod), text(letter), key_up(ord(letter)), text("x"))
    assert typed(desktop) == [*keys, "x"]


def test_a_key_whose_release_went_to_another_window_works_again(desktop):
    desktop.step(key_down(pygame.K_TAB), blur(), key_down(pygame.K_TAB))
    assert typed(desktop) == ["tab", "tab"]


def test_function_keys_press_the_application_buttons(desktop):
    keys = pygame.K_F5, pygame.K_F6, pygame.K_F7, pygame.K_F8
    for key, word in zip(keys, ("hattrick", "marbles", "pocketc", "prefs"), strict=True):
        desktop.press(key)
        assert desktop.running == word


def test_letting_go_of_a_button_key_does_not_lift_the_mouse(desktop):
    desktop.step(key_down(pygame.K_F7))
    desktop.step(down(desktop.place("Calculator")), key_up(pygame.K_F7))
    assert desktop.device.appearance.pressed == "Calculator"


def test_f12_is_power_when_tapped_and_the_light_when_held(desktop):
    desktop.press(pygame.K_F12)
    assert not desktop.device.appearance.awake
    desktop.press(pygame.K_F12)
    for _ in range(5):
        desktop.step(key_down(pygame.K_F12))
        desktop.wait(0.25)
    desktop.step(key_up(pygame.K_F12))
    assert desktop.device.appearance.awake and desktop.device.appearance.lit


def strike(desktop, letter, position, mod=0):
    scancode = getattr(pygame, f"KSCAN_{position}")
    desktop.step(key_down(ord(letter), mod, scancode), text(letter), key_up(ord(letter)))


@pytest.mark.parametrize(
    ("latin", "letter", "position", "key"),
    [
        (False, "т", "N", "ctrl+n"),  # Russian.
        (False, "ν", "N", "ctrl+n"),  # Greek.
        (True, "z", "Y", "ctrl+z"),  # QWERTZ.
        (True, "a", "Q", "ctrl+a"),  # AZERTY.
        (True, "'", "Q", None),  # Dvorak.
    ],
)
def test_a_shortcut_goes_by_position_only_on_a_layout_that_lacks_its_letter(
    desktop, monkeypatch, latin, letter, position, key
):
    monkeypatch.setattr(sdl, "layout_has", lambda letter: latin)
    strike(desktop, letter, position, pygame.KMOD_LCTRL)
    assert typed(desktop) == ([key] if key else [])


@pytest.mark.parametrize(("letter", "position"), [("й", "Q"), (";", "Q"), ("é", "2")])
def test_a_game_goes_by_position_and_text_never_does(desktop, monkeypatch, letter, position):
    monkeypatch.setattr(sdl, "layout_has", lambda letter: False)
    strike(desktop, letter, position)
    desktop.press(pygame.K_F5)
    strike(desktop, letter, position)
    desktop.press(pygame.K_F4)
    strike(desktop, letter, position)
    assert typed(desktop) == [letter, position.lower(), "find", letter]


def test_the_keypad_has_arrows_until_num_lock_and_the_menu_key_works(desktop):
    desktop.press(pygame.K_KP4)
    desktop.step(key_down(pygame.K_KP4, pygame.KMOD_NUM), text("4"), key_up(pygame.K_KP4))
    desktop.press(0x40000065)
    assert typed(desktop) == ["left", "4", "menu"]


def test_in_a_field_shift_selects_and_a_held_letter_repeats(desktop):
    desktop.press(pygame.K_LEFT, pygame.KMOD_LSHIFT)
    desktop.press(pygame.K_F4)
    desktop.step(key_down(pygame.K_a), text("a"))
    desktop.wait(0.5)
    desktop.step(text("a"), key_up(pygame.K_a))
    for key in pygame.K_LEFT, pygame.K_HOME, pygame.K_END, pygame.K_DELETE:
        desktop.press(key, pygame.KMOD_LSHIFT)
    editing = ["a", "a", "shift+left", "shift+linestart", "shift+lineend", "delete"]
    assert typed(desktop) == ["left", "find", *editing]
