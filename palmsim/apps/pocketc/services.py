"""The handheld as PocketC's machine sees it: its `Host`, and the pace that it is run at."""

from collections import deque
from collections.abc import Callable
from datetime import datetime

from palmsim import outputs
from palmsim.applet.system import System
from palmsim.apps.pocketc.access import DatabaseAccess
from palmsim.apps.pocketc.application import OUTPUT_TITLE
from palmsim.apps.pocketc.picture import Picture, width_of
from palmsim.geometry import SCREEN
from palmsim.graphics.fonts import FONT_BY_NUMBER
from palmsim.pocketc import host
from palmsim.pocketc.host import STEPS_A_TICK, Action, Effect, Held
from palmsim.pocketc.machine import VirtualMachine, Watcher
from palmsim.pocketc.program import Program
from palmsim.pocketc.status import Listening, Running, Sleeping
from palmsim.pocketc.values import Value
from palmsim.ui.form import BEEP, CLICK, Form
from palmsim.ui.timers import NO_TIMER

WORDS_BY_CREATOR = {
    "lnch": "launcher",
    "calc": "calc",
    "memo": "memo",
    "pref": "prefs",
    "sync": "hotsync",
    "PktC": "pocketc",
}

_ALARM = outputs.Tone(2400, 110), outputs.Tone(2000, 410), outputs.Tone(0, 150)
_SOUNDS = {4: (outputs.Tone(1000, 80, duty=0.45),), 5: _ALARM * 3, 7: (CLICK,)}
_LONGEST_TONE = 5000  # Milliseconds.
_SAVED_PICTURES = 3

# An effect took time on a Palm. Here its price in steps also bounds the work of a tick.
_STEPS_AN_EFFECT = 12
_FASTEST_EFFECTS = 16  # At a faster pace than this, only the arithmetic gains.
_PIXELS_A_STEP = 250
_STEPS_A_MILLISECOND = host.STEPS_A_TICK // 10
_WHOLE_SCREEN = SCREEN.width * SCREEN.height // _PIXELS_A_STEP
_HURRIED_TICKS = 2000  # The most of a Palm III's work that one hurry does.
_HURRIED_PAUSES = 100  # Tones and sleeps of under so many ticks in all are passed over.
_POLLS = 2  # An applet that has looked so often for more input has nothing else to do.
# One that has only polled for a while takes the same steps in longer turns, to spare the window.
_QUIET_TICKS, _LONG_TURN = 25, 4
_UNSAVED_TICKS = 500  # The longest that a busy applet's writes wait to be stored.


