"""How well Graffiti reads shapes that it was not tuned on."""

from statistics import mean

from tests.palmsim.ui.test_graffiti import UNSEEN, accuracy

SEED, EACH = 1999, 240


def rows():
    shares = accuracy(UNSEEN, SEED, EACH)
    what = f"Graffiti: {EACH * len(shares):,} simulated mouse strokes read right"
    yield what, f"{mean(shares.values()):.1%}", "", "95%"
    weakest = sorted(shares, key=shares.get)[:5]
    figures = ", ".join(f"{name!r} {shares[name]:.0%}" for name in weakest)
    yield "Graffiti: the weakest characters", figures, "", ""
