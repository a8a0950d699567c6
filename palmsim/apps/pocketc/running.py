"""A compiled applet while it runs: its forms and dialogs, and the input that it gets."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import PurePath
from pkgutil import resolve_name
from typing import Any

from palmsim.applet.applet import Applet
from palmsim.applet.system import Launch, System
from palmsim.apps.memos import add_samples
from palmsim.apps.pocketc.application import OutputForm, error_alert
from palmsim.apps.pocketc.services import WORDS_BY_CREATOR, Pace
from palmsim.formats import latin
from palmsim.geometry import DIGITISER, SCREEN, Rect, clamped
from palmsim.graphics.art import PAPER
from palmsim.graphics.screen import Screen
from palmsim.outputs import Crashed
from palmsim.pocketc import status
from palmsim.pocketc.host import Code, Event
from palmsim.pocketc.place import Place
from palmsim.pocketc.program import LoadError, Program, load
from palmsim.storage.databases import Databases
from palmsim.ui.controls import Button
from palmsim.ui.dialogs import Alert, Confirm, Input
from palmsim.ui.field import Field
from palmsim.ui.form import Action, Form, Menus, StopItem, Widget
from palmsim.ui.lists import ROW
from palmsim.ui.timers import NO_TIMER
from palmsim.work import Work

_TRACE = "palmsim.apps.pocketc.compiling:trace"  # It brings the compiler.
_LETTERS = {"enter": "\n", "tab": "\t", "backspace": "\b", "left": "\x1c", "right": "\x1d"}
_PAGES = {"pageup": Code.PAGE_UP, "up": Code.PAGE_UP}
_PAGES |= {"pagedown": Code.PAGE_DOWN, "down": Code.PAGE_DOWN}
_BUTTONS = {f"button {n + 1}": Code(Code.BUTTON_1 + n) for n in range(4)}
_FAILURES = {"vm_error": "Virtual Machine Error", "load_error": "Message"}  # The alerts' titles.
_KEY_TICKS = 8  # A computer's key has no release, so `bstate` sees it held for this long.
_TRACE_STEPS = 200  # About a tenth of a second of compiling. The rest is done behind an alert.
_LONGEST_MESSAGE = 2000
_OK_WIDTH = 18


class Compiled(Applet):
    """Starts the applet that `source` is, or that is installed under that name."""

    def __init__(self, source: Program | str, launch: Launch) -> None:
        super().__init__(launch)
        self._system, self._source = launch.system, source

    def start(self) -> None:
        system, source = self._system, self._source
        system.store["running"] = "pocketc"  # An applet cannot resume, so a restart finds the list.
        add_samples(system.memory)
        try:
            if isinstance(source, str):
                database = Databases(system.memory)[source]
                source = load(database.file() if database.exists else b"")
        except LoadError as error:
            _fail(system, "Message", str(error))
        else:
            self.show(RunningForm(system, source))


def _fail(system: System, title: str, message: str, goto: Action | None = None) -> None:
    system.launch("pocketc")
    system.desk.show(error_alert(title, message, goto))


class RunningForm(OutputForm):
    """The output form, until the applet turns graphics on."""

    works_every_tick = True

    def __init__(self, system: System, program: Program) -> None:
        super().__init__(system)
        self._pace = Pace(self, system, program, self._follow)
        self._services, self._machine = self._pace.services, self._pace.machine
        self._stop_menu: Menus = {"Applet": [StopItem(self.done)]}
        self._output_menus = self.menus = self._stop_menu | self.menus
        self._awake = True
        self._last_code = Code.NOTHING
        self._release = NO_TIMER
        self._button: str | None = None  # The one that the pen holds down.
        self._seen = system.printed  # The output as it was when the applet last asked something.
        # Where it failed, if its source is at hand, and the way there if that is on the handheld.
        self._origin: tuple[Place | None, Action | None] = None, None
        self._tracing = self._trace()
        self._crashed = False

    def start(self) -> None:
        self._pace.wake()

    # Its two faces.

    def controls(self) -> list[Widget]:
        return [] if self._services.graphics else self.widgets

    def draw_ground(self, screen: Screen) -> None:
        if not self._services.graphics:
            super().draw_ground(screen)

    def draw(self, screen: Screen) -> None:
        if not self._services.graphics:
            super().draw(screen)
        self._services.picture.draw(screen)

    # Dialogs and endings.

    def pause(self) -> None:
        self._let_go()
        self._pace.rest()

    def resume(self) -> None:
        self._post(Event(Code.NOTHING))

    def interrupt(self) -> None:
        self._pace.save()

    def _follow(self) -> None:
        """The applet has taken some steps."""
        self.title, state = self._services.title, self._machine.status
        self.menus = self._stop_menu if self._services.graphics else self._output_menus
        if isinstance(state, status.Ended):
            self._finish(state)
        elif isinstance(state, status.Dialog):
            self._seen = self._system.printed
            prompt = _prompt_for(state, self._machine.answer)
            prompt.menus = prompt.menus | self._stop_menu  # For a loop that is all dialogs.
            self.show(prompt)

    def done(self) -> None:
        self._finish(self._machine.stop())

    def _finish(self, ended: status.Ended) -> None:
        if ended.how in _FAILURES:
            report = partial(self._report, ended)
            if self._trace_briefly():
                report()
            else:
                self._crash(ended.alert)  # A script may be over before the line is found.
                message = f"{ended.alert}\nFinding the line…"
                self.show(wait := Alert(_FAILURES[ended.how], message, "error", {"Skip": report}))
                wait.work(self._tracing, lambda _: report())
        elif ended.how == "exit":
            self._system.launch(WORDS_BY_CREATOR[ended.launch or "lnch"])
        else:
            self._system.launch("pocketc")
            if ended.how == "ok" and self._system.printed != self._seen:
                self._system.desk.tell("Output shows what it printed")

    def _report(self, ended: status.Ended) -> None:
        place, goto = self._origin
        file = place.source.file if place else ""
        message = ended.at(place, file if goto else PurePath(file).name) if place else ended.alert
        _fail(self._system, _FAILURES[ended.how], message.replace("\n    ", "\n"), goto)

    def leave(self) -> None:
        self._pace.save()
        ended = self._machine.leave()
        if ended.message:
            self._trace_briefly()  # Its `atexit` function may have failed just now.
            place, _ = self._origin
            report = ended.at(place, place.source.file) if place else ended.alert
            self._crash(report)
            self._system.puts(f"\n{report}\n")

    def _crash(self, report: str) -> None:
        if not self._crashed:
            self._crashed = True
            self._system.outputs.append(Crashed(self._system.word, report))

    def _trace_briefly(self) -> bool:
        """Whether that was enough."""
        return len(list(islice(self._tracing, _TRACE_STEPS))) < _TRACE_STEPS

    def _trace(self) -> Work[None]:
        program, address = self._machine.program, self._machine.failed_at
        if program.places or not address:
            self._origin = program.place_before(address), None
        else:
            self._origin = yield from resolve_name(_TRACE)(self._system, program, address)

    # Input.

    def _post(self, event: Event) -> None:
        self._last_code = event.code
        self._machine.post(event)
        self._pace.wake()

    def pen_down(self, x: int, y: int) -> None:
        self._pen(Code.PEN_DOWN, x, y)

    def pen_move(self, x: int, y: int) -> None:
        # A mouse moves many times in a tick. Hurrying for each would speed up a game that polls.
        racing = self._last_code == Code.PEN_MOVE and self._machine.status != status.Listening()
        if racing or self._still_listening():
            self._pen(Code.PEN_MOVE, x, y)

    def pen_up(self, x: int, y: int) -> None:
        if (x, y) == (-1, -1):  # The stroke was cancelled. A pen-up would make it a tap.
            self._let_go()
            self._post(Event(Code.NOTHING))
        elif self._still_listening():
            self._pen(Code.PEN_UP, x, y)

    def _still_listening(self) -> bool:
        """What the applet makes of the last input may be a dialog, or its end."""
        self._pace.hurry()
        return self.on_top

    def _pen(self, code: Code, x: int, y: int) -> None:
        x, y = clamped(x, 0, DIGITISER.width - 1), clamped(y, 0, DIGITISER.height - 1)
        self._hold(pen=code != Code.PEN_UP, x=x, y=y)
        self._post(Event(code, x, y))

    def key(self, name: str) -> bool:
        if name in _PAGES:
            self._page(_PAGES[name])
            if not self._services.graphics:
                super().key(name)
        elif name in _LETTERS or len(name) == 1:
            for letter in _LETTERS.get(name) or latin.nearest(name):
                if self._still_listening():  # The on-screen keyboard sends a whole line at once.
                    self._post(Event(Code.KEY, key=letter))
        elif name == "escape" and not self._services.graphics:
            self.done()
        return True

    def claims_key(self, name: str) -> bool:
        if name in _BUTTONS and self._machine.hooks_buttons:
            self._post(Event(_BUTTONS[name]))
        elif name == "menu" and self._machine.hooks_menu:
            self._post(Event(Code.MENU))
        else:
            return False
        return True

    def sense_buttons(self, held: str | None, *, awake: bool) -> None:
        if not awake:
            self.pause()
        elif not self._awake:
            self.resume()
        self._awake = awake
        before, self._button = self._button, held
        if before in ("Up", "Down") and held != before and self._still_listening():
            self._release_pages()
            self._pace.wake()

    def _page(self, code: Code) -> None:
        self._hold(page_up=code == Code.PAGE_UP, page_down=code == Code.PAGE_DOWN)
        self._release.cancel()
        self._release = self.after(_KEY_TICKS, self._release_pages)
        self._post(Event(code))

    def _release_pages(self) -> None:
        self._hold(page_up=self._button == "Up", page_down=self._button == "Down")

    def _let_go(self) -> None:
        self._button = None
        self._hold(pen=False, page_up=False, page_down=False)

    def _hold(self, **changes: Any) -> None:
        self._services.held = self._services.held._replace(**changes)


def _prompt_for(dialog: status.Dialog, answer: Callable[[status.Answer], None]) -> Form:
    """OK in an alert, No and Cancel just close it."""
    match dialog:
        case status.Tell(text):
            return Alert("Message", _tidy(text))
        case status.AskYesNo(text):
            return Confirm("Confirmation", _tidy(text), lambda: answer(True))
        case status.Ask(prompt, default):
            return Input("Input", _tidy(prompt), answer, default)
        case status.AskInField():
            return BareField(dialog, answer)


def _tidy(text: str) -> str:
    if len(text) > _LONGEST_MESSAGE:
        text = text[:_LONGEST_MESSAGE] + "…"
    return text.replace("\t", " ").replace("\r", "")


class BareField(Form):
    """A field over the applet's picture, with OK on its right. Both are kept on the screen."""

    opaque = False

    def __init__(self, wish: status.AskInField, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._answer = answer
        room = SCREEN.width - _OK_WIDTH - 4
        width, height = clamped(wish.width, 12, room), clamped(wish.lines, 1, 14) * ROW
        x, y = clamped(wish.x, 0, room - width), clamped(wish.y, 1, SCREEN.height - height - 1)
        self._ground = Rect(x, y, width + _OK_WIDTH + 3, height)
        self._field = Field((x, y, width, height), wish.default, limit=255)
        self.default = Button("OK", (x + width + 3, y, _OK_WIDTH, ROW), self._done)
        self.widgets, self.escape = [self._field, self.default], self._done

    def start(self) -> None:
        self._field.take_focus(self)

    def _done(self) -> None:
        self.close()
        self._answer(self._field.text)

    def draw_ground(self, screen: Screen) -> None:
        screen.rect(self._ground, PAPER)
