"""The operating system: it runs one application at a time, and holds what they all share."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from random import Random
from typing import TYPE_CHECKING

from palmsim.events import TICKS_PER_SECOND
from palmsim.manifest import Manifest
from palmsim.outputs import Tone
from palmsim.storage.memory import Memory
from palmsim.storage.settings import VOLUMES, Settings
from palmsim.ui.desk import Desk
from palmsim.ui.form import MenuItem
from palmsim.ui.menu import CommandPrompt, MenuBar, find_shortcut

if TYPE_CHECKING:
    from palmsim.applet import Applet

OUTPUT_LIMIT = 8192


class System(Desk):
    def __init__(
        self,
        applications: Iterable[Manifest],
        applets: Iterable[Manifest],
        memory: Memory,
        overrides: Mapping[str, object],
        seed: int,
        start: datetime,
    ) -> None:
        super().__init__()
        self.applications = list(applications)  # Built in, and started from the launcher.
        self.applets = list(applets)  # Started from PocketC.
        self.memory = memory
        self.prefs = Settings(memory, overrides)
        self.store = memory.own_store("system")
        self.random = Random(seed)
        self.running: Applet | None = None
        self.output = ""
        self._start = start
        # What the edge tells the handheld, and what it takes from it.
        self.data_place = ""
        self.can_beam = False
        self.beams: list[bytes] = []
        self.deleted: list[Manifest] = []

    @property
    def now(self) -> datetime:
        return self._start + timedelta(seconds=self.ticks / TICKS_PER_SECOND)

    @property
    def manifests(self) -> dict[str, Manifest]:
        return {manifest.word: manifest for manifest in (*self.applets, *self.applications)}

    def launch(self, word: str, request: object = None, *, returning: bool = False) -> None:
        """Stop what is running and start this. `request` is what its `play` command read."""
        manifest = self.manifests[word]
        self.stop()
        self.store["running"] = word
        applet = self.running = manifest.load()(self, manifest, request)
        applet.returning = returning
        self.show(applet)
        applet.start()
        if manifest in self.applets:
            self.store["applet"] = manifest.name  # For PocketC to select.
            stop = MenuItem("Stop", lambda: self.launch("pocketc"), "S")
            applet.menus.setdefault("Applet", []).append(stop)

    def stop(self) -> None:
        if self.running and self.forms:
            self.cancel_stroke()
            self.running.stop()
        self.abandon()
        self.running = None

    def puts(self, text: str) -> None:
        self.output = (self.output + text.expandtabs(4).replace("\r", ""))[-OUTPUT_LIMIT:]

    def sound(self, tone: Tone, *, game: bool = False) -> None:
        if volume := VOLUMES[self.prefs["game_sound" if game else "system_sound"]]:
            super().sound(tone._replace(volume=volume))

    def key(self, name: str) -> None:
        form = self.top
        if name == "menu" and isinstance(form, MenuBar):
            form.close()
        elif name in ("menu", "command") and form.menus:
            (MenuBar if name == "menu" else CommandPrompt)(form).show()
        elif name.startswith("ctrl+") and (item := find_shortcut(form, name[5:])):
            item.action()
        else:
            super().key(name)
