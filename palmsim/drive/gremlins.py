"""Gremlins: making random steps, running them, and shrinking a failure to a short script."""

import ctypes
import sys
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path
from random import Random
from traceback import extract_tb, format_exception

from palmsim.drive.player import Player
from palmsim.drive.sample_files import KINDS
from palmsim.drive.script import Step
from palmsim.drive.stylus import VirtualMachineError
from palmsim.errors import InputError
from palmsim.events import NAMED_KEYS, UNSETTLED
from palmsim.geometry import BUTTONS, DIGIT_AREA, KEYBOARD_CORNERS, LETTER_AREA, Rect
from palmsim.graphics.art import Bitmap
from palmsim.session.session import Session
from palmsim.ui.graffiti import reference_strokes

HANG_SECONDS = None if sys.platform == "emscripten" else 5.0  # A browser has no threads.
_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789AKQJT.+-*/=WMéß€♥名"
_COMMON_KEYS = ("enter", "space", "left", "right", "up", "down")
_CLIPPINGS = (
    "word",
    "two\nlines\r\n\tand a tab",
    "12.5",
    "می\u200cخواهم \0\x1b 🙂",
    "W" * 300,
    "la " * 1500,
)


class Gremlin:
    """A repeatable stream of steps, aimed at what is on the screen."""

    def __init__(self, number: int, session: Session, applet: str | None) -> None:
        """With an applet's word, it keeps coming back to that applet."""
        self._random = Random(number)
        self._session, self._applet = session, applet

    def steps(self) -> Iterator[Step]:
        habits = {
            self._tap: 400,
            self._spree: 15,
            self._key: 150,
            self._typing: 10,
            self._menu: 50,
            self._wait: 80,
            self._drag: 40,
            self._stroke: 10,
            self._punctuation: 4,
            self._paste: 8,
            self._drop: 4,
            self._button: 15,
            self._upset: 12,
            self._switch: 12,
            self._as_in_a_window: 25,
        }
        choices, weights = list(habits), list(accumulate(habits.values()))
        while True:
            yield from self._come_back()
            yield from self._random.choices(choices, cum_weights=weights)[0]()

    def act(self, habit: str) -> Iterator[Step]:
        """The steps of one habit, such as "tap"."""
        yield from self._come_back()
        yield from getattr(self, f"_{habit}")()

    def _come_back(self) -> Iterator[Step]:
        device = self._session.device
        if self._applet and device.running != self._applet:
            yield Step("open", (self._applet,))
        elif not device.appearance.awake and self._random.random() < 0.3:
            yield Step("tap", ("Power",))

    def _point(self) -> tuple[int, int]:
        return self._random.randrange(160), self._random.randrange(160)

    def _target(self) -> tuple[str] | tuple[int, int]:
        """Something on the screen, as it is now: the step itself finishes any animation."""
        targets = self._session.device.targets()[: -len(BUTTONS)]
        if not targets or self._random.random() < 0.05:
            return self._point()
        name, bounds = self._random.choice(targets)
        changing = self._session.device.is_busy_with(UNSETTLED)
        ambiguous = [target.name for target in targets].count(name) > 1
        return bounds.centre if changing or ambiguous or not name.isprintable() else (name,)

    def _tap(self) -> Iterator[Step]:
        yield Step("tap", self._target())

    def _spree(self) -> Iterator[Step]:
        """Taps and nothing else, for long enough to finish a game."""
        for _ in range(self._random.randrange(10, 90)):
            yield from self._tap()

    def _key(self) -> Iterator[Step]:
        keys = self._random.choices((_COMMON_KEYS, _CHARACTERS, NAMED_KEYS), (12, 6, 1))[0]
        yield Step("key", (self._random.choice(keys),))

    def _typing(self) -> Iterator[Step]:
        letters = self._random.choice((_CHARACTERS, "0123456789", "W", "e"))
        yield Step("type", ("".join(self._random.choices(letters, k=self._random.randint(1, 18))),))
        yield Step("key", ("enter",))

    def _menu(self) -> Iterator[Step]:
        shortcuts = self._session.device.shortcuts()
        if shortcuts and self._random.random() < 0.5:
            yield Step("key", (self._random.choice(shortcuts),))
        else:
            yield Step("tap", BUTTONS["Menu"].centre)
            for _ in range(self._random.randrange(3)):  # Or the later menus would seldom be met.
                yield Step("key", ("right",))
            yield from self._tap()

    def _wait(self) -> Iterator[Step]:
        yield Step("wait", (self._random.choices((0.01, 0.05, 0.3, 2, 90), (40, 30, 20, 8, 1))[0],))

    def _as_in_a_window(self) -> Iterator[Step]:
        """Frames that come late or stall, and taps that may be ignored just after a result."""
        for _ in range(self._random.randrange(1, 5)):
            yield Step("click", self._point())
            yield Step("lag", (self._random.choices((0.02, 0.3, 3), (10, 5, 1))[0],))

    def _drag(self) -> Iterator[Step]:
        yield Step("down", self._target())
        for _ in range(self._random.randrange(4)):
            yield from self._random.choice((self._move, self._move, self._wait, self._key))()
        if self._random.random() < 0.9:  # Sometimes the release never comes.
            yield Step("up")

    def _move(self) -> Iterator[Step]:
        yield Step("move", (self._random.randrange(-20, 180), self._random.randrange(-20, 240)))

    def _stroke(self) -> Iterator[Step]:
        name, line = self._random.choice(list(reference_strokes().items()))
        yield from self._write(line, DIGIT_AREA if name.isdigit() else LETTER_AREA)

    def _punctuation(self) -> Iterator[Step]:
        yield Step("tap", LETTER_AREA.centre)  # The shift.
        line = self._random.choice(list(reference_strokes(punctuation=True).values()))
        yield from self._write(line, self._random.choice((LETTER_AREA, DIGIT_AREA)))

    def _write(self, line: list[tuple[float, float]], area: Rect) -> Iterator[Step]:
        corners = [*line[: -1 : max(1, len(line) // 8)], line[-1]]
        for index, (x, y) in enumerate(corners):
            point = area.x + 6 + round(30 * x), area.y + 6 + round(30 * y)
            yield Step("move" if index else "down", point)
        yield Step("up")

    def _paste(self) -> Iterator[Step]:
        yield Step("clipboard", (self._random.choice(_CLIPPINGS),))
        yield Step("key", ("ctrl+v",))

    def _drop(self) -> Iterator[Step]:
        kind = self._random.choice(list(KINDS))
        damage = [self._random.randrange(10**6)] if self._random.random() < 0.5 else []
        yield Step("specimen", (kind, *damage))
        yield from self._wait()

    def _button(self) -> Iterator[Step]:
        button = self._random.choice([*BUTTONS.values(), *KEYBOARD_CORNERS.values()])
        yield Step("down", button.centre)
        if self._random.random() < 0.2:
            yield Step("wait", (1.2,))
        yield Step("up")

    def _upset(self) -> Iterator[Step]:
        yield Step(self._random.choice(("restart", "restart", "blur", "launcher", "beam")))

    def _switch(self) -> Iterator[Step]:
        device = self._session.device
        manifest = self._random.choice([*device.applications, *device.applets * 5])
        yield Step("open", (self._applet or manifest.word,))


class Hang(BaseException):
    """One step has not ended. Not an Exception, so that an applet's handler cannot swallow it."""


@contextmanager
def _watchdog(progress: Callable[[], int], seconds: float | None) -> Iterator[None]:
    """Raise Hang in this thread if `progress` stays the same for so long."""
    watched, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def watch(interval: float) -> None:
        seen, still = -1, 0
        while not done.wait(interval):
            still = still + 1 if seen == progress() else 0
            seen = progress()
            if still == 10:
                # Unlike an alarm signal, this works on Windows too.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(Hang))

    if seconds:
        threading.Thread(target=watch, args=[seconds / 10], daemon=True).start()
    try:
        yield
    finally:
        done.set()


@dataclass
class Outcome:
    steps: list[Step] = field(default_factory=list)
    digest: int = 0
    screens: set[str] = field(default_factory=set)
    failure: str = ""  # What went wrong and where, which tells one failure from another.
    report: str = ""
    frame: Bitmap | None = None  # The last that was drawn.


def _halves(size: int) -> Iterator[int]:
    """Ever shorter runs of steps to leave out. Pairs are never skipped: a down has its up."""
    while size > 1:
        size = 2 if size == 3 else size // 2
        yield size


@dataclass(frozen=True)
class GremlinRunner:
    new_session: Callable[[], Session]
    applet: str | None = None
    hang_seconds: float | None = HANG_SECONDS  # With None, nothing watches for a hang.

    def run(self, gremlin: int, events: int) -> Outcome:
        session = self.new_session()
        return self._play(session, islice(Gremlin(gremlin, session, self.applet).steps(), events))

    def _play(self, session: Session, steps: Iterable[Step], *, lenient: bool = False) -> Outcome:
        """Check everything after every step. A lenient run passes over names that are not there."""
        outcome, player = Outcome(), Player(session, gremlin=True)
        begun = 0
        try:
            with _watchdog(lambda: begun, self.hang_seconds):
                for step in steps:
                    begun += 1
                    outcome.steps.append(step)
                    try:
                        player.do(step)
                    except InputError:
                        if not lenient:
                            raise
                        outcome.steps.pop()
                    outcome.frame = session.device.frame
                    player.check()
                    outcome.digest = zlib.crc32(outcome.frame.data, outcome.digest)
                    outcome.screens.add(session.device.form_name)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            place = extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            outcome.failure = "a hang" if isinstance(error, Hang) else where
            outcome.report = "".join(format_exception(error))
            if isinstance(error, VirtualMachineError):  # Its words say where, and Python's do not.
                outcome.failure, outcome.report = f"a PocketC error in {error}", ""
        return outcome

    def shrink(self, failed: Outcome) -> Outcome:
        """The same failure in as few steps as can be found by leaving some out."""
        best = failed

        def improves(steps: Sequence[Step]) -> bool:
            nonlocal best
            outcome = self._play(self.new_session(), steps, lenient=True)
            better = outcome.failure == failed.failure and len(outcome.steps) < len(best.steps)
            if better:
                best = outcome
            return better

        # Most failures need nothing from before the applet was last opened.
        opens = [index for index, step in enumerate(failed.steps) if step.verb == "open"]
        if opens and opens[-1]:
            improves(failed.steps[opens[-1] :])
        length = None
        while length != len(best.steps):
            length = len(best.steps)
            for size in _halves(length):
                start = 0
                while start < len(best.steps):
                    if not improves(best.steps[:start] + best.steps[start + size :]):
                        start += size if size > 2 else 1
        return best
