"""Pictures and films of live play, saved in the current folder without holding up the game."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from palmsim.errors import printable
from palmsim.render.capture import Film, create_new, save_png
from palmsim.render.scene import Camera, Scene


class Studio:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self.film: Film | None = None

    def photograph(self, scene: Scene, camera: Camera) -> None:
        self._save("png", lambda path: save_png(path, camera.photograph(scene, clear=True)))

    def start_film(self, scene: Scene, camera: Camera) -> None:
        self.film = Film(camera)
        self.film.add(scene)

    def stop_film(self) -> None:
        film, self.film = self.film, None
        if film:
            self._tell("Saving the GIF…")
            self._save("gif", film.save)

    def _save(self, suffix: str, write: Callable[[Path], None]) -> None:
        def save() -> None:
            message = _write_new_file(suffix, write)
            self._tell(message)
            with suppress(OSError):  # Nobody need be reading.
                print(message, flush=True)

        Thread(target=save).start()  # Not a daemon: the program waits for it before it ends.


def _write_new_file(suffix: str, write: Callable[[Path], None]) -> str:
    """Returns what to tell the user."""
    path = None
    try:
        path = _new_file(suffix)
        write(path)
    except OSError as error:
        if path:
            with suppress(OSError):
                path.unlink()
        return printable(f"Cannot save {path or error.filename}: {error.strerror or error}")
    return printable(f"Saved {path}")


def _new_file(suffix: str) -> Path:
    try:
        return create_new(Path.cwd(), suffix)
    except OSError:
        return create_new(Path.home(), suffix)
