"""The loop that joins the window, the clock and the speaker to a handheld."""

import gc
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from palmsim.events import Gesture
from palmsim.geometry import SCREEN
from palmsim.hotsync.desktop import dropped
from palmsim.render.scene import Camera
from palmsim.session.keymap import label_at
from palmsim.session.presenter import Performance, Presenter
from palmsim.session.session import Session
from palmsim.window import sdl
from palmsim.window.clipboard import ClipboardLink
from palmsim.window.controls import Controls, meaning
from palmsim.window.display import Display
from palmsim.window.mouse import Mouse
from palmsim.window.pictures import Pictures
from palmsim.window.speaker import Speaker

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder

_NOTE_SECONDS = 6.0
# The longest rests, in seconds: while a ghost fades, while the mouse is about, and between
# looks at what other threads have to tell. A whole second would be taken for a stall.
_FADING_REST, _ALERT_REST, _LONGEST_REST = 0.006, 0.04, 0.7
_PRESSES = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN
_SHORTEST_WAIT = 0.012  # On Windows, waiting for an event is too coarse for anything shorter.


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
        self._pacer = Presenter(session, time.time(), recorder.note if recorder else None)
        self._controls, self._mouse, self._clipboard = Controls(), Mouse(), ClipboardLink()
        self._pictures = Pictures(self._tell)
        self._speaker = None if mute else Speaker()
        self._open = True
        self._watch: Callable[[Session], float] | None = None
        self._longest_rest = _LONGEST_REST
        self._tell("Writing a script. Nothing else is saved" if recorder else "F1 shows the keys")
        pygame.key.set_repeat(400, 60)
        # What is loaded by now is here to stay. Collecting the rest is brief, so do it sooner:
        # each game that is left would otherwise hold its positions for an hour.
        gc.freeze()
        gc.set_threshold(700, 5, 2)

    def run(
        self,
        tours: Iterator[Performance] | None = None,
        watch: Callable[[Session], float] | None = None,
    ) -> None:
        """Until the window is closed, or the last tour ends with nobody having taken over.

        `watch` is called before each frame, and says within how many seconds it wants the next.
        """
        self._watch = watch
        if tours:
            self._pacer.play(tours)
            keys = f"{self._pacer.status}\nClick to take over. Esc quits"
            self._tell("Click to take over" if self._pacer.kiosk else keys)
        try:
            self.step()
            while self._open and not self._pacer.ended:
                self._rest()
                self.step()
        finally:
            self._pictures.stop_film()
            if self._speaker:
                self._speaker.close()

    def step(self) -> None:
        events = pygame.event.get()
        self._pacer.catch_up(time.time())
        for event in events:
            self._handle(event)
        session, tour = self._pacer.session, self._pacer.tour
        session.sync()
        if self._watch:
            self._longest_rest = self._watch(session)
        if tour or self._pacer.kiosk:
            session.take_copied()  # What a tour copies is not for the user's clipboard.
        self._clipboard.take_out(session)
        pygame.display.set_allow_screensaver(not tour)
        if not self._display.want_case(session.device.appearance.case):
            self._tell("There is no room for the case. Shift+F11 may make some")
        scene = self._pacer.scene
        answering = any(event.type in _PRESSES for event in events)
        self._display.draw(scene, self._current_note(), answering=answering)
        if (tones := session.take_tones()) and self._speaker:
            self._speaker.play(tones)  # After the frame, which its thread would hold up.
        if film := self._pictures.film:
            film.add(scene if tour else self._mouse.as_stylus_in(scene, time.time()))

    def _rest(self) -> None:
        """Sleep until something is due, or until there is input."""
        now = time.time()
        longest = _ALERT_REST if self._mouse.is_about(now) else self._longest_rest
        if not self._display.lcd.settled:
            longest = _FADING_REST
        seconds = max(min(self._pacer.rest(now), longest), 0.001)
        if seconds < _SHORTEST_WAIT:
            time.sleep(seconds)
        else:
            sdl.wait_for_event(seconds)

    def _handle(self, event: pygame.event.Event) -> None:
        self._mouse.follow(event, self._display.viewport, time.time())
        if self._quits(event):
            self._open = False
        elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED):
            self._display.fit()
        elif event.type == pygame.WINDOWEXPOSED:
            self._display.expose()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._controls.let_go()
            self._clipboard.stale = True
            self._pacer.look_away()
        elif event.type == pygame.CLIPBOARDUPDATE:
            self._clipboard.stale = True
        elif event.type == pygame.DROPFILE and not self._pacer.tour:
            if self._recorder:
                self._recorder.write("drop", event.file)
            self._pacer.send(dropped(Path(event.file)))
        else:
            self._take_input(event)

    def _quits(self, event: pygame.event.Event) -> bool:
        key = meaning(event)
        closes = event.type == pygame.QUIT or (key == "escape" and self._pacer.tour is not None)
        # In a kiosk, Alt+F4 and the close box are within a visitor's reach.
        return key == "ctrl+q" or (closes and not self._pacer.kiosk)

    def _take_input(self, event: pygame.event.Event) -> None:
        if self._controls.is_fresh_press(event) and not self._pacer.kiosk:
            self._window_key(event)
        device, steering = self._pacer.session.device, self._pacer.tour is not None
        viewport = self._display.viewport
        for gesture in self._controls.translate(event, viewport, device, steering=steering):
            self._give(gesture)

    def _give(self, gesture: Gesture) -> None:
        pacer = self._pacer
        private = pacer.tour or pacer.kiosk
        if not private and (clipboard := self._clipboard.bring_in(pacer.session, gesture)):
            pacer.send(clipboard)
        if (note := pacer.give(gesture)) is not None:
            self._tell(note)

    def _window_key(self, event: pygame.event.Event) -> None:
        pictures, shift = self._pictures, bool(event.mod & pygame.KMOD_SHIFT)
        viewport = self._display.viewport
        pictured = SCREEN if shift else viewport.area
        if event.key == pygame.K_F11:
            self._display.toggle_fullscreen(keep_case=shift)
            self._tell("Shift+F11 shows the case" if self._display.offers_case else "")
        elif event.key == pygame.K_F9:
            pictures.photograph(self._pacer.scene, Camera(round(viewport.scale), pictured))
        elif event.key == pygame.K_F10 and pictures.film:
            pictures.stop_film()
        elif event.key == pygame.K_F10:
            self._tell("")
            pictures.start_film(self._pacer.scene, Camera(2, pictured))

    def _tell(self, note: str) -> None:
        self._note = note, time.time() + _NOTE_SECONDS
        self._mouse.forget_rest()  # Or a button's name would hide the note.

    def _current_note(self) -> str:
        device, now = self._pacer.session.device, time.time()
        if not device.appearance.awake:
            return "Off. F12 is the power button"
        place = None if self._pacer.tour else self._mouse.resting_place(now)
        if place and (label := label_at(*place, [*device.applications, *device.applets])):
            return label
        note, until = self._note
        if note and now < until:
            return note
        return "Recording. F10 stops" if self._pictures.film else ""
