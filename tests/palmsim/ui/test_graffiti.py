"""Graffiti, written by real hands, and by a simulated mouse from shapes not the recogniser's own.

A shape is the points that the pen passes through, each as two digits, x then y, on a grid of ten
by ten; "." after a point is a full stop there. Real hands come from the reference folder.
"""

import string
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.ui.graffiti import recognise, reference_strokes

PRACTICE = {
    "a": ["09 40. 89", "09 23 40 63 79", "08 50. 69"],
    "b": ["00 09. 01 30 52 24. 66 48 09", "19 10 51 53 24. 76 68 29", "10 51 24. 66 48 08"],
    "c": ["71 40 12 05 28 59 78", "60 21 05 28 79", "72 50 12 16 49 76"],
    "d": ["10 19. 11 30 73 67 19", "19 10. 51 74 58 09", "12 19. 00 51 75 48 19"],
    "e": ["60 20 02 44. 06 18 69", "71 40 22 54. 16 39 78", "50 11 13 34. 06 29 78"],
    "f": ["70 10. 19", "60 21 13 19", "50 00. 09"],
    "g": ["60 21 05 28 68 75. 35", "61 30 04 18 48 65 35. 95", "50 13 07 39 67 45 17"],
    "h": ["00 09. 15 44 66 69", "10 09. 35 55 69", "00 08. 24 54. 59"],
    "i": ["00 09", "10 14 09"],
    "j": ["50 56 39 08", "60 69. 09", "50 57 29 06"],
    "k": ["81 55 27 05 23 55 88", "90 47 18 04 22 56 99", "70 18. 12. 79"],
    "l": ["00 09. 69", "10 07 29 79", "00 09. 48"],
    "m": ["09 20. 45. 70. 99", "09 12 30 46. 61 81 99", "09 00. 44. 80. 89"],
    "n": ["09 10. 69. 70", "09 21 32 57 68 80", "08 01. 79. 70"],
    "o": ["40 12 06 39 77 73 40", "40 72 76 49 06 12 30", "61 30 04 28 68 73 50 21"],
    "p": ["10 19. 11 40 62 44 15", "09 00. 41 53 05", "19 12 30 62 45 24"],
    "q": ["40 12 06 39 66 62 40. 90", "30 03 17 48 64 41 60 90", "50 11 05 38 65 51. 91"],
    "r": ["00 09. 01 30 52 14. 69", "09 00. 41 43 15. 69", "19 11 40 62 34 46 79"],
    "s": ["61 30 02 34 66 49 08", "60 11 13 56 58 09", "70 30 23 56 48 07"],
    "t": ["00 70. 79", "01 60. 59", "00 50 62 69"],
    "u": ["00 06 39 66 70", "00 08 29 69 77 70", "01 17 49 77 80. 89"],
    "v": ["00 39. 60. 90", "80 49. 00", "00 49. 80", "01 28 38 51 60 90"],
    "w": ["00 29. 44. 69. 90", "00 07 29 45. 69 87 90", "00 19. 41. 79. 80"],
    "x": ["01 45 77 95 73 45 08", "00 79. 71. 09", "10 46 78 84 62 35 09"],
    "y": ["00 13 34 50. 57 39 17 75", "00 44 58 39 27 44 80", "00 13 43 60. 57 39 08"],
    "z": ["00 70. 09. 79", "10 70. 08. 89", "01 50 61 18 29 78"],
    "0": ["30 03 07 39 66 62 30", "30 62 66 39 06 02 20", "51 20 04 28 58 63 40 11"],
    "1": ["00 09", "10 14 09"],
    "2": ["02 30 62 45 09. 79", "11 40 53 18. 68", "00 60. 09. 79"],
    "3": ["01 30 52 24. 66 49 08", "10 60. 34. 66 58 09", "00 41 43 14. 56 48 19"],
    "4": ["00 07. 77", "50 06. 86", "10 05. 65. 61. 69"],
    "5": ["60 10. 04. 44 66 49 08", "70 20 13 55 58 09", "10 14. 54 67 39 08"],
    "6": ["50 13 07 39 67 45 17", "61 30 04 18 48 56 35 06", "30 05 19 58 55 26 29"],
    "7": ["00 70. 29", "01 60. 59", "00 50 62 39"],
    "8": ["51 30 02 35 57 39 07 34 61", "11 30 52 25 07 39 57 34 10", "30 11 24 57 39 17 43 51 30"],
    "9": ["61 30 02 24 61. 69", "50 11 03 34 61. 57 39 08", "60 20 02 34 60. 39"],
    " ": ["00 90", "01 40 91"],
    "backspace": ["90 00", "90 41 00"],
    "enter": ["90 09", "80 45 09"],
    "shift": ["09 00", "09 14 10"],
    "command": ["09 90", "09 55 80"],
}
# Written after the tuning, to measure it. Never adjust a form or a constant to suit these.
UNSEEN = {
    "a": ["19 50. 78", "09 14 31 51 74 89", "07 30. 89", "09 35 60. 65 79"],
    "b": [
        "11 18. 10. 51 42 24. 55 67 49 18",
        "09 01 20 41 14. 56 58 19",
        "01 30 52 34. 65 67 39 17",
    ],
    "c": ["50 20 03 06 29 59", "81 50 13 07 39 87", "60 10. 08. 69", "62 41 13 06 28 68"],
    "d": ["01 08. 00. 42 65 48 09", "18 11 30 62 65 38 08", "20 19. 10 50 84 68 29"],
    "e": ["61 30 11 23 44. 15 07 29 68", "70 12. 54. 07. 79", "50 20 02 14 34. 16 18 49 77"],
    "f": ["81 11. 09", "70 30 11 14 19", "60 01. 18", "19 11. 70"],
    "g": ["71 40 12 06 29 58 66. 36", "50 12 06 39 67 55 35. 85", "60 22 06 18 49 66 45 26"],
    "h": ["10 19. 26 44 65 79", "00 09. 05 34 55 58", "20 09. 25 54 66 59"],
    "i": ["20 29", "10 05 19", "20 15 19"],
    "j": ["60 67 49 19 07", "51 58. 08", "70 65 48 29 09"],
    "k": ["80 56 28 06 13 33 66 99", "91 65 37 16 13 43 87", "80 46 17 04 21 54 79"],
    "l": ["10 09. 79", "00 08. 88", "10 16 18 39 69"],
    "m": ["09 11. 46. 81. 99", "08 02 20 42 47. 52 70 92 99", "19 20. 58. 70. 98"],
    "n": ["19 11. 78. 80", "09 20. 59. 81", "09 03 11 34 58 77 70"],
    "o": ["50 21 04 17 49 77 83 61 40", "30 02 06 29 58 65 52 31", "30 61 74 58 29 06 13 41"],
    "p": ["11 19. 10. 51 53 14", "19 11 30 61 63 35 15", "00 09. 02 20 51 54 25"],
    "q": ["30 02 06 29 57 53 30. 80", "41 12 06 28 57 63 41 20. 90", "40 03 07 39 66 61 70 90"],
    "r": ["10 19. 10. 51 53 24. 79", "09 02 20 51 43 14. 47 69", "01 08. 00 40 52 25. 68"],
    "s": ["50 20 02 24 55 57 39 09", "71 40 21 33 66 58 29 07", "60 12. 66. 09"],
    "t": ["00 80. 78", "10 71. 79", "01 30 60. 65 69"],
    "u": ["10 05 18 49 67 71", "00 07 19 49 57 50", "01 08. 69. 70", "00 16 38 66 70. 79"],
    "v": ["01 39. 51. 91", "70 39. 01", "00 25 49. 64 70 90", "10 49. 71"],
    "w": ["01 19. 45. 79. 91", "00 06 28 46 43. 57 78 95 90", "10 28. 52. 68. 90"],
    "x": ["00 34 67 86 83 52 35 19", "10 88. 81. 19", "01 46 78 95 72 54 18"],
    "y": ["10 03 24 53 60. 67 49 28 46 85", "00 35 48 29 17 34 70", "00 14 44 61. 66 49 19"],
    "z": ["01 71. 19. 89", "00 60. 18. 78", "10 40 70. 35 09. 48 79"],
    "0": ["40 12 05 18 39 57 63 41", "20 02 06 29 47 43 30 11", "30 52 56 39 17 13 40"],
    "1": ["20 29", "10 05 19", "20 15 19"],
    "2": ["12 20 50 63 36 09. 69", "01 30 51 44 08. 38 79", "02 30 52 46 19 07 27 69"],
    "3": ["11 40 61 53 34. 65 67 39 08", "00 50. 24. 55 57 29 08", "10 51 24. 67 19"],
    "4": ["30 06. 76", "10 18. 88", "60 24 07. 47 87", "00 04 25 55. 50. 59"],
    "5": ["70 20. 14. 43 66 58 29 08", "60 11. 14. 55 57 19", "61 20 03 34 66 39 07"],
    "6": ["60 22 06 18 49 67 55 26 18", "40 12 06 29 58 56 35 07", "51 20 03 07 39 57 45 16"],
    "7": ["01 71. 39", "00 60. 44 39", "10 80. 69"],
    "8": ["60 20 12 45 57 39 17 44 60", "52 30 11 23 56 48 18 16 52", "20 51 43 16 18 49 56 23 20"],
    "9": ["51 20 02 14 44 51. 59", "62 40 11 13 34 62. 56 49", "60 30 12 24 53 60. 66 48 18"],
    " ": ["01 91", "00 51 91", "01 90"],
    "backspace": ["91 01", "91 50 00", "90 01"],
    "enter": ["80 08", "90 54 19", "91 08"],
    "shift": ["29 20", "19 05 10", "19 24 20"],
    "command": ["08 80", "19 44 90", "08 91"],
}
OTHER_FORMS = {
    "1": ["04 40. 49", "06 50. 39", "13 40. 49. 09. 89"],
    "2": ["02 20 42 35 07. 97"],
    "4": ["40 06. 66. 53. 49"],
    "8": ["45 72 60 20 23 57 39 17 45"],
    "9": ["62 40 11 14 54 62. 67 49 09"],
    "a": ["19 00. 88"],
    "e": ["14 64 62 30 03 07 39 78"],
    "q": ["20 02 05 27 45 42 20. 90"],
    "u": ["00 07 29 56 60. 68 99"],
    "left": ["00 90. 01", "01 91. 11", "01 80. 20"],
    "right": ["90 00. 91", "91 01. 81", "91 10. 70"],
}
PUNCTUATION = {
    ",": ["80 09"],
    "'": ["10 19"],
    '"': ["09 10. 69. 70"],
    "?": ["02 20 50 62 35 39"],
    "!": ["19 10"],
    "-": ["01 91"],
    "+": ["81 55 27 05 23 55 88"],
    "*": ["01 45 77 95 73 45 08"],
    "/": ["09 80"],
    "\\": ["00 89"],
    "=": ["00 70. 09. 79"],
    "(": ["71 40 12 05 28 59 78", "40 12 05 17 49"],
    ")": ["01 30 62 75 58 29 08", "00 32 45 37 09"],
    "[": ["69 29 07 45. 03 11 60", "60 00. 09. 69"],
    "]": ["08 39 57 25. 63 40 01", "00 60. 69. 09"],
    "{": ["60 20 02 44. 06 18 69"],
    "}": ["01 30 52 24. 66 49 08"],
    "<": ["89 05. 80", "80 04. 89"],
    ">": ["09 85. 00", "00 84. 09"],
    ";": ["80 09. 81"],
    ":": ["10 19. 20"],
    "_": ["90 00. 91", "00 90. 01"],
    "#": ["00 09. 70. 79"],
    "%": ["00 33 37 19 06 43 86 79 57 53 90"],
    "&": ["51 30 02 35 57 39 07 34 61"],
    "|": ["19 10. 29"],
    "^": ["09 40. 89"],
    "~": ["04 11 30 53 74 90"],
    "@": ["40 12 06 39 77 73 40"],
    "$": ["61 30 02 34 66 49 08"],
    "`": ["89 00"],
    "tab": ["19 10. 80"],
}
GESTURES = (" ", "backspace", "enter", "shift", "left", "right")
HANDS = {"dov-graffiti": 0.98, "pendigits": 0.88, "uji-digits": 0.88, "uji-letters": 0.88}


