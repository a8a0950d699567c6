"""Tours in real time, for any host: a presenter's keys, taking over, and an exhibit's kiosk."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Protocol

from palmsim import events
from palmsim.events import TICKS_PER_SECOND, Event, Gesture, Key, PenDown
from palmsim.geometry import CASE_BUTTONS
from palmsim.render.scene import Scene
from palmsim.session.pacing import STALL_TICKS, Pacer
from palmsim.session.session import Session

REJOIN = "ctrl+j"  # No menu of ours has it.
_QUIET_TICKS = 60 * TICKS_PER_SECOND  # After which a kiosk's visitor has gone.


class Performance(Protocol):
    """Something that works a handheld while people watch, as a tour does."""

    session: Session
    loops: bool  # Unless the watcher says otherwise.
    kiosk: bool

    @property
    def finished(self) -> bool: ...
    @property
    def scene(self) -> Scene: ...
    @property
    def at_cue(self) -> bool: ...
    def advance(self, ticks: int, *, to_cue: bool = False) -> None: ...
    def take_next_cue(self) -> None: ...
    def again(self) -> "Performance | None": ...
    def gone_back(self) -> "Performance": ...
    def rejoined(self) -> "Performance": ...
    def caught_up(self) -> "Performance": ...


class Presenter(Pacer):
    """A pacer that can hand its place to tours."""

    def __init__(
        self, session: Session, now: float = 0, listener: Callable[[Event], None] | None = None
    ) -> None:
        super().__init__(session, now, listener)
        self.tour: Performance | None = None
        self.left: Performance | None = None  # The tour that someone has taken over from.
        self.ended = False  # The last tour is over, and nobody has taken over.
        self.paused = self.looping = self.kiosk = False
        self._stepping = False  # Paused, but playing on as far as the next cue.
        self._tours: Iterator[Performance] = iter(())
        self._own: Session | None = None  # The watcher's, which waits for a tour,
        self._own_since = 0.0  # and since when.
        self._quiet = 0  # Ticks since the last input.

    def play(self, tours: Iterator[Performance], *, come_back: bool = False) -> None:
        """Play each in turn. While `looping`, the one that is playing starts again instead.

        With `come_back`, the present handheld waits, and is the watcher's again afterwards.
        """
        if not come_back:
            self._dated = None  # A tour's date is made up.
        elif not self._own:
            self._own = self.session
        self._tours = tours
        self.tour, self.ended, self.paused, self._stepping = None, False, False, False
        self._start(next(tours, None))

    def end_tour(self) -> None:
        """The watcher gets the handheld that was waiting, which also ends a kiosk."""
        self.tour, self.left, self.kiosk = None, self.tour or self.left, False
        if self._own and self.session is not self._own:
            self.session = self._own
            self.let_pass(round(max(0, self._clock - self._own_since) * TICKS_PER_SECOND))

    @property
    def status(self) -> str:
        """The tour's state and its keys, in a few words to show. Empty when there is no tour."""
        if not self.tour:
            return ""
        state = "Paused. Space resumes" if self.paused else "Space pauses"
        loop = "L stops looping" if self.looping else "L loops"
        return f"{state}, Left and Right step" + ("" if self.kiosk else f", {loop}")

    @property
    def scene(self) -> Scene:
        """Ghosts fade and films run by the host's clock: the handheld's may lag or stand still."""
        scene = self.tour.scene if self.tour else Scene.of(self.session.device)
        return scene._replace(ticks=round(self._clock * TICKS_PER_SECOND))

    # As a pacer.

    def let_pass(self, ticks: int) -> None:
        self._quiet += ticks
        if self.kiosk and self._quiet >= _QUIET_TICKS and (self.paused or not self.tour):
            self.paused = False
            self._go_on_from(self.tour or self.left)
        elif not self.tour:
            super().let_pass(ticks)
        elif self._stepping or not self.paused:
            self.tour.advance(min(ticks, STALL_TICKS), to_cue=self.paused)
            tour = self._show(self.tour.caught_up())
            self._stepping = self.paused and not tour.at_cue
            if tour.finished and not self.paused:
                self._go_on_from(tour)

    def rest(self, now: float) -> float:
        if not self.tour:
            return super().rest(now)
        return inf if self.paused and not self._stepping else 1 / TICKS_PER_SECOND

    def give(self, gesture: Gesture) -> str | None:
        self._quiet = 0
        if self.tour:
            return self._steer(self.tour, gesture)
        if self.left and gesture == Key(REJOIN):
            self.look_away()
            self._show(self.left.rejoined())
            return self.status if self.paused else ""
        return super().give(gesture)

    def look_away(self) -> None:
        if not self.tour:
            self.send(events.FocusLost())

    # The watcher's keys. A presenter's clicker sends Page Up and Page Down.

    def _steer(self, tour: Performance, gesture: Gesture) -> str | None:
        presenting = self.paused  # An audience is watching, so stepping brings no note.
        match gesture:
            case Key(" "):
                self.paused, self._stepping, presenting = not self.paused, False, False
            case Key("right" | "pagedown"):
                self.paused = self._stepping = True
                if tour.finished:
                    self._go_on_from(tour)
                else:
                    tour.take_next_cue()
                    self._show(tour.caught_up())
            case Key("left" | "pageup"):
                self.paused = self._stepping = True
                self._show(tour.gone_back())
            case Key("l" | "L") if not self.kiosk:
                self.looping, presenting = not self.looping, False
            case Key(name) if name in ("f1", REJOIN):
                presenting = False
            case Key() | PenDown():
                return self._take_over(tour, gesture)
            case _:
                return None
        return "" if presenting else self.status

    def _take_over(self, tour: Performance, gesture: Key | PenDown) -> str:
        """The gesture counts too, unless it was aimed at another handheld or a moving picture."""
        if self._own and not self.kiosk:
            self.end_tour()
        else:
            self.tour, self.left = None, tour
            self.session.send(events.TakenOver())
        steady = isinstance(gesture, Key) or any(
            button.contains(*gesture) for button in CASE_BUTTONS.values()
        )
        if steady and self.session is tour.session:
            self.give(gesture)
        elif isinstance(gesture, PenDown):
            self._guard.note_spent(gesture)
        unsaved = "" if self.session.storage.keeps else ", but nothing is saved"
        return f"Over to you{unsaved}.\nF1 shows the keys. Ctrl+J rejoins the tour"

    # From one tour to another.

    def _go_on_from(self, tour: Performance | None) -> None:
        repeat = tour.again() if tour and self.looping else None
        self._start(repeat or next(self._tours, None))

    def _start(self, tour: Performance | None) -> None:
        if tour:
            self.looping = self.looping if self.tour else tour.loops
            self._show(tour)
        elif self._own:
            self.end_tour()
            self.left = None
        else:
            self.ended = True

    def _show(self, tour: Performance) -> Performance:
        if self.session is self._own:
            self._own_since = self._clock
        self.tour, self.left, self.session, self.kiosk = tour, None, tour.session, tour.kiosk
        return tour
