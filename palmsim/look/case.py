"""The handheld's body, drawn from shapes so that it is smooth at every scale."""

import numpy as np

from palmsim.geometry import (
    BODY,
    BUTTONS,
    CASE_BUTTONS,
    DIGIT_AREA,
    DIGITISER,
    KEYBOARD_CORNERS,
    LETTER_AREA,
    SCREEN,
    SILK_BUTTONS,
    Rect,
)
from palmsim.look.canvas import (
    LIGHT_X,
    LIGHT_Y,
    Canvas,
    Field,
    box,
    disc,
    fade,
    overlap,
    slab,
    slices,
    strokes,
    unit,
)
from palmsim.look.colours import (
    BACKDROP,
    BACKDROP_TONE,
    GLASS,
    GREEN,
    PAPER_TONE,
    PLASTIC,
    Packed,
    Pixels,
    coloured,
    unpack,
)
from palmsim.look.symbols import SYMBOL_REACH, SYMBOLS, write

__all__ = ["BACKDROP", "Case"]

_GLASS = DIGITISER.grown(3)
_BEVEL = 6  # The width of the slope down to the glass.
_SILKSCREEN = Rect(0, SCREEN.bottom, DIGITISER.width, DIGITISER.bottom - SCREEN.bottom)
_WORDMARK = Rect(-2, -26, 52, 14)
_SURROUND = 4  # How far a button's hollow and shadow reach beyond it.
_PRINT_TONE = 48


class Case:
    """The whole body, or only the screen and silkscreen. The screen itself is left blank."""

    def __init__(self, scale: int, whole: bool) -> None:
        self.scale = scale
        self.area = BODY if whole else DIGITISER
        self._patches: dict[str, tuple[int, int, Pixels]] = {}
        image = np.full((self.area.height * scale, self.area.width * scale), GLASS[PAPER_TONE])
        for piece in _pieces() if whole else [_SILKSCREEN]:
            image[slices(piece, self.area, scale)] = _draw(piece, scale)
        self.image = unpack(image)

    def pressed(self, name: str) -> tuple[int, int, Pixels]:
        """Where in the image to lay a patch that shows a button held down, and the patch."""
        if name not in self._patches:
            around = BUTTONS[name].grown(_SURROUND if name in CASE_BUTTONS else 0)
            if name in ("Up", "Down"):
                around = _rocker().grown(_SURROUND)
            patch = unpack(_draw(around, self.scale, held=name))
            rows, columns = slices(around, self.area, self.scale)
            self._patches[name] = columns.start, rows.start, patch
        return self._patches[name]


def _pieces() -> list[Rect]:
    """The body around the screen, in rectangles that are each all plastic or all silkscreen."""
    return [
        Rect(BODY.x, BODY.y, BODY.width, -BODY.y),
        Rect(BODY.x, 0, -BODY.x, DIGITISER.height),
        Rect(DIGITISER.right, 0, BODY.right - DIGITISER.right, DIGITISER.height),
        Rect(BODY.x, DIGITISER.bottom, BODY.width, BODY.bottom - DIGITISER.bottom),
        _SILKSCREEN,
    ]


def _rocker() -> Rect:
    up, down = CASE_BUTTONS["Up"], CASE_BUTTONS["Down"]
    return up._replace(height=down.bottom - up.y)


