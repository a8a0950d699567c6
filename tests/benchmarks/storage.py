"""How installing, renaming and receiving scale, and what a full handheld costs. CPU time."""

import sys
import tempfile
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import count, islice
from pathlib import Path

from games.common.history import Layout
from games.common.search import finish
from games.hattrick.game import HatTrickGame
from games.marbles.game import MarblesGame
from palmsim.drive import Stylus
from palmsim.formats.memodb import Memo
from palmsim.hotsync.archive import read_incoming
from palmsim.hotsync.backup import write_backup
from palmsim.session.catalog import find_applets
from palmsim.storage.datafile import DataFile
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import Record, export, merge, read_beam
from palmsim.storage.trash import CONTENTS, LABELS
from tests.benchmarks import window
from tests.benchmarks._timing import milliseconds
from tests.benchmarks.memo import fill
from tests.palmsim.samples import memo_file, synced


def compared(what, figure, baseline, of_what, target=""):
    ratio = f"{figure:,.0f} ms, {figure / baseline:.1f} times"
    return what, ratio, f"{baseline:,.0f} ms {of_what}", target


def edit(folder, change):
    """As a command does it, with its saving and its snapshot."""
    with closing(DataFile(folder)) as file, file.editing() as memory:
        change(memory)


def install(folder, data):
    def take(memory):
        assert not any(line.error for line in synced(memory, data))

    edit(folder, take)


def memo_costs(folder, number):
    """Of installing so many, of renaming their category, and of joining it to another."""
    data = memo_file(*(Memo(f"Memo {n}\n" + "words " * 40, "Work") for n in range(number)))
    yield milliseconds(partial(install, folder, data))
    memos = Memos(Memory(DataFile(folder).read()))
    yield milliseconds(lambda: finish(memos.rename_category("Work", "Office")))
    yield milliseconds(lambda: finish(memos.rename_category("Office", "Personal")))


def memo_rows(root):
    few, many = (list(memo_costs(root / str(number), number)) for number in (990, 9900))
    yield compared("Installing 9,900 memos", many[0], few[0], "for 990", "10 times")
    yield "Renaming their category", f"{many[1]:.1f} ms", f"{few[1]:.1f} ms for 990", "50 ms"
    yield compared("Joining it to another", many[2], few[2], "for 990", "10 times")


def launch_rows(folders):
    def open_and_draw(folder):
        with Stylus(data_dir=folder) as stylus:
            assert stylus.frame.any()

    headless = [milliseconds(partial(open_and_draw, each), 5) for each in folders]
    ways = [("Opening and closing, with no window,", headless, "")]
    if sys.platform == "linux":
        launch = ["-c", window.HEAD + window.QUIT_AT_FRAME + window.OURS, "--scale", "2"]
        commands = [[*launch, "--data-dir", each, "--beam-dir", each / "beam"] for each in folders]
        with window.display() as env:
            launches = window.median_times(commands, env, 9)
        ways.append(("Launch to first frame, by the clock,", launches, "2 times"))
    for way, (empty, full, brimming), target in ways:
        yield compared(f"{way} 10,000 memos and 512 databases", full, empty, "empty", target)
        yield compared(f"{way} those and a full trash", brimming, empty, "empty", target)


def save_cost(folder):
    with closing(DataFile(folder)) as file:
        file.take()
        saves = ({"marbles": {"store:game": f'"{"3,9 " * 100}{n}"'}} for n in count())
        return milliseconds(lambda: file.save(next(saves), durable=False), 200)


def full_rows(root):
    folders = empty, full, brimming = root / "empty", root / "full", root / "brimming"
    edit(brimming, fill)
    edit(full, lambda memory: (fill(memory), memory.clear(LABELS), memory.clear(CONTENTS)))
    yield from launch_rows(folders)
    yield "One save, when full", f"{save_cost(full):.2f} ms", f"{save_cost(empty):.2f} ms empty", ""
    backing_up = milliseconds(lambda: write_backup(Memory(DataFile(full).read()), [], root / "out"))
    yield "Backing up a full handheld", f"{backing_up:,.0f} ms", "", ""
    restoring = milliseconds(lambda: install(root / "new", read_incoming(root / "out")))
    yield "Restoring it", f"{restoring:,.0f} ms", "", ""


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


def receiving(number):
    """Milliseconds to open a file of this many records, replay each, and merge them."""
    records = islice(filter(None, map(finished, range(2 * number))), number)
    data, applets = export(records, datetime(1999, 8, 4)), find_applets().applets

    def receive():
        assert not finish(merge(read_beam(data), Memory(), applets)).refused

    return milliseconds(receive, 9)


def rows():
    with tempfile.TemporaryDirectory() as root:
        yield from memo_rows(Path(root))
        yield from full_rows(Path(root))
    few, many = receiving(30), receiving(300)
    yield compared("Opening and merging 300 records", many, few, "for 30", "10 times")