def outline(shape, rng):
    """A shape with its points misplaced and joined by curves, or one time in four by lines."""
    words = shape.split()
    points = np.array([complex(int(word[0]), int(word[1])) for word in words])
    points += rng.normal(0, 0.3, (len(words), 2)) @ [1, 1j]
    moving = np.array([not word.endswith(".") for word in words]) * (rng.random() > 0.25)
    speeds = np.gradient(points) * moving
    t = np.linspace(0, 1, 16)[:, None]
    curves = points[:-1] + np.diff(points) * t * t * (3 - 2 * t)
    return (curves + t * (1 - t) * (speeds[:-1] * (1 - t) - speeds[1:] * t)).T.ravel()


def mouse_stroke(shape, rng):
    """The pixels that a mouse might report from someone who meant this shape."""
    path = outline(shape, rng)
    path = path.real * rng.uniform(0.7, 1.35) - path.imag * rng.normal(0, 0.12) + 1j * path.imag
    path *= np.exp(1j * np.radians(rng.normal(0, 5)))
    size = rng.uniform(8, 56)
    path *= size / max(np.ptp(path.real), np.ptp(path.imag))
    for _ in ("start", "end"):
        path = path[::-1]
        heading = np.exp(1j * np.angle(path[-1] - path[-6]))
        slip = rng.uniform(0.05, 0.18) * size * heading
        hook, overshoot = slip * np.exp(1j * rng.uniform(-2.8, 2.8)), slip
        endings = [[*path, path[-1] + hook], [*path, path[-1] + overshoot], path[:-4], path, path]
        path = np.array(endings[rng.integers(len(endings))])
    travelled = np.append(0, np.abs(np.diff(path)).cumsum())
    steps = np.append(0, rng.exponential(size=rng.integers(15, 200)).cumsum())
    along = steps / steps[-1]
    path = np.interp(along * travelled[-1], travelled, path)
    for waves in (2, 4, 7):
        wobble = complex(*rng.normal(0, 0.04 * size / waves, 2))
        path += wobble * np.sin(2 * np.pi * (waves * along + rng.random()))
    path += rng.normal(0, 0.25, (len(path), 2)) @ [1, 1j] + (40 + 165j)
    return [(round(point.real), round(point.imag)) for point in path.tolist()]


