"""What is drawn in the window."""

from contextlib import suppress
from functools import lru_cache

import numpy as np
import pygame

from palmsim.geometry import BODY, SCREEN, Rect
from palmsim.graphics.art import INK, PAPER, picture
from palmsim.graphics.fonts import STANDARD
from palmsim.render.case import Case
from palmsim.render.colours import BACKDROP, Pixels
from palmsim.render.lcd import Lcd
from palmsim.render.overlays import caption_height, caption_image, caption_lines, stylus_image
from palmsim.render.scene import Scene
from palmsim.window.desktop import DesktopWindow, open_desktop
from palmsim.window.viewport import Viewport, area_for, scale_within


def _surface(pixels: Pixels, *, alpha: bool = False) -> pygame.Surface:
    size = pixels.shape[1], pixels.shape[0]
    return pygame.image.frombuffer(
        np.ascontiguousarray(pixels).data, size, "RGBA" if alpha else "RGBX"
    )


@lru_cache(1)
def _caption_strip(caption: str, width: int, zoom: int) -> pygame.Surface:
    return _surface(caption_image(caption, width, zoom))


class Display:
    """The window holds the only copy of the case, so whatever is laid over it is lifted again."""

    def __init__(self, scale: int | None, *, case: bool, fullscreen: bool) -> None:
        open_desktop()
        self._case_wanted = case
        self._case_kept = scale is not None  # In full screen, though the screen is then smaller.
        self._shown: Scene | None = None
        self._note = ""
        self._caption_lines = 0  # There is room for the longest caption so far.
        self._covered: list[tuple[pygame.Surface, pygame.Rect]] = []
        self.viewport = Viewport(SCREEN, 0, 0, 0)
        pygame.display.set_caption("palmsim - F1 shows the keys")
        icon = np.full((22, 22, 4), 255, np.uint8)
        icon[picture("icons", "pocketc") == INK, :3] = PAPER
        pygame.display.set_icon(_surface(icon))
        self._window = DesktopWindow(scale, case=case)
        if fullscreen:
            self._window.toggle_full()
        self.fit()

    def toggle_fullscreen(self, *, keep_case: bool = False) -> None:
        """Asked to keep the case, a full screen that lacks it gains it."""
        if not (keep_case and self.offers_case):
            self._window.toggle_full()
        self._case_kept = keep_case
        self.fit()

    @property
    def offers_case(self) -> bool:
        """Whether the case is left out only to make the screen larger."""
        dropped = self._case_wanted and self.viewport.area != BODY
        return dropped and self._window.full and not self._case_kept

    def want_case(self, case: bool) -> bool:
        """False if the case has just been asked for, and there is no room for it."""
        if case == self._case_wanted:
            return True
        self._case_wanted = self._case_kept = case
        self._window.size_for(case=case)
        self._caption_lines = 0
        self.fit()
        return not case or self.viewport.area == BODY

    def fit(self) -> None:
        """Lay the handheld out in the window, as it now is."""
        old, (width, height) = self.viewport, self._window.room()
        case = self._case_wanted and (self._case_kept or not self._window.full)
        area = area_for(width, height, case=case)
        self._zoom = int(scale_within(width, height, area) / 2) + 1  # Of captions and notes.
        self.viewport = Viewport.filling(width, height - self._caption_rows, area)
        scale = self.viewport.scale
        if (area, scale) != (old.area, old.scale):
            self._case, self.lcd = Case(scale, area), Lcd(scale)
            pixels, self._tip = stylus_image(scale)
            self._stylus = _surface(pixels, alpha=True).copy()
            with suppress(pygame.error):  # Some drivers have no pointer to change.
                pygame.mouse.set_cursor(self._tip, self._stylus)
        self._shown = None

    @property
    def _caption_rows(self) -> int:
        return caption_height(self._caption_lines, self._zoom) if self._caption_lines else 0

    def _make_room_for(self, caption: str) -> None:
        lines = max(2, len(caption_lines(caption, self._window.surface.get_width(), self._zoom)))
        if lines > self._caption_lines:
            before, self._caption_lines = self._caption_rows, lines
            self._window.grow(self._caption_rows - before)
            self.fit()

    def expose(self) -> None:
        if self._shown:
            pygame.display.flip()

    def draw(self, scene: Scene, note: str, *, answering: bool = False) -> None:
        """Draw whatever differs from the last scene."""
        if scene.caption:
            self._make_room_for(scene.caption)
        shown = self._shown
        if answering and shown and not self.lcd.settled:
            # The answer to a tap comes first. Older ghosts fade on in the next frame.
            scene = scene._replace(ticks=shown.ticks)
        stale = scene.to_redraw(shown, self.lcd) if note == self._note else "all"
        if stale == "nothing":
            return
        self._shown, self._note = scene, note
        glass = _surface(scene.seen_on(self.lcd))
        if stale == "screen":
            pygame.display.update([self._draw_screen(glass, band) for band in self.lcd.changed])
            return
        changed = self._uncover() if shown else [self._draw_case()]
        changed.append(self._draw_screen(glass, SCREEN))
        self._draw_patches(scene)
        self._draw_stylus(scene)
        self._draw_words(scene.caption, note)
        pygame.display.update(changed + [place for _, place in self._covered])

    def _draw_screen(self, glass: pygame.Surface, part: Rect) -> pygame.Rect:
        place = self.viewport.place_of(part.grown(1))  # A pixel may lie across two cells.
        source = place.moved(-self.viewport.left, -self.viewport.top)
        return self._window.surface.blit(glass, place[:2], source)

    def _draw_case(self) -> pygame.Rect:
        self._covered = []
        whole = self._window.surface.fill(BACKDROP)
        left, top, *_ = self.viewport.place_of(self.viewport.area)
        for x, y, band in self._case.bands():
            self._window.surface.blit(_surface(band), (left + x, top + y))
        return whole

    def _cover(self, image: pygame.Surface, x: int, y: int) -> None:
        window = self._window.surface
        if place := image.get_rect(topleft=(x, y)).clip(window.get_clip()):
            self._covered.append((window.subsurface(place).copy(), place))
            window.blit(image, (x, y))

    def _uncover(self) -> list[pygame.Rect]:
        covered, self._covered = self._covered, []
        return [self._window.surface.blit(under, place) for under, place in reversed(covered)]

    def _draw_patches(self, scene: Scene) -> None:
        left, top, *_ = place = self.viewport.place_of(self.viewport.area)
        self._window.surface.set_clip(place)
        for x, y, patch in scene.patches_on(self._case):
            self._cover(_surface(patch, alpha=True), left + x, top + y)
        self._window.surface.set_clip(None)

    def _draw_stylus(self, scene: Scene) -> None:
        if scene.stylus:
            lift = 0 if scene.touching else 3
            x, y = self.viewport.to_window(scene.stylus[0] + 0.5, scene.stylus[1] + 0.5 - lift)
            self._cover(self._stylus, x - self._tip[0], y - self._tip[1])

    def _draw_words(self, caption: str, note: str) -> None:
        """The caption under the handheld and the note at the foot, both clear of the screen."""
        window, viewport = self._window.surface, self.viewport
        width, foot = window.get_size()
        highest = viewport.place_of(SCREEN).bottom
        window.set_clip((0, highest, width, foot - highest))
        labels = _labels(note, width, self._zoom)
        note_rows = sum(label.get_height() for label in labels)
        if caption:
            strip = _caption_strip(caption, width, self._zoom)
            under = viewport.place_of(viewport.area).bottom
            top = max(highest, min(under, foot - strip.get_height()))
            self._cover(strip, 0, top)
            if top + strip.get_height() + note_rows > foot:
                foot = top
        for label in reversed(labels):
            foot -= label.get_height()
            self._cover(label, (width - label.get_width()) // 2, foot)
        window.set_clip(None)


def _labels(note: str, width: int, zoom: int) -> list[pygame.Surface]:
    """The last few lines of a note, light on dark."""
    lines = STANDARD.wrap(note, width // zoom - 8)[-4:] if note else []
    masks = (np.pad(STANDARD.mask(line), ((0, 1), (4, 3))) for line in lines)
    tones = (np.where(mask, 240, 30).astype(np.uint8) for mask in masks)
    return [
        _surface(tone.repeat(zoom, 0).repeat(zoom, 1)[..., None].repeat(4, 2)) for tone in tones
    ]
