"""The loop that joins the window, the clock and the speaker to a handheld."""

import gc
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pygame

from palmsim.events import TICKS_PER_SECOND, Event, FocusLost, PenUp, Tick
from palmsim.geometry import BODY
from palmsim.hardware.scene import Camera, Scene
from palmsim.host.controls import Controls, key_name
from palmsim.host.display import Display
from palmsim.host.speaker import Speaker
from palmsim.host.studio import Studio
from palmsim.runtime.session import Session, dropped

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder
    from palmsim.drive.tour import Tour

_STALL_TICKS = 100  # A longer gap is a dragged window or a sleeping laptop, not time to play in.
_BUSY_TICKS = 1  # While a solver runs, time slows down sooner than a frame grows long.
_NOTE_SECONDS = 6.0
# pygame's own wait wakes 900 times a second, so we poll: often while hands are about, else seldom.
_ALERT_SECONDS, _ALERT_NAP, _IDLE_NAP = 1.5, 0.006, 0.05
_LONGEST_REST = 0.4  # Seconds between looks at what other threads have to tell.


class Window:
    def __init__(
        self,
        session: Session,
        display: Display,
        *,
        mute: bool = False,
        recorder: "Recorder | None" = None,
    ) -> None:
        self._session, self._display, self._recorder = session, display, recorder
        self._controls, self._studio = Controls(), Studio(self._tell)
        self._speaker = None if mute else Speaker()
        self._tours: Iterator[Tour] = iter(())
        self._tour: Tour | None = None
        self._clock = self._last_input = time.time()
        self._open = True
        self._tell("F1 shows the keys")
        # What is loaded by now is here to stay. Collecting the rest is brief, so do it sooner:
        # each game that is left would otherwise hold its positions for an hour.
        gc.freeze()
        gc.set_threshold(700, 5, 2)

    def run(self, tours: "Iterator[Tour] | None" = None) -> None:
        """Until the window is closed, or the last tour ends with nobody having taken over."""
        if tours:
            self._tours = tours
            self._next_tour()
            self._tell("Click to take over. Esc quits")
        try:
            self.step()
            while self._open:
                self.step(self._rest())
        finally:
            self._studio.stop_film()
            if self._speaker:
                self._speaker.close()

    def step(self, waiting: Iterable[pygame.event.Event] = ()) -> None:
        events = [*waiting, *pygame.event.get()]
        self._pass_time()
        for event in events:
            self._last_input = self._clock
            self._handle(event)
        for news in self._session.sync():
            self._send(news)
        system = self._session.device.system
        if system.tones and self._speaker:
            self._speaker.play(list(system.tones))
        system.tones.clear()
        scene = self._scene()
        if not self._display.want_case(system.prefs["case"]):
            self._tell("There is no room for the case. F11 may make some")
        self._display.draw(scene, self._current_note())
        if self._studio.film:
            self._studio.film.add(scene)

    def _scene(self) -> Scene:
        """Ghosts fade and films run by the wall clock: the handheld's may lag or stand still."""
        scene = self._tour.scene if self._tour else Scene.of(self._session.device)
        return scene._replace(ticks=round(self._clock * TICKS_PER_SECOND))

    def _send(self, event: Event) -> None:
        if self._recorder:
            self._recorder.note(event)
        self._session.device.send(event)

    def _pass_time(self) -> None:
        # The wall clock, since a monotonic one may stand still while a laptop sleeps.
        now = time.time()
        ticks = int(max(0.0, now - self._clock) * TICKS_PER_SECOND)
        self._clock = min(now, self._clock + ticks / TICKS_PER_SECOND)
        if self._tour:
            self._tour.advance(min(ticks, _STALL_TICKS))
            if self._tour.finished:
                self._next_tour()
            return
        if ticks > _STALL_TICKS:
            self._send(FocusLost())
        elif self._session.device.system.first_timer(("work", "urgent work")):
            ticks = min(ticks, _BUSY_TICKS)
        self._send(Tick(ticks))

    def _next_tour(self) -> None:
        if tour := next(self._tours, None):
            self._tour, self._session = tour, tour.session
        else:
            self._open = False

    def _rest(self) -> list[pygame.event.Event]:
        """Sleep until something is due, or until there is input, and return that."""
        device, now = self._session.device, time.time()
        nap = _ALERT_NAP if now - self._last_input < _ALERT_SECONDS else _IDLE_NAP
        rest = _ALERT_NAP if self._tour or not self._display.lcd.settled else _LONGEST_REST
        if (due := device.next_tick) is not None:
            rest = min(rest, self._clock + (due - device.system.ticks) / TICKS_PER_SECOND - now)
        until = time.monotonic() + max(rest, 0.001)
        while not (events := pygame.event.get()) and (left := until - time.monotonic()) > 0:
            time.sleep(min(nap, left))
        return events

    def _handle(self, event: pygame.event.Event) -> None:
        name = key_name(event) if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or name == "ctrl+q" or (name == "escape" and self._tour):
            self._open = False
        elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED):
            self._display.fit()
        elif event.type == pygame.WINDOWEXPOSED:
            self._display.expose()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._controls.let_go()
            if not self._tour:
                self._send(FocusLost())
        elif event.type == pygame.DROPFILE and not self._tour:
            if self._recorder:
                self._recorder.write("drop", event.file)
            self._send(dropped(Path(event.file)))
        else:
            self._take_input(event)

    def _take_input(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and not self._controls.is_repeat(event):
            self._window_key(event)
        inputs = list(self._controls.translate(event, self._display.viewport))
        if self._tour and event.type == pygame.MOUSEBUTTONDOWN:
            self._hand_over()  # The click was aimed at a moving picture, so it taps nothing.
            return
        if self._tour and inputs:
            self._hand_over()
        system = self._session.device.system
        for translated in inputs:
            if system.ticks >= system.startled_until or isinstance(translated, PenUp):
                self._send(translated)

    def _hand_over(self) -> None:
        self._tour = None
        self._session.device.strict = False
        self._session.device.digitiser.cancel()
        unsaved = "" if self._session.device.system.data_place else ", but nothing is saved"
        self._tell(f"Over to you{unsaved}. F1 shows the keys")

    def _window_key(self, event: pygame.event.Event) -> None:
        studio = self._studio
        if event.key == pygame.K_F11:
            self._display.toggle_fullscreen()
        elif event.key == pygame.K_F9:
            studio.photograph(self._scene(), self._camera(event, self._display.viewport.scale))
        elif event.key == pygame.K_F10 and studio.film:
            studio.stop_film()
        elif event.key == pygame.K_F10:
            self._tell("")
            studio.start_film(self._scene(), self._camera(event, 2))

    def _camera(self, event: pygame.event.Event, scale: int) -> Camera:
        shown: Literal["device", "panel"] = (
            "device" if self._display.viewport.area == BODY else "panel"
        )
        return Camera(scale, "screen" if event.mod & pygame.KMOD_SHIFT else shown)

    def _tell(self, note: str) -> None:
        self._note = note, time.time() + _NOTE_SECONDS

    def _current_note(self) -> str:
        note, until = self._note
        if not self._session.device.digitiser.awake:
            return "Off. F12 is the power button"
        if note and time.time() < until:
            return note
        return "Recording. F10 stops" if self._studio.film else ""