def trials(shapes, seed, each):
    """What was meant, the stroke, and whether it is in the digit area."""
    rng = np.random.default_rng(seed)
    for meant, forms in shapes.items():
        for turn in range(each):
            digits = meant.isdigit() or (meant in GESTURES and rng.random() < 0.5)
            yield meant, mouse_stroke(forms[turn % len(forms)], rng), digits


def accuracy(shapes, seed, each, punctuation=False):
    """The share of each character's strokes that are read right."""
    right = Counter()
    for meant, stroke, digits in trials(shapes, seed, each):
        right[meant] += recognise(stroke, digits, punctuation) == meant
    return {meant: count / each for meant, count in right.items()}


def real_strokes(reference, name, size=30):
    """What was meant, and the stroke at this many pixels across."""
    for line in (reference / "palm/strokes" / f"{name}.txt").read_text("utf-8").splitlines():
        meant, *words = line.split()
        points = np.array([word.split(",") for word in words], float) * size / 99
        yield meant, points.round().astype(int).tolist()


@pytest.mark.parametrize(("name", "least"), HANDS.items())
def test_real_hands_are_read(reference, name, least):
    strokes = real_strokes(reference, name)
    right = [recognise(points, meant.isdigit()) == meant for meant, points in strokes]
    assert np.mean(right) >= least


