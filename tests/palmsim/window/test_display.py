import sys

import numpy as np
import pygame
import pytest

from palmsim.events import PenDown
from palmsim.geometry import BODY, DIGITISER, SCREEN
from palmsim.render.lcd import Lcd
from palmsim.render.scene import Scene
from palmsim.window import sdl
from palmsim.window.viewport import Viewport, area_for, first_size
from tests.palmsim.window.desktop import click, down, motion, up

FILLS_THE_DESKTOP = pytest.mark.skipif(
    sys.platform == "win32", reason="on Windows, SDL's dummy driver has no full screen"
)


def window_size():
    return pygame.display.get_surface().get_size()


def assert_corners_are_tapped_where_they_are_drawn(desktop):
    """The screen is found by a flat grey, so that the viewport does not vouch for itself."""
    desktop.device.applet.system.settings.set("lcd", False)
    desktop.device._desk.draw = lambda screen: screen.rect(SCREEN, 1)
    desktop.press(pygame.K_TAB)
    grey = (desktop.pixels == 255 - 17).all(axis=2)
    rows, columns = (np.flatnonzero(grey.sum(axis) >= 160) for axis in (1, 0))
    assert len(rows) == len(columns)
    desktop.sent.clear()
    for x in columns[[0, -1]]:
        for y in rows[[0, -1]]:
            desktop.step(*click((int(x), int(y))))
    downs = [event for event in desktop.sent if isinstance(event, PenDown)]
    assert downs == [(0, 0), (0, 159), (159, 0), (159, 159)]


@pytest.mark.parametrize("case", [False, True])
@pytest.mark.parametrize("size", [(20, 20), (161, 900), (237, 349), (477, 701), (1001, 667)])
def test_the_corners_can_be_tapped_at_any_size(open_desktop, size, case):
    desktop = open_desktop(scale=1, case=case)
    desktop.resize(*size)
    assert_corners_are_tapped_where_they_are_drawn(desktop)


@FILLS_THE_DESKTOP
def test_the_corners_can_be_tapped_in_full_screen(open_desktop):
    desktop = open_desktop(fullscreen=True)
    assert window_size() == pygame.display.get_desktop_sizes()[0]
    assert_corners_are_tapped_where_they_are_drawn(desktop)


@pytest.mark.parametrize(
    ("size", "wanted"),
    [
        ((800, 600), (360, 495)),
        ((1366, 768), (480, 660)),
        ((1920, 1080), (655, 963)),
        ((2560, 1440), (833, 1225)),
    ],
)
def test_the_first_window_fits_the_desktop_with_its_bars(size, wanted):
    assert first_size(size, None, case=True) == wanted
    width, height = first_size(size, None, case=False)
    assert width <= size[0] and height + 70 <= size[1]


@pytest.mark.parametrize(
    ("size", "area"), [((1366, 768), BODY), ((480, 660), DIGITISER), ((238, 350), BODY)]
)
def test_the_case_shows_where_it_leaves_the_screen_large_enough(size, area):
    assert area_for(*size, case=True) == area


@pytest.mark.parametrize("area", [BODY, DIGITISER])
def test_the_picture_fills_any_window_and_is_never_cropped(area):
    for width, height in zip(range(240, 3840, 7), range(2160, 350, -3), strict=False):
        viewport = Viewport.filling(width, height, area)
        place = viewport.place_of(area)
        assert min(place) >= 0 and place.right <= width and place.bottom <= height
        assert min(width - place.width, height - place.height) <= 3
        assert all(viewport.to_handheld(*viewport.to_window(n, n)) == (n, n) for n in range(160))


@FILLS_THE_DESKTOP
def test_shift_f11_brings_the_case_into_full_screen(open_desktop):
    desktop = open_desktop(case=True)
    desktop.press(pygame.K_F11)
    assert (desktop.display.viewport.area, desktop.note) == (
        DIGITISER,
        "Shift+F11 shows the case",
    )
    desktop.press(pygame.K_F11, pygame.KMOD_LSHIFT)
    assert (desktop.display.viewport.area, window_size()) == (BODY, (1024, 768))


@FILLS_THE_DESKTOP
def test_full_screen_changes_no_video_mode(desktop, monkeypatch):
    monkeypatch.delattr(pygame.display, "set_mode")
    desktop.press(pygame.K_F11)
    assert window_size() == (1024, 768)


def test_the_first_window_fits_the_monitor_that_it_opens_on(open_desktop, monkeypatch):
    set_mode, monitors = pygame.display.set_mode, []

    def note_monitor(size, flags, display):
        monitors.append(display)
        set_mode(size, flags)

    monkeypatch.setattr(pygame.display, "set_mode", note_monitor)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160), (800, 600)])
    monkeypatch.setattr(sdl, "current_monitor", lambda: 1)
    open_desktop(scale=None)
    assert (window_size(), monitors) == ((360, 495), [1])


