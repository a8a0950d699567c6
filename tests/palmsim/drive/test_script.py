import io
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from palmsim.drive import InputError
from palmsim.drive.player import Player
from palmsim.drive.recorder import Recorder
from palmsim.drive.script import Step, format_script, parse_script, read_script
from palmsim.drive.tour import Tour
from palmsim.events import FocusLost, Key, Open, PenDown, PenMove, PenUp, Tick
from palmsim.graphics.art import read_asset
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session

ECHO = """\
from palmsim import Applet

class Echo(Applet):
    def key(self, name):
        print(name)
"""
TAKE_SCORE = 'open hattrick play 7\ntap Deal\ntap "Take Score"\nexpect "10,700"\n'


@pytest.mark.parametrize(
    ("script", "encoding"),
    [
        (TAKE_SCORE, "utf-8"),
        (TAKE_SCORE.replace("\n", "  \r\n\r\n"), "utf-16"),
        (
            "# title\n" + TAKE_SCORE.replace("tap ", "\tTap\t").replace("\n", " # why\n"),
            "utf-8-sig",
        ),
        ("open hattrick play 7\ntap deal\ntap “Take Score”\nexpect “10,700”", "cp1252"),
        (TAKE_SCORE.replace('"', ""), "utf-8"),
    ],
)
def test_scripts_as_people_save_them(run, script, encoding):
    assert run(script, encoding=encoding) == (0, "", "")


def test_text_prints_what_is_behind_a_dialog_too(run):
    _, out, _ = run("tap Find\ntext")
    assert {"9:30 am", "PocketC", "Find:", "Cancel"} <= set(out.splitlines())


def test_a_failed_expect_is_status_1_and_says_what_is_there(run):
    status, _, err = run("\nexpect Nothing")
    assert status == 1
    assert 's.txt, line 2: "Nothing" is not on the screen, which says: "9:30 am"' in err


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("jump", "'jump' is not a step"),
        ("tap", "needs something"),
        ("tap 1 2 3", "whole numbers"),
        ("tap 900 900", "off the handheld"),
        ("tap Exeute", '"Calc", "Graffiti", "Hat Trick"'),
        ('tap "Calc', "no closing quotation"),
        ("move 1.5 2", "whole numbers"),
        ("up 3", "takes nothing"),
        ("key esc", "is not a key"),
        (f'type "{"x" * 10_000}"', "limit of 10,000"),
        (r'clipboard "a\nb" c', "one pair of double quotes"),
        ("key hyper", "is not a key"),
        ("wait -1", "number of seconds"),
        ("wait nan", "number of seconds"),
        ("wait 3601", "limit of 1 hour"),
        ("open chess", "hattrick, marbles"),
        ("open hattrick solve 7", "only 'play'"),
        ("open hattrick play gone.txt", "gone.txt"),
        ("open marbles play 7 --level x", "--level"),
        ("shot no/such/folder.png", "cannot write"),
    ],
)
def test_a_bad_step_is_status_2_with_its_place_and_cause(run, script, cause):
    status, _, err = run("wait 1\n" + script)
    assert status == 2
    assert "s.txt, line 2: " in err
    assert cause in err
    assert "Traceback" not in err


def test_a_script_past_the_limit_is_refused(run):
    status, _, err = run("#" * (8 * 2**20 + 1))
    assert (status, "8 MiB" in err) == (2, True)


def test_shot_is_the_bare_screen_with_paper_255(run):
    run("shot s.png")
    picture = Image.open("s.png")
    assert (picture.mode, picture.size) == ("L", (160, 160))
    assert (picture.getpixel((80, 150)), picture.getpixel((80, 13))) == (255, 0)


def test_a_gif_lasts_as_long_as_its_script(run):
    script = "wait 1\ntap PocketC\nwait 1"
    assert run(script, "--gif", "t.gif", "--no-case", "--scale", "1")[0] == 0
    gif, total = Image.open("t.gif"), 0
    for frame in range(gif.n_frames):
        gif.seek(frame)
        total += gif.info["duration"]
    assert (gif.size, total) == ((160, 220), 2000)


