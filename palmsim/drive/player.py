"""Performing a script's steps on a handheld."""

from collections.abc import Callable

from palmsim.drive.sample_files import sample_file
from palmsim.drive.script import Step, shot_options
from palmsim.drive.stylus import Stylus, VirtualMachineError
from palmsim.errors import InputError, printable
from palmsim.events import THINKING, TICKS_PER_SECOND, Beamed, PenDown, PenUp, Seed
from palmsim.geometry import BUTTONS
from palmsim.session.pacing import Pacer
from palmsim.session.session import Session
from palmsim.storage.records import every_record, export

THE_END = Step("end", place="after the last step")


class ScriptFailure(Exception):
    """A step's check did not hold, or an applet raised the exception that caused this one."""


class Player:
    def __init__(self, session: Session, *, gremlin: bool = False) -> None:
        self.session = session
        self.stylus = Stylus._on(session)
        self.stylus._has_junk = gremlin  # It also compiles memos that it has scribbled in.
        self.caption = ""
        self.silent = False  # It prints no text and saves no picture.
        self._pacer = Pacer(session)
        # Any other step is the stylus's method of the same name.
        self._own_steps: dict[str, Callable[..., None]] = {
            "text": self._print_text,
            "caption": self._set_caption,
            "shot": self._shoot,
            "seed": lambda number: session.send(Seed(number)),
            "launcher": self._go_to_launcher,
            "beam": self._beam_to_self,
            "specimen": self._drop_specimen,
            "lag": self._lag,
            "click": self._click,
            "end": self._end,
        }

    def perform(self, step: Step) -> None:
        """Raises InputError or ScriptFailure, naming the step's place."""
        try:
            self.do(step)
        except InputError as error:
            raise InputError(f"{step.place}: {error}") from None
        except (BrokenPipeError, KeyboardInterrupt):
            raise
        except BaseException as error:
            plain = AssertionError if step.verb == "expect" else VirtualMachineError
            if isinstance(error, plain):  # A traceback would add nothing.
                raise ScriptFailure(f"{step.place}: {error}") from None
            raise ScriptFailure(f"{step.place}: {type(error).__name__}: {error}") from error

    def do(self, step: Step) -> None:
        action = self._own_steps.get(step.verb) or getattr(self.stylus, step.verb)
        action(*step.arguments)

    def _print_text(self) -> None:
        for string in self.stylus.text():
            if not self.silent:
                print(printable(string))

    def _shoot(self, *words: str) -> None:
        self.stylus._settle(THINKING)
        if not self.silent:
            self.stylus.shot(**shot_options(words))

    def _set_caption(self, text: str) -> None:
        self.caption = text.strip()

    def _go_to_launcher(self) -> None:
        device = self.session.device
        if not device.appearance.awake:
            self.stylus.tap(*BUTTONS["Power"].centre)
        self.stylus.tap(*BUTTONS["Applications"].centre)
        reached = device.running == "launcher" and device.applet.form.on_top
        if not (reached and device.appearance.awake):
            raise AssertionError("the launcher cannot be reached")

    def _beam_to_self(self) -> None:
        data = export(every_record(self.session.memory), self.session.device.now)
        self.stylus._send(Beamed("records.pdb", data, dropped=True))

    def _drop_specimen(self, kind: str, damage: int | None = None) -> None:
        self.stylus._has_junk = True
        self.stylus._send(sample_file(kind, damage))

    def _end(self) -> None:
        """An applet may have yet to deal with the last input."""
        self.stylus._settle(("animation",))
        self.stylus._look()

    def _lag(self, seconds: float) -> None:
        self._pacer.let_pass(round(seconds * TICKS_PER_SECOND))
        self.stylus._look()

    def _click(self, x: int, y: int) -> None:
        self._pacer.give(PenDown(x, y))
        self._pacer.give(PenUp())
        self.stylus._look()
