"""Running a Gremlin, and shrinking a failure to a short script."""

import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from traceback import extract_tb, format_exception

from palmsim.drive.monkey import Monkey
from palmsim.drive.player import Player
from palmsim.drive.script import Step
from palmsim.errors import InputError
from palmsim.graphics.art import Bitmap
from palmsim.session.session import Session

HANG_SECONDS = None if sys.platform == "emscripten" else 5.0  # A browser has no threads.


class Hang(BaseException):
    """One step has not ended. Not an Exception, so that an applet's handler cannot swallow it."""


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
class Horde:
    new_session: Callable[[], Session]
    applet: str | None = None
    hang_seconds: float | None = HANG_SECONDS  # With None, nothing watches for a hang.

    def run(self, gremlin: int, events: int) -> Outcome:
        session = self.new_session()
        return self._play(session, islice(Monkey(gremlin, session, self.applet).steps(), events))

    def _play(self, session: Session, steps: Iterable[Step], *, lenient: bool = False) -> Outcome:
        """Check everything after every step. A lenient run passes over names that are not there."""
        outcome, player = Outcome(), Player(session)
        begun = 0
        try:
            with self._watchdog(lambda: begun):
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
                    player.stylus.check()
                    outcome.digest = zlib.crc32(outcome.frame.data, outcome.digest)
                    outcome.screens.add(session.device.form_name)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            place = extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            outcome.failure = "a hang" if isinstance(error, Hang) else where
            outcome.report = "".join(format_exception(error))
        return outcome

    def _watchdog(self, progress: Callable[[], int]) -> AbstractContextManager[None]:
        if self.hang_seconds is None:
            return nullcontext()
        from palmsim.drive.watchdog import watching

        return watching(progress, self.hang_seconds, Hang)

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