@pytest.mark.parametrize(
    ("button", "label"),
    [("Menu", "Menu (F3)"), ("Button 2", "Marbles 1.1 (F6)"), ("Up", "Up (Page Up)")],
)
def test_resting_on_a_button_names_it_outside_the_screen(open_desktop, button, label):
    desktop = open_desktop(case=True)
    desktop.wait(7)
    pixels, glass = desktop.pixels, desktop.glass
    desktop.step(motion(desktop.place(button)))
    assert desktop.note == ""
    desktop.wait(0.5)
    assert desktop.note == label
    assert (desktop.pixels != pixels).any() and (desktop.glass == glass).all()
    desktop.step(pygame.event.Event(pygame.WINDOWLEAVE))
    assert (desktop.pixels == pixels).all()


@FILLS_THE_DESKTOP
def test_full_screen_gives_the_window_back_as_it_was(desktop):
    desktop.resize(401, 503)
    desktop.press(pygame.K_F11)
    assert window_size() == pygame.display.get_desktop_sizes()[0]
    desktop.press(pygame.K_F11)
    assert window_size() == (401, 503)


@pytest.mark.parametrize(
    ("scale", "cased", "bare"), [(None, (480, 660), (480, 660)), (2, (476, 700), (320, 440))]
)
def test_the_case_checkbox_goes_there_and_back(open_desktop, scale, cased, bare):
    desktop = open_desktop(scale=scale)
    desktop.press(pygame.K_F8)
    desktop.tap("General", "Display")
    for size in (cased, bare):
        desktop.tap("Case")
        assert window_size() == size


def test_a_button_is_seen_to_press_and_leaves_no_trace(open_desktop):
    desktop = open_desktop(scale=1, case=True)
    before, button = desktop.pixels, desktop.place("Up")
    desktop.step(down(button))
    assert (desktop.pixels != before).any()
    desktop.step(up(button))
    assert (desktop.pixels == before).all()


@pytest.mark.parametrize("case", [False, True])
@pytest.mark.parametrize("scale", [1, 2])
def test_a_long_note_spares_the_screen_and_leaves_no_trace(open_desktop, scale, case):
    desktop = open_desktop(scale=scale, case=case)
    desktop.wait(7)
    pixels, glass = desktop.pixels, desktop.glass
    desktop.window._tell("Saved " + "/a/long/path" * 40)
    desktop.step()
    assert (desktop.pixels != pixels).any()
    assert (desktop.glass == glass).all()
    desktop.wait(7)
    assert (desktop.pixels == pixels).all()


@pytest.mark.parametrize("size", [(320, 440), (213, 300), (437, 700)])
def test_redrawing_only_what_changed_leaves_what_a_whole_redraw_would(desktop, size):
    desktop.resize(*size)
    desktop.press(pygame.K_F6)
    desktop.wait(7)
    for column, row in desktop.device.applet.game.position.legal_moves[-1:] * 4:
        desktop.step(*click(desktop.place((8 + 13 * column, 22 + 13 * row))))
        desktop.wait(0.5)
    patched = desktop.pixels
    desktop.display.lcd = Lcd(desktop.display.viewport.scale)
    desktop.display.fit()
    desktop.step()
    assert (desktop.pixels == patched).all()


def test_whatever_is_laid_over_the_case_is_lifted_again(open_desktop):
    desktop = open_desktop(scale=2, case=True)
    desktop.wait(7)
    before, scene = desktop.pixels, Scene.of(desktop.device)
    for step, place in enumerate([(80, 80), (-30, 250), (195, 310), (-39, -36), (150, 200)]):
        busy = scene._replace(stylus=place, lit=step % 2 == 0, pressed=("Power", "Find")[step % 2])
        desktop.display.draw(busy, f"Note {step}")
        assert (desktop.pixels != before).any()
    desktop.display.draw(scene, "")
    assert (desktop.pixels == before).all()


def test_a_tap_is_drawn_before_an_older_ghost_fades_on(open_desktop):
    desktop = open_desktop(scale=2)
    desktop.tap("Calculator")
    desktop.clock.sleep(0.05)
    desktop.step(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=desktop.place("7"), button=1))
    lcd = desktop.display.lcd
    assert 0 < sum(band.width * band.height for band in lcd.changed) < 40 * 40
    desktop.step()
    assert sum(band.width * band.height for band in lcd.changed) > 100 * 100
    desktop.wait(0.5)
    assert lcd.settled
