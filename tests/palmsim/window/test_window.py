import errno
import io
from itertools import count

import numpy as np
import pygame
import pytest
from PIL import Image

from games.common.commands import Request
from palmsim.drive.player import Player
from palmsim.drive.script import parse_script
from palmsim.drive.tour import Tour
from palmsim.events import UNSETTLED, Hurry, Open
from palmsim.render.overlays import caption_image
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from tests.palmsim.window.desktop import blur, click, down, key_down, key_up, motion, text, up


def deal(desktop):
    desktop.press(pygame.K_F5)
    desktop.wait(0.5)
    desktop.tap("Deal")
    desktop.device.send(Hurry(UNSETTLED))  # The clock starts as the last card lands.
    desktop.wait(2)
    return desktop.device.applet.game


@pytest.mark.parametrize("jump", [3, 600, 8 * 3600])
def test_a_stall_pauses_the_game_and_costs_no_time(desktop, jump):
    game = deal(desktop)
    desktop.clock.sleep(jump)
    desktop.step()
    assert "Paused" in desktop.text
    desktop.tap("Resume")
    desktop.wait(1)
    assert game.position.ticks == 300


def test_a_clock_set_back_neither_stops_the_game_nor_rewinds_it(desktop):
    game = deal(desktop)
    desktop.clock.sleep(-3600)
    desktop.step()
    desktop.wait(1)
    assert game.position.ticks == 300


def test_losing_focus_pauses_the_game(desktop):
    game = deal(desktop)
    desktop.step(blur())
    desktop.wait(5)
    assert game.position.ticks == 200


def test_a_recording_replays_to_the_same_screen(open_desktop):
    script = io.StringIO()
    desktop = open_desktop(record=script)
    deal(desktop)
    desktop.step(key_down(pygame.K_SPACE), text(" "), key_up(pygame.K_SPACE), blur())
    desktop.tap("Resume", "draw", "Find")
    desktop.step(text('"#\\é'))
    desktop.wait(0.75)
    desktop.recorder.catch_up()
    player = Player(Session(find_applets()))
    for step in parse_script(script.getvalue(), "recording"):
        player.perform(step)
    assert '"#\\é' in desktop.text
    assert (player.frame == desktop.device.frame).all()


def test_f9_saves_pictures_and_overwrites_nothing(open_desktop, tmp_path, capsys):
    desktop = open_desktop(scale=1, case=True)
    (tmp_path / "palmsim-001.png").write_text("mine")
    for mod, name, size in ((0, "002", (238, 350)), (pygame.KMOD_LSHIFT, "003", (160, 160))):
        desktop.press(pygame.K_F9, mod)
        desktop.finish_saving()
        path = tmp_path / f"palmsim-{name}.png"
        assert capsys.readouterr().out == f"Saved {path}\n"
        with Image.open(path) as picture:
            assert picture.size == size
            assert picture.getpixel((0, 0))[3] == (255 if mod else 0)
    assert (tmp_path / "palmsim-001.png").read_text() == "mine"


def test_f10_films_in_real_time(desktop, tmp_path):
    desktop.press(pygame.K_F10, pygame.KMOD_LSHIFT)
    desktop.wait(1)
    desktop.tap("Calc")
    desktop.wait(1)
    desktop.press(pygame.K_F10)
    desktop.finish_saving()
    with Image.open(tmp_path / "palmsim-001.gif") as film:
        lengths = [film.seek(n) or film.info["duration"] for n in range(film.n_frames)]
    assert (lengths[0], sum(lengths)) == (1000, 2000)


def tours(desktop, script, *, before_each=lambda number: None, hurried=False):
    for number in count():
        before_each(number)
        yield Tour(desktop.session, parse_script(script, "tour"), hurried=hurried)


def post(*events):
    for event in events:
        pygame.event.post(event)


