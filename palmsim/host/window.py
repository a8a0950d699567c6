"""The loop that joins the window, the clock and the speaker to a handheld."""

import gc
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pygame

from palmsim.geometry import BODY
from palmsim.hardware.scene import Camera
from palmsim.host.controls import is_command, key_of, translate
from palmsim.host.display import Display
from palmsim.host.speaker import Speaker
from palmsim.host.studio import Studio
from palmsim.runtime.hands import Hands, meaning_of
from palmsim.runtime.pacing import Pacer, Performance
from palmsim.runtime.session import Session
from palmsim.storage.disk import dropped

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder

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
        self._display, self._recorder = display, recorder
        self._last_input = time.time()
        self._pacer = Pacer(session, self._last_input, recorder.note if recorder else None)
        self._hands, self._studio = Hands(), Studio(self._tell)
        self._speaker = None if mute else Speaker()
        self._open = True
        self._tell("F1 shows the keys")
        pygame.key.set_repeat(400, 60)
        # What is loaded by now is here to stay. Collecting the rest is brief, so do it sooner:
        # each game that is left would otherwise hold its positions for an hour.
        gc.freeze()
        gc.set_threshold(700, 5, 2)

    def run(self, tours: Iterator[Performance] | None = None) -> None:
        """Until the window is closed, or the last tour ends with nobody having taken over."""
        if tours:
            self._pacer.play(tours)
            self._tell("Click to take over. Esc quits")
        try:
            self.step()
            while self._open and not self._pacer.ended:
                self.step(self._rest())
        finally:
            self._studio.stop_film()
            if self._speaker:
                self._speaker.close()

    def step(self, waiting: Iterable[pygame.event.Event] = ()) -> None:
        events, now = [*waiting, *pygame.event.get()], time.time()
        self._pacer.catch_up(now)
        for event in events:
            self._last_input = now
            self._handle(event)
        session = self._pacer.session
        session.sync()
        if (tones := session.take_tones()) and self._speaker:
            self._speaker.play(tones)
        scene, appearance = self._pacer.scene, session.device.appearance
        if not self._display.want_case(appearance.case):
            self._tell("There is no room for the case. F11 may make some")
        note = self._current_note() if appearance.awake else "Off. F12 is the power button"
        self._display.draw(scene, note)
        if self._studio.film:
            self._studio.film.add(scene)

    def _rest(self) -> list[pygame.event.Event]:
        """Sleep until something is due, or until there is input, and return that."""
        now = time.time()
        nap = _ALERT_NAP if now - self._last_input < _ALERT_SECONDS else _IDLE_NAP
        longest = _LONGEST_REST if self._display.lcd.settled else _ALERT_NAP
        until = time.monotonic() + max(min(self._pacer.rest(now), longest), 0.001)
        while not (events := pygame.event.get()) and (left := until - time.monotonic()) > 0:
            time.sleep(min(nap, left))
        return events

    def _handle(self, event: pygame.event.Event) -> None:
        if self._asks_to_quit(event):
            self._open = False
        elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED):
            self._display.fit()
        elif event.type == pygame.WINDOWEXPOSED:
            self._display.expose()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._hands.let_go()
            self._pacer.look_away()
        elif event.type == pygame.DROPFILE and not self._pacer.tour:
            if self._recorder:
                self._recorder.write("drop", event.file)
            self._pacer.send(dropped(Path(event.file)))
        else:
            self._take_input(event)

    def _asks_to_quit(self, event: pygame.event.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return event.type == pygame.QUIT
        name = meaning_of(key_of(event), command=is_command(event))
        return name == "ctrl+q" or (name == "escape" and self._pacer.tour is not None)

    def _take_input(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and not self._hands.holds(key_of(event)):
            self._window_key(event)
        gestures = translate(event, self._hands, self._display.viewport)
        if self._pacer.tour and event.type == pygame.MOUSEBUTTONDOWN:
            self._hand_over()  # The click was aimed at a moving picture, so it taps nothing.
            return
        if self._pacer.tour and gestures:
            self._hand_over()
        for gesture in gestures:
            self._pacer.give(gesture)

    def _hand_over(self) -> None:
        self._pacer.hand_over()
        unsaved = "" if self._pacer.session.storage.place else ", but nothing is saved"
        self._tell(f"Over to you{unsaved}. F1 shows the keys")

    def _window_key(self, event: pygame.event.Event) -> None:
        studio = self._studio
        if event.key == pygame.K_F11:
            self._display.toggle_fullscreen()
        elif event.key == pygame.K_F9:
            studio.photograph(self._pacer.scene, self._camera(event, self._display.viewport.scale))
        elif event.key == pygame.K_F10 and studio.film:
            studio.stop_film()
        elif event.key == pygame.K_F10:
            self._tell("")
            studio.start_film(self._pacer.scene, self._camera(event, 2))

    def _camera(self, event: pygame.event.Event, scale: int) -> Camera:
        shown: Literal["device", "panel"] = (
            "device" if self._display.viewport.area == BODY else "panel"
        )
        return Camera(scale, "screen" if event.mod & pygame.KMOD_SHIFT else shown)

    def _tell(self, note: str) -> None:
        self._note = note, time.time() + _NOTE_SECONDS

    def _current_note(self) -> str:
        note, until = self._note
        if note and time.time() < until:
            return note
        return "Recording. F10 stops" if self._studio.film else ""
