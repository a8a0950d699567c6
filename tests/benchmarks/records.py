"""What saving costs a tap, how soon it is on disk, and how receiving scales."""

import json
import tempfile
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from statistics import median

from palmsim.manifest import Manifest
from palmsim.storage.folder import DataFolder
from palmsim.storage.memory import Memory
from palmsim.storage.records import Record, export, merge, read_beam
from palmsim.storage.saver import Saver

IDLE_SECONDS = 3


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
        saver.flush(10)
        start = time.process_time()
        time.sleep(IDLE_SECONDS)
        idle = (time.process_time() - start) / IDLE_SECONDS
    yield "A save, as a tap feels it", f"{tap:.3f} ms", f"{direct:.1f} ms written directly", "1 ms"
    yield "From a save to the disk", f"{delay:.0f} ms", "", "200 ms"
    yield "The saver at rest", f"{idle:.2%} of a core", "", "0.1%"


def receiving(count):
    """Microseconds a record, leaving out the game's own replay."""
    records = [Record("game", "mode", "Ada", n, "1999-08-04", "3,9 " * 40) for n in range(count)]
    data = export(records, datetime(1999, 8, 4))
    manifest = Manifest("Game", "game", object, verify=lambda record: None)
    start = time.process_time()
    list(merge(read_beam(data), Memory(), [manifest]))
    return (time.process_time() - start) / count * 1e6


def rows():
    with tempfile.TemporaryDirectory() as path:
        yield from saving(Path(path))
    few, many = receiving(2_000), receiving(20_000)
    yield "Receiving 20,000 records", f"{many:.0f} µs each", f"{few:.0f} µs for 2,000", "linear"