def test_run_leaves_the_users_data_alone(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    assert run(TAKE_SCORE)[0] == 0
    assert not (tmp_path / "home").exists()


@given(st.text())
def test_any_text_parses_or_raises_our_error(text):
    for script in text, f"tap {text}", f"key {text}", f"wait {text}":
        try:
            steps = parse_script(script, "s")
        except InputError:
            continue
        assert all(step.place.startswith("s, line ") for step in steps)


@given(st.text(min_size=1).filter(str.isprintable))
def test_text_stays_text_when_a_script_is_written(text):
    [step] = parse_script(format_script([Step("type", (text,))]), "s")
    assert step.arguments == (text,)


points = st.tuples(st.integers(0, 159), st.integers(0, 219))
events = st.one_of(
    points.map(lambda point: [PenDown(*point), PenUp()]),
    points.map(lambda point: [PenMove(*point)]),
    st.sampled_from([" ", "#", '"', "\\", "enter", "ctrl+h", "find", "k"]).map(lambda k: [Key(k)]),
    st.integers(0, 300).map(lambda ticks: [Tick(ticks // 2), Tick(ticks)]),
    st.just([FocusLost()]),
)


@given(st.sampled_from(["hattrick", "marbles"]), st.lists(events, max_size=20))
def test_a_recording_replays_to_the_same_frame(word, bursts):
    live, replay, file = Session(find_applets()), Session(find_applets()), io.StringIO()
    recorder = Recorder(file, live)
    recorder.write("open", word)
    live.send(Open(word))
    for event in (event for burst in bursts for event in burst):
        recorder.note(event)
        live.send(event)
    recorder.catch_up()
    player = Player(replay)
    for step in parse_script(file.getvalue(), "recording"):
        player.perform(step)
    assert np.array_equal(live.device.frame, replay.device.frame)


def test_the_demo_wins_both_games_and_runs_a_memo_in_about_a_minute():
    steps = parse_script(read_asset("demo.txt"), "demo")
    assert [step.arguments for step in steps if step.verb == "expect"] == [
        ("Table Cleared!",),
        ("Ada",),
        ("Streak: 1 day",),
        ("Board 2",),
        ("New Trouble",),
        ("Clear",),
    ]
    tour, lit = Tour(Session(find_applets(), strict=True), steps), False
    while not tour.finished:
        tour.advance(37)
        lit |= tour.scene.lit
    assert lit
    assert 45 <= tour.device.ticks / 100 <= 75


@pytest.mark.parametrize(
    ("line", "text"),
    [("run#1.png", "run#1.png"), ("a #b", "a"), ('"a #b" # it\'s', "a #b"), (r"\#7 #", "#7")],
)
def test_a_comment_starts_only_where_a_word_would(line, text):
    assert parse_script(f"type {line}", "s")[0].arguments == (text,)


def test_a_run_that_cannot_save_says_so_once(run):
    status, _, err = run(TAKE_SCORE, "--data-dir", "s.txt/data")
    assert (status, err.count("The data folder cannot be used")) == (0, 1)


@pytest.mark.parametrize(
    "step",
    ["", "key", "tap", "expect", "open", "open hattrick", "open marbles play", "shot", "shot a --"],
)
def test_an_error_does_not_repeat_a_huge_word(run, step):
    status, _, err = run(f"{step} {'x' * 9_000}".replace("-- ", "--"))
    assert status
    assert 0 < len(err) < 2500


def test_a_long_script_is_checked_whole_but_not_held_as_steps(tmp_path):
    (tmp_path / "s.txt").write_text("key a\n" * 20_000)
    script = read_script(str(tmp_path / "s.txt"))
    tracemalloc.start()
    count = sum(1 for _ in script)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (count, peak < 50_000) == (20_000, True)
    (tmp_path / "s.txt").write_text("key a\njump")
    with pytest.raises(InputError, match="line 2"):
        read_script(str(tmp_path / "s.txt"))


def test_a_joiner_is_text(run):
    Path("echo.py").write_text(ECHO)
    script = "open echo\ntype a\u200cb\nkey \u200d"
    assert run(script, "--applet", "echo.py") == (0, "a\n\u200c\nb\n\u200d\n", "")


def test_the_clipboard_is_pasted_with_its_line_breaks(run):
    script = 'open memo\ntap New\nclipboard "Eggs\\nMilk"\nkey ctrl+v\ntext'
    assert {"Eggs", "Milk"} <= set(run(script)[1].splitlines())


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("applet", 'Installed "Specimen"'),
        ("zip", 'Installed "Specimen"'),
        ("text", 'Added the memo "Shopping"'),
        ("source", "Added the memo"),
        ("applet 1", "HotSync Problem"),
    ],
)
def test_a_specimen_is_dropped(run, words, outcome):
    assert run(f"specimen {words}\nexpect '{outcome}'") == (0, "", "")
