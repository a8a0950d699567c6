"""How well and how fast Graffiti reads shapes that it was not tuned on."""

import time
from statistics import mean

from palmsim.ui.graffiti import recognise
from tests.palmsim.ui.test_graffiti import UNSEEN, accuracy, trials

SEED, EACH = 1999, 240


def rows():
    shares = accuracy(UNSEEN, SEED, EACH)
    what = f"Graffiti: {EACH * len(shares):,} simulated mouse strokes read right"
    yield what, f"{mean(shares.values()):.1%}", "", "95%"
    weakest = sorted(shares, key=shares.get)[:5]
    figures = ", ".join(f"{name!r} {shares[name]:.0%}" for name in weakest)
    yield "Graffiti: the weakest characters", figures, "", ""

    strokes = list(trials(UNSEEN, SEED, 48))
    start = time.process_time()
    for _, stroke, digits in strokes:
        recognise(stroke, digits)
    seconds = (time.process_time() - start) / len(strokes)
    yield "Graffiti: reading a stroke", f"{seconds * 1000:.2f} ms", "", "0.3 ms"
