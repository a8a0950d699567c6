"""The handheld as a deterministic machine: events in; frames, sounds and changes out."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from palmsim import apps
from palmsim.events import (
    Beamed,
    Event,
    FocusLost,
    Key,
    Notice,
    PenDown,
    PenMove,
    PenUp,
    Stored,
    Tick,
)
from palmsim.geometry import BUTTONS
from palmsim.graphics.art import PAPER, Bitmap, picture
from palmsim.graphics.screen import Screen
from palmsim.machine.digitiser import Digitiser
from palmsim.manifest import Manifest
from palmsim.storage.memory import Memory, apply_changes
from palmsim.system import System
from palmsim.ui.dialogs import Alert, Tips
from palmsim.ui.widget import Target

if TYPE_CHECKING:
    from palmsim.ui.desk import Kind

FIXED_START = datetime(1999, 8, 4, 9, 30)
_BUTTONS = [Target(*button) for button in BUTTONS.items()]
_APPLICATION_KEYS = {
    "calculator": "calc",
    "button 1": "hattrick",
    "button 2": "marbles",
    "button 3": "pocketc",
    "button 4": "prefs",
}


class Device:
    def __init__(
        self,
        applets: Iterable[Manifest] = (),
        memory: Memory | None = None,
        *,
        overrides: Mapping[str, object] | None = None,
        seed: int = 0,
        start: datetime = FIXED_START,
        strict: bool = False,
    ) -> None:
        """A strict device lets an applet's exception through, where a real one shows an alert."""
        memory = memory or Memory()
        self.system = System(apps.MANIFESTS, applets, memory, overrides or {}, seed, start)
        self.digitiser = Digitiser(self.system, self._key)
        self.strict = strict
        self._screen: Screen | None = None  # None until someone looks after a change.
        self._targets: list[Target] | None = None
        self._beams_offered: set[str] = set()

    def switch_on(self) -> None:
        """Reopen whatever was running."""
        word = self.system.store.get("running")
        word = word if word in self.system.manifests else "launcher"
        self._guarded(lambda: self.system.launch(word, returning=True))

    def launch(self, word: str, request: object = None) -> None:
        self.digitiser.awake = True
        self._guarded(lambda: self.system.launch(word, request))

    def shut_down(self) -> None:
        self._guarded(self.system.stop)

    def send(self, event: Event) -> None:
        if not isinstance(event, Tick):
            self._guarded(lambda: self._handle(event))
            return
        until = self.system.ticks + event.ticks
        while (due := self.next_tick) is not None and due <= until:
            self._guarded(self.system.fire_next_timer)
        self.system.ticks = until

    def hurry(self, *kinds: "Kind") -> None:
        """Finish work or animation with no time passing."""
        while timer := self.system.first_timer(kinds):
            self._guarded(timer.call)

    def settle(self) -> None:
        """Finish what must end before input can count."""
        self.hurry("animation", "urgent work")

    @property
    def next_tick(self) -> int | None:
        """When something is next due, or None if only an event can change the screen."""
        timer = self.system.next_timer()
        return timer.due if timer else None

    @property
    def screen(self) -> Screen:
        """The same object for as long as nothing has happened."""
        while self._screen is None:
            screen = Screen(self.system.prefs["depth"])
            if self._guarded(lambda: self._draw(screen)):  # noqa: B023
                self._screen = screen
        return self._screen

    @property
    def frame(self) -> Bitmap:
        return self.screen.displayed()

    def targets(self) -> list[Target]:
        """Whatever can be tapped: the screen's names first, then the buttons."""
        if self._targets is None:
            on_screen = self.system.top.targets() if self.digitiser.awake else []
            self._targets = on_screen + _BUTTONS
        return self._targets

    def _draw(self, screen: Screen) -> None:
        if self.digitiser.awake:
            self.system.draw(screen)
            if shift := self.digitiser.shift:
                screen.rect((148, 145, 9, 11), PAPER)
                screen.bitmap(149, 146, picture("icons", "shift"))
                if shift == "lock":
                    screen.rect((149, 152, 7, 1), PAPER)

    def _handle(self, event: Event) -> None:
        system = self.system
        if isinstance(event, PenDown | Key):
            system.cancel_stroke()
            self.settle()
        match event:
            case Key(name):
                if self.digitiser.awake:
                    self._key(name)
            case FocusLost():
                self.digitiser.cancel()
                system.interrupt()
            case Beamed():
                from palmsim.apps.beam import receive

                receive(system, event, self._beams_offered)
            case Stored(database, changes):
                apply_changes(system.memory.databases.setdefault(database, {}), changes)
            case Notice(text):
                Alert(system, "Warning", text, "warning").show()
            case PenDown() | PenMove() | PenUp():
                self.digitiser.handle(event)

    def _key(self, name: str) -> None:
        system = self.system
        running = system.running.manifest.word if system.running else None
        if name == "applications" and (running != "launcher" or len(system.forms) > 1):
            system.launch("launcher")
        elif name in _APPLICATION_KEYS:
            word = _APPLICATION_KEYS[name]
            if word != running and word in system.manifests:
                system.launch(word, returning=True)
        elif name == "find":
            from palmsim.apps.find import open_find

            open_find(system)
        elif name == "f1":
            if all(form.title != "Keys" for form in system.forms):
                Tips(system, apps.KEY_MAP, "Keys").show()
        else:
            system.key(name)

    def _guarded(self, action: Callable[[], object]) -> bool:
        """Do something that may change the screen, and outlive an applet that fails."""
        self._screen = self._targets = None
        try:
            action()
        except (Exception, SystemExit) as error:
            if self.strict:
                raise
            self._recover(error)
            return False
        return True

    def _recover(self, error: BaseException) -> None:
        from traceback import format_exception

        system = self.system
        system.puts("".join(format_exception(error)))
        system.abandon()
        system.launch("pocketc")
        message = f"{type(error).__name__}: {error}"[:100] + "\nOutput has the details."
        Alert(system, "Virtual Machine Error", message, "error").show()