def test_a_tour_loops_until_escape(desktop):
    def escape_from_the_third(number):
        assert number < 3
        if number == 2:
            post(key_down(pygame.K_ESCAPE))

    start = desktop.clock.now
    desktop.window.run(tours(desktop, "wait 0.5", before_each=escape_from_the_third))
    assert desktop.clock.now - start == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("by", "running"), [("click", "launcher"), ("key", "prefs")])
def test_a_click_hands_over_and_taps_nothing_but_a_key_counts(desktop, by, running):
    post(*click(desktop.place("Prefs")) if by == "click" else [key_down(pygame.K_F8)])
    post(pygame.event.Event(pygame.QUIT))
    desktop.window.run(tours(desktop, "wait 1\nopen calc\nwait 9"))
    desktop.wait(2)
    assert desktop.running == running


def test_the_keys_steer_a_tour_and_the_note_says_how(desktop):
    desktop.window._pacer.play(tours(desktop, "wait 1\nopen calc\nwait 9"))
    desktop.step(key_down(pygame.K_SPACE), text(" "), key_up(pygame.K_SPACE))
    assert desktop.note.startswith("Paused")
    desktop.wait(9)
    assert (desktop.running, desktop.note) == ("launcher", "")
    desktop.press(pygame.K_RIGHT)
    desktop.wait(2)
    assert desktop.running == "calc"
    desktop.step(key_down(pygame.K_l), text("l"), key_up(pygame.K_l))
    assert desktop.note.endswith("L stops looping")


def test_a_caption_gets_room_under_the_handheld(desktop):
    desktop.wait(7)
    before = desktop.pixels
    desktop.window._pacer.play(tours(desktop, 'caption "Hello"\nwait 9'))
    desktop.wait(1)
    strip = caption_image("Hello", 320, 2)[..., :3]
    assert (desktop.pixels[440:][: len(strip)] == strip).all()
    assert (desktop.pixels[:100] == before[:100]).all()


def test_a_longer_caption_gets_more_room(desktop):
    long = "word " * 20
    desktop.window._pacer.play(tours(desktop, f'caption Hi\nwait 0.5\ncaption "{long}"\nwait 9'))
    desktop.wait(7)
    strip = caption_image(long, 320, 2)[..., :3]
    assert np.array_equal(desktop.pixels[440:], strip)


def test_a_clicker_steps_a_tour_with_no_words_on_show(desktop):
    desktop.window._pacer.play(tours(desktop, "wait 1\nopen calc\nwait 1\nopen prefs\nwait 9"))
    for key in pygame.K_PAGEDOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_PAGEDOWN:
        desktop.press(key)
    assert (desktop.running, desktop.note) == ("prefs", "")
    desktop.press(pygame.K_F1)
    assert desktop.note.startswith("Paused")


def test_a_step_of_a_tour_ends_on_a_finished_screen(desktop):
    desktop.window._pacer.play(tours(desktop, "wait 1\nopen hattrick\ncaption A\nwait 2\ntap Deal"))
    desktop.press(pygame.K_RIGHT)
    desktop.wait(9)
    assert "Deal" in desktop.text


def test_a_new_note_shows_though_the_mouse_rests_on_a_button(desktop):
    desktop.step(motion(desktop.place("Menu")))
    desktop.wait(1)
    desktop.press(pygame.K_F9)
    desktop.finish_saving()
    desktop.step()
    assert desktop.note.startswith("Saved")


def write_an_l(desktop):
    stroke = [desktop.place(point) for point in [(50, 172), (50, 190), (50, 207), (70, 207)]]
    desktop.step(down(stroke[0]))
    for point in stroke:
        desktop.wait(0.25)
        desktop.step(motion(point))
    return up(stroke[-1])


def test_ink_follows_the_pen_and_fades(desktop):
    desktop.wait(7)
    x, y = desktop.place((50, 185))
    blank = desktop.pixels[y, x]
    lift = write_an_l(desktop)
    assert (desktop.pixels[y, x] < blank / 2).all()
    desktop.step(lift)
    desktop.wait(3)
    assert (desktop.pixels[y, x] == blank).all()


