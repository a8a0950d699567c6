import io
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from palmsim.geometry import BODY, SCREEN
from palmsim.render.capture import Film, save_png
from palmsim.render.scene import Camera, Scene

PAPER = np.zeros((160, 160), np.uint8)
NOISE = np.random.default_rng(1).integers(16, size=(160, 160), dtype=np.uint8)


def saved(scenes, camera=None):
    film = Film(camera or Camera(1, SCREEN))
    for scene in scenes:
        film.add(scene)
    return io.BytesIO(film.gif())


def played(file):
    """Each frame of a GIF as a viewer shows it, and its time in ticks."""
    with Image.open(file) as gif:
        assert gif.info["loop"] == 0
        frames = ImageSequence.Iterator(gif)
        return [(np.array(f.convert("RGB"), int), f.info["duration"] // 10) for f in frames]


def flat(level, ticks):
    return Scene(PAPER + level, ticks, plain=True)


def levels(file):
    return [((255 - picture[0, 0, 0]) / 17, ticks) for picture, ticks in played(file)]


@pytest.mark.parametrize("pixels", [NOISE, np.dstack([NOISE, NOISE.T, NOISE, PAPER])[..., :3]])
def test_a_png_holds_its_pixels_whatever_it_is_called(tmp_path, pixels):
    save_png(tmp_path / "shot", pixels)
    with Image.open(tmp_path / "shot") as image:
        assert image.format == "PNG"
        assert np.array_equal(image, pixels)


def test_repeats_lengthen_a_frame():
    scenes = [flat(ticks // 100, ticks) for ticks in range(700, 1000)]
    assert levels(saved(scenes)) == [(7, 100), (8, 100), (9, 99)]


def test_a_burst_is_thinned_to_25_frames_a_second_and_its_end_is_kept():
    assert levels(saved(flat(n, n) for n in range(10))) == [(3, 4), (7, 4), (9, 48)]


def test_the_film_runs_on_when_the_clock_is_set_back():
    scenes = [flat(1, 500), flat(1, 600), flat(2, 0), flat(3, 60)]
    assert levels(saved(scenes)) == [(1, 100), (2, 60), (3, 48)]


def test_a_wait_longer_than_a_gif_allows_is_shortened():
    assert levels(saved([flat(1, 0), flat(2, 360_000)])) == [(1, 65535), (2, 48)]


def test_a_frame_that_is_drawn_over_later_is_kept_as_it_was():
    def scenes(frame):
        for level in (1, 2):
            frame[:] = level
            yield Scene(frame, 100 * level, plain=True)

    assert levels(saved(scenes(PAPER.copy()))) == [(1, 100), (2, 48)]


def test_a_ghost_fades_though_no_scene_follows():
    frames = played(saved([Scene(PAPER + 15, 0), Scene(PAPER, 100)]))
    assert [ticks for _, ticks in frames] == [100, 4, 44]
    assert (np.diff([picture.mean() for picture, _ in frames]) > 0).all()


def test_the_gif_shows_what_the_camera_sees():
    camera = Camera(2, BODY)
    scenes = [
        Scene(NOISE, 0, stylus=(20, 30)),
        Scene(NOISE, 100, lit=True, stylus=(-20, 262), pressed="Power", touching=True),
        Scene(NOISE, 200, plain=True, stylus=(190, 300), pressed="Find"),
        Scene(NOISE, 300),
    ]
    for scene, (picture, _) in zip(scenes, played(saved(scenes, camera)), strict=True):
        error = abs(picture - camera.photograph(scene))
        assert error.mean() < 1
        assert np.percentile(error, 99.5) <= 6


def test_a_small_change_is_stored_small():
    still = saved([Scene(NOISE, 0)])
    dotted = NOISE.copy()
    dotted[80, 80] ^= 15
    both = saved([Scene(NOISE, 0), Scene(dotted, 100)])
    assert 0 < len(both.getvalue()) - len(still.getvalue()) < 200


def test_a_minute_of_a_moving_stylus_takes_little_memory():
    film = Film(Camera(1, SCREEN))
    tracemalloc.start()
    for ticks in range(0, 6000, 2):
        film.add(Scene(NOISE.copy(), ticks, stylus=(ticks / 40, 80)))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000


def test_a_film_saves_to_a_path_but_an_empty_one_leaves_it_alone(tmp_path):
    film, path = Film(Camera(1, SCREEN)), tmp_path / "tour.gif"
    path.write_text("kept")
    with pytest.raises(ValueError, match="no scenes"):
        film.save(path)
    assert path.read_text() == "kept"
    film.add(flat(5, 0))
    film.save(path)
    assert levels(path) == [(5, 48)]
