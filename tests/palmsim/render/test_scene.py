import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.device.digitiser import Ink
from palmsim.geometry import BODY, BUTTONS, DIGITISER, SCREEN
from palmsim.render.colours import BACKDROP
from palmsim.render.scene import Camera, Scene

PAPER = np.zeros((160, 160), np.uint8)
CAMERAS = {area: Camera(2, area) for area in (SCREEN, DIGITISER, BODY)}
SIZES = {SCREEN: (320, 320, 3), DIGITISER: (440, 320, 3), BODY: (700, 476, 3)}
PLACES = st.floats(-200, 500)


def changed(area, **details):
    """The rows and columns in which these details show."""
    before, after = (CAMERAS[area].photograph(Scene(PAPER, 0, **d)) for d in ({}, details))
    return np.nonzero((before != after).any(axis=2))


@given(st.sampled_from([None, *BUTTONS]), st.none() | st.tuples(PLACES, PLACES), st.booleans())
def test_each_area_is_a_crop_of_the_device_wherever_the_stylus_is(pressed, stylus, touching):
    scene = Scene(PAPER, 0, pressed=pressed, stylus=stylus, touching=touching)
    pictures = {area: camera.photograph(scene) for area, camera in CAMERAS.items()}
    assert {area: picture.shape for area, picture in pictures.items()} == SIZES
    assert np.array_equal(pictures[DIGITISER], pictures[BODY][72:512, 78:398])
    assert np.array_equal(pictures[SCREEN], pictures[DIGITISER][:320])


def test_a_still_has_no_ghost_of_the_one_before():
    camera = Camera(1, SCREEN)
    first = camera.photograph(Scene(PAPER, 0))
    camera.photograph(Scene(PAPER + 15, 1))
    assert np.array_equal(camera.photograph(Scene(PAPER, 2)), first)


@pytest.mark.parametrize("name", BUTTONS)
def test_a_pressed_button_shows_where_the_button_is(name):
    rows, columns = changed(BODY, pressed=name)
    assert BUTTONS[name].contains(columns.mean() / 2 - 39, rows.mean() / 2 - 36)


def test_a_touch_is_ringed_and_a_hovering_stylus_is_lifted():
    rows, columns = changed(SCREEN, stylus=(50, 60), touching=True)
    assert (rows.min(), columns.min()) == (121 - 10, 101 - 10)
    rows, columns = changed(SCREEN, stylus=(50, 60))
    assert 110 < rows.min() < 116
    assert columns.min() > 97


@pytest.mark.parametrize("plain", [False, True])
def test_the_backlight_reaches_the_margin_but_not_the_silkscreen(plain):
    camera, blank = Camera(1, BODY), np.zeros((160, 160), np.uint8)
    off, on = (camera.photograph(Scene(blank, 0, lit, plain)) for lit in (False, True))
    changed = (off != on).any(axis=2)[-BODY.y :, -BODY.x - 2 :]
    assert changed[:162, :164].all()
    assert not changed[162:].any()


def test_ink_is_drawn_where_the_pen_went_and_fades():
    camera, blank = Camera(2, DIGITISER), Scene(np.zeros((160, 160), np.uint8), 0)
    stroke = ((40, 180), (70, 180), (70, 100))
    bare, faint, fresh = (
        camera.photograph(blank._replace(ink=ink)).astype(int)
        for ink in (None, Ink(stroke, 0.25), Ink(stroke))
    )
    assert fresh[361, 110, 1] < 30 < faint[361, 110, 1] < bare[361, 110, 1]
    rows, columns = np.nonzero((fresh != bare).any(axis=2))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (328, 362, 79, 142)


def test_a_clear_photograph_laid_on_the_backdrop_is_the_ordinary_one():
    camera = Camera(2, BODY)
    scene = Scene(np.zeros((160, 160), np.uint8), 0, pressed="Power", stylus=(170, 270))
    clear = camera.photograph(scene, clear=True)
    alpha = clear[..., 3:] / 255
    laid = clear[..., :3] * alpha + np.array(BACKDROP) * (1 - alpha)
    error = abs(laid - camera.photograph(scene)).max(axis=2)
    assert (error > 8).sum() <= 2  # Where the crease meets the rim, the tone is below black.
    assert alpha[0].max() == alpha[-1].max() == alpha[:, 0].max() == 0
    assert alpha[60:600, 60:400].min() == 1
