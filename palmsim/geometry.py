"""Rectangles, and where the handheld's parts lie.

Everything is in screen pixels from the screen's top left corner, the buttons on the case too,
so one stream of pen events works them all.
"""

from typing import NamedTuple


def clamped(value: int, least: int, most: int) -> int:
    """The nearest value in the range. Where there is no range, the least."""
    return max(least, min(value, most))


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past the rectangle."""
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, across: int, down: int) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width, self.height)


SCREEN = Rect(0, 0, 160, 160)
DIGITISER = Rect(0, 0, 160, 220)
BODY = Rect(-39, -36, 238, 350)

LETTER_AREA = Rect(27, 164, 62, 56)
DIGIT_AREA = Rect(89, 164, 44, 56)
KEYBOARD_CORNERS = {"abc": Rect(27, 207, 20, 13), "123": Rect(113, 207, 20, 13)}

SILK_BUTTONS = {
    "Applications": Rect(0, 164, 27, 28),
    "Menu": Rect(0, 192, 27, 28),
    "Calculator": Rect(133, 164, 27, 28),
    "Find": Rect(133, 192, 27, 28),
}
CASE_BUTTONS = {
    "Power": Rect(-27, 251, 14, 24),
    "Button 1": Rect(-8, 252, 28, 28),
    "Button 2": Rect(30, 255, 28, 28),
    "Up": Rect(69, 248, 22, 21),
    "Down": Rect(69, 269, 22, 21),
    "Button 3": Rect(102, 255, 28, 28),
    "Button 4": Rect(140, 252, 28, 28),
}
BUTTONS = SILK_BUTTONS | CASE_BUTTONS
