"""What every host gets: a pace, stalls and the pause after a result, and no need of a disk."""

import subprocess
import sys
from datetime import datetime, timedelta

import pytest

from palmsim.drive.player import Player
from palmsim.drive.script import parse_script
from palmsim.drive.tour import demo_tour
from palmsim.events import Open, PenDown, PenMove, PenUp
from palmsim.session.catalog import find_applets
from palmsim.session.pacing import Pacer
from palmsim.session.presenter import Presenter
from palmsim.session.session import Session
from tests.inside import session_of


def after(script):
    player = Player(Session(find_applets(), strict=True))
    for step in parse_script(script.replace(";", "\n"), "test"):
        player.perform(step)
    return player


def test_a_stall_pauses_the_game_where_a_wait_does_not():
    assert "Paused" in after("open hattrick play 7; tap Deal; lag 1.01").text()
    assert "83" in after("open hattrick play 7; tap Deal; wait 0.15; lag 1").text()
    assert "79" in after("open hattrick play 7; tap Deal; wait 5.15").text()


def test_time_slows_down_while_a_solver_runs():
    script = "open hattrick play 7; tap Deal; type '" + " " * 23 + "'; key ctrl+h; lag 0.5"
    assert after(script).applet.ticks == 1


def test_a_person_is_ignored_just_after_a_result_and_a_script_never():
    ended = "open hattrick play 7; tap Deal; wait 84.64"
    x, y = after(ended)._locate("Retry")
    assert "Time's Up" in after(f"{ended}; click {x} {y}").text()
    assert "Deal" in after(f"{ended}; wait 0.01; click {x} {y}").text()
    assert "Deal" in after(f"{ended}; tap {x} {y}").text()
    assert "Deal" in after(f"{ended}; restart; click {x} {y}").text()


class Hand:
    """A person at a host that keeps to the pacer's rests."""

    def __init__(self, script=""):
        self.heard, self.now = [], 0
        self.stylus = after(script)
        self.pacer = Presenter(session_of(self.stylus), listener=self.heard.append)

    def tap(self, x, y, *, then=0.15, taking=0.0):
        """Whether any of the stroke reached the handheld."""
        self.heard.clear()
        for gesture in PenDown(x, y), PenMove(x + 1, y), PenUp():
            self.pacer.give(gesture)
        reached = bool(self.heard)
        for seconds in taking, then:
            self.now += seconds
            self.pacer.catch_up(self.now)
        return reached


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("", "Calc"),
        ("open marbles; key menu", "New Game"),
        ("open marbles; key ctrl+o", "Cancel"),
        ("open hattrick play 7", "Deal"),
        ("open hattrick", "Today's"),
        ("open marbles", "Troubles"),
        ("open hattrick play 7; tap Deal; blur", "Resume"),
    ],
)
def test_the_second_half_of_a_double_tap_never_lands_on_a_new_screen(script, name):
    for then, taking, aside, lands in (
        (0.15, 0, 3, False),
        (0.15, 0.7, 0, False),
        (0.45, 0, 0, True),
        (0.15, 0, 20, True),
    ):
        hand = Hand(script)
        x, y = hand.stylus._locate(name)
        assert hand.tap(x, y, then=then, taking=taking)
        assert hand.tap(x + aside, y) == lands


@pytest.mark.parametrize(
    ("script", "place"),
    [
        ("open calc", (20, 80)),
        ("open marbles play 7", (20, 135)),
        ("open hattrick play 7; tap Deal", (68, 120)),
    ],
)
def test_quick_taps_on_an_unchanged_screen_all_count(script, place):
    hand = Hand(script)
    assert all(hand.tap(*place, then=0.05) for _ in range(4))


@pytest.mark.parametrize("come_back", [False, True])
def test_a_double_tap_that_ends_a_tour_does_no_more(come_back):
    hand = Hand("open marbles play 7")
    hand.pacer.play(
        iter([demo_tour(lambda **setup: Session(find_applets(), **setup))]), come_back=come_back
    )
    hand.tap(20, 135)
    assert not hand.pacer.tour
    assert not hand.tap(20, 135, then=0.3)
    assert hand.tap(20, 135)


@pytest.mark.parametrize("gap", [0.9, 86400, -3600])
def test_the_date_keeps_up_with_the_host_though_ticks_are_let_go(gap):
    start = datetime(2026, 1, 14, 23, 59)
    session = Session(find_applets(), start=start)
    session.send(Open("calc"))
    session.device.top_form.works_every_tick = True
    session.device.top_form.every(1, lambda: None)
    pacer = Pacer(session, start.timestamp())
    for frame in range(1, 6):
        pacer.catch_up(start.timestamp() + gap * frame)
    assert session.device.ticks < 50
    assert abs(session.device.now - start - timedelta(seconds=5 * gap)) <= timedelta(seconds=1)


def test_a_session_needs_no_thread_or_lock():
    code = """
import sys, threading
from palmsim.events import Open
from palmsim.session.catalog import find_applets
from palmsim.session.pacing import Pacer
from palmsim.session.session import Session
pacer = Pacer(Session(find_applets()))
pacer.send(Open("marbles"))
pacer.catch_up(0.5)
print(threading.active_count(), {"filelock", "palmsim.storage.saver", "pygame"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1 set()"
