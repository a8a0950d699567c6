"""What saving costs a tap, how soon it is on disk, and how receiving scales."""

import json
import tempfile
import time
from contextlib import closing
from datetime import datetime
from itertools import islice
from pathlib import Path
from statistics import median

from palmsim.storage.folder import DataFolder
from palmsim.storage.saver import Saver

from games.common.history import Layout
from games.common.search import finish
from games.hattrick.game import HatTrickGame
from games.marbles.game import MarblesGame
from palmsim.session.catalog import find_applets
from palmsim.storage.memory import Memory
from palmsim.storage.records import Record, export, merge, read_beam

USUAL = 30  # Three top tens.


def milliseconds(action, repeats=30):
    times = []
    for number in range(repeats):
        start = time.perf_counter()
        action({"marbles": {"seat1/game": json.dumps([time.time(), number])}})
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def saving(path):
    folder = DataFolder(path)
    folder.update({"marbles": {f"records/{n}": json.dumps("3,9 " * 500) for n in range(40)}})
    direct = milliseconds(folder.update)
    with closing(Saver(folder, path / "beam")) as saver:

        def save_and_watch(changes):
            before = (path / "marbles.pdb").stat().st_mtime_ns
            saver.save(changes)
            while (path / "marbles.pdb").stat().st_mtime_ns == before:
                time.sleep(0.002)

        delay = milliseconds(save_and_watch, 10)
        tap = milliseconds(saver.save)
    yield "A save, as a tap feels it", f"{tap:.3f} ms", f"{direct:.1f} ms written directly", ""
    yield "From a save to the disk", f"{delay:.0f} ms", "", "1 s"


def finished(number):
    """The record of a real game: Hat Trick, Marbles and Troubles by turns."""
    if number % 3:
        word, game = "marbles", MarblesGame(Layout(number, level=number % 3 - 1))
        while not game.position.over:
            game.play("{},{}".format(*game.position.legal_moves[0]))
    else:
        word, game = "hattrick", HatTrickGame(Layout(number))
        while not game.over:
            game.wait(100)
            game.play((*game.position.legal_moves, "take")[0])
    return (
        Record(word, game.mode, "Ada", game.score, "1999-08-04", game.text) if game.over else None
    )


def receiving(count):
    """Milliseconds to open a file of this many records, replay each, and merge them."""
    records = islice(filter(None, map(finished, range(2 * count))), count)
    data, applets = export(records, datetime(1999, 8, 4)), find_applets().applets

    def receive(_):
        assert not finish(merge(read_beam(data), Memory(), applets)).refused

    return milliseconds(receive, 9)


def rows():
    with tempfile.TemporaryDirectory() as path:
        yield from saving(Path(path))
    few, many = receiving(USUAL), receiving(10 * USUAL)
    figure = f"{many:.0f} ms, {many / few:.1f} times"
    yield (
        f"Opening and merging {10 * USUAL} records",
        figure,
        f"{few:.0f} ms for {USUAL}",
        "10 times",
    )
