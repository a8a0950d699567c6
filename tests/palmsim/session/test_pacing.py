"""What every host gets: a pace, stalls and the pause after a result, and no need of a disk."""

import subprocess
import sys

from palmsim.drive.player import Player
from palmsim.drive.script import parse_script
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session


def after(script):
    player = Player(Session(find_applets(), strict=True))
    for step in parse_script(script.replace(";", "\n"), "test"):
        player.perform(step)
    return player.stylus


def test_a_stall_pauses_the_game_where_a_wait_does_not():
    assert "Paused" in after("open hattrick play 7; tap Deal; lag 1.01").text()
    assert "83" in after("open hattrick play 7; tap Deal; lag 1").text()
    assert "79" in after("open hattrick play 7; tap Deal; wait 5").text()


def test_time_slows_down_while_a_solver_runs():
    script = "open hattrick play 7; tap Deal; type '" + " " * 23 + "'; key ctrl+h; lag 0.5"
    assert after(script).applet.ticks == 1


def test_a_person_is_ignored_just_after_a_result_and_a_script_never():
    ended = "open hattrick play 7; tap Deal; wait 84.49"
    x, y = after(ended)._locate("Retry")
    assert "Time's Up" in after(f"{ended}; click {x} {y}").text()
    assert "Deal" in after(f"{ended}; wait 0.01; click {x} {y}").text()
    assert "Deal" in after(f"{ended}; tap {x} {y}").text()
    assert "Deal" in after(f"{ended}; restart; click {x} {y}").text()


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
