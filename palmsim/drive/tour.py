"""A script played at the pace of its waits, with a stylus that can be seen."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from palmsim.device.device import Device
from palmsim.drive.handwriting import handwriting
from palmsim.drive.player import THE_END, Player, ScriptFailure
from palmsim.drive.script import Step, parse_script
from palmsim.drive.stylus import point_named
from palmsim.errors import InputError
from palmsim.events import TICKS_PER_SECOND, UNSETTLED
from palmsim.geometry import BODY, DIGITISER
from palmsim.graphics.art import read_asset
from palmsim.render.capture import Film, check_picture_path
from palmsim.render.scene import Camera, Scene
from palmsim.session.session import Session

_GLIDE_TICKS = 32
_TAP_TICKS = 8  # How long a tap, which takes no time, is shown.
_FILM_TICKS = 4
# Where a watcher who steps through a tour is kept waiting. A stroke is played whole.
_CUES = (
    *("caption", "open", "tap", "down", "click", "key", "type", "write"),
    *("drop", "blur", "restart", "launcher", "beam", "specimen"),
)
# The stylus looks past these for its next target.
_UNSEEN = ("expect", "caption", "seed", "shot", "clipboard")


class Tour:
    def __init__(
        self,
        session: Session,
        steps: Iterable[Step],
        *,
        hurried: bool = False,
        new_session: Callable[[], Session] | None = None,
        loops: bool = False,
        kiosk: bool = False,
    ) -> None:
        """A hurried tour gives every step the same brief moment, a wait of a minute too.

        A tour can loop only if it has `new_session`, to make the next round's handheld. It then
        goes through `steps` again.
        """
        self.session, self.loops, self.kiosk = session, loops or kiosk, kiosk
        self._player = Player(session, gremlin=hurried)
        self._script, self._unread = steps, iter(steps)
        self._writing: Iterator[Step] | None = None  # The rest of a `write`, which comes first.
        self._steps: deque[Step] = deque()  # Read as far ahead as the stylus looks.
        self._read_ahead()
        self._hurried, self._new_session = hurried, new_session
        self._wait, self._waiting = Step("wait"), 0
        self._pointer = complex(120, 150)
        self._down = self._drawing = False
        self._tapped_for = 0
        self._begun = 0  # Steps.
        self._caption = ""
        self._captions: list[int] = []  # How many had begun when each appeared.
        self._original: Tour | None = None  # Further on, and waiting for this replay of it.

    @property
    def device(self) -> Device:
        return self.session.device

    @property
    def finished(self) -> bool:
        return not (self._steps or self._waiting)

    @property
    def at_cue(self) -> bool:
        """Whether a caption or an action comes next, or else the end."""
        if self._waiting or self._writing or not self._steps:
            return self.finished
        verb = self._steps[0].verb
        half_drawn = verb == "caption" and self.device.is_busy_with(UNSETTLED)
        return verb in _CUES and not half_drawn

    @property
    def scene(self) -> Scene:
        pointer = (round(self._pointer.real, 1), round(self._pointer.imag, 1))
        touching = self._down or self._tapped_for > 0
        scene = Scene.of(self.device)
        if scene.ink and self._drawing:  # Its ink keeps up with the stylus between two moves.
            tip = round(self._pointer.real), round(self._pointer.imag)
            scene = scene._replace(ink=scene.ink._replace(points=(*scene.ink.points, tip)))
        return scene._replace(stylus=pointer, touching=touching, caption=self._caption)

    def again(self) -> "Tour | None":
        return self._on(self._new_session()) if self._new_session else None

    def _on(self, session: Session) -> "Tour":
        alike = partial(Tour, hurried=self._hurried, loops=self.loops, kiosk=self.kiosk)
        return alike(session, self._script, new_session=self._new_session)

    # Going back. The handheld is deterministic, so a twin of it replays the steps. The twin saves
    # nothing and takes no picture twice.

    def gone_back(self) -> "Tour":
        """At the caption before the one that shows, or else at the start."""
        earlier = self._captions[:-1] if self._caption else self._captions
        replay = self._replayed((earlier[-1] if earlier else 0, 0))
        replay._original = self._original or self
        if not earlier:
            replay.advance(0)
        return replay

    def rejoined(self) -> "Tour":
        """Where this one stopped, whatever has been done with its handheld since."""
        replay = self._replayed(self._place)
        replay._original = self._original
        return replay

    def caught_up(self) -> "Tour":
        """The one to go on with: the original, once this replay has reached it."""
        if not self._original or self._place < self._original._place:
            return self
        self._original._play_to(self._place)
        return self._original

    @property
    def _place(self) -> tuple[int, int]:
        return self._begun, -self._waiting

    def _replayed(self, place: tuple[int, int]) -> "Tour":
        replay = self._on(self.session.twin())
        replay._original = self
        replay._play_to(place)
        replay.session.take_tones()
        return replay

    def _play_to(self, place: tuple[int, int]) -> None:
        while self._place < place:
            if self._waiting:
                self._pass(self._waiting + (place[1] if self._begun == place[0] else 0))
            else:
                self._begin_next()

    # Going on.

    def take_next_cue(self) -> None:
        """Hurry through any waiting, and begin the caption or action that follows it."""
        while not self.at_cue:
            self.advance(self._waiting, to_cue=True)
        if self._steps:
            self._begin_next()

    def advance(self, ticks: int, *, to_cue: bool = False) -> None:
        while not self.finished and (ticks or not self._waiting):
            if to_cue and self.at_cue:
                return
            if not self._waiting:
                self._begin_next()
                continue
            passed = min(ticks, self._waiting)
            self._pass(passed)
            ticks -= passed

    def _pass(self, ticks: int) -> None:
        self._glide(ticks)
        self._waiting -= ticks
        self._tapped_for -= ticks
        if not self._hurried:
            self._player.perform(self._wait._replace(arguments=(ticks / TICKS_PER_SECOND,)))

    def _read_ahead(self) -> None:
        if self._writing and (motion := next(self._writing, None)):
            self._steps.append(motion)
            return
        self._writing = None
        for step in self._unread:
            self._steps.append(step)
            if step.verb not in _UNSEEN:
                return

    def _begin_next(self) -> None:
        step = self._steps.popleft()
        self._begun += 1
        if step.verb == "write":
            motions = handwriting(step.arguments[0], self.device)
            self._writing = (Step(*motion, step.place) for motion in motions)
        if not self._steps:
            self._read_ahead()
        if step.verb == "write":
            return
        if step.verb == "wait" and not self._hurried:
            self._wait, self._waiting = step, round(step.arguments[0] * TICKS_PER_SECOND)
            return
        self._pointer = self._aim(step) or self._pointer
        self._player.silent = self.kiosk or self._original is not None
        try:
            self._player.perform(step)
        except (InputError, ScriptFailure):
            if not self._original:  # A twin gets no beams, and the original passed this step.
                raise
        if step.verb == "caption":
            self._caption = step.arguments[0].strip()
            if self._caption:
                self._captions.append(self._begun)
        self._down = step.verb == "down" or (self._down and step.verb not in ("up", "tap"))
        ink = self.device.appearance.ink
        self._drawing = self._down and ink is not None and ink.points[-1] == step.arguments
        if step.verb == "tap":
            self._tapped_for = _TAP_TICKS
        self._waiting = _TAP_TICKS if self._hurried else 0

    def _aim(self, step: Step) -> complex | None:
        if step.verb not in ("tap", "down", "move"):
            return None
        if len(step.arguments) == 2:
            return complex(*step.arguments)
        point = point_named(step.arguments[0], self.device)
        return complex(*point) if point else None

    def _glide(self, ticks: int) -> None:
        """Close in on the next step's target, slowing down, so as to arrive as the wait ends."""
        upcoming = self._steps[-1] if self._steps else None
        if upcoming and self._waiting - ticks < _GLIDE_TICKS and self._tapped_for <= 0:
            left = (self._waiting - ticks) / min(self._waiting, _GLIDE_TICKS)
            target = self._aim(upcoming) or self._pointer
            self._pointer = target + (self._pointer - target) * left**2


def demo_tour(new_session: Callable[[], Session], *, kiosk: bool = False) -> Tour:
    """The tour that comes with palmsim. It loops: play it as `presenter.play(iter([tour]))`."""
    steps = parse_script(read_asset("demo.txt"), "the demo")
    return Tour(new_session(), steps, new_session=new_session, loops=True, kiosk=kiosk)


def film(tour: Tour, path: Path, scale: int) -> None:
    """Play a tour with no display, and write it as a GIF."""
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(
            f"{path}: cannot write a GIF there: it is not a file in an existing folder"
        )
    check_picture_path(path, "GIF")
    reel = Film(Camera(scale, BODY if tour.device.appearance.case else DIGITISER))
    tour.advance(0)
    reel.add(tour.scene)
    while not tour.finished:
        tour.advance(_FILM_TICKS)
        reel.add(tour.scene)
    tour._player.perform(THE_END)
    reel.save(path)