def _draw(area: Rect, scale: int, held: str | None = None) -> Packed:
    canvas = Canvas.blank(area, scale, PAPER_TONE)
    if overlap(area, _SILKSCREEN):
        _silkscreen(canvas, held)
        return coloured(canvas.tone, GLASS)

    _shell(canvas)
    write(canvas, "palmsim", _WORDMARK, 2.5, 196)
    tinted = []
    if part := canvas.part(_GLASS.grown(_BEVEL + 2)):
        tinted.append((part, _recess(part), GLASS))
    for name in ("Button 1", "Button 2", "Button 3", "Button 4"):
        if part := canvas.part(BUTTONS[name].grown(_SURROUND)):
            _round_button(part, BUTTONS[name].width / 2 - 1, held == name)
            _symbol(canvas, name, 170 if held == name else 214, 0.7 * (held == name))
    if part := canvas.part(_rocker().grown(_SURROUND)):
        _rocker_button(part, (held == "Down") - (held == "Up"))
        for name in ("Up", "Down"):
            _symbol(canvas, name, 150 if held == name else 200, 0.7 * (held == name))
    if part := canvas.part(BUTTONS["Power"].grown(_SURROUND)):
        tinted.append((part, _power_button(part, held == "Power"), GREEN))
        _symbol(canvas, "Power", 180 if held == "Power" else 228, 0.7 * (held == "Power"))

    # Materials meet in dark seams, where a hard change of hue does not show.
    image = coloured(canvas.tone, PLASTIC)
    for part, shape, ramp in tinted:
        np.copyto(image[slices(part.area, area, scale)], coloured(part.tone, ramp), where=shape < 0)
    return image


def _shell(canvas: Canvas) -> None:
    """The plastic, with its rounded edge, and the shadow that it casts on the backdrop."""
    x, y = canvas.x - SCREEN.width / 2, canvas.y
    top, bottom = BODY.y + 3, BODY.bottom - 7
    middle = (top + bottom) / 2
    lower = (y > middle).astype(np.float32)
    taper = 9 * unit((y - 190) / 120) ** 2
    bow = (x / 115) ** 2 * (2.5 + 9.5 * lower)
    edge, facing = slab(
        x, y - middle, BODY.width / 2 - 4 - taper, bottom - middle - bow, 15 + 11 * lower
    )

    # The face is gently domed, and below a curved crease the chin slopes away from the lamp.
    face = (82 - 0.045 * y) - (x * 0.035 + (x / 42) ** 2)
    if canvas.area.bottom > DIGITISER.bottom:
        below = y - (243 - (x / 36) ** 2)
        face += 9 * fade(-below, 9) - 9 * canvas.cover(-below) + 16 * fade(abs(below - 1.2), 1.6)
        face -= 38 * unit((0.35 - abs(below)) * canvas.scale + 0.5)
    roll = fade(-edge, 11)
    face += roll * (facing * 34 - 30)
    face += fade(abs(edge + 3), 3.4) * (unit(facing + 0.25) ** 2 * 56 + 6)
    face += _grain(canvas)

    canvas.tone[:] = BACKDROP_TONE + 0.5 - 110 * fade(edge / (4.6 - 2.2 * facing), 1)
    canvas.fill(edge, face)


def _grain(canvas: Canvas) -> Field:
    """A fine matt texture, which also hides the steps between one brightness and the next."""
    x, y = canvas.x * 12.9898, canvas.y * 78.233
    noise = np.sin(x + y) * 4375.85
    grain: Field = (noise - np.rint(noise)) * 2.5
    return grain


def _recess(part: Canvas) -> Field:
    """The slope down to the glass, and the margin of glass in its shade. Returns the glass."""
    glass, facing = slab(part.x, part.y, _GLASS.width / 2, _GLASS.height / 2, 2.5)
    lip = glass - _BEVEL + 1
    slope = unit(0.5 - lip / 1.2)
    part.tone[:] += slope * (facing * -30 - 14 + lip * 1.5)
    part.tone[:] += fade(abs(lip), 1.5) * (unit(-facing) * 34 + 5)
    part.fill(glass - 0.7, 20)
    part.fill(glass, PAPER_TONE - fade(-glass, 3) * (62 + 42 * facing))
    return glass - 0.35


def _socket(part: Canvas, edge: Field, facing: Field, down: Field | float) -> None:
    """The hollow around a button, the button's shadow in it, and the gap between them."""
    part.tone[:] -= fade(abs(edge - 1.6), 2.8) * (facing * 26 + 3)
    part.tone[:] -= fade(edge, 2.6) * unit(-facing) * 44 * (1 - down)
    part.fill(edge - 0.8, 14)


