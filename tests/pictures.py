"""Remakes the sheets of screens in the docs. `make pictures` runs it."""

from pathlib import Path

import numpy as np

from palmsim.geometry import SCREEN
from palmsim.render.capture import save_png
from palmsim.render.scene import Camera, Scene
from tests.screens import reach

SHEETS = {
    "screens": (("launcher", "hattrick", "result"), ("menu", "marbles", "troubles-1-bit")),
    "pocketc": (("memo", "three-peaks"),),
}


def framed(name):
    picture = Camera(2, SCREEN).photograph(Scene(reach(name), 0))
    return np.pad(picture, ((6, 6), (6, 6), (0, 0)), constant_values=70)


if __name__ == "__main__":
    for title, rows in SHEETS.items():
        sheet = np.vstack([np.hstack([framed(name) for name in row]) for row in rows])
        save_png(Path(__file__).parents[1] / f"docs/pictures/{title}.png", sheet)
