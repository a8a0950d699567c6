"""Drawing: PocketC's arguments, turned into effects that leave the host only the pixels."""

from palmsim.pocketc import host
from palmsim.pocketc.arithmetic import quotient
from palmsim.pocketc.host import SIDE, Action, Host, Paint
from palmsim.pocketc.values import Char, Fault, as_text, short

_TITLE_LIMIT = 79
_FONTS = range(8)
_DOTS_AN_INCH = 72
_HEX = "0123456789abcdef"
# The four pixels of each byte of a bitmap. What is no digit is white.
_PIXELS = [f"{max(_HEX.find(chr(byte).lower()), 0):04b}" for byte in range(256)]


class Graphics:
    def __init__(self, screen: Host) -> None:
        self._host = screen
        self._on = False
        self._font, self._colour, self._underline = 0, 1, 0
        self._alignment = 0

    def graph_on(self) -> None:
        self._on = True
        self._host.perform(Action.SHOW_GRAPHICS)

    def graph_off(self) -> None:
        self._on = False
        self._host.perform(Action.SHOW_OUTPUT)

    def clearg(self) -> None:
        if self._on:
            self._host.perform(Action.CLEAR_GRAPHICS)

    def saveg(self) -> int:
        self._host.perform(Action.SAVE_PICTURE)
        return 1

    def restoreg(self) -> None:
        self._host.perform(Action.RESTORE_PICTURE)

    def title(self, text: bytes) -> None:
        self._host.perform(host.Title(as_text(text[:_TITLE_LIMIT])))

    def textattr(self, font: int, colour: int, underline: int) -> None:
        self._font = font if font in _FONTS else 0
        self._colour = colour if colour in (1, 2) else 0
        self._underline = underline if underline in (1, 2) else 0

    def textalign(self, alignment: Char) -> None:
        self._alignment = abs(alignment)

    def textwidth(self, text: bytes) -> int:
        return self._host.width(as_text(text), self._font)

    def text(self, x: int, y: int, text: bytes) -> None:
        up, left = divmod(self._alignment, 10)
        if left:
            x -= self.textwidth(text) // (1 if left == 2 else 2)
        if up:
            y -= self._host.ascent(self._font) // (1 if up == 2 else 2)
        style = (self._font, self._colour, self._underline)
        self._host.perform(host.Text(short(x), short(y), as_text(text), *style))

    def pixel(self, colour: int, x: int, y: int) -> None:
        self.rect(colour, x, y, x + 1, y + 1, 0)

    def line(self, colour: int, x1: int, y1: int, x2: int, y2: int) -> None:
        """The original cut a line at the foot of the screen itself, and moved its end a little."""
        x1, y1, x2, y2 = map(short, (x1, y1, x2, y2))
        if y1 >= SIDE:
            x1, y1, x2, y2 = x2, y2, x1, y1
        if y1 >= SIDE:
            return
        if y2 >= SIDE:
            x2, y2 = x1 + quotient((SIDE - y1) * (x2 - x1), y2 - y1), SIDE - 1
        self._host.perform(host.StraightLine(_paint(colour), x1, y1, x2, y2))

    def rect(self, colour: int, x1: int, y1: int, x2: int, y2: int, corner: int) -> None:
        ink = Paint.BLACK if _paint(colour) is Paint.DOTTED else _paint(colour)
        self._host.perform(host.Rectangle(ink, *_bounds(x1, y1, x2, y2), max(short(corner), 0)))

    def frame2(
        self, colour: int, x1: int, y1: int, x2: int, y2: int, corner: int, thickness: int = 1
    ) -> None:
        bounds = _bounds(x1, y1, x2, y2)
        self._host.perform(host.Frame(_paint(colour), *bounds, corner & 0xFF, thickness & 3))

    frame = frame2

    def bitmap(self, x: int, y: int, digits: bytes) -> None:
        width = int("0" + _pixels(digits[:2]), 2)
        if len(digits) < 3 or not width:
            raise Fault("Invalid bitmap")
        x, y = short(x), short(y)
        stride = (width + 3) // 4
        starts = range(2, len(digits) - stride + 1, stride)[max(-y, 0) : max(SIDE - y, 0)]
        rows = tuple(_pixels(digits[start : start + stride])[:width] for start in starts)
        if rows:
            self._host.perform(host.Bitmap(x, max(y, 0), rows))

    def getscreenattrib(self, which: int) -> int:
        return {0: SIDE, 1: SIDE, 5: _DOTS_AN_INCH}.get(which, 0)


def _paint(colour: int) -> Paint:
    return Paint(colour) if 0 <= colour < len(Paint) else Paint.BLACK


def _bounds(x1: int, y1: int, x2: int, y2: int) -> tuple[int, int, int, int]:
    return short(x1), short(y1), short(x2 - x1), short(y2 - y1)


def _pixels(digits: bytes) -> str:
    return digits.decode("latin-1").translate(_PIXELS)
