"""Tours: their captions, their films, and a watcher's keys."""

from math import inf

import numpy as np
import pytest
from PIL import Image, ImageSequence

from palmsim.drive.script import parse_script
from palmsim.drive.tour import Tour, demo_tour, film
from palmsim.errors import InputError
from palmsim.events import Key, PenDown, PenUp
from palmsim.session.catalog import find_applets
from palmsim.session.pacing import Pacer
from palmsim.session.session import Session

TALK = "wait 1; caption One; wait 2; down Calculator; wait 0.2; up; wait 1; caption ''; wait 1"
SPACE, RIGHT, LOOP = Key(" "), Key("right"), Key("l")


def new_session():
    return Session(find_applets(), strict=True)


def tour(script):
    steps = parse_script(script.replace(";", "\n"), "test")
    return Tour(new_session(), steps, new_session=new_session)


def watching(performance):
    pacer = Pacer(performance.session)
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


@pytest.mark.parametrize("gesture", [Key("a"), Key("left"), PenDown(5, 5)])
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
    pacer = Pacer(own)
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
