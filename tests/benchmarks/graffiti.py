"""How well, and how fast, Graffiti reads the strokes of real hands."""

import os
import time
from pathlib import Path

from palmsim.ui.graffiti import recognise
from tests.palmsim.ui.test_graffiti import HANDS, real_strokes

TITLES = {
    "dov-graffiti": "true Graffiti (Grobgeld)",
    "pendigits": "untrained digits (Alpaydin and Alimoglu)",
    "uji-digits": "untrained digits (UJI Pen Characters)",
    "uji-letters": "untrained letters (UJI Pen Characters)",
}


def rows():
    if not (folder := os.environ.get("PALMSIM_REFERENCE")):
        yield "Graffiti: real hands", "not run: PALMSIM_REFERENCE is unset", "", ""
        return
    sets = {name: list(real_strokes(Path(folder), name)) for name in HANDS}
    for name, strokes in sets.items():
        right = sum(recognise(points, meant.isdigit()) == meant for meant, points in strokes)
        figure = f"{right} of {len(strokes)}, {right / len(strokes):.1%}"
        yield f"Graffiti: {TITLES[name]} read right", figure, "", f"{HANDS[name]:.0%}"
    letters = sets["uji-letters"]
    start = time.process_time()
    for _, points in letters:
        recognise(points, digits=False)
    each = (time.process_time() - start) / len(letters)
    yield "Graffiti: reading a letter", f"{each * 1000:.2f} ms", "", "1 ms"
