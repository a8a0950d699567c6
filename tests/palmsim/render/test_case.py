import subprocess
import sys
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from palmsim.geometry import BODY, BUTTONS, DIGITISER, KEYBOARD_CORNERS, SILK_BUTTONS, Rect
from palmsim.render.case import Case
from palmsim.render.colours import BACKDROP, GLASS
from palmsim.render.shapes import slices

case_at = cache(Case)


def crop(case, rect, image=None):
    return (case.image if image is None else image)[slices(rect, case.area, case.scale)].astype(int)


@pytest.mark.parametrize("scale", [1, 2, 3, 6])
def test_the_body_is_opaque_and_its_shadow_ends_within_the_image(scale):
    case = case_at(scale, BODY)
    image = case.image
    assert case.area == BODY
    assert image.shape == (BODY.height * scale, BODY.width * scale, 4)
    assert (image[..., 3] == 255).all()
    border = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])[:, :3]
    assert abs(border - np.array(BACKDROP)).max() <= 2


@pytest.mark.parametrize("scale", [1, 3])
def test_the_panel_is_the_middle_of_the_whole(scale):
    panel = case_at(scale, DIGITISER)
    assert panel.area == DIGITISER
    assert np.array_equal(panel.image, crop(case_at(scale, BODY), DIGITISER))


def test_a_small_scale_is_a_large_one_averaged():
    """So edges are anti-aliased, and nothing is placed or sized in the image's own pixels."""
    small, large = case_at(2, BODY).image, case_at(6, BODY).image
    averaged = large.reshape(len(small), 3, -1, 3, 4).mean(axis=(1, 3))
    assert np.percentile(abs(averaged - small), 99.9) < 14


@pytest.mark.parametrize("row", [-17, 0, 220, 228, 246, 280])
def test_no_seam_shows_where_the_pieces_drawn_apart_meet(row):
    for x, width in [(-39, 7), (176, 23)]:
        strip = crop(case_at(6, BODY), Rect(x, row - 1, width, 2))
        steps = abs(np.diff(strip, axis=0)).mean(axis=(1, 2))
        assert steps[5] <= np.delete(steps, 5).max() + 0.5


@pytest.mark.parametrize("scale", [1, 3])
@pytest.mark.parametrize(
    ("name", "area"),
    [(name, BODY) for name in BUTTONS] + [(name, DIGITISER) for name in SILK_BUTTONS],
)
def test_a_button_visibly_presses_and_its_patch_blends_in(name, area, scale):
    case = case_at(scale, area)
    [(x, y, patch)] = case.patches(name, GLASS)
    image = case.image.copy()
    place = np.s_[y : y + patch.shape[0], x : x + patch.shape[1]]
    image[place] = patch
    change = abs(image.astype(int) - case.image)
    assert crop(case, BUTTONS[name], change)[..., :3].mean() > 10
    assert not change[place][[0, -1]].any()
    assert not change[place][:, [0, -1]].any()


def test_every_button_has_its_own_symbol():
    case = case_at(2, BODY)
    marks = [crop(case, Rect(*r.centre, 0, 0).grown(7))[..., 1] > 170 for r in BUTTONS.values()]
    assert all(mark.sum() > 20 for mark in marks)
    assert all((one != other).sum() > 20 for one, other in combinations(marks, 2))


def test_the_power_button_is_green_and_the_keyboard_corners_are_lettered():
    case = case_at(3, BODY)
    red, green, blue, _ = np.median(crop(case, BUTTONS["Power"].grown(-3)), axis=(0, 1))
    assert green > max(red, blue) + 30
    for corner in KEYBOARD_CORNERS.values():
        assert 0.1 < (crop(case, corner.grown(-4))[..., 1] < 110).mean() < 0.5


def test_pillow_is_not_imported_until_a_file_is_written():
    code = "import sys, palmsim.render.capture; print({'PIL', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
