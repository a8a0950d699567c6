"""A window on SDL's dummy desktop, worked by posted events, with a clock that a test moves."""

import threading

import numpy as np
import pygame

from palmsim.drive.recorder import Recorder
from palmsim.events import Hurry, Tick
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from palmsim.window.display import Display
from palmsim.window.window import Window


class Clock:
    """Stands in for the time module."""

    def __init__(self):
        self.now = 1e9

    def time(self):
        return self.now

    monotonic = time

    def sleep(self, seconds):
        self.now += seconds


class Desktop:
    def __init__(self, clock, *, scale=2, case=False, fullscreen=False, mute=True, record=None):
        self.clock = clock
        self.session = Session(find_applets(), overrides={"case": case}, strict=True)
        self.device = self.session.device
        self.display = Display(scale, case=case, fullscreen=fullscreen)
        self.recorder = Recorder(record, self.session) if record else None
        self.window = Window(self.session, self.display, mute=mute, recorder=self.recorder)
        self.sent = []  # All that reached the handheld, but for time.
        send = self.device.send

        def listen(event):
            self.sent += [] if isinstance(event, Tick | Hurry) else [event]
            send(event)

        self.device.send = listen
        self.step()

    def step(self, *events):
        """One frame, in which all these events arrive."""
        for event in events:
            pygame.event.post(event)
        self.window.step()

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.clock.sleep(0.25)
            self.step()

    def place(self, target):
        """Where in the window a named thing, or one of the handheld's pixels, is."""
        if isinstance(target, str):
            target = next(t.bounds.centre for t in self.device.targets() if t.name == target)
        return self.display.viewport.to_window(*target)

    def tap(self, *targets):
        for target in targets:
            self.window._pacer._guard._first = None  # Each is meant, though no time passes.
            self.step(*click(self.place(target)))

    def press(self, key, mod=0):
        self.step(key_down(key, mod), key_up(key))

    def resize(self, *size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.step(pygame.event.Event(pygame.VIDEORESIZE, size=size))

    def finish_saving(self):
        for thread in threading.enumerate():
            if not (thread.daemon or thread is threading.main_thread()):
                thread.join()

    @property
    def note(self):
        return self.display._note

    @property
    def running(self):
        return self.device.running

    @property
    def text(self):
        return [string for string, _ in self.device.screen.strings]

    @property
    def pixels(self):
        return np.swapaxes(pygame.surfarray.array3d(pygame.display.get_surface()), 0, 1)

    @property
    def glass(self):
        """The window's pixels that show the 160x160 screen."""
        (left, top), (right, bottom) = self.place((0, 0)), self.place((160, 160))
        return self.pixels[top:bottom, left:right]


def down(pos, button=1):
    return pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)


def up(pos, button=1):
    return pygame.event.Event(pygame.MOUSEBUTTONUP, pos=pos, button=button)


def click(pos, button=1):
    return down(pos, button), up(pos, button)


def motion(pos):
    return pygame.event.Event(pygame.MOUSEMOTION, pos=pos)


def key_down(key, mod=0, position=0):
    return pygame.event.Event(pygame.KEYDOWN, key=key, mod=mod, scancode=position)


def key_up(key):
    return pygame.event.Event(pygame.KEYUP, key=key, mod=0)


def text(letters):
    return pygame.event.Event(pygame.TEXTINPUT, text=letters)


def blur():
    return pygame.event.Event(pygame.WINDOWFOCUSLOST)
