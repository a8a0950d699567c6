"""The loop that joins the window, the clock and the speaker to a handheld."""

import gc
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pygame

from palmsim.geometry import BODY
from palmsim.hardware.scene import Camera
from palmsim.host import sdl
from palmsim.host.clipboard import ClipboardLink
from palmsim.host.controls import Controls, meaning
from palmsim.host.display import Display
from palmsim.host.speaker import Speaker
from palmsim.host.studio import Studio
from palmsim.runtime.hands import label_at
from palmsim.runtime.pacing import Pacer, Performance
from palmsim.runtime.session import Session
from palmsim.storage.disk import dropped

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder

_NOTE_SECONDS = 6.0
_HOVER_SECONDS = 0.4  # The mouse rests so long on a button before it is named.
_NAP = 0.005  # Seconds. Waiting for an event is too coarse on Windows to time the next frame.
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
        self._pacer = Pacer(session, time.time(), recorder.note if recorder else None)
        self._controls, self._clipboard = Controls(), ClipboardLink()
        self._studio = Studio(self._tell)
        self._events: deque[pygame.event.Event] = deque()
        self._label, self._label_due = "", 0.0  # Of the button under the mouse.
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
                self._rest()
                self.step()
        finally:
            self._studio.stop_film()
            if self._speaker:
                self._speaker.close()

    def step(self) -> None:
        self._events += pygame.event.get()
        self._pacer.catch_up(time.time())
        while self._events:
            self._handle(self._events.popleft())
        session = self._pacer.session
        session.sync()
        if self._pacer.tour:
            session.take_copied()  # What a tour copies is not for the user's clipboard.
        self._clipboard.take_out(session)
        pygame.display.set_allow_screensaver(not self._pacer.tour)
        if (tones := session.take_tones()) and self._speaker:
            self._speaker.play(tones)
        scene, appearance = self._pacer.scene, session.device.appearance
        if not self._display.want_case(appearance.case):
            self._tell("There is no room for the case. Shift+F11 may make some")
        note = self._current_note() if appearance.awake else "Off. F12 is the power button"
        self._display.draw(scene, note)
        if self._studio.film:
            self._studio.film.add(scene)

    def _rest(self) -> None:
        """Sleep until something is due, or until there is input."""
        longest = _LONGEST_REST if self._display.lcd.settled else _NAP
        seconds = max(min(self._pacer.rest(time.time()), longest), 0.001)
        if seconds > 2 * _NAP + 0.001:
            sdl.wait_for_event(seconds)
        else:
            time.sleep(seconds)

    def _handle(self, event: pygame.event.Event) -> None:
        if self._asks_to_quit(event):
            self._open = False
        elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED):
            self._display.fit()
        elif event.type == pygame.WINDOWEXPOSED:
            self._display.expose()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._controls.let_go()
            self._clipboard.stale = True
            self._pacer.look_away()
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.CLIPBOARDUPDATE):
            self._clipboard.stale = True
        elif event.type == pygame.WINDOWLEAVE:
            self._label = ""
        elif event.type == pygame.DROPFILE and not self._pacer.tour:
            if self._recorder:
                self._recorder.write("drop", event.file)
            self._pacer.send(dropped(Path(event.file)))
        else:
            self._take_input(event)

    def _asks_to_quit(self, event: pygame.event.Event) -> bool:
        if meaning(event) == "escape":
            return self._pacer.tour is not None
        return event.type == pygame.QUIT or meaning(event) == "ctrl+q"

    def _take_input(self, event: pygame.event.Event) -> None:
        session = self._pacer.session
        if self._controls.is_fresh_press(event):
            self._window_key(event)
        gestures = self._controls.translate(event, self._display.viewport, session.device)
        if gestures:
            self._label = ""
        elif event.type == pygame.MOUSEMOTION:
            self._hover(*self._display.viewport.to_handheld(*event.pos))
        if self._pacer.tour and event.type == pygame.MOUSEBUTTONDOWN:
            self._hand_over()  # The click was aimed at a moving picture, so it taps nothing.
            return
        if self._pacer.tour and gestures:
            self._hand_over()
        for gesture in gestures:
            if not self._recorder:
                self._clipboard.bring_in(session, gesture)
            self._pacer.give(gesture)

    def _hover(self, x: int, y: int) -> None:
        device, label = self._pacer.session.device, ""
        if self._display.viewport.area.contains(x, y):
            label = label_at(x, y, [*device.applications, *device.applets])
        if label != self._label:
            self._label, self._label_due = label, time.time() + _HOVER_SECONDS

    def _hand_over(self) -> None:
        self._pacer.hand_over()
        unsaved = "" if self._pacer.session.storage.place else ", but nothing is saved"
        self._tell(f"Over to you{unsaved}. F1 shows the keys")

    def _window_key(self, event: pygame.event.Event) -> None:
        studio = self._studio
        if event.key == pygame.K_F11:
            self._display.toggle_fullscreen(keep_case=bool(event.mod & pygame.KMOD_SHIFT))
            self._tell("Shift+F11 shows the case" if self._display.offers_case else "")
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
        if self._label and time.time() >= self._label_due:
            return self._label
        note, until = self._note
        if note and time.time() < until:
            return note
        return "Recording. F10 stops" if self._studio.film else ""
