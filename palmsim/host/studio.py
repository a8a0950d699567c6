"""Pictures and films of live play, saved in the current folder without holding up the game."""

from collections.abc import Callable
from pathlib import Path
from threading import Thread

from palmsim.errors import printable
from palmsim.hardware.capture import Film, create_new, save_png
from palmsim.hardware.scene import Camera, Scene


class Studio:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self.film: Film | None = None

    def photograph(self, scene: Scene, camera: Camera) -> None:
        self._save("png", lambda path: save_png(path, camera.photograph(scene)))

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
            try:
                path = _new_file(suffix)
                write(path)
            except OSError as error:
                message = f"Cannot save the {suffix.upper()}: {error.strerror or error}"
            else:
                message = f"Saved {printable(str(path))}"
            self._tell(message)
            print(message, flush=True)

        Thread(target=save).start()  # Not a daemon: the program waits for it before it ends.


def _new_file(suffix: str) -> Path:
    try:
        return create_new(Path.cwd(), suffix)
    except OSError:
        return create_new(Path.home(), suffix)
