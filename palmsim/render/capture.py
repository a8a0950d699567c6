"""Saving pictures as PNG files, and films as GIFs."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

import numpy as np

from palmsim.errors import InputError
from palmsim.geometry import SCREEN
from palmsim.graphics.art import INK
from palmsim.render.caption import caption_image
from palmsim.render.colours import Pixels
from palmsim.render.scene import Camera, Scene
from palmsim.storage.files import write_atomically

_FRAME_TICKS = 4  # 25 frames a second.
_CLOSING_TICKS = 48  # The last change stays this long at least, before the film loops.
_GHOST_HASTE = 3  # Each frame of a fading ghost costs as much as the change, so it gets only one.
_NO_FRAME = np.empty(0, np.uint8)
_FORMATS = re.compile(
    r"gif|a?png|jpe?g|web[pm]|avif?|bmp|tiff?|heic|svg|pdf|html?|txt|mp4|m4v|mov|mkv|mpe?g|wmv|og[gv]|flv"
)


def create_new(folder: Path, suffix: str) -> Path:
    """Make the first of palmsim-001, palmsim-002 and so on that is free, as an empty file."""
    folder.mkdir(parents=True, exist_ok=True)
    numbers = count(1)
    while True:
        path = folder / f"palmsim-{next(numbers):03}.{suffix.removeprefix('.')}"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        return path


def check_suffix(path: Path, kind: Literal["GIF", "PNG"]) -> None:
    """Refuse a name that promises another format."""
    suffix = path.suffix[1:].upper()
    if suffix != kind and _FORMATS.fullmatch(suffix.lower()):
        raise InputError(
            f"{path}: this writes a {kind}, not {suffix}: end the name in .{kind.lower()}"
        )


def check_replaceable(path: Path, kind: Literal["GIF", "PNG"]) -> None:
    """An earlier picture may be written over. Any other file is more likely a slip of the hand."""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(4)
        if start and kind.encode() not in start:
            raise InputError(f"{path} exists and is not a {kind}: choose another name")


def greyscale(frame: Pixels) -> Pixels:
    """A bare frame as image files have it: paper 255, ink 0."""
    return (INK - frame) * np.uint8(255 // INK)


def save_png(path: Path | str, pixels: Pixels) -> None:
    """Write greyscale, RGB or RGBA pixels."""
    from PIL import Image

    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    _write(Path(path), file.getvalue())


def _write(path: Path, data: bytes) -> None:
    """A failure leaves any earlier picture whole and no stub, and its OSError names the file."""
    try:
        if path.is_char_device() or path.is_fifo():  # Such as /dev/stdout, which must stay.
            path.write_bytes(data)
        else:
            write_atomically(path.resolve() if path.is_symlink() else path, data)
    except OSError as error:
        with suppress(OSError):
            if path.is_file() and not path.stat().st_size:  # As `create_new` leaves it.
                path.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


class Film:
    """A recording. Scenes are only noted as they come, and pictured when the film is saved.

    If any scene has a caption, the whole film has a strip for it under the handheld.
    """

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        # By the film's time: a compressed frame, and the rest of its scene.
        self._shots: dict[int, tuple[bytes, Scene]] = {}
        self._latest: Scene | None = None
        self._compressed = b""
        self._length = 0

    def add(self, scene: Scene) -> None:
        """Note a scene. Of those within one frame of the film, the last is kept."""
        latest = self._latest
        if latest:
            # A tour that starts again sets the handheld's clock back, but the film runs on.
            self._length += max(0, scene.ticks - latest.ticks)
        if latest and np.array_equal(scene.frame, latest.frame):
            self._latest = scene._replace(frame=latest.frame)
            if scene.has_the_setting_of(latest):
                return
        else:
            self._latest = scene._replace(frame=scene.frame.copy())
            self._compressed = zlib.compress(scene.frame.tobytes(), 1)
        start = self._length - self._length % _FRAME_TICKS
        self._shots[start] = self._compressed, scene._replace(frame=_NO_FRAME)

    def save(self, file: Path | str | BinaryIO) -> None:
        """Write a looping GIF."""
        from palmsim.render.gif import write_gif

        if not self._shots:
            raise ValueError("the film has no scenes to save")
        end = max(self._length, max(self._shots) + _CLOSING_TICKS)
        if isinstance(file, Path | str):
            gif = BytesIO()
            write_gif(gif, self._pictures(end), end)
            _write(Path(file), gif.getvalue())  # Which hands over the buffer, and copies nothing.
        else:
            write_gif(file, self._pictures(end), end)

    def _pictures(self, end: int) -> Iterator[tuple[int, Pixels]]:
        """Each picture and its time, with more after a change for as long as its ghost fades."""
        self._camera.lcd.forget()
        height = self._strip_height()
        stops = [*self._shots, end][1:]
        for (start, (compressed, scene)), stop in zip(self._shots.items(), stops, strict=True):
            frame = np.frombuffer(zlib.decompress(compressed), np.uint8).reshape(SCREEN.height, -1)
            strip = self._strip(scene.caption)[:height]
            strip = np.pad(strip, ((0, height - len(strip)), (0, 0), (0, 0)), "edge")
            for ticks in range(start, stop - _FRAME_TICKS + 1, _FRAME_TICKS):
                moment = scene._replace(frame=frame, ticks=ticks * _GHOST_HASTE)
                yield ticks, np.concatenate([self._camera.follow(moment), strip])
                if self._camera.lcd.settled:
                    break

    def _strip_height(self) -> int:
        captions = {scene.caption for _, scene in self._shots.values() if scene.caption}
        return max((len(self._strip(caption)) for caption in captions), default=0)

    def _strip(self, caption: str) -> Pixels:
        scale = self._camera.scale
        return caption_image(caption, self._camera.area.width * scale, scale)
