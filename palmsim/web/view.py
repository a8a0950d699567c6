"""The handheld on the page's canvas."""

from math import floor

from palmsim.geometry import BODY, DIGITISER, Rect
from palmsim.render.scene import Camera, Scene
from palmsim.web.browser import Browser

_LARGEST_SCALE = 10
_LEAST_FILL = 0.8  # Of the room. A whole scale is sharpest, but not worth more waste than this.


class View:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self.room = BODY.width, BODY.height  # In the display's own pixels.
        self.screen_only = False
        self.calm = False  # The user has asked for less motion, so nothing fades.
        self._camera: Camera | None = None
        self._fitted: tuple[tuple[int, int], bool] | None = None
        self._shown: Scene | None = None

    @property
    def area(self) -> Rect:
        return self._camera.area if self._camera else BODY

    @property
    def settled(self) -> bool:
        return not self._camera or self._camera.lcd.settled

    def to_handheld(self, across: float, down: float) -> tuple[int, int]:
        """From shares of the canvas's width and height."""
        area = self.area
        return area.x + floor(across * area.width), area.y + floor(down * area.height)

    def draw(self, scene: Scene, *, case: bool) -> None:
        """Paint whatever differs from the last scene, which may be nothing."""
        camera = self._fit(case=case and not self.screen_only)
        stale, self._shown = scene.to_redraw(self._shown, camera.lcd), scene
        if stale == "nothing":
            return
        if self.calm:
            camera.lcd.forget()
        if stale == "all":
            self._browser.paint(camera.follow(scene), 0, 0)
            return
        glass = scene.seen_on(camera.lcd)
        scale = camera.scale
        for band in camera.lcd.changed:
            rows = glass[band.y * scale : band.bottom * scale]
            self._browser.paint(rows, -self.area.x * scale, (band.y - self.area.y) * scale)

    def _fit(self, *, case: bool) -> Camera:
        if self._camera and self._fitted == (self.room, case):
            return self._camera
        area = BODY if case else DIGITISER
        zoom = min(self.room[0] / area.width, self.room[1] / area.height, _LARGEST_SCALE)
        scale = floor(zoom)
        if scale >= max(2, _LEAST_FILL * zoom):
            zoom = scale
        else:  # A much larger picture is shrunk, so that its grid makes no stripes.
            scale = max(3, scale + 2)
        if not self._camera or (self._camera.scale, self.area) != (scale, area):
            self._camera = Camera(scale, "device" if case else "panel")
        self._fitted, self._shown = (self.room, case), None
        self._browser.shape(area.width * scale, area.height * scale, area.height * zoom)
        return self._camera
