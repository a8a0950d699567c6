"""The handheld on the page's canvas."""

from math import floor
from typing import NamedTuple

import numpy as np

from palmsim.geometry import BODY, DIGITISER, SCREEN, SILK_BUTTONS, Rect
from palmsim.render.colours import Pixels
from palmsim.render.scene import Camera, Scene
from palmsim.render.shapes import slices
from palmsim.web.browser import Browser

_LARGEST_SCALE = 10
_LEAST_FILL = 0.8  # Of the room. A whole scale is sharpest, but not worth more waste than this.


class Room(NamedTuple):
    width: int = BODY.width  # In the display's own pixels.
    height: int = BODY.height
    screen_only: bool = False
    phone: bool = False  # So the screen's size comes before all else.
    calm: bool = False  # The user has asked for less motion, so nothing fades.

    def zoom(self, layout: "Arrangement") -> float:
        area = layout.area
        return min(self.width / area.width, self.height / area.height, _LARGEST_SCALE)


class Arrangement(NamedTuple):
    area: Rect  # The canvas, in the screen's pixels and from the screen's corner.
    corners: tuple[tuple[int, int], ...] = ()  # Of the silkscreen's buttons, if they are moved.

    @property
    def moved(self) -> list[tuple[Rect, Rect]]:
        """Each button's place on the canvas, and on the handheld."""
        pairs = zip(self.corners, SILK_BUTTONS.values(), strict=False)
        return [(own._replace(x=x, y=y), own) for (x, y), own in pairs]


# Whichever makes the screen largest is taken: the silkscreen, or its buttons in a row or beside it.
_ON_A_PHONE = (
    Arrangement(DIGITISER),
    Arrangement(Rect(0, 0, 160, 192), ((4, 163), (46, 163), (88, 163), (129, 163))),
    Arrangement(Rect(-29, 0, 218, 160), ((-29, 100), (-29, 130), (162, 100), (162, 130))),
    Arrangement(Rect(-29, 0, 189, 160), ((-29, 40), (-29, 70), (-29, 100), (-29, 130))),
)


class View:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._camera: Camera | None = None
        self._shown: Scene | None = None
        self.layout = Arrangement(BODY)
        self._shift = 0, 0  # From the canvas to the handheld, where the pen last came down.
        self.fit(Room())

    def fit(self, room: Room) -> None:
        self.room = room
        self._has_case: bool | None = None  # None until the canvas has been shaped for all this.

    @property
    def settled(self) -> bool:
        return not self._camera or self._camera.lcd.settled

    def touch(self, across: float, down: float) -> tuple[int, int] | None:
        """Like `to_handheld`, for the start of a stroke. None between moved buttons."""
        self._shift = 0, 0
        point = self.to_handheld(across, down)
        for place, own in self.layout.moved:
            if place.contains(*point):
                self._shift = own.x - place.x, own.y - place.y
                return self.to_handheld(across, down)
        return point if SCREEN.contains(*point) or not self.layout.corners else None

    def to_handheld(self, across: float, down: float) -> tuple[int, int]:
        """From shares of the canvas's width and height."""
        area = self.layout.area.moved(*self._shift)
        return area.x + floor(across * area.width), area.y + floor(down * area.height)

    def draw(self, scene: Scene, *, case: bool) -> None:
        """Paint whatever differs from the last scene, which may be nothing."""
        camera = self._shape(case=case and not self.room.screen_only)
        stale, self._shown = scene.to_redraw(self._shown, camera.lcd), scene
        if stale == "nothing":
            return
        if self.room.calm:
            camera.lcd.forget()
        if stale == "all":
            self._browser.paint(self._laid_out(camera.follow(scene), camera.scale), 0, 0)
            return
        glass = scene.seen_on(camera.lcd)
        scale, area = camera.scale, self.layout.area
        for band in camera.lcd.changed:
            rows = glass[band.y * scale : band.bottom * scale]
            self._browser.paint(rows, -area.x * scale, (band.y - area.y) * scale)

    def _laid_out(self, picture: Pixels, scale: int) -> Pixels:
        area = self.layout.area
        if not self.layout.corners:
            return picture
        # The silkscreen's bottom corner is bare, and fills the gaps.
        canvas = np.tile(picture[-1, 0], (area.height * scale, area.width * scale, 1))
        for place, own in (SCREEN, SCREEN), *self.layout.moved:
            canvas[slices(place, area, scale)] = picture[slices(own, DIGITISER, scale)]
        return canvas

    def _shape(self, *, case: bool) -> Camera:
        if self._camera and self._has_case == case:
            return self._camera
        room, filling = self.room, self.room.phone and not case
        plain = Arrangement(BODY if case else DIGITISER)
        self.layout = max(_ON_A_PHONE, key=room.zoom) if filling else plain
        area, zoom = self.layout.area, room.zoom(self.layout)
        scale = floor(zoom)
        if scale >= max(2, zoom if filling else _LEAST_FILL * zoom):
            zoom = scale
        else:  # A much larger picture is shrunk, so that its grid makes no stripes.
            scale = max(3, scale + 2)
        if not self._camera or (self._camera.scale, self._camera.area) != (scale, plain.area):
            self._camera = Camera(scale, plain.area)
        self._has_case, self._shown = case, None
        self._browser.shape(area.width * scale, area.height * scale, area.height * zoom)
        return self._camera
