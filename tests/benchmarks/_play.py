"""Plays in a real window for the `window` benchmark, in a process of its own."""

import json
import os
import random
import sys
import time
from pathlib import Path

import numpy as np

import palmsim.window.window as host
from games.common.commands import Request
from palmsim.events import THINKING, UNSETTLED, Hurry, Key, Open, Tick
from palmsim.hotsync.desktop import DiskStorage
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from palmsim.window.display import Display
from tests.benchmarks._memory import resident

pygame = host.pygame


def megabytes():
    return resident(os.getpid())


class Bench:
    def __init__(self, folder, scale):
        self.session = Session(find_applets(), DiskStorage(folder), strict=True)
        self.device = self.session.device
        self.display = Display(scale, case=True, fullscreen=False)
        self.window = host.Window(self.session, self.display)
        self.random = random.Random(1)
        self.endings = []  # The taps that ended a ranked game, and so waited for the disk.
        self.work = []  # Each tap's processor time, which leaves out all waiting.

    def frame(self):
        start, worked = time.perf_counter(), time.thread_time()
        self.window.step()
        self.worked = 1000 * (time.thread_time() - worked)
        return 1000 * (time.perf_counter() - start)

    def tap(self, name):
        """The slower of the frames for the press and for the release."""
        bounds = next(target.bounds for target in self.device.targets() if target.name == name)
        place, times, work = self.display.viewport.to_window(*bounds.centre), [], []
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            pygame.event.post(pygame.event.Event(kind, pos=place, button=1))
            times.append(self.frame())
            work.append(self.worked)
            time.sleep(0.01)
        self.work.append(max(work))
        return max(times)

    def next_tap(self):
        names = [target.name for target in self.device.targets()]
        for name in "OK", "New Game", "Deal", "Resume":
            if name in names:
                return name
        moves = self.device.applet.game.position.legal_moves
        if "Take Score" in names:
            return moves[0] if moves else "Take Score"
        return "{},{}".format(*self.random.choice(moves))

    def play(self, minutes):
        """A tap every two seconds of the handheld's time, in each game by turns."""
        times = []
        for minute in range(minutes):
            if minute % 5 == 0:
                self.session.send(Open(("hattrick", "marbles")[minute // 5 % 2]))
            for _ in range(30):
                self.session.send(Tick(200))
                self.session.send(Hurry(UNSETTLED))
                self.frame()
                game = self.device.applet.game
                was_over = game.over
                times.append(self.tap(self.next_tap()))
                if game.over and not was_over:
                    self.endings.append(times.pop())
        return times

    def longest_while_thinking(self, key=None):
        start = time.perf_counter()
        if key:
            self.session.send(Key(key))
        longest = 1000 * (time.perf_counter() - start) + self.frame()
        while self.device.is_busy_with((*THINKING, *UNSETTLED)):
            time.sleep(0.005)
            longest = max(longest, self.frame())
        return longest

    def hour(self):
        taps = self.play(10)
        early = megabytes()
        taps += self.play(50)
        figures = {"taps": taps, "endings": self.endings, "work": self.work}
        return figures | {"memory": [early, megabytes()], "blit": bare_update()}

    def thinking(self):
        frames = {"dealing level 20": [], "finding a hint": [], "finding par": []}
        self.frame()
        for number in range(10):
            self.session.send(Open("launcher"))
            for word in "marbles", "hattrick":
                self.session.memory.own_store(word).pop("game", None)
            self.session.send(Open("marbles", Request(level=20)))
            frames["dealing level 20"].append(self.longest_while_thinking())
            self.finish(frames)
            self.session.send(Open("hattrick", Request(number)))
            self.session.send(Key("enter"))
            self.finish(frames)
        return {name: max(times) for name, times in frames.items()}

    def finish(self, frames):
        applet = self.device.applet
        for move in range(200):
            self.session.send(Hurry(UNSETTLED))
            if applet.game.over or applet.game.earlier:
                break
            if not applet.table.on_top:
                self.session.send(Key("escape"))
            elif move % 8 == 7:
                frames["finding a hint"].append(self.longest_while_thinking("ctrl+h"))
            else:
                self.tap(self.next_tap())
        frames["finding par"].append(self.longest_while_thinking())


def bare_update():
    """After the same rest as a tap, from which a virtual machine may be slow to wake."""
    window, picture = pygame.display.get_surface(), np.zeros((640, 640, 4), np.uint8)
    times = []
    for _ in range(500):
        time.sleep(0.01)
        start = time.perf_counter()
        surface = pygame.image.frombuffer(picture.data, (640, 640), "RGBX")
        pygame.display.update(window.blit(surface, (0, 0)))
        times.append(1000 * (time.perf_counter() - start))
    return np.percentile(times, (99, 50)).tolist()


if __name__ == "__main__":
    task, folder, scale = sys.argv[1:]
    bench = Bench(Path(folder, task + scale), int(scale) or None)
    print(json.dumps(getattr(bench, task)()))
    bench.session.close()
