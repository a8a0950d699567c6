"""A browser in Python, for testing the page's host without one."""

import json
from datetime import datetime
from operator import attrgetter
from pathlib import Path

import numpy as np

from games.hattrick import solve
from palmsim.drive.script import read_script
from palmsim.web.page import Page

NOON = datetime(2001, 2, 3, 12).timestamp()  # That day's deal can be won.


def taps_that_win(game):
    steps = read_script(str(Path(__file__).parents[2] / "scripts" / f"{game}.txt"))
    return [step.arguments[0] for step in steps if step.verb == "tap"]


class Site:
    """What one site has in IndexedDB, which its tabs share."""

    def __init__(self, room=50_000_000, *, failure=""):
        self.entries, self.room, self.failure, self.owner = {}, room, failure, None

    def open_tab(self):
        return FakeTab(self)


class FakeTab:
    """The Browser, and the JavaScript that calls the page."""

    address = "https://example.org/palm/"

    def __init__(self, site):
        self.site, self.now = site, NOON
        self.downloads, self.sounds, self.copied, self.paints, self.pickers = [], [], [], 0, 0
        self.jobs, self.stalled = [], False  # What IndexedDB has still to do.
        self.clipboard = ""
        self.durable_saves = self.persists = 0
        self.page = Page(self, self._take(), 0, self.now)
        self.turn("fit", 500, 720, False, False, False)

    def _take(self):
        former, self.site.owner = self.site.owner, self
        if former:
            former.turn("checked", "Displaced")
        rows = [[*place, text] for place, text in self.site.entries.items()]
        return json.dumps({"rows": rows, "unstored": [], "old": {}, "failure": self.site.failure})

    def _write(self, rows):
        entries = self.site.entries | {(group, key): text for group, key, text in json.loads(rows)}
        entries = {place: text for place, text in entries.items() if text is not None}
        if self.site.owner is not self:
            return "Displaced"
        if sum(map(len, entries.values())) > self.site.room:
            return "QuotaExceededError"
        self.site.entries = entries
        return ""

    def reclaim(self):
        self.jobs.append(lambda: self.page.reclaimed(self._take()))

    def save(self, rows, durable):
        self.durable_saves += durable
        self.jobs.append(lambda: self.page.saved(self._write(rows)))

    def leave(self, rows):
        self._write(rows)

    def persist(self):
        self.persists += 1

    def shape(self, width, height, shown_height):
        self.canvas, self.shown_height = np.zeros((height, width, 4), np.uint8), shown_height

    def paint(self, pixels, x, y):
        assert pixels.flags.c_contiguous
        self.canvas[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels
        self.paints += 1

    def play(self, samples, rate):
        self.sounds.append(samples)

    def download(self, name, data):
        self.downloads.append((name, data))

    def copy(self, text):
        self.copied.append(text)

    def paste(self):
        self.jobs.append(lambda: self.page.keyboard.paste(self.clipboard))

    def pick_files(self):
        self.pickers += 1

    def show(self, status):
        self.status = json.loads(status)

    @property
    def text(self):
        return self.status["text"].replace("\n", " ")

    def turn(self, method=None, *values):
        self.page.catch_up(self.now)
        answer = method and attrgetter(method)(self.page)(*values)
        self.rest = self.page.present()
        while self.jobs and not self.stalled:
            self.jobs.pop(0)()
            self.rest = self.page.present()
        return answer

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now += max(self.rest, 0.05)
            self.turn()

    def tap(self, *names):
        for name in names:
            while self.page.session.ignores_input:
                self.wait(0.05)
            targets = {target.name: target.bounds for target in self.page.device.targets()[::-1]}
            layout = self.page._view.layout
            moved = {own: place for place, own in layout.moved}
            (x, y), area = moved.get(targets[name], targets[name]).centre, layout.area
            place = (x + 0.5 - area.x) / area.width, (y + 0.5 - area.y) / area.height
            self.page._pacer._guard._first = None  # Each tap is meant, however soon it comes.
            self.turn("press", *place)
            self.turn("release", *place)
            self.wait(1 if name == "Deal" else 0.05)

    def key(self, key, code="", *, control=False, alt=False, shift=False, mac=False):
        if name := self.turn("keyboard.key_down", key, code, control, alt, shift, mac):
            self.turn("keyboard.key_up", name)
        return name

    def clear_the_table(self):
        self.turn("follow", "#hattrick/today")
        self.wait(0.5)
        self.tap("Deal")
        self.tap(*solve(self.page.device.applet.game.position).moves)
        self.wait(1)

    def win(self):
        self.clear_the_table()
        self.tap("Take Score")
        self.wait(3)

    def drop(self, name, data):
        self.turn("drop", [(name, memoryview(data))])
        self.wait(3)
