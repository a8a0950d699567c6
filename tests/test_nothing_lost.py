"""Kills, a second handheld on the folder, and the data of an earlier release."""

import multiprocessing
import shutil
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
from palmsim.storage.folder import DataFolder

from palmsim.drive import Stylus
from palmsim.session.catalog import find_applets
from palmsim.storage.memory import Memory
from palmsim.storage.settings import Settings
from tests.games import victim
from tests.games.playing import opened, press, records, shows, table, tap, win_hattrick

KILLS_A_GAME = 100
PATIENCE = 60  # Seconds. Only a failure waits this long.
PRELOADED = [  # Importing these in every child would take longer than its whole life.
    "pytest",
    "filelock",
    "palmsim.hotsync.desktop",
    "palmsim.apps.launcher",
    "games.hattrick.manifest",
    "games.hattrick.applet",
    "games.marbles.applet",
    victim.__name__,
]


@contextmanager
def child(target, *arguments):
    """A process that is killed on leaving the block. What it had sent can still be read."""
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload(PRELOADED)
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(*arguments, theirs))
    process.start()
    theirs.close()
    try:
        yield ours
        assert process.is_alive()
    finally:
        process.kill()
        process.join()


def receive(pipe):
    assert pipe.poll(PATIENCE)
    return pipe.recv()


def check_reopening(found, seen):
    """What a handheld opened with, against what its player saw before the kill."""
    promised = [sight for sight in seen if sight.promised][-1]
    assert found.progress >= promised.progress
    assert found.progress <= (seen[-1].played + 1, 0)
    assert len(found.top_ten) == min(found.played, 10)
    assert all(now >= then for now, then in zip(found.top_ten, promised.top_ten, strict=False))
    for sight in seen:
        if sight.played == found.played:
            assert sight.top_ten == found.top_ten
        if sight.progress == found.progress and found.turns:
            assert (sight.layout, sight.score) == (found.layout, found.score)


@pytest.mark.parametrize("word", ["hattrick", "marbles"])
def test_kills_at_random_moments_lose_nothing_that_was_promised(word, tmp_path):
    random, seen = Random(word), []
    for life in range(KILLS_A_GAME + 1):
        with child(victim.play, word, tmp_path, life) as pipe:
            names, found = receive(pipe)
            assert "OK" not in names, "it opened with a warning"
            if seen:
                check_reopening(found, seen)
            seen = [found, *(receive(pipe) for _ in range(random.randrange(7)))]
            time.sleep(random.uniform(0, 0.005))
        with pipe, suppress(EOFError, OSError):
            while True:
                seen.append(pipe.recv())
    assert found.played >= 3
    assert not list(tmp_path.glob("*.damaged*"))
    with Stylus(data_dir=tmp_path) as stylus:
        assert stylus._device.running == word
        for record in records(stylus):
            find_applets().find(word).verify(record)


def test_a_move_reaches_the_disk_though_nothing_follows_it(tmp_path):
    def saved():
        return Memory(DataFolder(tmp_path).load()).own_store("marbles").get("game", {})

    with child(victim.move_and_idle, tmp_path) as pipe:
        moves, deadline = receive(pipe), time.monotonic() + PATIENCE
        while saved().get("moves") != moves:
            assert time.monotonic() < deadline
            time.sleep(0.02)
    with Stylus(data_dir=tmp_path) as stylus:
        assert stylus.applet.game.moves == moves


def test_two_handhelds_on_one_folder_keep_each_others_games(tmp_path):
    with (
        opened("hattrick", data_dir=tmp_path, seed=1) as first,
        opened("hattrick", data_dir=tmp_path, seed=2) as second,
    ):
        scores = [
            ("Ada", win_hattrick(first, "Ada", 10)),
            ("Bob", win_hattrick(second, "Bob", 50)),
        ]
        tap(first, "New Game", "Deal", "draw")
        tap(second, "New Game", "Deal", "draw", "draw")
    with Stylus(data_dir=tmp_path) as first, Stylus(data_dir=tmp_path) as second:
        assert shows(first, "Worth 10,600")
        assert shows(second, "Worth 10,500")
        assert table(first) == table(second) == scores
        second.key("ctrl+i")
        assert shows(second, "Ranked games played", "2", "Won", "2")


@pytest.fixture
def format_1(tmp_path):
    """A copy of a folder that the first release wrote. The original is never to be rewritten."""
    return shutil.copytree(Path(__file__).parent / "fixtures" / "dde410a", tmp_path / "data")


def test_format_1_opens_with_its_games_and_preferences(format_1):
    with Stylus(data_dir=format_1) as stylus:
        assert stylus.text() == ["Troubles", "#616028", "Best 7,290", "Score", "1,178", "Level 2"]
        assert stylus.applet.game.position.rows[2:4] == (".CBCCCABABAA", ".CBAABBAAACA*")
        prefs = Settings(stylus._session.memory, {})
        assert (prefs["depth"], prefs["case"], prefs["player"]) == (2, False, "美咲")
        stylus.open("hattrick")
        stylus.tap("Resume")
        assert shows(stylus, "#249524", "Best 27,400")
        assert shows(stylus, "22", "Score", "1,500", "71", "Time", "Worth 10,800")
        assert stylus.applet.store["winnable"] is True
        press(stylus, "ctrl+t", "enter", "enter")
        assert shows(stylus, "Practice #19990804")


def test_format_1_opens_with_its_records(format_1):
    with Stylus(data_dir=format_1) as stylus:
        assert table(stylus, "hattrick") == [("Ada", 27_400), ("Bob", 24_600)]
        assert table(stylus, "marbles") == [("Zoë", 1_806), ("Bob", 782), ("美咲", 7_290)]
        for record in (*records(stylus, "hattrick"), *records(stylus, "marbles")):
            find_applets().find(record.game).verify(record)


def test_format_1s_beam_is_accepted(format_1):
    with Stylus(data_dir=format_1) as stylus:
        stylus.drop(format_1 / "beam" / "records.pdb")
        stylus.tap("Yes")
        stylus.expect("Added 2 records.")
        assert ("Cy", 24_300) in table(stylus, "hattrick")
        assert ("Cy", 908) in table(stylus, "marbles")
