"""Pictures and films of live play, saved in the current folder without holding up the game."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

from palmsim.errors import printable
from palmsim.render.capture import Film, png
from palmsim.render.scene import Camera, Scene
from palmsim.storage.files import write_atomically
from palmsim.words import free_name


class Pictures:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._writing = Lock()  # Or two at once would find the same name free.
        self.film: Film | None = None

    def photograph(self, scene: Scene, camera: Camera) -> None:
        self._save("png", lambda: png(camera.photograph(scene, clear=True)))

    def start_film(self, scene: Scene, camera: Camera) -> None:
        self.film = Film(camera)
        self.film.add(scene)

    def stop_film(self) -> None:
        film, self.film = self.film, None
        if film:
            self._tell("Saving the GIF…")
            self._save("gif", film.gif)

    def _save(self, suffix: str, encode: Callable[[], bytes]) -> None:
        def save() -> None:
            data = encode()
            with self._writing:
                message = printable(_write_new_file(suffix, data))
            self._tell(message)
            with suppress(OSError):  # Nobody need be reading.
                print(message, flush=True)

        Thread(target=save).start()  # Not a daemon: the program waits for it before it ends.


def _write_new_file(suffix: str, data: bytes) -> str:
    """Failing the current folder, in the home folder. Returns what to tell the user."""
    for folder in Path.cwd, Path.home:
        try:
            path = _free_path(folder(), suffix)
            write_atomically(path, data)
            return f"Saved {path}"
        except OSError as error:
            failure = f"Cannot save {error.filename}: {error.strerror}"
    return failure


def _free_path(folder: Path, suffix: str) -> Path:
    first, later = f"palmsim-001.{suffix}", f"palmsim-{{1:03}}.{suffix}"
    return folder / free_name(first, lambda name: os.path.lexists(folder / name), later)
