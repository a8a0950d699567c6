"""Kills at random moments lose nothing that was shown as done."""

import multiprocessing
import os
import time
from contextlib import contextmanager, suppress
from random import Random

import pytest

from palmsim.drive import Stylus
from palmsim.session.catalog import find_applets
from tests.games import victim
from tests.games.playing import records
from tests.inside import session_of

KILLS_A_GAME = 500 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 50
PATIENCE = 60  # Seconds. Only a failure waits this long.
PRELOADED = [  # Importing these in every child would take longer than its whole life.
    "pytest",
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
    promised = seen[-1]
    assert found.progress >= promised.progress
    assert found.memo.startswith(promised.memo)
    assert found.progress <= (seen[-1].played + 1, 0)
    assert len(found.top_ten) == min(found.played, 10)
    assert all(now >= then for now, then in zip(found.top_ten, promised.top_ten, strict=False))
    for sight in seen:
        if sight.played == found.played:
            assert sight.top_ten == found.top_ten
        if sight.progress == found.progress and found.turns:
            assert (sight.layout, sight.score) == (found.layout, found.score)


@pytest.mark.parametrize("word", ["hattrick", "marbles"])
def test_kills_at_random_moments_lose_nothing_that_was_shown(word, tmp_path):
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
    assert not list(tmp_path.glob("damaged*"))
    with Stylus(data_dir=tmp_path) as stylus:
        assert session_of(stylus).device.running == word
        for record in records(stylus):
            find_applets().find(word).verify(record)