def test_f10_films_the_stylus_and_its_ink(desktop):
    desktop.press(pygame.K_F10)
    desktop.step(write_an_l(desktop))
    desktop.wait(2)
    scenes = [scene for _, scene in desktop.window._pictures.film._shots.values()]
    drawn = [
        (scene.stylus, scene.ink.points[-1]) for scene in scenes if scene.touching and scene.ink
    ]
    assert drawn[-3:] == [(point, point) for point in [(50, 190), (50, 207), (70, 207)]]
    assert scenes[-1].stylus is None


def test_pictures_take_the_first_free_numbers_and_overwrite_nothing(desktop, tmp_path):
    (tmp_path / "palmsim-001.png").write_text("kept")
    (tmp_path / "palmsim-003.png").mkdir()
    for _ in range(3):
        desktop.press(pygame.K_F9)
    desktop.finish_saving()
    assert {path.stem for path in tmp_path.iterdir()} == {f"palmsim-00{n}" for n in range(1, 6)}
    assert (tmp_path / "palmsim-001.png").read_text() == "kept"


def test_a_picture_that_cannot_be_saved_is_named_and_leaves_no_stub(desktop, tmp_path, monkeypatch):
    def fill_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr("palmsim.storage.files._sync", fill_disk)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    desktop.press(pygame.K_F9)
    desktop.finish_saving()
    desktop.step()
    assert desktop.note == f"Cannot save {tmp_path / 'palmsim-001.png'}: No space left"
    assert list(tmp_path.iterdir()) == []


def test_only_a_tour_holds_off_the_screensaver(desktop):
    allowed = [pygame.display.get_allow_screensaver()]
    desktop.window.run(iter([Tour(desktop.session, parse_script("wait 0.1", "tour"))]))
    assert [*allowed, pygame.display.get_allow_screensaver()] == [True, False]


def test_ghosts_fade_in_a_tour_that_lets_no_time_pass(desktop):
    steps = parse_script("open calc" + "\nwait 1" * 5, "tour")
    desktop.window.run(iter([Tour(desktop.session, steps, hurried=True)]))
    assert desktop.running == "calc"
    assert desktop.display.lcd.settled


def test_a_tap_meant_for_the_pile_as_time_runs_out_leaves_the_result_up(desktop):
    deal(desktop)
    desktop.wait(82.25)
    desktop.tap("Retry")
    assert "Time's Up" in desktop.text
    desktop.wait(3)
    desktop.tap("Retry")
    assert "Deal" in desktop.text


def test_a_doubled_enter_on_the_last_group_leaves_the_result_showing(desktop):
    desktop.session.send(Open("marbles", Request(text="AAB")))
    for key in pygame.K_LEFT, pygame.K_RETURN, pygame.K_RETURN:
        desktop.press(key)
    desktop.wait(1)
    assert "Game Over" in desktop.text
    desktop.press(pygame.K_RETURN)
    assert "Game Over" not in desktop.text


def test_only_ctrl_q_quits_a_kiosk_and_it_takes_no_picture(desktop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desktop.window._pacer.play(
        iter([Tour(desktop.session, parse_script("wait 9", ""), kiosk=True)])
    )
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    for key in pygame.K_ESCAPE, pygame.K_F9:
        desktop.press(key)
    assert (desktop.window._open, list(tmp_path.rglob("*.png"))) == (True, [])
    desktop.press(pygame.K_q, mod=pygame.KMOD_CTRL)
    assert not desktop.window._open


def test_left_goes_back_one_caption_though_it_repeats_while_the_tour_replays(desktop):
    script = "".join(f"caption {caption}\nwait 1\n" for caption in "ABCD")
    desktop.window._pacer.play(tours(desktop, script))
    desktop.wait(3.5)
    for _ in range(3):
        desktop.step(key_down(pygame.K_LEFT))
    assert desktop.window._pacer.scene.caption == "C"
