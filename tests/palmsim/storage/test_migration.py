"""The fixtures were written by the releases, and expected.json is what 51bb54a read in them."""

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest

from games.common.screens.store import GameStore
from palmsim.drive import Stylus
from palmsim.formats import beam
from palmsim.formats.text import plain_line_ends
from palmsim.session.catalog import find_applets
from palmsim.storage import migration
from palmsim.storage.databases import Databases
from palmsim.storage.datafile import DataFile
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import Records, every_record
from palmsim.storage.trash import Trash
from tests.palmsim.samples import synced

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASE = FIXTURES / "51bb54a"
EXPECTED = json.loads((RELEASE / "expected.json").read_bytes())
GAMES = ("hattrick", "marbles", "clicker", "memo")

# Kills itself just before the nth statement of SQL or move of a file. With 0 it counts them.
KILLED = """
import os, signal, sqlite3, sys
from pathlib import Path
from palmsim.storage.datafile import DataFile
steps, connect = 0, sqlite3.connect
def step(*_):
    global steps
    steps += 1
    if steps == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
def traced(*words, **options):
    link = connect(*words, **options)
    link.set_trace_callback(step)
    return link
sqlite3.connect = traced
sys.addaudithook(lambda event, _: event == "os.rename" and step())
DataFile(Path(sys.argv[1])).take()
print(steps)
"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE / "folder", tmp_path / "data")


def opened(folder):
    notices = []
    file = DataFile(folder, notices.append)
    memory = Memory(file.take())
    file.close()
    return memory, notices


def contents(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def word_of(old):
    return "memo_applet" if old == "memo" else old


def tally(memory, word, mode):
    applet = SimpleNamespace(store={}, first_tap_previews=False)
    applet.shared_store = lambda section="shared": memory.store(word, section)
    return asdict(GameStore(applet).tally(mode, (0,)))


def assert_whole(memory, expected):
    memos = {(plain_line_ends(m["text"]), m["category"], m["private"]) for m in expected["memos"]}
    assert memos <= {memo[:3] for memo in Memos(memory)}
    assert sorted(
        (r.game, r.mode, r.name, r.score, r.date, Records(memory, r.game).is_own(r))
        for r in every_record(memory)
    ) == sorted((word_of(r["game"]), *list(r.values())[1:]) for r in expected["records"])
    for word, modes in expected["statistics"].items():
        assert {mode: tally(memory, word, mode) for mode in modes} == modes
    for word, sections in expected["shared"].items():
        assert {name: dict(memory.store(word, name)) for name in sections} == sections
    assert dict(memory.store("system", "prefs")) == expected["prefs"]

    trash = Trash(memory)
    binned = [(item.name, trash.content(item)) for item in trash.items()]
    games = [(name, json.loads(data)) for name, data in binned if data.startswith(b"{")]
    for seat, stores in expected["seats"].items():
        for word in stores.keys() & GAMES:
            if seat == "1":
                assert dict(memory.own_store(word_of(word))) == stores[word]
            else:
                assert (word_of(word), stores[word]) in games

    def described(files):
        return sorted((name, sha256(data).hexdigest()) for name, data in files)

    def listed(databases):
        return sorted((each["name"], each["file_sha256"]) for each in databases)

    installed = ((each.name, each.file()) for each in Databases(memory).installed())
    assert described(installed) == listed(expected["databases"])
    for copies in (expected["copies"] or {}).values():
        assert set(listed(copies)) <= set(described(binned))


def assert_just(memory, expected, categories=EXPECTED["folder"]["categories"]):
    assert_whole(memory, expected)
    assert [memo.text for memo in Memos(memory)] == [
        plain_line_ends(memo["text"]) for memo in expected["memos"]
    ]
    assert sorted(Memos(memory).categories()) == sorted(categories)


def test_a_folder_opens_whole_and_its_old_files_are_put_aside(folder):
    before = contents(folder)
    assert_just(Memory(DataFile(folder).read()), EXPECTED["folder"])
    assert contents(folder) == before
    for _ in range(2):
        memory, notices = opened(folder)
        assert_just(memory, EXPECTED["folder"])
        assert notices == []
    after = contents(folder)
    for name, data in before.items():
        stays = name.startswith(("applets/", "install/", "replaced-applets/"))
        assert after.pop(name if stays else f"format-1/{name}") == data
    assert after.keys() == {"palmsim.sqlite", "snapshot.sqlite"}


@pytest.mark.parametrize("name", ["backup", "rescue"])
def test_a_zip_restores_whole_and_once(name):
    memory = Memory()
    for _ in range(2):
        lines = synced(memory, (RELEASE / f"{name}.zip").read_bytes(), name, find_applets().applets)
        assert not any(line.error for line in lines)
        assert_just(memory, EXPECTED[name])


def test_a_rescue_file_is_the_later_word_over_its_folder(folder):
    memory, _ = opened(folder)
    synced(memory, (RELEASE / "rescue.zip").read_bytes(), "rescue", find_applets().applets)
    assert_whole(memory, EXPECTED["rescue_over_folder"])


def test_a_browsers_items_open_whole():
    items = json.loads((RELEASE / "browser.json").read_bytes())
    memory = Memory(migration.read_browser(items, pytest.fail))
    assert_just(memory, EXPECTED["browser"], EXPECTED["browser"]["categories"])


def test_the_first_releases_folder_opens_whole(tmp_path):
    folder = shutil.copytree(FIXTURES / "dde410a", tmp_path / "data")
    old = {w: beam.unpack((folder / f"{w}.pdb").read_bytes()) for w in ("hattrick", "marbles")}
    memory, notices = opened(folder)
    assert [record.name for record in every_record(memory)] == ["Ada", "Bob", "Zoë", "Bob", "美咲"]
    for word, mode in ("hattrick", "hattrick"), ("marbles", "marbles"), ("marbles", "troubles"):
        assert tally(memory, word, mode) == json.loads(old[word][f"statistics/{mode}/1"])
    assert memory.store("marbles", "shared")["level reached"] > 1
    assert (notices, (folder / "beam/records.pdb").exists()) == ([], True)
    with Stylus(data_dir=folder) as stylus:
        for word, entries in old.items():
            stylus.open(word)
            assert stylus.applet.game.moves == json.loads(entries["seat1/game"])["moves"]


def test_the_applets_find_their_data(folder):
    with Stylus(data_dir=folder) as stylus:
        for word, shown in ("clicker", "Count: 3"), ("memo_applet", "Pairs: 2"):
            stylus.open(word)
            stylus.expect(shown)


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda _: b"", lambda _: None])
def test_the_last_good_copy_stands_in(folder, spoil):
    path = folder / "memo-pad.pdb"
    data = spoil(path.read_bytes())
    path.unlink() if data is None else path.write_bytes(data)
    memory, [notice] = opened(folder)
    assert_just(memory, EXPECTED["folder"])
    assert "last good copy" in notice
    assert contents(folder).get("format-1/memo-pad.pdb") == data


def test_with_no_good_copy_the_rest_opens_and_both_are_kept(folder):
    for suffix in "pdb", "lastgood":
        (folder / f"hattrick.{suffix}").write_bytes(b"spoilt")
    memory, [notice] = opened(folder)
    assert "hattrick.pdb is damaged" in notice
    assert len(list(Memos(memory))) == 10
    assert len(list(folder.glob("format-1/hattrick.*"))) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_migration_that_is_killed_is_finished_by_the_next_launch(tmp_path):
    def run(step):
        folder = shutil.copytree(RELEASE / "folder", tmp_path / str(step))
        words = [sys.executable, "-c", KILLED, folder, str(step)]
        return folder, subprocess.run(words, capture_output=True, check=False)

    whole, counting = run(0)
    steps = int(counting.stdout)
    for step in 2, 15, steps // 2, *range(steps - 30, steps + 1, 6):
        folder, killed = run(step)
        assert killed.returncode == -signal.SIGKILL
        memory, notices = opened(folder)
        assert_just(memory, EXPECTED["folder"])
        assert notices == []
        assert contents(folder / "format-1") == contents(whole / "format-1")
        assert (folder / "snapshot.sqlite").exists()
