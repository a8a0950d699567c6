"""The operating system's one duty of its own: running one application at a time."""

from collections.abc import Iterable
from pkgutil import resolve_name

from palmsim.applet.applet import Applet
from palmsim.applet.software import Software
from palmsim.applet.system import Launch, Setup, System
from palmsim.manifest import Manifest
from palmsim.storage.memory import Memory
from palmsim.ui.form import MenuItem


class Switcher(System):
    def __init__(
        self, software: Software, applets: Iterable[Manifest], memory: Memory, setup: Setup
    ) -> None:
        super().__init__(software.applications, applets, memory, setup)
        self.software = software
        self.word = ""  # Of what is running.
        self.running: Applet | None = None

    def reopen(self) -> None:
        """Come back to whatever was running when the handheld closed."""
        word = self.store.get("running")
        self.launch(word if word in self.manifests else self.software.home, returning=True)

    def launch(self, word: str, request: object = None, *, returning: bool = False) -> None:
        manifest = self.manifests[word]
        self.stop()
        self.memory.outdated.discard(word)
        self.word = self.store["running"] = word
        applet = self.running = manifest.load()(Launch(self, manifest, request, returning))
        applet.start()
        if manifest in self.applets:
            self.store["applet"] = manifest.name  # For the list to select.
            stop = MenuItem("Stop", lambda: self.launch(self.software.applet_list), "S")
            applet.menus.setdefault("Applet", []).append(stop)

    def reopen_if_outdated(self) -> None:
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
        resolve_name(self.software.beam_records)(self)
