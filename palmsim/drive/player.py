"""Performing a script's steps on a handheld."""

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


class Player(Stylus):
    """A stylus on a handheld that is already open. Each step is its method of the same name."""

    def __init__(self, session: Session, *, gremlin: bool = False) -> None:
        self._session, self._pacer = session, Pacer(session)
        self._has_junk = gremlin  # It also compiles memos that it has scribbled in.
        self.silent = False  # It prints no text and saves no picture.
        session.sync(thoroughly=True)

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
        if step.verb == "text":
            for string in self.text():
                if not self.silent:
                    print(printable(string))
        elif step.verb == "shot":
            self._settle(THINKING)
            if not self.silent:
                self.shot(**shot_options(step.arguments))
        elif step.verb != "caption":  # Only a tour shows one.
            getattr(self, step.verb)(*step.arguments)

    # The steps that only scripts have.

    def seed(self, number: int) -> None:
        self._session.send(Seed(number))

    def launcher(self) -> None:
        device = self._device
        if not device.appearance.awake:
            self.tap(*BUTTONS["Power"].centre)
        self.tap(*BUTTONS["Applications"].centre)
        reached = device.running == "launcher" and device.applet.form.on_top
        if not (reached and device.appearance.awake):
            raise AssertionError("the launcher cannot be reached")

    def beam(self) -> None:
        data = export(every_record(self._session.memory), self._device.now)
        self._send(Beamed("records.pdb", data, dropped=True))

    def specimen(self, kind: str, damage: int | None = None) -> None:
        self._has_junk = True
        self._send(sample_file(kind, damage))

    def lag(self, seconds: float) -> None:
        self._pacer.let_pass(round(seconds * TICKS_PER_SECOND))
        self._look()

    def click(self, x: int, y: int) -> None:
        self._pacer.give(PenDown(x, y))
        self._pacer.give(PenUp())
        self._look()

    def end(self) -> None:
        """An applet may have yet to deal with the last input."""
        self._settle(("animation",))
        self._look()