@pytest.mark.parametrize(
    "shapes",
    [PRACTICE, UNSEEN, OTHER_FORMS, PUNCTUATION],
    ids=["practice", "unseen", "other forms", "punctuation"],
)
def test_mouse_writing_is_read(shapes):
    shares = accuracy(shapes, seed=2, each=24, punctuation=shapes is PUNCTUATION)
    assert np.mean(list(shares.values())) >= 0.95
    assert min(shares.values()) >= 0.75, shares


@pytest.mark.parametrize("size", [8, 13, 56])
def test_the_reference_card_is_read_as_it_says(size):
    strokes = reference_strokes()
    assert set(strokes) == {*string.ascii_lowercase, *string.digits, *GESTURES, "command"}
    for meant, stroke in strokes.items():
        points = [(round(x * size), round(y * size)) for x, y in stroke]
        assert recognise(points, meant.isdigit()) == meant


@pytest.mark.parametrize("size", [8, 13, 56])
@pytest.mark.parametrize("digits", [False, True])
def test_every_mark_is_on_the_card_and_is_read_in_either_area(size, digits):
    strokes = reference_strokes(punctuation=True)
    assert set(strokes) == {*string.punctuation, "tab"}
    for meant, stroke in strokes.items():
        points = [(round(x * size), round(y * size)) for x, y in stroke]
        assert recognise(points, digits, punctuation=True) == meant


