"""Saving pictures as PNG files, and films as GIFs."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal

import numpy as np

from palmsim.errors import InputError
from palmsim.geometry import SCREEN
from palmsim.graphics.art import INK
from palmsim.render.colours import Pixels
from palmsim.render.overlays import caption_image
from palmsim.render.scene import Camera, Scene
from palmsim.storage.files import check_replaceable, write_atomically

# Pillow is slow to import, and the page does without it.
_MAKE_IMAGE, _WRITE_GIF = "PIL.Image:fromarray", "palmsim.render.gif:write_gif"

_FRAME_TICKS = 4  # 25 frames a second.
_CLOSING_TICKS = 48  # The last change stays this long at least, before the film loops.
_GHOST_HASTE = 3  # Each frame of a fading ghost costs as much as the change, so it gets only one.
_SIGNATURES = {"GIF": b"GIF", "PNG": b"\x89PNG"}
_FORMATS = (
    "gif|a?png|jpe?g|web[pm]|avif?|bmp|tiff?|heic|svg|pdf|html?|txt"
    "|mp4|m4v|mov|mkv|mpe?g|wmv|og[gv]|flv"
)


def check_picture_path(path: Path, kind: Literal["GIF", "PNG"]) -> None:
    """Refuse a name that promises another format, and a file that is not an earlier picture."""
    suffix = path.suffix[1:].upper()
    if suffix != kind and re.fullmatch(_FORMATS, suffix.lower()):
        raise InputError(
            f"{path}: this writes a {kind}, not {suffix}: end the name in .{kind.lower()}"
        )
    check_replaceable(path, f"a {kind}", lambda data: data.startswith(_SIGNATURES[kind]))


def greyscale(frame: Pixels) -> Pixels:
    """A bare frame as image files have it: paper 255, ink 0."""
    return (INK - frame) * np.uint8(255 // INK)


def png(pixels: Pixels) -> bytes:
    """Of greyscale, RGB or RGBA pixels."""
    file = BytesIO()
    resolve_name(_MAKE_IMAGE)(pixels).save(file, "PNG")
    return file.getvalue()


def save_png(path: Path | str, pixels: Pixels) -> None:
    _write(Path(path), png(pixels))


def _write(path: Path, data: bytes) -> None:
    """A failure leaves any earlier picture whole."""
    if path.is_char_device() or path.is_fifo():  # Such as /dev/stdout, which must stay.
        path.write_bytes(data)
    else:
        write_atomically(path.resolve() if path.is_symlink() else path, data)


@lru_cache(1)  # While only the stylus moves, the scenes share one.
def _compressed(frame: bytes) -> bytes:
    return zlib.compress(frame, 1)


class Film:
    """A recording. Scenes are only noted as they come, and pictured when the film is saved.

    If any scene has a caption, the whole film has a strip for it under the handheld.
    """

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        # By the film's time: a compressed frame, and its setting.
        self._shots: dict[int, tuple[bytes, Scene]] = {}
        self._length = self._ticks = 0

    def add(self, scene: Scene) -> None:
        """Note a scene. Of those within one frame of the film, the last is kept."""
        if self._shots:
            # A tour that starts again sets the handheld's clock back, but the film runs on.
            self._length += max(0, scene.ticks - self._ticks)
        self._ticks = scene.ticks
        shot = _compressed(scene.frame.tobytes()), scene.setting
        if shot != next(reversed(self._shots.values()), None):
            self._shots[self._length - self._length % _FRAME_TICKS] = shot

    def gif(self) -> bytes:
        """The film as a GIF that loops."""
        if not self._shots:
            raise ValueError("the film has no scenes to save")
        end, file = max(self._length, max(self._shots) + _CLOSING_TICKS), BytesIO()
        resolve_name(_WRITE_GIF)(file, self._pictures(end), end)
        return file.getvalue()

    def save(self, path: Path | str) -> None:
        _write(Path(path), self.gif())

    def _pictures(self, end: int) -> Iterator[tuple[int, Pixels]]:
        """Each picture and its time, with more after a change for as long as its ghost fades."""
        camera, scale = self._camera, self._camera.scale
        camera.lcd.forget()
        strip_for = partial(caption_image, width=camera.area.width * scale, zoom=scale)
        captions = {scene.caption for _, scene in self._shots.values() if scene.caption}
        height = max((len(strip_for(caption)) for caption in captions), default=0)
        stops = [*self._shots, end][1:]
        for (start, (compressed, scene)), stop in zip(self._shots.items(), stops, strict=True):
            frame = np.frombuffer(zlib.decompress(compressed), np.uint8).reshape(SCREEN.height, -1)
            strip = strip_for(scene.caption)[:height]
            strip = np.pad(strip, ((0, height - len(strip)), (0, 0), (0, 0)), "edge")
            for ticks in range(start, stop - _FRAME_TICKS + 1, _FRAME_TICKS):
                moment = scene._replace(frame=frame, ticks=ticks * _GHOST_HASTE)
                yield ticks, np.concatenate([camera.follow(moment), strip])
                if camera.lcd.settled:
                    break
