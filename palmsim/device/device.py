"""The handheld as a deterministic machine: events in, outputs out, and a screen to look at."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import partial
from os.path import basename
from pkgutil import resolve_name
from traceback import format_exception
from typing import NamedTuple, Protocol

from palmsim import events
from palmsim.applet.applet import Applet, AppletForm, mistakes_in
from palmsim.applet.system import Setup, System
from palmsim.device.digitiser import Digitiser, Ink
from palmsim.events import UNSETTLED, Event
from palmsim.geometry import BUTTONS, SCREEN
from palmsim.graphics.art import Bitmap
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest, Software
from palmsim.outputs import Crashed, Output, Save
from palmsim.storage.memory import Memory
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Dialog, Input, Tips
from palmsim.ui.field import Field
from palmsim.ui.focus import title_bounds
from palmsim.ui.form import Target
from palmsim.ui.timers import NO_TIMER

_REPORT = "palmsim.applet.failure:report"  # Few launches need it.
_BUTTONS = [Target(*button) for button in BUTTONS.items()]
_APPLET_TICKS = 5
_OUR_CODE = ("palmsim.", "games.")
_USES = (events.PenDown, events.PenMove, events.PenUp, events.Key, events.Open)
_APPLICATION_BUTTONS = ("calculator", "button 1", "button 2", "button 3", "button 4")


class Service(Protocol):
    """Works in the background, whatever is running. It is made with the system, at switching on."""

    def wants(self, event: Event) -> bool:
        """Asked after every event, so it must be quick."""

    def handle(self, event: Event) -> None: ...


class Appearance(NamedTuple):
    """How the handheld looks, apart from what is on its screen."""

    awake: bool
    lit: bool
    plain: bool  # The screen is drawn without the look of an LCD.
    case: bool
    pressed: str | None  # The button that is held down.
    ink: Ink | None  # On the writing area.


class Device:
    def __init__(
        self,
        software: Software,
        applets: Iterable[Manifest],
        memory: Memory,
        setup: Setup,
        *,
        strict: bool = False,
    ) -> None:
        """A strict device lets an applet's exception through, where a real one shows an alert."""
        self.strict = strict
        self.interrupted = False  # A signal has broken into its work, which may have been a loop.
        self._screen: Screen | None = None  # None until someone looks after a change.
        self._targets: list[Target] | None = None
        self._switch_on(System(software, applets, memory, setup))

    def _switch_on(self, system: System) -> None:
        self._system = system
        self._desk, self._clock = system.desk, system.desk.clock
        self._desk.clipboard_stale = system.setup.on_page
        self._digitiser = Digitiser(self._desk, self._key)
        self._services: list[Service] = [
            resolve_name(name)(system) for name in system.software.services
        ]
        self._auto_off = NO_TIMER
        self._guarded(system.reopen)
        self._watch_for_idleness()

    # In and out.

    def send(self, event: Event) -> None:
        match event:
            case events.Tick(ticks):
                until = self._clock.ticks + ticks
                while (timer := self._clock.next_timer()) and timer.due <= until:
                    self._guarded(partial(self._clock.fire, timer))
                self._clock.ticks = until
            case events.Hurry(kinds):
                while timer := self._clock.first_of(kinds):
                    self._guarded(timer.call)
            case events.Restart():
                self._restart()
            case events.ShutDown():
                self._guarded(self._system.stop)
                return
            case _:
                self._guarded(partial(self._handle, event))
        for service in self._services:
            if service.wants(event):
                self._guarded(partial(service.handle, event))

    def take_outputs(self) -> list[Output]:
        """All since the last call."""
        memory, outputs = self._system.memory, list(self._system.outputs)
        self._system.outputs.clear()
        urgent, changes = memory.urgent, memory.take_changes()
        return [Save(changes, urgent), *outputs] if changes else outputs

    # Looking, which changes nothing.

    @property
    def screen(self) -> Screen:
        """The same object for as long as nothing has happened."""
        while self._screen is None:
            screen = Screen(self._system.settings["depth"])
            if self._guarded(partial(self._draw, screen)):
                self._screen = screen
        return self._screen

    def redrawn(self) -> "Device":
        """For a test, which may have changed an applet with no event."""
        self._screen = None
        return self

    @property
    def frame(self) -> Bitmap:
        return self.screen.displayed()

    @property
    def appearance(self) -> Appearance:
        digitiser, settings = self._digitiser, self._system.settings
        plain, case = not settings["lcd"], settings["case"]
        ink = digitiser.ink if digitiser.ink and settings["ink"] else None
        return Appearance(digitiser.awake, digitiser.lit, plain, case, digitiser.pressed, ink)

    def targets(self) -> list[Target]:
        """Whatever can be tapped: the screen's names first, then the buttons."""
        if self._targets is None:
            on_screen = self._desk.targets() if self._digitiser.awake else []
            self._targets = on_screen + _BUTTONS
        return self._targets

    def named(self) -> list[Target]:
        """What a script can tap: those, and last of all the title."""
        form = self._desk.top
        if not (form.title and self._digitiser.awake):
            return self.targets()
        bar = form.bounds._replace(height=12) if isinstance(form, Dialog) else title_bounds(form)
        return [*self.targets(), Target(form.title, bar)]

    def name_at(self, x: int, y: int) -> str | None:
        """The name by which a script can press what is here, to the same effect, if it can."""
        target = next((button for button in _BUTTONS if button.bounds.contains(x, y)), None)
        if not target and SCREEN.contains(x, y):
            target = self._desk.target_at(x, y)
        if not target or not (target.name and target.name.isprintable()):
            return None
        meant = next((other for other in self.named() if other.name == target.name), None)
        return target.name if meant == target else None

    def settles_for(self, event: events.PenDown | events.Key) -> bool:
        """Whether this input would first finish an animation, or urgent work."""
        return self.is_busy_with(UNSETTLED) and not self._desk.is_broken_in_on_by(event)

    @property
    def top_form(self) -> object:
        """Only to tell whether another has come on top."""
        return self._desk.top

    def setting_at(self, x: int, y: int) -> object:
        """The top form and any button here. If this changes, a tap here has another meaning."""
        buttons = (widget for widget in self._desk.top.controls() if isinstance(widget, Button))
        return self._desk.top, [button.bounds for button in buttons if button.hit(x, y)]

    @property
    def wants_text(self) -> bool:
        focus = self._desk.top.focus
        return self._digitiser.awake and focus is not None and focus.takes_text

    @property
    def shift(self) -> str:
        """Graffiti's shift that waits for the next stroke, if one does."""
        return self._digitiser.shift

    @property
    def field(self) -> Field | None:
        return self._desk.field if self._digitiser.awake else None

    def shortcuts(self) -> list[str]:
        """The keys that choose a menu item just now."""
        items = (item for menu in self._desk.top.menus.values() for item in menu if item)
        return [f"ctrl+{item.shortcut.lower()}" for item in items if item.shortcut]

    @property
    def ticks(self) -> int:
        return self._clock.ticks

    @property
    def now(self) -> datetime:
        """The true time, whatever Prefs says."""
        return self._system.true_now()

    @property
    def next_tick(self) -> int | None:
        """When something is next due, or None if only an event can change the screen."""
        timer = self._clock.next_timer()
        return timer.due if timer else None

    def most_at_once(self, ticks: int) -> int:
        """How many of the ticks that have gone by a live host should send."""
        if self._desk.top.works_every_tick and (due := self.next_tick) is not None:
            return min(ticks, due - self.ticks + _APPLET_TICKS)
        return ticks

    def is_busy_with(self, kinds: Collection[str]) -> bool:
        return self._clock.first_of(kinds) is not None

    @property
    def applications(self) -> list[Manifest]:
        return list(self._system.applications)

    @property
    def applets(self) -> list[Manifest]:
        return list(self._system.applets)

    @property
    def running(self) -> str:
        """The word of what is running."""
        return self._system.word

    @property
    def runs_ours(self) -> bool:
        """Whether what is running is code of this project's."""
        return type(self._system.running).__module__.startswith(_OUR_CODE)

    @property
    def applet(self) -> Applet:
        """What is running, for its own tests."""
        assert isinstance(self._system.running, Applet), "the handheld is closed"
        return self._system.running

    @property
    def form_name(self) -> str:
        """What kind of form is on top, for counting the screens that a test reaches."""
        form = self._desk.top
        name = type(form.applet if isinstance(form, AppletForm) else form).__name__
        if isinstance(form, Alert | Input | Tips) and name != form.title:
            return f"{name}: {form.title.partition(' #')[0].partition(':')[0]}"
        return name

    # Inside.

    def _draw(self, screen: Screen) -> None:
        if self._digitiser.awake:
            self._desk.draw(screen)
            self._digitiser.draw(screen)

    def _handle(self, event: Event) -> None:
        if isinstance(event, events.PenDown | events.Key):
            self._desk.cancel_stroke()
            if self.settles_for(event):
                self.send(events.Hurry(UNSETTLED))
        asleep, settings = not self._digitiser.awake, self._system.settings
        match event:
            case events.PenDown(x, y) if asleep and SCREEN.contains(x, y) and not settings["case"]:
                self._digitiser.switch(on=True)  # There is no power button to tap.
            case events.PenDown() | events.PenMove() | events.PenUp():
                self._digitiser.handle(event)
            case events.Key(name) if self._digitiser.awake:
                self._key(name)
            case events.Edit() if field := self.field:
                self._desk.cancel_stroke()
                field.take_edit(self._desk.top, event)
            case events.PenLost():
                self._digitiser.cancel()
            case events.TakenOver():
                self.strict = False
                self._digitiser.cancel()
            case events.FocusLost():
                self._digitiser.cancel()
                self._desk.interrupt()
            case events.Open(word, request):
                self._digitiser.awake = True
                self._system.launch(word, request)
            case events.SetTime(now):
                setup = self._system.setup
                self._system.setup = setup._replace(start=setup.start + (now - self.now))
            case events.Seed(number):
                self._system.random.seed(number)
            case events.Clipboard(text):
                self._desk.clipboard = text
            case events.Stored(changes):
                self._system.memory.accept(changes)
                self._system.reopen_if_outdated()
            case events.SetApplets(applets):
                self._system.applets[:] = applets
                self._system.printed = ""  # The last version's errors would pass for new ones.
            case events.Notice(text, title):
                self._desk.show(Alert(title, text, "warning"))
        given = isinstance(event, events.Clipboard)
        self._desk.clipboard_stale = self._system.setup.on_page and not given
        if isinstance(event, _USES):
            self._system.last_used = self.ticks
        self._watch_for_idleness()
        self._sense_buttons()

    def _sense_buttons(self) -> None:
        self._desk.top.sense_buttons(self._digitiser.pressed, awake=self._digitiser.awake)

    def _watch_for_idleness(self) -> None:
        self._auto_off.cancel()
        patience = self._system.settings["auto_off"] * 60 * events.TICKS_PER_SECOND
        if not (patience and self._digitiser.awake):
            return
        if (left := self._system.last_used + patience - self.ticks) > 0:
            self._auto_off = self._clock.after(left, self._watch_for_idleness)
        else:
            self._digitiser.switch(on=False)
            self._sense_buttons()

    def _key(self, name: str) -> None:
        system, desk, software = self._system, self._desk, self._system.software
        if desk.top.claims_key(name):
            return
        if name == "applications" and (system.word != software.home or len(desk.forms) > 1):
            system.launch(software.home)
        elif name in _APPLICATION_BUTTONS:
            system.press_button(name)
        elif name in software.keys:
            resolve_name(software.keys[name])(system)
        else:
            desk.key(name)

    def _restart(self) -> None:
        old = self._system
        setup = old.setup._replace(seed=old.random.getrandbits(32), start=old.true_now())
        self.send(events.ShutDown())
        self._switch_on(System(old.software, old.applets, old.memory, setup))
        self._system.outputs[:0] = old.outputs

    def _guarded(self, action: Callable[[], object]) -> bool:
        """Do something that may change the screen, and outlive an applet that fails."""
        self._screen = self._targets = None
        try:
            action()
        except KeyboardInterrupt:
            self.interrupted = True
            raise
        except BaseException as error:
            for mistake in mistakes_in(self._desk.forms):
                if mistake not in getattr(error, "__notes__", ()):
                    error.add_note(mistake)
            if self.strict:
                raise
            self._recover(error)
            return False
        return True

    def _recover(self, error: BaseException) -> None:
        self._system.puts("".join(format_exception(error)))
        report = resolve_name(_REPORT)
        self._system.outputs.append(Crashed(self._system.word, report(error)))
        self._system.abandon()
        self._system.launch(self._system.software.applet_list)
        message = report(error, shown=basename).replace("\n    ", "\n")[:400]
        message += "\nOutput has the details."
        self._desk.show(Alert("Virtual Machine Error", message, "error"))
