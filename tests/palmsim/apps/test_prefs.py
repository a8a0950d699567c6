"""Prefs' General panel: each setting does what it says."""

from datetime import datetime

import pytest

from palmsim.drive import Stylus
from palmsim.events import Beamed
from palmsim.storage.databases import Databases
from tests.inside import session_of
from tests.palmsim.samples import palm_file


@pytest.fixture
def stylus():
    stylus = Stylus()
    stylus.tap("Prefs")
    return stylus


def tap(stylus, *names):
    for name in names:
        stylus.tap(name)


def is_awake(stylus):
    return session_of(stylus).device.appearance.awake


def run(stylus, folder, body):
    (folder / "a.pc").write_text(f"// Probe\nmain() {{ {body} }}")
    stylus.drop(folder / "a.pc")
    tap(stylus, "Button 3", "Compile...", "Probe", "Compile", "Execute")


def test_the_clock_is_set_runs_on_and_is_put_right(stylus):
    tap(stylus, "9:30 am", "Later", "Later", "Later", "Tens", "Earlier", "Minutes", "Earlier", "OK")
    tap(stylus, "12:29 am", "PM", "OK", "8/4/99", "Previous year", "Feb", "28")
    stylus.wait(60)
    assert {"12:30 pm", "2/28/98"} <= set(stylus.names())
    stylus.restart()
    assert stylus.applet.now == datetime(1998, 2, 28, 12, 30)
    assert stylus.applet.true_now() == datetime(1999, 8, 4, 9, 31)
    stylus.tap("Applications")
    stylus.expect("12:30 pm")
    tap(stylus, "Prefs", "12:30 pm", "Now", "2/28/98", "Today")
    assert stylus.applet.now == stylus.applet.true_now()


def test_cancel_leaves_the_clock(stylus):
    tap(stylus, "9:30 am", "PM", "Cancel", "8/4/99", "Jan", "Cancel")
    assert stylus.applet.now == stylus.applet.true_now()


def test_pocketc_reads_the_clock_but_what_is_stored_has_the_true_date(stylus, tmp_path):
    tap(stylus, "8/4/99", "Next year", "1")
    assert stylus.applet.scores.add(5).date == "1999-08-04"
    run(stylus, tmp_path, 'dbcreate("Log"); puts(date(0));')
    stylus.tap("Output")
    stylus.expect("20000801")
    header = Databases(session_of(stylus).memory)["Log"].header
    assert header.created.year == header.modified.year == 1999


def test_auto_off_waits_to_be_chosen_and_counts_from_the_last_use(stylus):
    stylus.wait(600)
    tap(stylus, "Never", "2 minutes")
    stylus.wait(119)
    stylus.key("down")
    stylus.wait(119)
    assert is_awake(stylus)
    stylus.wait(1)
    assert not is_awake(stylus)
    stylus.tap("Power")
    stylus.expect("2 minutes")
    stylus.restart()
    stylus.wait(120)
    assert not is_awake(stylus)


def test_with_no_case_a_tap_wakes_it_and_does_no_more(stylus):
    tap(stylus, "Never", "1 minute", "General", "Display", "Case", "Applications")
    stylus.wait(60)
    assert not is_awake(stylus)
    stylus.tap(25, 30)
    stylus.expect("Memo Pad")


@pytest.mark.parametrize(("call", "awake"), [("resetaot();", True), ("", False)])
def test_an_applet_can_put_auto_off_off(stylus, tmp_path, call, awake):
    tap(stylus, "Never", "1 minute")
    run(stylus, tmp_path, f"while (1) {{ sleep(20000); {call} }}")
    stylus.wait(90)
    assert is_awake(stylus) == awake


def test_the_alarm_has_its_own_volume(stylus, tmp_path):
    tap(stylus, "Medium", "Off", "Medium", "Low")
    session_of(stylus).take_tones()
    run(stylus, tmp_path, "beep(1); beep(5);")
    stylus.wait(3)
    heard = {(tone.hertz, tone.volume) for tone in session_of(stylus).take_tones() if tone.hertz}
    assert heard == {(2400, 0.25), (2000, 0.25)}


def test_a_beam_waits_until_beam_receive_is_on(stylus):
    tap(stylus, "On", "Off")
    session_of(stylus).send(Beamed("a.pdb", palm_file("Maps", b"north")))
    stylus.wait(5)
    tap(stylus, "Off", "On")
    stylus.expect('accept "Maps"')
