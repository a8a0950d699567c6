import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from palmsim.render.capture import greyscale, save_png
from tests.screens import SCREENS, reach

SNAPSHOTS = Path(__file__).parent / "snapshots"


def compare(name, actual, evidence):
    expected = np.array(Image.open(SNAPSHOTS / f"{name}.png"))
    if not np.array_equal(expected, actual):
        evidence.mkdir(exist_ok=True)
        difference = np.where(expected == actual, 255, 0).astype(np.uint8)
        for kind, pixels in {
            "expected": expected,
            "actual": actual,
            "difference": difference,
        }.items():
            save_png(evidence / f"{name}-{kind}.png", pixels)
        raise AssertionError(f"the {name} screen has changed: see {evidence}")


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name):
    actual = greyscale(reach(name))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        save_png(SNAPSHOTS / f"{name}.png", actual)
    compare(name, actual, Path("failures"))


def test_one_changed_pixel_fails_and_is_shown(tmp_path):
    actual = greyscale(reach("launcher"))
    actual[150, 80] = 0
    with pytest.raises(AssertionError):
        compare("launcher", actual, tmp_path)
    difference = np.array(Image.open(tmp_path / "launcher-difference.png"))
    assert np.argwhere(difference == 0).tolist() == [[150, 80]]
    assert len(list(tmp_path.iterdir())) == 3
