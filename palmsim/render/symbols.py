"""What is printed on the handheld: a picture for each button, and a little lettering."""

from collections.abc import Callable

from palmsim.geometry import BUTTONS, Rect
from palmsim.render.shapes import Artwork, Plane, Points, arc, box, cut, disc, strokes, union


def _house(x: Plane, y: Plane) -> Plane:
    roof = strokes(x, y, 1.5, [(-6.2, -0.2), (0, -6), (6.2, -0.2)])
    walls = cut(box(x, y - 1, 4.3, 4.8), (y + 3.6 - abs(x) * 0.93) * 0.73)
    return union(roof, cut(walls, box(x, y - 4.4, 1.25, 2.6)))


def _pull_down(x: Plane, y: Plane) -> Plane:
    """A menu bar with its first title chosen, and that menu open."""
    bar = cut(box(x, y + 4.3, 6.2, 1.6), box(x - 2.3, y + 4.3, 3.1, 0.75))
    lines = box(x + 2.1, abs(abs(y - 1.6) - 1.1) - 1.1, 2.7, 0.5)  # Three, 2.2 apart.
    return union(bar, cut(box(x + 2.1, y - 1.2, 4.1, 4.5), lines))


def _sums(x: Plane, y: Plane) -> Plane:
    plus = [(-5.6, -3.2), (-1.2, -3.2)], [(-3.4, -5.4), (-3.4, -1)]
    minus = [(1.4, -3.2), (5.4, -3.2)]
    times = [(-5, 1.8), (-1.8, 5)], [(-5, 5), (-1.8, 1.8)]
    equals = [(1.4, 2.2), (5.4, 2.2)], [(1.4, 4.6), (5.4, 4.6)]
    return strokes(x, y, 1.25, *plus, minus, *times, *equals)


def _lens(x: Plane, y: Plane) -> Plane:
    rim = abs(disc(x + 1.3, y + 1.3, 4.2)) - 0.7
    return union(rim, strokes(x, y, 2.2, [(2.3, 2.3), (5.2, 5.2)]))


def _top_hat(x: Plane, y: Plane) -> Plane:
    crown = box(x * (1 + y / 45), y + 1, 4, 5, 0.9)
    brim = box(x, y - 4.6 + x * x / 50, 7, 0.9, 0.9)
    return union(cut(crown, box(x, y - 1.6, 6, 0.65)), brim)


def _marbles(x: Plane, y: Plane) -> Plane:
    def ball(x: Plane, y: Plane) -> Plane:
        gleam = cut(disc(x, y, 2.5), disc(x - 0.75, y - 0.75, 2.7))
        return cut(disc(x, y, 3.2), gleam)

    return union(ball(x, y + 3.8), ball(x + 3.6, y - 2.5), ball(x - 3.6, y - 2.5))


def _letter_c(x: Plane, y: Plane) -> Plane:
    return cut(abs(disc(x - 0.3, y, 4.9)) - 1.15, (abs(y) - 0.75 * x) * 0.8)


def _spanner(x: Plane, y: Plane) -> Plane:
    tool = union(disc(x - 2.3, y + 2.3, 3.8), strokes(x, y, 2.6, [(-4.4, 4.4), (1, -1)]))
    return cut(tool, strokes(x, y, 2.9, [(2.8, -2.8), (7, -7)]))


def _up(x: Plane, y: Plane) -> Plane:
    return strokes(x, y, 1.3, [(-3, 1.3), (0, -1.5), (3, 1.3)])


def _power(x: Plane, y: Plane) -> Plane:
    return strokes(x, y, 0.8, arc(0, 0.2, 2.3, -50, 230), [(0, -2.7), (0, -0.2)])


_REACH = 8  # No symbol goes further than this from its middle.
_SYMBOLS: dict[str, Callable[[Plane, Plane], Plane]] = {
    "Applications": _house,
    "Menu": _pull_down,
    "Calculator": _sums,
    "Find": _lens,
    "Button 1": _top_hat,
    "Button 2": _marbles,
    "Button 3": _letter_c,
    "Button 4": _spanner,
    "Up": _up,
    "Down": lambda x, y: _up(x, -y),
    "Power": _power,
}

# Each letter's width and strokes. Small letters reach from -1 down to 1.
_BOWL = arc(1, 0, 1)
_LETTERS: dict[str, tuple[float, list[Points]]] = {
    "a": (2, [_BOWL, [(2, -1), (2, 1)]]),
    "b": (2, [_BOWL, [(0, -2), (0, 1)]]),
    "c": (1.7, [arc(1, 0, 1, 45, 315)]),
    "i": (0, [[(0, -1), (0, 1)], [(0, -1.85), (0, -1.9)]]),
    "l": (0, [[(0, -2), (0, 1)]]),
    "m": (2.8, [[(0, 1), *arc(x, -0.3, 0.7, 180, 360), (x + 0.7, 1)][x > 1 :] for x in (0.7, 2.1)]),
    "p": (2, [_BOWL, [(0, -1), (0, 2)]]),
    "s": (1.5, [[(1.35, -1), *arc(0.5, -0.5, 0.5, 270, 90), *arc(1, 0.5, 0.5, -90, 90), (0.1, 1)]]),
    "1": (0.7, [[(0, -1.4), (0.7, -2), (0.7, 1)]]),
    "2": (1.7, [[*arc(0.85, -1.2, 0.8, 190, 400), (0, 1), (1.7, 1)]]),
    "3": (1.7, [[(0.1, -2), (1.5, -2), *arc(0.8, 0.1, 0.9, -100, 150)]]),
}
_LETTER_GAP = 0.85


def stamp(art: Artwork, name: str, tone: float, *, sunk: bool = False) -> None:
    """Print a button's picture on it."""
    button = BUTTONS[name]
    if part := art.part(Rect(*button.centre, 0, 0).grown(_REACH), origin=button):
        part.fill(_SYMBOLS[name](part.x, part.y - 0.7 * sunk), tone)


def write(art: Artwork, text: str, within: Rect, size: float, tone: float) -> None:
    """Letter the middle of a rectangle. The size is half the height of a small letter."""
    if not (part := art.part(within)):
        return
    left = (_LETTER_GAP - sum(_LETTERS[letter][0] + _LETTER_GAP for letter in text)) / 2
    for letter in text:
        width, paths = _LETTERS[letter]
        x = part.x / size - left
        near = slice(*x.searchsorted((-_LETTER_GAP, width + _LETTER_GAP)))
        shape = strokes(x[near], part.y / size, 0.42, *paths) * size
        part._replace(tone=part.tone[:, near]).fill(shape, tone)
        left += width + _LETTER_GAP
