"""Tours: their captions, their films, and a watcher's keys."""

from math import inf

import numpy as np
import pytest
from PIL import Image, ImageSequence

from palmsim.drive import Stylus
from palmsim.drive.script import parse_script
from palmsim.drive.tour import Tour, demo_tour, film
from palmsim.errors import InputError
from palmsim.events import Key, PenDown, PenUp
from palmsim.hotsync.desktop import DiskStorage
from palmsim.session.catalog import find_applets
from palmsim.session.presenter import Presenter
from palmsim.session.session import Session

TALK = "wait 1; caption One; wait 2; down Calculator; wait 0.2; up; wait 1; caption ''; wait 1"
SPACE, LEFT, RIGHT, LOOP = Key(" "), Key("left"), Key("right"), Key("l")


def new_session():
    return Session(find_applets(), strict=True)


def tour(script):
    steps = parse_script(script.replace(";", "\n"), "test")
    return Tour(new_session(), steps, new_session=new_session)


def watching(performance):
    pacer = Presenter(performance.session)
    pacer.play(iter([performance]))
    return pacer


def watch(pacer, seconds):
    for _ in range(round(seconds * 10)):
        pacer.let_pass(10)
    return pacer.session.device.ticks, pacer.scene.caption


def frames(script, tmp_path):
    film(tour(script), tmp_path / "tour.gif", 1)
    with Image.open(tmp_path / "tour.gif") as gif:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]


def test_space_holds_a_tour_and_lets_it_go_on():
    pacer = watching(tour(TALK))
    assert watch(pacer, 1.5) == (150, "One")
    assert pacer.give(SPACE).startswith("Paused")
    assert watch(pacer, 9) == (150, "One")
    assert pacer.rest(0) == inf
    assert pacer.status.startswith("Paused")
    assert pacer.give(SPACE).startswith("Space pauses")
    assert watch(pacer, 3) == (450, "")


def test_right_plays_one_caption_or_whole_stroke_and_waits():
    pacer, stops = watching(tour(TALK)), []
    for _ in range(3):
        pacer.give(RIGHT)
        stops.append((*watch(pacer, 9), pacer.session.device.running == "launcher"))
    assert stops == [(300, "One", True), (420, "One", False), (520, "", False)]
    assert not pacer.ended
    pacer.give(RIGHT)
    assert pacer.ended


def test_hasty_stepping_loses_none_of_the_scripts_time():
    pacer = watching(tour(TALK))
    for _ in range(4):
        pacer.give(RIGHT)
    assert pacer.session.device.ticks == 520


def test_a_loop_starts_again_on_a_fresh_handheld_until_it_is_turned_off():
    pacer = watching(tour(TALK))
    assert pacer.give(LOOP).endswith("L stops looping")
    assert watch(pacer, 5.2 + 1.5) == (150, "One")
    assert pacer.session.device.running == "launcher"
    pacer.give(LOOP)
    watch(pacer, 4)
    assert pacer.ended


def test_the_demo_loops_unasked():
    assert watching(demo_tour(new_session)).looping


@pytest.mark.parametrize("gesture", [Key("a"), Key("up"), PenDown(5, 5)])
def test_any_other_input_takes_over(gesture):
    pacer = watching(tour(TALK))
    watch(pacer, 1.5)
    pacer.give(SPACE)
    assert pacer.give(PenUp()) is None
    assert pacer.give(gesture).startswith("Over to you")
    assert (pacer.tour, pacer.status, watch(pacer, 1)) == (None, "", (250, ""))


@pytest.mark.parametrize(
    ("gesture", "word"),
    [(Key("calculator"), "calc"), (PenDown(150, 260), "prefs"), (PenDown(145, 175), "launcher")],
)
def test_a_key_or_a_hard_button_that_takes_over_counts_too(gesture, word):
    pacer = watching(tour(TALK))
    pacer.give(gesture)
    pacer.give(PenUp())
    assert pacer.session.device.running == word


@pytest.mark.parametrize("seconds", [2, 6])
def test_a_handheld_that_waited_comes_back_untouched_and_with_the_right_time(seconds):
    own = new_session()
    pacer = Presenter(own)
    pacer.play(iter([tour(TALK)]), come_back=True)
    for halves in range(1, 2 * seconds + 1):
        pacer.catch_up(halves / 2)
    if pacer.tour:
        pacer.give(Key("calculator"))
    assert (pacer.session, pacer.ended) == (own, False)
    assert (own.device.running, own.device.ticks) == ("launcher", 100 * seconds)


def test_a_film_has_a_strip_only_if_it_has_a_caption(tmp_path):
    assert frames("wait 0.1; caption ''; wait 0.1", tmp_path)[0].shape == (350, 238, 3)
    script = f"wait 0.1; caption Hello; wait 0.1; caption {'many words ' * 6}; wait 0.1"
    none, short, long = (frame[350:] for frame in frames(script, tmp_path))
    assert len(none) == 30
    assert none.min() > 200
    assert short[:15].min() < 50 < 200 < short[15:].min()
    assert long[15:].min() < 50


