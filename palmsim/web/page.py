"""The host that joins a browser's page to a handheld. JavaScript calls its public methods.

It calls `catch_up`, then a method for whatever has happened, then `present`.
"""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from palmsim.device.device import Device
from palmsim.errors import InputError, printable
from palmsim.events import Beamed, Delivered, Gesture, Key, PenLost, PenMove, PenUp
from palmsim.geometry import SCREEN
from palmsim.outputs import Save
from palmsim.render.sound import square_wave
from palmsim.session.catalog import find_applets
from palmsim.session.keymap import KeysAndMouse, label_at
from palmsim.session.presenter import Presenter
from palmsim.session.session import Session
from palmsim.web import links
from palmsim.web.browser import Browser
from palmsim.web.keyboard import PageKeyboard, reworded
from palmsim.web.storage import BrowserStorage
from palmsim.web.view import Room, View

_SAMPLE_RATE = 44100
_LONGEST_REST = 0.4  # Seconds. A much longer one would be taken for a stall.
# Few visits need these.
_LIMIT_FOR = "palmsim.hotsync.archive:limit_for"
_DEMO_TOUR = "palmsim.drive.tour:demo_tour"


class Status(NamedTuple):
    """All that the page shows, apart from the canvas."""

    note: str  # The line under the handheld.
    trouble: str  # With storage.
    steering: str  # The keys that work a tour, while one is playing.
    typing: bool  # A phone should offer its keyboard.
    field: dict[str, object] | None  # The one that has the caret.
    precious: bool  # Something is stored that the user would miss.
    text: str  # What the screen says, for those who cannot see it.
    kiosk: bool


