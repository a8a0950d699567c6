"""Drawing the case and the LCD, and writing a film."""

import io
import math
import time
from itertools import cycle
from statistics import median

import numpy as np

from palmsim.look.capture import Film
from palmsim.look.case import Case
from palmsim.look.lcd import Lcd
from palmsim.look.scene import Camera, Scene


def milliseconds(work, *arguments, repeats=9):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return 1000 * median(times)


def busy_frame(random):
    """A screenful of 13-pixel tiles of three patterns, as busy as a full Marbles board."""
    tiles = np.random.default_rng(0).choice([0, 0, 8, 15], (3, 13, 13)).astype(np.uint8)
    return tiles[random.integers(3, size=(13, 13))].swapaxes(1, 2).reshape(169, 169)[:160, :160]


def tour():
    """A minute in which the stylus never rests, and a third of the screen changes each second."""
    random = np.random.default_rng(1)
    film, frame = Film(Camera(2, "device")), busy_frame(random)
    for ticks in range(0, 6000, 2):
        if ticks % 100 == 0:
            left = 52 * (ticks // 100 % 3)
            frame[:, left : left + 52] = busy_frame(random)[:, left : left + 52]
        stylus = 80 + 70 * math.sin(ticks / 47), 110 + 100 * math.sin(ticks / 71)
        film.add(Scene(frame, ticks, lit=ticks > 5400, stylus=stylus, touching=ticks % 100 < 12))
    return film


def rows():
    for scale in (2, 3):
        yield f"Draw the case at {scale}x", f"{milliseconds(Case, scale, True):.1f} ms", "", "15 ms"

    frame = busy_frame(np.random.default_rng(1))
    screen, frames = Lcd(4), cycle([frame, 15 - frame])
    lcd = milliseconds(lambda: screen.render(next(frames), 0), repeats=200)
    greys = milliseconds(lambda: np.dstack([frame.repeat(4, 0).repeat(4, 1)] * 4), repeats=200)
    yield (
        "A wholly new LCD frame at 4x",
        f"{lcd:.2f} ms",
        f"{greys:.2f} ms to enlarge it to RGBA",
        "0.7 ms",
    )

    file = io.BytesIO()
    seconds = milliseconds(tour().save, file, repeats=1) / 1000
    figure = f"{seconds:.1f} s, {file.tell() / 1e6:.1f} MB"
    yield "Write a busy minute of the device at 2x as a GIF", figure, "", "15 s, 4 MB"