class Services:
    def __init__(self, system: System, program: Program, watch: Watcher) -> None:
        self._system = system
        self.databases = DatabaseAccess(system.memory, self._charge)
        self.picture = Picture()
        self.graphics = False  # The graphics form is up, and not the output form.
        self.title = OUTPUT_TITLE
        self.held = Held()
        self.last_active = 0  # The tick of its last effect or input.
        self.ahead = 0  # The ticks by which hurrying has put the applet before the handheld.
        self._saved: deque[Picture] = deque(maxlen=_SAVED_PICTURES)
        self._markup = max(1, system.settings["pace"] // _FASTEST_EFFECTS)
        self.machine = VirtualMachine(program, self, system.random.getrandbits(31), watch)

    def now(self) -> datetime:
        return self._system.now

    def ticks(self) -> int:
        return self._system.desk.clock.ticks + self.ahead

    def width(self, text: str, font: int) -> int:
        self._charge(len(text) // 4)
        return width_of(text, FONT_BY_NUMBER[font])

    def ascent(self, font: int) -> int:
        return FONT_BY_NUMBER[font].ascent

    def clipboard(self) -> str:
        self._charge(len(self._system.desk.clipboard) // 16)
        return self._system.desk.clipboard

    def user_name(self) -> str:
        return str(self._system.settings["owner"]).partition("\n")[0]

    def has_application(self, creator: str) -> bool:
        return WORDS_BY_CREATOR.get(creator) in self._system.manifests

    def perform(self, effect: Effect) -> None:
        self._charge(_STEPS_AN_EFFECT)
        self.last_active = self.ticks()
        match effect:
            case Action():
                self._act(effect)
            case host.Print(text):
                self._system.puts(text)
            case host.Title(text):
                self._retitle(text)
            case host.Beep(sound):
                for tone in _SOUNDS.get(sound, (BEEP,)):
                    self._charge(tone.milliseconds * _STEPS_A_MILLISECOND)
                    self._system.desk.sound(tone, "alarm" if tone in _ALARM else "system")
            case host.StartTone(hertz, milliseconds, volume):
                self._sound(hertz, milliseconds, volume)
            case host.SetClipboard(text):
                self._charge(host.STEPS_A_TICK + len(text))
                self._system.desk.copy(text)
            case _:
                self._charge(self.picture.paint(effect) // _PIXELS_A_STEP)
                if isinstance(effect, host.Text):
                    self._charge(len(effect.text))
                elif isinstance(effect, host.Frame):
                    self._charge(_STEPS_AN_EFFECT)  # It is two shapes.

    def _act(self, action: Action) -> None:
        if action is Action.STAY_AWAKE:
            self._system.last_used = self._system.desk.clock.ticks
            return
        self._charge(_WHOLE_SCREEN)
        match action:
            case Action.CLEAR_OUTPUT:
                self._system.printed = ""
            case Action.SHOW_GRAPHICS | Action.SHOW_OUTPUT:
                self.graphics, self.picture = action is Action.SHOW_GRAPHICS, Picture()
                self._retitle("Graphics" if self.graphics else OUTPUT_TITLE)
            case Action.CLEAR_GRAPHICS:
                self.picture = Picture()
                self._retitle(self.title)
            case Action.SAVE_PICTURE:
                self._saved.append(self.picture.copy())
            case Action.RESTORE_PICTURE if self._saved:
                self.picture = self._saved.pop()

    def _retitle(self, title: str) -> None:
        self._charge(_WHOLE_SCREEN)
        self.title = title
        if self.graphics:
            self.picture.paint_title(title)

    def _sound(self, hertz: int, milliseconds: int, volume: float) -> None:
        if loudest := self._system.settings.volume("game"):
            length = min(milliseconds, _LONGEST_TONE) or 1  # A rest cuts the last tone short.
            self._system.outputs.append(outputs.Tone(hertz, length, volume=loudest * volume))

    def _charge(self, steps: int) -> None:
        self.machine.charge(steps * self._markup)


class Pace:
    """When a running applet takes its steps.

    It has so many a tick, and no tick at all while it waits. A script may give two inputs with no
    time between. Then the applet is hurried: it deals with the first before the second counts.
    """

    def __init__(
        self, form: Form, system: System, program: Program, ran: Callable[[], None]
    ) -> None:
        """`ran` is called after each turn that the applet takes."""
        self._form, self._settings, self._ran = form, system.settings, ran
        self._memory = system.memory
        self.services = Services(system, program, self._note_call)
        self.machine = self.services.machine
        self._timer = NO_TIMER
        self._turn = 1  # The ticks that the next turn stands for.
        self._woken: int | None = None  # The tick of an input that it has yet to deal with.
        self._polls = 0  # Since then.
        self._tireless = False  # A whole hurry has not brought it to rest, so no more are tried.
        self._save_due: int | None = None  # By the applet's ticks.

    def wake(self) -> None:
        """It has started, or has been given an input."""
        self._polls, self._turn = 0, 1
        self.services.last_active = self.services.ticks()
        self._woken = None if self._tireless else self._form.ticks
        self._run_in(1)
        if self._woken is not None:
            self._timer.kind = "animation"  # Which the handheld finishes before the next input.

    def hurry(self) -> None:
        """If no time has passed since it was woken, run it until it is ready for more."""
        if self._woken == self._form.ticks:
            self._run()

    def rest(self) -> None:
        """Something has opened over it."""
        self._woken = None
        self._timer.cancel()
        self.save()

    def save(self) -> None:
        """Let what it has written be stored."""
        self._save_due = None
        self._memory.holding = self.services.databases.written = False

    def _note_call(self, name: str, arguments: list[Value], result: Value) -> None:
        if name in ("pstate", "bstate") or (name == "event" and result == 0):
            self._polls += 1
            self.services.databases.written = False  # It has finished any save.
            self._tireless = False

    def _run_in(self, ticks: int) -> None:
        self._timer.cancel()
        self._timer = self._form.after(ticks, self._run)

    def _run(self) -> None:
        polls, hurried, self._woken = self._polls, self._woken == self._form.ticks, None
        self._memory.holding = False  # Each turn decides afresh.
        if self._is_overdue() and not self._memory.has_changes:
            self.save()
        self.machine.answer()  # If a dialog has closed without one, as Cancel does.
        if hurried:
            self._run_ahead()
        else:
            self.machine.run(STEPS_A_TICK * self._settings["pace"] * self._turn)
        self._plan(polled=self._polls > polls)
        self._ran()

    def _plan(self, *, polled: bool) -> None:
        status, now = self.machine.status, self.services.ticks()
        at_rest = not isinstance(status, Running | Sleeping)
        if at_rest:
            self._tireless = False
        self._hold_writes(idle=at_rest)
        self._turn = 1
        if isinstance(status, Running):
            if polled and now - self.services.last_active > _QUIET_TICKS:
                self._turn = _LONG_TURN
            self._run_in(self._turn)
        elif isinstance(status, Sleeping | Listening) and status.until is not None:
            due = self._save_due if self._memory.holding else None
            self._run_in(min(status.until, due or status.until) - now)
        else:
            self._timer.cancel()

    def _run_ahead(self) -> None:
        """The applet's own ticks go on meanwhile, since it may be waiting for them in a loop."""
        services, paused = self.services, 0
        for _ in range(_HURRIED_TICKS):
            status = self.machine.run(STEPS_A_TICK)
            if self._polls >= _POLLS or not isinstance(status, Running | Sleeping):
                return
            pause = status.until - services.ticks() if isinstance(status, Sleeping) else 0
            paused += pause
            if paused >= _HURRIED_PAUSES:
                return
            services.ahead += pause or 1
        self._tireless = True

    def _hold_writes(self, *, idle: bool) -> None:
        """While it is busy, it may be half-way through a save."""
        if idle or not self.services.databases.written:
            self.save()
        elif not self._is_overdue():
            self._save_due = self._save_due or self.services.ticks() + _UNSAVED_TICKS
            self._memory.holding = True

    def _is_overdue(self) -> bool:
        """It stays so until its writes are collected, which may be some turns later."""
        return self._save_due is not None and self.services.ticks() >= self._save_due