def _round_button(part: Canvas, radius: float, down: bool) -> None:
    edge, facing = slab(part.x, part.y, radius, radius, radius)
    _socket(part, edge, facing, down)
    # A dish catches the light on its far side, and its rim on the near side.
    toward = (part.x * LIGHT_X + part.y * LIGHT_Y) / radius
    dish = 72 - 30 * toward + 30 * unit(-toward) ** 3
    rim = 84 + 40 * facing + 30 * unit(facing) ** 4 - 26 * fade(-edge, 1)
    tone = dish + (rim - dish) * unit((edge + 2.3) / 0.9)
    part.fill(edge + 0.3 * down, _sunk(tone, edge, facing, down))


def _rocker_button(part: Canvas, tilt: int) -> None:
    """One scooped bar. The tilt is -1 with its top pressed, and 1 with its bottom."""
    half_width, half_height = _rocker().width / 2 - 1.5, _rocker().height / 2 - 1
    edge, facing = slab(part.x, part.y, half_width, half_height, half_width)
    down = unit(part.y * tilt / 8)
    _socket(part, edge, facing, down)
    tone = 74 + 26 * np.sin(part.y / 9) + 10 * unit(-part.y * tilt / 8)
    tone = (
        tone + fade(-edge, 4) * (facing * 44 - 10) + fade(abs(edge + 1.3), 1.4) * unit(facing) * 60
    )
    part.fill(edge + 0.3 * down, _sunk(tone, edge, facing, down))


def _power_button(part: Canvas, down: bool) -> Field:
    """Returns the shape that is green."""
    half_width, half_height = BUTTONS["Power"].width / 2 - 1, BUTTONS["Power"].height / 2 - 1.5
    edge, facing = slab(part.x, part.y, half_width, half_height, half_width)
    _socket(part, edge, facing, down)
    tone = 104 - part.y + fade(-edge, 4) * (facing * 36 - 26)
    tone += fade(abs(edge + 1.4), 1.4) * unit(facing) ** 2 * 70
    part.fill(edge + 0.3 * down, _sunk(tone, edge, facing, down))
    return edge - 0.4


def _sunk(tone: Field, edge: Field, facing: Field, down: Field | float) -> Field:
    """A pressed button is dimmer, and lies in the shadow of its socket."""
    return tone * (1 - down * (0.24 + 0.6 * fade(-edge, 5) * unit(facing + 0.4)))


def _symbol(canvas: Canvas, name: str, tone: float, drop: float = 0) -> None:
    button = BUTTONS[name]
    trim_x, trim_y = (max(0, side // 2 - SYMBOL_REACH) for side in (button.width, button.height))
    x, y, width, height = button.moved(trim_x, trim_y)
    if part := canvas.part(Rect(x, y, width - 2 * trim_x, height - 2 * trim_y)):
        part.fill(SYMBOLS[name](part.x, part.y - drop), tone)


def _silkscreen(canvas: Canvas, held: str | None) -> None:
    """The print under the glass. A button that is held swaps its light and dark."""
    canvas.tone[:] -= 16 * canvas.cover(SCREEN.bottom + 2 - canvas.y)
    for name, button in SILK_BUTTONS.items():
        if part := canvas.part(button):
            plate = disc(part.x, part.y, 11.5)
            part.fill(plate, _PRINT_TONE)
            if name == held:
                part.fill(plate + 1.1, 204)
            _symbol(canvas, name, _PRINT_TONE if name == held else 196)

    writing = LETTER_AREA._replace(width=DIGIT_AREA.right - LETTER_AREA.x)
    if part := canvas.part(writing):
        half_width, half_height = writing.width / 2 - 1.5, writing.height / 2 - 2.5
        outline = box(part.x, part.y, half_width, half_height, 5)
        part.fill(outline, _PRINT_TONE)
        part.fill(outline + 1, PAPER_TONE - 4)
    if part := canvas.part(Rect(DIGIT_AREA.x - 2, writing.y, 4, writing.height)):
        tick = [(0, writing.height / 2 - 3), (0, writing.height / 2 - 8)]
        part.fill(strokes(part.x, abs(part.y), 1, tick), _PRINT_TONE)
    for text, corner in KEYBOARD_CORNERS.items():
        inward = 2 if corner.x < DIGIT_AREA.x else -2
        write(canvas, text, corner.moved(inward, -2), 1.6, _PRINT_TONE)
