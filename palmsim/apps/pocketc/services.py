"""The handheld as PocketC's machine sees it: its `Host`."""

from collections import deque
from datetime import datetime

from palmsim import outputs
from palmsim.applet.system import System
from palmsim.apps.pocketc.access import DatabaseAccess
from palmsim.apps.pocketc.picture import Picture, width_of
from palmsim.geometry import SCREEN
from palmsim.graphics.fonts import FONT_BY_NUMBER
from palmsim.pocketc import host
from palmsim.pocketc.host import Action, Effect, Held
from palmsim.pocketc.machine import Machine, Watcher
from palmsim.pocketc.program import Program
from palmsim.ui.form import BEEP, CLICK

OUTPUT_TITLE = "Program Output"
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


class Services:
    def __init__(self, system: System, program: Program, watch: Watcher) -> None:
        self._system = system
        self.databases = DatabaseAccess(system.memory, self._charge)
        self.picture = Picture()
        self.graphics = False  # The graphics form is up, and not the output form.
        self.title = OUTPUT_TITLE
        self.pressed = Held()
        self.last_active = 0  # The tick of its last effect or input.
        self.ahead = 0  # The ticks by which hurrying has put the applet before the handheld.
        self._saved: deque[Picture] = deque(maxlen=_SAVED_PICTURES)
        self._markup = max(1, system.settings["pace"] // _FASTEST_EFFECTS)
        self.machine = Machine(program, self, system.random.getrandbits(31), watch)

    def now(self) -> datetime:
        return self._system.now

    def ticks(self) -> int:
        return self._system.desk.clock.ticks + self.ahead

    def held(self) -> Held:
        return self.pressed

    def width(self, text: str, font: int) -> int:
        self._charge(len(text) // 4)
        return width_of(text, FONT_BY_NUMBER[font])

    def ascent(self, font: int) -> int:
        return FONT_BY_NUMBER[font].ascent

    def clipboard(self) -> str:
        self._charge(len(self._system.desk.clipboard) // 16)
        return self._system.desk.clipboard

    def user_name(self) -> str:
        return str(self._system.settings["owner"])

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
                    self._system.desk.sound(tone)
            case host.Tone(hertz, milliseconds, volume):
                self._sound(hertz, milliseconds, volume)
            case host.Copy(text):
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
            return  # The handheld never turns itself off.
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
        if loudest := self._system.settings.volume(game=True):
            length = min(milliseconds, _LONGEST_TONE) or 1  # A rest cuts the last tone short.
            self._system.outputs.append(outputs.Tone(hertz, length, volume=loudest * volume))

    def _charge(self, steps: int) -> None:
        self.machine.charge(steps * self._markup)