def test_a_caption_has_a_limit():
    with pytest.raises(InputError, match="line 1: caption: over the limit of 200"):
        tour("caption " + "a" * 201)


def test_ink_follows_the_gliding_stylus():
    writing = tour("down 40 200; move 50 170; wait 0.3; move 70 200; up")
    writing.advance(9)
    scene = writing.scene
    assert scene.ink.points == ((40, 200), (50, 170), tuple(map(round, scene.stylus)))
    assert 50 < scene.stylus[0] < 70


def test_a_tour_writes_with_ink_as_one_cue_and_just_as_a_script_does():
    pacer, inked = watching(tour("open memo; tap New; write 'Hi, 5'; caption Done; wait 1")), 0
    for _ in range(3):
        pacer.give(RIGHT)
    for _ in range(900):
        pacer.let_pass(1)
        inked += bool(pacer.scene.ink and pacer.scene.touching)
    stylus = Stylus()
    stylus.open("memo")
    stylus.tap("New")
    stylus.write("Hi, 5")
    assert (inked > 80, pacer.scene.caption) == (True, "")
    assert np.array_equal(pacer.scene.frame, stylus.frame)
    assert pacer.session.device.ticks == stylus.applet.ticks


SLIDES = "caption One; wait 1; open marbles; caption Two; wait 1; tap 0,9; caption Three; wait 2"


@pytest.mark.parametrize("back", [LEFT, Key("pageup")])
def test_left_goes_back_a_caption_at_a_time_and_the_tour_goes_on_the_same(back):
    straight, pacer = watching(tour(SLIDES)), watching(tour(SLIDES))
    watch(straight, 3.5)
    watch(pacer, 2.5)
    for stop in (200, "Two"), (100, "One"), (100, "One"):
        pacer.give(back)
        assert watch(pacer, 9) == stop
    pacer.give(SPACE)
    assert watch(pacer, 2.5) == (350, "Three")
    assert np.array_equal(pacer.scene.frame, straight.scene.frame)


@pytest.mark.parametrize("paused", [False, True])
def test_one_key_rejoins_the_tour_where_it_was(paused):
    pacer = watching(tour(SLIDES))
    watch(pacer, 2.5)
    if paused:
        pacer.give(SPACE)
    before = pacer.scene
    pacer.give(Key("calculator"))
    watch(pacer, 3)
    pacer.give(Key("ctrl+j"))
    assert np.array_equal(pacer.scene.frame, before.frame)
    assert watch(pacer, 1) == (250 if paused else 350, "Three")


def test_going_back_saves_nothing_twice_and_takes_no_picture_again(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with Stylus(data_dir=tmp_path) as stylus:
        stylus.open("memo")
        stylus.type("Old")
        stylus.key("escape")
    memo = "open memo; expect Old; tap New; type {}; tap Done; wait 1"
    script = f"caption A; {memo.format('First')}; shot a.png; text; caption B; wait 1; "
    session = Session(find_applets(), DiskStorage(tmp_path), strict=True)
    steps = parse_script((script + memo.format("Last")).replace(";", "\n"), "test")
    pacer = watching(Tour(session, steps))
    watch(pacer, 1.5)
    (tmp_path / "a.png").unlink()
    pacer.give(LEFT)
    assert not any("First" in text for text, _ in pacer.session.device.screen.strings)
    pacer.give(SPACE)
    watch(pacer, 5)
    session.close()
    assert (pacer.ended, (tmp_path / "a.png").exists()) == (True, False)
    assert capsys.readouterr().out.count("First") == 1
    with Stylus(data_dir=tmp_path) as stylus:
        stylus.open("memo")
        assert [stylus.names().count(name) for name in ("Old", "First", "Last")] == [1, 1, 1]


@pytest.mark.parametrize("gesture", [Key("calculator"), SPACE, LOOP, Key("escape")])
def test_a_kiosk_starts_afresh_after_a_minutes_quiet(gesture):
    steps = parse_script(SLIDES.replace(";", "\n"), "test")
    pacer = watching(Tour(new_session(), steps, new_session=new_session, kiosk=True))
    assert watch(pacer, 4 + 1.5) == (150, "Two")
    pacer.give(gesture)
    visited = pacer.session
    watch(pacer, 50)
    pacer.give(PenUp())
    watch(pacer, 59.9)
    assert pacer.session is visited
    assert watch(pacer, 0.1 + 4 + 0.5) == (50, "One")


def test_going_back_past_a_file_that_has_gone_does_not_end_the_talk(tmp_path):
    (note := tmp_path / "note.txt").write_text("Milk")
    script = f"caption A; drop '{note}'; wait 1; expect Added; tap OK; caption B; wait 2"
    pacer = watching(tour(script))
    watch(pacer, 1.5)
    note.unlink()
    pacer.give(LEFT)
    pacer.give(SPACE)
    assert watch(pacer, 2) == (200, "B")
