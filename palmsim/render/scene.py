"""Pictures of the handheld in use, with no window."""

from math import floor
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmsim.device.device import Device
from palmsim.device.digitiser import Ink
from palmsim.geometry import DIGITISER, SCREEN, Rect
from palmsim.render.case import Case
from palmsim.render.colours import BACKDROP, GLASS, GLOW, PLAIN, Pixels
from palmsim.render.lcd import Lcd
from palmsim.render.overlays import ink_patches, stylus_image
from palmsim.render.shapes import Artwork, disc, overlap, slices

_LIFT = 3  # Screen pixels between a hovering stylus and its shadow.
_ANY_FRAME = np.empty(0, np.uint8)  # A tuple finds it equal to itself without looking inside.
_TAP_MARK = Rect(-6, -6, 12, 12)


class Scene(NamedTuple):
    """All that can be seen at one moment."""

    frame: NDArray[np.uint8]
    ticks: int
    lit: bool = False
    plain: bool = False
    pressed: str | None = None
    stylus: tuple[float, float] | None = None
    touching: bool = False
    ink: Ink | None = None
    caption: str = ""  # `caption_image` pictures it.

    @classmethod
    def of(cls, device: Device) -> "Scene":
        look = device.appearance
        return cls(device.frame, device.ticks, look.lit, look.plain, look.pressed, ink=look.ink)

    @property
    def setting(self) -> "Scene":
        """All but the frame and the time."""
        return self._replace(frame=_ANY_FRAME, ticks=0)

    def to_redraw(self, shown: "Scene | None", lcd: Lcd) -> Literal["nothing", "screen", "all"]:
        """What a host must draw, to go from the scene that it shows on that LCD to this one."""
        if not shown or shown.setting != self.setting:
            return "all"
        if lcd.settled and np.array_equal(shown.frame, self.frame):
            return "nothing"
        return "all" if self.stylus else "screen"  # The stylus may lie over what has changed.

    def seen_on(self, lcd: Lcd) -> Pixels:
        return lcd.render(self.frame, self.ticks, lit=self.lit, plain=self.plain)

    def patches_on(self, case: Case) -> list[tuple[int, int, Pixels]]:
        """What to blend into its picture, and where: the screen's margin, a button and ink."""
        glass = GLOW if self.lit else PLAIN if self.plain else GLASS
        return [*case.patches(self.pressed, glass), *ink_patches(self.ink, case.scale, case.area)]


class Camera:
    """Pictures the SCREEN, the DIGITISER (which has the silkscreen too) or the whole BODY."""

    def __init__(self, scale: int, area: Rect) -> None:
        self.scale, self.area = scale, area
        self.lcd = Lcd(scale)
        self._case = Case(scale, DIGITISER if area == SCREEN else area)
        self._stylus, self._tip = stylus_image(scale)
        self._shadow = _shadow(self._stylus)
        self._tap_mark = _tap_mark(scale)

    def photograph(self, scene: Scene, *, clear: bool = False) -> Pixels:
        """A still, with no ghost of whatever was pictured before.

        It is RGB. With `clear` it is RGBA, and only the case's shadow is left of the backdrop.
        """
        self.lcd.forget()
        if not clear:
            return np.ascontiguousarray(self.follow(scene)[..., :3])
        picture = self.follow(scene._replace(stylus=None))
        picture[..., 3] = self._case.opacity()[slices(self.area, self._case.area, self.scale)]
        if scene.stylus:
            self._draw_stylus(picture, *scene.stylus, scene.touching)
        _take_out_backdrop(picture)
        return picture

    def follow(self, scene: Scene) -> Pixels:
        """The next RGBA picture of a film, in which the last one may linger on the screen."""
        picture = self._case.image[slices(self.area, self._case.area, self.scale)].copy()
        picture[slices(SCREEN, self.area, self.scale)] = scene.seen_on(self.lcd)
        for patch in scene.patches_on(self._case):
            _lay(picture, *patch)
        if scene.stylus:
            self._draw_stylus(picture, *scene.stylus, scene.touching)
        return picture

    def _draw_stylus(self, picture: Pixels, x: float, y: float, touching: bool) -> None:
        column = floor((x + 0.5) * self.scale) - self.area.x * self.scale
        row = floor((y + 0.5) * self.scale) - self.area.y * self.scale
        left, top = column - self._tip[0], row - self._tip[1]
        if touching:
            reach = len(self._tap_mark) // 2
            _lay(picture, column - reach, row - reach, self._tap_mark)
        else:
            _lay(picture, left, top, self._shadow)
            left, top = left + self.scale, top - _LIFT * self.scale
        _lay(picture, left, top, self._stylus)


def _shadow(stylus: Pixels) -> Pixels:
    """Only the tip is near enough to the glass to cast one."""
    shadow = np.zeros_like(stylus)
    shadow[..., 3] = stylus[..., 3] * np.linspace(0.35, -0.5, len(stylus)).clip(0)[:, None]
    return shadow


def _tap_mark(scale: int) -> Pixels:
    """A light ring with dark edges, so that it shows on anything."""
    art = Artwork.blank(_TAP_MARK, scale)
    ring = abs(disc(art.x, art.y, 4))
    art.fill(ring - 0.5, 255)
    return np.dstack([art.tone] * 3 + [200 * art.cover(ring - 1)]).astype(np.uint8)


def _lay(picture: Pixels, x: int, y: int, patch: Pixels) -> None:
    """Blend in as much of an RGBA patch as falls on the picture."""
    whole = Rect(0, 0, picture.shape[1], picture.shape[0])
    place = Rect(x, y, patch.shape[1], patch.shape[0])
    if shared := overlap(whole, place):
        under, over = picture[slices(shared, whole, 1)], patch[slices(shared, place, 1)]
        alpha = over[..., 3:].astype(np.uint16)
        under[..., :3] = (over[..., :3] * alpha + under[..., :3] * (255 - alpha) + 127) // 255
        under[..., 3:] = alpha + (under[..., 3:] * (255 - alpha) + 127) // 255


def _take_out_backdrop(picture: Pixels) -> None:
    """Give each see-through pixel the colour that, laid on the backdrop, looks as it does now."""
    thin = picture[..., 3] < 255
    alpha = picture[thin, 3:] / np.float32(255)
    own = picture[thin, :3] - (1 - alpha) * np.array(BACKDROP, np.float32)
    picture[thin, :3] = (own / alpha.clip(1 / 255)).round().clip(0, 255)
