import numpy as np
import pytest

from palmsim.render.overlays import stylus_image


@pytest.mark.parametrize("scale", range(1, 11))
def test_the_tip_is_on_the_hot_spot_and_nothing_is_cut_off(scale):
    image, (x, y) = stylus_image(scale)
    alpha = image[..., 3]
    assert max(alpha.shape) <= 128
    assert alpha[y, x] == 255
    rows, columns = np.nonzero(alpha > 200)
    assert (rows + columns).min() >= x + y - 1
    assert not alpha[[0, -1]].any()
    assert not alpha[:, [0, -1]].any()


@pytest.mark.parametrize("scale", [1, 2, 4])
def test_the_nib_has_both_light_and_dark_to_show_on_anything(scale):
    nib = stylus_image(scale)[0][:16, :16]
    solid = nib[nib[..., 3] > 128][:, 1]
    assert solid.min() < 60
    assert solid.max() > 190
