import io
from random import Random

import numpy as np
import pytest

from palmsim import Applet
from palmsim.drive.player import Player
from palmsim.drive.recorder import Recorder
from palmsim.drive.script import parse_script
from palmsim.events import Clipboard, Key, PenDown, PenMove, PenUp, Tick
from palmsim.session.catalog import find_applets
from palmsim.session.pacing import Pacer
from palmsim.session.python_file import manifest_of
from palmsim.session.session import Session
from palmsim.ui.form import Widget
from tests.inside import session_of


class Slider(Widget):
    def drag(self, form, x, y):
        self.value = x


class Mixer(Applet):
    def start(self):
        self.widgets = [Slider("Volume", (10, 50, 100, 10))]


def new_session():
    catalog = find_applets()
    catalog.applets.append(manifest_of(Mixer, "mixer"))
    return Session(catalog, strict=True)


class Live:
    def __init__(self, *words):
        self.session, self.file = new_session(), io.StringIO()
        self.device, self.recorder = self.session.device, Recorder(self.file, self.session)
        self.pacer = Pacer(self.session, listener=self.recorder.note)
        if words:
            self.recorder.write("open", *words)
            Player(self.session).open(*words)

    def send(self, *events):
        for event in events:
            self.pacer.send(event)

    def tap(self, name, ticks=8):
        """As a hand does: off centre, with a tremor, and taking time."""
        x, y = next(t.bounds.centre for t in self.device.targets() if t.name == name)
        self.send(Tick(50), PenDown(x + 2, y + 1), Tick(ticks), PenMove(x + 1, y + 1), PenUp())

    def lines(self):
        self.recorder.catch_up()
        return self.file.getvalue().splitlines()

    def replayed(self):
        self.recorder.catch_up()
        return self.replayed_so_far()

    def replayed_so_far(self):
        player = Player(new_session())
        for step in parse_script(self.file.getvalue(), "recording"):
            player.perform(step)
        return session_of(player).device


def test_the_dropped_half_of_a_double_tap_is_not_recorded():
    live = Live()
    x, y = next(t.bounds.centre for t in live.device.targets() if t.name == "Calc")
    for gesture in (PenDown(x, y), PenUp()) * 2:
        live.pacer.give(gesture)
    assert live.lines() == ['tap "Calc"']


def test_a_tap_on_a_named_thing_is_one_line():
    live = Live()
    for name in "PocketC", "Hat Trick 2.0", "Menu":
        live.tap(name)
    taps = ['tap "PocketC"', 'tap "Hat Trick 2.0"', 'tap "Menu"']
    assert live.lines() == [line for tap in taps for line in ("wait 0.58", tap)]


@pytest.mark.parametrize(("name", "ticks", "wait"), [("Calc", 90, "0.9"), ("Button 1", 8, "0.08")])
def test_a_press_whose_length_matters_keeps_it(name, ticks, wait):
    live = Live()
    live.tap(name, ticks)
    assert live.lines()[:3] == ["wait 0.5", f'down "{name}"', f"wait {wait}"]


def test_a_point_that_matters_stays_a_point():
    live = Live("mixer")
    live.tap("Volume")
    assert live.replayed().applet.widgets[0].value == 61


def test_the_clipboard_is_written_only_if_it_is_pasted():
    live = Live("memo")
    live.send(Clipboard("a password"))
    live.tap("New")
    live.send(Key("a"), Clipboard('one\n"two"\\n'), Tick(5), Key("ctrl+v"), Key("ctrl+v"))
    assert live.lines()[-4:] == [r'clipboard "one\n\"two\"\\n"', "wait 0.05", *["key ctrl+v"] * 2]
    assert "password" not in live.file.getvalue()
    assert np.array_equal(live.replayed().frame, live.device.frame)


@pytest.mark.parametrize("word", ["hattrick", "marbles", "memo", "prefs", "calc"])
@pytest.mark.parametrize("seed", range(3))
def test_any_play_replays_the_same_and_is_whole_at_every_moment(word, seed):
    live, random = Live(word), Random(seed)
    for _ in range(120):
        targets = live.device.targets()
        box = random.choice(targets[:-11] * 20 + targets).bounds
        x, y = box.x + random.randrange(box.width), box.y + random.randrange(box.height)
        live.send(PenDown(x, y), Tick(random.choice((0, 5, 12, 70))))
        live.send(PenMove(x + random.choice((0, 0, 1, 9)), y), PenUp())
        for letter in random.choice(("", "", "", "w", "12 a")):
            live.send(Tick(random.choice((0, 9, 60))), Key(letter))
        live.send(Tick(random.choice((0, 9, 60))))
        assert live.file.getvalue().endswith("\n")
    replay = live.replayed()
    assert any(line.startswith('tap "') for line in live.lines())
    assert np.array_equal(replay.frame, live.device.frame)
    assert repr(replay.applet.snapshot()) == repr(live.device.applet.snapshot())
    assert replay.ticks == live.device.ticks


def typing(live, text):
    for letter in text:
        live.send(Tick(17), Key(letter))
        assert np.array_equal(live.replayed_so_far().frame, live.device.frame)


@pytest.mark.parametrize("text", ["Ada", 'it\'s #1  "so" \\ ', "12"])
def test_typed_keys_become_one_line_that_is_always_up_to_date(text):
    live = Live("memo")
    live.tap("New")
    typing(live, text)
    *_, wait, typed = parse_script("\n".join(live.lines()), "recording")
    assert (wait[:2], typed[:2]) == (("wait", (17 * len(text) / 100,)), ("type", (text,)))


def test_keys_against_the_clock_keep_their_times():
    live = Live("hattrick", "play", "7")
    live.tap("Deal")
    typing(live, "t  ")
    assert live.lines()[-4:] == ["wait 0.17", "key space"] * 2


def test_a_title_is_tapped_and_recorded_by_name():
    live = Live("marbles", "play", "7")
    live.send(PenDown(9, 5), PenUp())
    assert live.lines()[-1] == 'tap "Marbles"'
    assert live.replayed().form_name == "MenuBar"
