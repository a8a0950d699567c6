"""What everything that runs on the handheld shares. Applets see it only through `Applet`."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from pkgutil import resolve_name
from random import Random
from typing import Any, NamedTuple

from palmsim.events import TICKS_PER_SECOND
from palmsim.graphics.art import Bitmap, bitmap, picture, sheet
from palmsim.manifest import Manifest, Software
from palmsim.outputs import Output, Uninstall
from palmsim.storage.memory import SYSTEM, Memory
from palmsim.storage.settings import Settings
from palmsim.ui.desk import Desk
from palmsim.ui.form import StopItem
from palmsim.ui.timers import Timer

FIXED_START = datetime(1999, 8, 4, 9, 30)
OUTPUT_LIMIT = 8192


class Setup(NamedTuple):
    """All that decides what a handheld does, but for its memory and its events."""

    seed: int = 0
    start: datetime = FIXED_START
    overrides: Mapping[str, object] = {}  # Settings, for this run alone.
    place: str = ""  # Where its data is kept, in words for the user.
    can_beam: bool = False
    beam_place: str = ""  # Where a beam waits for an answer, if one can come.
    failures: str = ""  # The report on applets that did not load.
    on_page: bool = False  # In a browser, which has other keys and no folders.
    address: str = ""  # Of that page.


def icon_of(manifest: Manifest) -> Bitmap:
    if manifest.icon:
        return bitmap(manifest.icon)
    return picture("icons", manifest.word if manifest.word in sheet("icons") else "applet")


class System:
    """The operating system. It runs one application at a time."""

    def __init__(
        self, software: Software, applets: Iterable[Manifest], memory: Memory, setup: Setup
    ) -> None:
        self.software = software
        self.applications = list(software.applications)  # Built in.
        self.applets = list(applets)  # In PocketC's list.
        self.memory, self.setup = memory, setup
        memory.now = self.true_now
        self.settings = Settings(memory, setup.overrides)
        self.store = memory.own_store(SYSTEM)
        self.random = Random(setup.seed)
        self.outputs: list[Output] = []
        self.desk = Desk(self.outputs.append, self.settings.volume)
        self.unanswered: dict[str, Timer] = {}  # Beams, by digest, and when each is given up.
        self.last_used = 0  # The tick that Auto-off counts from.
        self.printed = ""  # What PocketC's Output shows.
        self.word = ""  # Of what is running.
        self.running: Any = None  # Its Applet.
        self.puts(setup.failures)

    def reopen(self) -> None:
        """Come back to whatever was running when the handheld closed."""
        word = self.store.get("running")
        self.launch(word if word in self.manifests else self.software.home, returning=True)

    def launch(self, word: str, request: object = None, *, returning: bool = False) -> None:
        """Stop what is running and start this."""
        manifest = self.manifests[word]
        self.stop()
        self.memory.outdated.discard(word)
        self.word = self.store["running"] = word
        applet = self.running = manifest.load()(Launch(self, manifest, request, returning))
        applet.start()
        if manifest in self.applets:
            self.store["applet"] = manifest.name  # For the list to select.
            stop = StopItem(lambda: self.launch(self.software.applet_list))
            applet.menus.setdefault("Applet", []).append(stop)

    def reopen_if_outdated(self) -> None:
        """A restore may have given the running applet another game."""
        if self.word in self.memory.outdated:
            self.launch(self.word, returning=True)

    def press_button(self, button: str) -> None:
        for manifest in *self.applications, *self.applets:
            if manifest.button.lower() == button:
                if manifest.word != self.word:
                    self.launch(manifest.word, returning=True)
                return

    def stop(self) -> None:
        self.desk.leave()
        self.abandon()

    def abandon(self) -> None:
        """Drop what is running without calling it again."""
        self.desk.abandon()
        self.memory.holding = False
        self.word, self.running = "", None

    def beam_records(self) -> None:
        """Send every high score to whichever handhelds are in range."""
        resolve_name(self.software.beam_records)(self)

    @property
    def now(self) -> datetime:
        """By the handheld's clock, which Prefs can set."""
        return self.true_now() + timedelta(seconds=self.settings["clock"])

    def true_now(self) -> datetime:
        """For whatever is stored, or shared with other handhelds."""
        return self.setup.start + timedelta(seconds=self.desk.clock.ticks / TICKS_PER_SECOND)

    @property
    def manifests(self) -> dict[str, Manifest]:
        return {manifest.word: manifest for manifest in (*self.applets, *self.applications)}

    def uninstall(self, applet: Manifest) -> None:
        self.applets.remove(applet)
        self.outputs.append(Uninstall(applet.name, applet.file))

    def puts(self, text: str) -> None:
        self.printed = (self.printed + text.expandtabs(4).replace("\r", ""))[-OUTPUT_LIMIT:]


class Launch(NamedTuple):
    """One start of one applet."""

    system: System
    manifest: Manifest
    request: object = None
    returning: bool = False
