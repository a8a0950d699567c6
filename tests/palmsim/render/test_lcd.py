import numpy as np
import pytest

from palmsim.render.lcd import Lcd

PAPER = np.zeros((160, 160), np.uint8)
INK = PAPER + 15
GREYS = PAPER + np.arange(160, dtype=np.uint8) // 10


def luminance(pixels):
    """As the web's contrast guidelines reckon it, near enough."""
    return (pixels[..., :3] / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("scale", [1, 2, 3, 10])
def test_plain_is_the_frame_enlarged_in_greys_with_no_ghost(scale):
    frame = np.random.default_rng(1).integers(16, size=(160, 160), dtype=np.uint8)
    lcd = Lcd(scale)
    lcd.render(INK, 0, plain=True)
    picture = lcd.render(frame, 1, plain=True)
    expected = (255 - 17 * frame).repeat(scale, 0).repeat(scale, 1)
    assert np.array_equal(picture, np.dstack([expected] * 3 + [np.full_like(expected, 255)]))
    assert lcd.settled


@pytest.mark.parametrize("lit", [False, True])
@pytest.mark.parametrize("scale", [1, 2, 4])
def test_greys_darken_in_order_and_contrast_is_high(scale, lit):
    light = luminance(Lcd(scale).render(GREYS, 0, lit=lit))
    bands = light.reshape(160 * scale, 16, -1).mean(axis=(0, 2))
    assert (np.diff(bands) < 0).all()
    assert (bands[0] + 0.05) / (bands[-1] + 0.05) > 7


@pytest.mark.parametrize("side", [201, 323, 440, 477, 485, 785])
def test_at_any_size_every_line_has_the_same_ink_and_is_sharp(side):
    frame = PAPER.copy()
    frame[:, 1::4] = 15
    ink = 1 - (Lcd(side / 160).render(frame, 0, plain=True)[side // 2, :, 0] / 255) ** 2
    lines = np.split(ink, [round(side * n / 160) for n in range(3, 159, 4)])
    assert [line.sum() for line in lines] == pytest.approx([side / 160] * 40, abs=0.07)
    assert all(((line > 0) & (line < 1)).sum() <= 2 for line in lines)


@pytest.mark.parametrize("side", [201, 323, 440, 477, 485, 785])
def test_at_any_size_the_grid_makes_no_stripes(side):
    green = np.sqrt((Lcd(side / 160).render(INK, 0)[8:, 8:, 1] ** 2.0).mean(axis=0))
    waves = abs(np.fft.rfft((green - green.mean()) * np.hanning(len(green)))) * 4 / len(green)
    assert waves[:140].max() < 1  # Level of 255, in anything coarser than the cells.


def test_the_backlight_is_brighter_and_bluer():
    unlit, lit = (Lcd(1).render(PAPER, 0, lit=lit)[80, 80].astype(int) for lit in (False, True))
    assert unlit[1] > unlit[0] > unlit[2]
    assert lit[1] > lit[2] > lit[0]
    assert luminance(lit) > 1.25 * luminance(unlit)


@pytest.mark.parametrize("scale", [2, 4])
def test_a_grid_parts_the_pixels(scale):
    cell = luminance(Lcd(scale).render(INK, 0))[scale : 2 * scale, scale : 2 * scale]
    assert min(cell[-1].min(), cell[:, -1].min()) > cell[:-1, :-1].max()


@pytest.mark.parametrize("scale", [1, 2, 4])
def test_ink_casts_a_faint_shadow_down_and_right(scale):
    frame = PAPER.copy()
    frame[50, 50] = 15
    shade = luminance(Lcd(scale).render(frame, 0)) / luminance(Lcd(scale).render(PAPER, 0))
    shade = shade.reshape(160, scale, 160, scale).mean(axis=(1, 3))
    assert np.argwhere(shade < 1).tolist() == [[50, 50], [50, 51], [51, 50], [51, 51]]
    assert shade[51, 51] > 0.8


@pytest.mark.parametrize(("old", "new"), [(PAPER, INK), (INK, PAPER)])
@pytest.mark.parametrize("step", [1, 4, 12])
def test_a_change_shows_at_once_and_its_ghost_is_gone_in_twelve_ticks(old, new, step):
    lcd = Lcd(1)
    before, after = lcd.render(old, 0).mean(), Lcd(1).render(new, 0).mean()
    first = lcd.render(new, 5000).mean()
    assert 0.7 < (first - before) / (after - before) < 0.9
    assert not lcd.settled
    for ticks in range(5000 + step, 5013, step):
        last = lcd.render(new, ticks).mean()
    assert lcd.settled
    assert last == after


def test_a_frame_changed_in_place_is_noticed():
    lcd, frame = Lcd(1), PAPER.copy()
    lcd.render(frame, 0)
    frame[:] = 15
    lcd.render(frame, 1)
    assert not lcd.settled


def test_a_clock_set_back_leaves_no_ghost():
    lcd = Lcd(1)
    lcd.render(INK, 100_000)
    assert np.array_equal(lcd.render(PAPER, 0), Lcd(1).render(PAPER, 0))
    assert lcd.settled