def test_backspace_after_the_punctuation_shift_writes_nothing():
    assert recognise([(70, 180), (40, 181)], False, punctuation=True) is None


def test_reference_strokes_are_centred_in_the_unit_square():
    marks = reference_strokes(punctuation=True)
    assert marks.pop(".") == [(0.5, 0.5)]
    for stroke in [*reference_strokes().values(), *marks.values()]:
        low, high = np.min(stroke, axis=0), np.max(stroke, axis=0)
        assert low + high == pytest.approx([1, 1], abs=1e-5)
        assert (low.min(), high.max()) == (0, 1)


@pytest.mark.parametrize(
    ("corners", "letter", "digit"),
    [
        ([(40, 170), (40, 200)], "i", "1"),
        ([(40, 170), (40, 200), (60, 200)], "l", "4"),
        ([(40, 170), (60, 170), (60, 200)], "t", "7"),
        ([(40, 170), (60, 170), (40, 200), (60, 200)], "z", "2"),
        ([(40, 180), (48, 180)], " ", " "),
        ([(40, 180), (-30, 180)], "backspace", "backspace"),
        ([(40, 180), (70, 180), (40, 180)], "left", "left"),
        ([(70, 180), (40, 180), (70, 180)], "right", "right"),
        ([(60, 170), (35, 200)], "enter", "enter"),
        ([(40, 200), (40, 100)], "shift", "shift"),
        ([(35, 200), (60, 170)], "command", "shift"),  # Among digits, only a leaning shift fits.
        ([(35, 170), (60, 200)], None, None),
    ],
)
def test_corners_alone_are_enough_and_the_area_decides(corners, letter, digit):
    assert (recognise(corners, False), recognise(corners, True)) == (letter, digit)


@pytest.mark.parametrize("points", [[], [(40, 180)], [(40, 180)] * 9, [(40, 180), (42, 183)]])
def test_a_dot_writes_nothing(points):
    assert recognise(points, False) is None


@pytest.mark.parametrize(("digits", "punctuation"), [(False, False), (True, False), (False, True)])
def test_scribbles_write_nothing(digits, punctuation):
    tangles = np.random.default_rng(3).integers(0, 45, (200, 14, 2)).tolist()
    assert sum(recognise(tangle, digits, punctuation) is not None for tangle in tangles) <= 4


@pytest.mark.filterwarnings("error")
def test_scrubbing_to_and_fro_writes_nothing():
    for passes in range(4, 100):
        assert recognise([(40 + turn % 2 * 20, 180) for turn in range(passes + 1)], False) is None


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(st.integers(-40, 260), st.integers(-40, 260))), st.booleans())
def test_pauses_change_nothing(points, digits):
    paused = [point for point in points for _ in range(3)]
    assert recognise(paused, digits) == recognise(points, digits)