class Page:
    def __init__(self, browser: Browser, found: str, seed: int, now: float) -> None:
        self._browser, self._now = browser, now
        self._storage = BrowserStorage(browser, found, self._tell)
        start = datetime.fromtimestamp(now)
        self.session = Session(find_applets(), self._storage, seed=seed, start=start)
        self._pacer = Presenter(self.session, now)
        self._inputs, self._view = KeysAndMouse(), View(browser)
        self.keyboard = PageKeyboard(self._pacer, self._inputs, self._give)
        self._note = ""
        self._status: Status | None = None
        self._backup_waits = False  # For the handheld to come back from another tab.

    @property
    def device(self) -> Device:
        """The one that is showing."""
        return self._pacer.session.device

    # Each turn.

    def catch_up(self, now: float) -> None:
        self._now = self.keyboard.now = now
        self._pacer.catch_up(now)

    def present(self) -> float:
        """Give the browser whatever is new. Returns the seconds until the next turn is due."""
        session, device = self._pacer.session, self.device
        self._sync()
        if session is not self.session:
            session.sync()
        elif session.saver.holds_a_result:
            return _LONGEST_REST  # `saved` brings the next turn.
        if tones := session.take_tones():
            self._browser.play(square_wave(tones, _SAMPLE_RATE), _SAMPLE_RATE)
        if (copied := self.session.take_copied()) is not None:
            self._browser.copy(copied)
        scene = self._pacer.scene
        self._view.draw(scene, case=device.appearance.case)
        if (status := self._current_status(scene.caption)) != self._status:
            self._status = status
            self._browser.show(json.dumps(status._asdict()))
        if not self._view.settled:
            return 0
        return max(min(self._pacer.rest(self._now), _LONGEST_REST), 0)

    def _sync(self, *, thoroughly: bool = False) -> None:
        session = self.session
        session.sync(thoroughly=thoroughly)
        if unstored := self._storage.take_unstored(session.memory):
            session.saver.add(Save(unstored))
            session.sync(thoroughly=True)
        self._storage.flush()

    def _current_status(self, caption: str) -> Status:
        device, touring = self.device, self._pacer.tour is not None
        note = self._note
        if touring:
            note = caption
        elif not device.appearance.awake:
            note = "Off. Power turns it on."
        typing, field = self.keyboard.is_wanted, self.keyboard.mirror()
        text = "\n".join(string for string, _ in device.screen.strings)
        trouble = "" if self.session.elsewhere else self.session.memory.trouble
        steering, precious = self._pacer.status, self._storage.precious
        return Status(note, trouble, steering, typing, field, precious, text, self._pacer.kiosk)

    def _tell(self, note: str) -> None:
        self._note = note

    # The page.

    def fit(self, width: int, height: int, screen_only: bool, phone: bool, calm: bool) -> None:
        self._view.fit(Room(width, height, screen_only, phone, calm))

    def look_away(self) -> None:
        self._inputs.let_go()
        self._pacer.look_away()
        self._sync(thoroughly=True)

    def close(self) -> None:
        self.session.close()

    def follow(self, fragment: str) -> None:
        link = links.tidy(fragment)
        if link in (links.DEMO, links.KIOSK):
            self.start_tour(kiosk=link == links.KIOSK)
        elif link:
            self.stop_tour()
            self._note = ""
            try:
                self.session.send(links.read_link(link, self.session.catalog))
            except InputError as error:
                self._note = str(error)

    # Storage. A hidden page is not presented, so each of these is dealt with at once.

    def saved(self, failure: str) -> None:
        self._storage.saved(failure)
        self._sync()

    def checked(self, failure: str) -> None:
        self._storage.checked(failure)
        self._sync()

    def reclaimed(self, found: str) -> None:
        self._storage.reclaimed(found)
        self._sync()
        if self._backup_waits and not self._storage.trouble:
            self.back_up()
        self._backup_waits = False

    # The pen, at shares of the canvas's width and height.

    def press(self, across: float, down: float) -> None:
        if point := self._view.touch(across, down):
            self.keyboard.note_press(on_screen=SCREEN.contains(*point))
            self._give(self._inputs.press(*point))

    def move(self, across: float, down: float) -> None:
        self._give(self._inputs.move(*self._view.to_handheld(across, down)))

    def release(self, across: float, down: float) -> None:
        self._give(self._inputs.release(*self._view.to_handheld(across, down)))

    def label(self, across: float, down: float) -> str:
        """The name and key of the button there, if there is one."""
        device = self.device
        place = self._view.touch(across, down) or SCREEN.centre
        return reworded(label_at(*place, [*device.applications, *device.applets]))

    def lose_pen(self) -> None:
        self._inputs.let_go()
        if not self._pacer.tour:
            self._pacer.send(PenLost())

    def scroll(self, up: bool) -> None:
        self._give(self._inputs.scroll(up=up))

    def power(self, down: bool) -> None:
        """For the page's own button, which is there when the case is not."""
        inputs = self._inputs
        self._give(inputs.key_down("f12") if down else inputs.key_up("f12"))

    def _give(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            touring, note = self._pacer.tour, self._pacer.give(gesture)
            if touring and not self._pacer.tour:
                news, _, hint = reworded(note or "").partition("\n")
                self._note = news if self._view.room.phone else f"{news} {hint}".strip()
            elif not isinstance(gesture, PenMove | PenUp):
                self._note = ""

    # Files.

    def limit_for(self, head: memoryview) -> int:
        """The most bytes that a file may have, by how it starts."""
        return int(resolve_name(_LIMIT_FOR)(bytes(head)))

    def drop(self, files: Iterable[tuple[str, memoryview]]) -> None:
        if self._pacer.kiosk:
            return
        self.stop_tour()
        for name, data in files:
            self.session.send(Beamed(printable(name), bytes(data), dropped=True))

    def deliver(self, files: Iterable[tuple[str, memoryview]]) -> None:
        self.session.send(Delivered(tuple((printable(name), bytes(data)) for name, data in files)))

    def cannot_read(self, names: list[str]) -> None:
        self._note = f"Cannot read {printable(', '.join(names))[:80]}. Zip a folder to install it."

    def back_up(self) -> None:
        if self.session.elsewhere:  # What this tab remembers is out of date.
            self._backup_waits = True
            self.session.reclaim()
            return
        self.look_away()  # So that whatever is running stores its state.
        self._storage.back_up(self.session.memory)

    # The tour.

    def start_tour(self, kiosk: bool = False) -> None:
        self.look_away()
        self._note = ""
        tour = resolve_name(_DEMO_TOUR)(partial(Session, self.session.catalog), kiosk=kiosk)
        self._pacer.play(iter([tour]), come_back=True)  # Nothing on the tour's would be saved.

    def pause_tour(self) -> None:
        self._give([Key(" ")])

    def stop_tour(self) -> None:
        self._pacer.end_tour()
