"""The buttons on the case and those printed under the glass, each at rest or held down."""

import numpy as np

from palmsim.geometry import BUTTONS, DIGIT_AREA, KEYBOARD_CORNERS, LETTER_AREA, SILK_BUTTONS, Rect
from palmsim.render.colours import PAPER_TONE
from palmsim.render.shapes import Amount, Artwork, Plane, box, disc, fade, slab, unit
from palmsim.render.symbols import stamp, write

_SURROUND = 4  # How far the hollow around a button reaches.
_ROCKER = BUTTONS["Up"]._replace(height=BUTTONS["Down"].bottom - BUTTONS["Up"].y)
_WRITING = LETTER_AREA._replace(width=DIGIT_AREA.right - LETTER_AREA.x)
_PRINT_TONE = 48


def surroundings(name: str) -> Rect:
    """All that changes when a button is held."""
    if name in SILK_BUTTONS:
        return BUTTONS[name]
    return (_ROCKER if name in ("Up", "Down") else BUTTONS[name]).grown(_SURROUND)


def draw_silkscreen(art: Artwork, held: str | None) -> None:
    """A printed button cannot sink, so it swaps its light and dark."""
    for name, button in SILK_BUTTONS.items():
        if part := art.part(button):
            plate = disc(part.x, part.y, 11.5)
            part.fill(plate, _PRINT_TONE)
            if name == held:
                part.fill(plate + 1.1, 204)
            stamp(part, name, _PRINT_TONE if name == held else 196)

    if part := art.part(_WRITING):
        half_height = _WRITING.height / 2 - 2.5
        outline = box(part.x, part.y, _WRITING.width / 2 - 1.5, half_height, 5)
        part.fill(outline, PAPER_TONE + (_PRINT_TONE - PAPER_TONE) * part.cover(-1 - outline))
        if ticks := art.part(_WRITING._replace(x=DIGIT_AREA.x - 1, width=2)):
            ticks.fill(box(ticks.x, abs(ticks.y) - half_height + 3, 0.5, 3), _PRINT_TONE)
    for text, corner in KEYBOARD_CORNERS.items():
        inward = 2 if corner.x < DIGIT_AREA.x else -2
        write(art, text, corner.moved(inward, -2), 1.6, _PRINT_TONE)


def draw_round_button(art: Artwork, name: str, down: bool) -> None:
    if not (part := art.part(surroundings(name))):
        return
    radius = BUTTONS[name].width / 2 - 1
    edge, facing = slab(part.x, part.y, radius, radius, radius)
    # A dish catches the light on its far side, and its rim on the near side.
    far = facing * (edge / -radius - 1)
    dish = 72 + 26 * far + 30 * unit(far) ** 2
    rim = 82 + 40 * facing + 34 * unit(facing) ** 2 - 26 * fade(-edge, 1)
    _seat(part, edge, facing, dish + (rim - dish) * unit(edge + 2.4), down)
    stamp(part, name, 164 if down else 214, sunk=down)


def draw_rocker(art: Artwork, held: str | None) -> None:
    if not (part := art.part(surroundings("Up"))):
        return
    radius = _ROCKER.width / 2 - 1.5
    edge, facing = slab(part.x, part.y, radius, _ROCKER.height / 2 - 1, radius)
    down = unit(part.y / 8 * ((held == "Down") - (held == "Up")))
    scoop = 76 + 24 * np.sin(part.y / 9)
    _seat(part, edge, facing, scoop + _rounded_off(edge, facing), down)
    for name in ("Up", "Down"):
        stamp(part, name, 150 if name == held else 204, sunk=name == held)


def draw_power_button(part: Artwork, down: bool) -> Plane:
    """Returns the shape that is green."""
    radius = BUTTONS["Power"].width / 2 - 1.5
    edge, facing = slab(part.x, part.y, radius, BUTTONS["Power"].height / 2 - 1.5, radius)
    _seat(part, edge, facing, 100 - part.y + _rounded_off(edge, facing), down)
    stamp(part, "Power", 160 if down else 216, sunk=down)
    return edge - 0.4


def _rounded_off(edge: Plane, facing: Plane) -> Plane:
    return fade(-edge, 4) * (facing * 40 - 14) + fade(abs(edge + 1.3), 1.4) * unit(facing) * 60


def _seat(part: Artwork, edge: Plane, facing: Plane, tone: Plane, down: Amount) -> None:
    """Set a button in its hollow. At rest it casts a shadow; held down, it lies in one."""
    part.tone[:] -= fade(abs(edge - 1.4), 2.6) * (facing * 26 + 3)
    part.tone[:] -= fade(edge, 2.6) * unit(-facing) * (44 * (1 - down))
    part.fill(edge - 0.8, 14)
    if np.any(down):
        tone = tone * (1 - down * (0.24 + 0.6 * fade(-edge, 5) * unit(facing + 0.4)))
    part.fill(edge + 0.3 * down, tone)
