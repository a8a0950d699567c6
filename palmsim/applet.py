"""What an applet is, and the services that it is handed."""

from collections.abc import Callable, MutableMapping
from datetime import datetime
from typing import Any

from palmsim.manifest import Manifest
from palmsim.outputs import Tone
from palmsim.system import System
from palmsim.ui.dialogs import About, Alert, Input, Tips
from palmsim.ui.form import Form


class Applet(Form):
    """Subclass this, give it a `name`, and override `start` and `draw`."""

    name = ""
    help = ""
    returning = False  # It is being come back to, not started from a list or a command.

    def __init__(self, system: System, manifest: Manifest, request: Any = None) -> None:
        super().__init__(system, manifest.name)
        self.system = system
        self.manifest = manifest
        self.request = request
        self.random = system.random
        self.store: MutableMapping[str, Any] = system.memory.own_store(manifest.word)

    def start(self) -> None:
        """Set up widgets, menus and state."""

    def stop(self) -> None:
        """Another application is about to start, or the handheld is closing."""

    def check(self) -> None:
        """Assert whatever must always hold. Gremlins call this after every step."""

    def snapshot(self) -> object:
        """Whatever a restart must bring back, for Gremlins to compare. None if nothing."""
        return None

    @property
    def now(self) -> datetime:
        return self.system.now

    @property
    def ticks(self) -> int:
        return self.system.ticks

    def alert(self, message: str) -> None:
        Alert(self.desk, "Message", message).show()

    def confirm(
        self, question: str, yes: Callable[[], object], title: str = "Confirmation"
    ) -> None:
        Alert(self.desk, title, question, "confirmation", {"Yes": yes, "No": None}).show()

    def gets(self, prompt: str, done: Callable[[str], object]) -> None:
        Input(self.desk, "Input", prompt, done).show()

    def puts(self, text: object) -> None:
        """Add to PocketC's Output."""
        self.system.puts(str(text))

    def beep(self) -> None:
        self.desk.beep()

    def tone(self, hertz: int, milliseconds: int) -> None:
        if hertz > 0 and milliseconds > 0:
            self.desk.sound(Tone(hertz, min(milliseconds, 5000)), game=True)

    def show_help(self, find: str = "") -> None:
        Tips(self.desk, self.manifest.help, "Help", find).show()

    def show_about(self, name: str, icon: str, text: str) -> None:
        place = self.system.data_place
        kept = f"Games and scores are in {place}" if place else "Nothing is being saved."
        About(self.desk, name, icon, f"{text}\n{kept}").show()
