import errno
import os
import threading
import time
from contextlib import ExitStack, closing

import pytest
from palmsim.storage.database import SIZE_LIMIT
from palmsim.storage.folder import DataFolder
from palmsim.storage.saver import Saver

from palmsim.errors import InputError
from palmsim.events import Beamed, Notice, Stored
from palmsim.outputs import Send
from palmsim.storage import beams
from palmsim.storage import saver as saver_module
from palmsim.storage.records import read_beam

PATIENCE = 30


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setattr(saver_module, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(beams, "SETTLE_SECONDS", 0.01)

    def start(data="data", beam="beam"):
        folder = DataFolder(tmp_path / data)
        folder.load()
        return savers.enter_context(closing(Saver(folder, beam and tmp_path / beam)))

    with ExitStack() as savers:
        yield start


@pytest.fixture
def disk(tmp_path):
    return DataFolder(tmp_path / "data")


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def settle(saver):
    """Wait until both folders have been polled afresh."""
    for _ in range(3):
        time.sleep(0.011)
        saver.flush(PATIENCE)


def fill_disk(monkeypatch, database):
    def update(folder, changes):
        if database in changes:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(folder, changes)

    real = DataFolder.update
    monkeypatch.setattr(DataFolder, "update", update)
    return lambda: monkeypatch.setattr(DataFolder, "update", real)


def test_changes_reach_the_disk_unasked(start, disk):
    start().save({"game": {"a": "1"}})
    assert eventually(disk.load) == {"game": {"a": "1"}}


def test_close_flushes(start, disk):
    saver = start()
    saver.save({"game": {"a": "1"}})
    saver.close()
    assert disk.load() == {"game": {"a": "1"}}


def test_saves_never_wait_for_a_stalled_disk_and_are_coalesced(start, monkeypatch):
    written, going = [], threading.Event()

    def stall(_, changes):
        written.append(changes)
        going.wait(PATIENCE)

    monkeypatch.setattr(DataFolder, "update", stall)
    saver = start()
    saver.save({"game": {"a": "0"}})
    eventually(lambda: written)
    for number in range(100):
        saver.save({"game": {"a": str(number), "b": None}})
    assert saver.events() == []
    assert not saver.flush(0.01)
    going.set()
    assert saver.flush(PATIENCE)
    assert written == [{"game": {"a": "0"}}, {"game": {"a": "99", "b": None}}]


def test_a_failed_write_is_told_once_and_tried_again(start, disk, monkeypatch):
    make_room = fill_disk(monkeypatch, "game")
    saver = start()
    for changes in {"game": {"a": "1", "b": "1"}}, {"game": {"b": "2"}, "system": {"c": "3"}}:
        saver.save(changes)
        assert not saver.flush(PATIENCE)
    assert saver.events() == [Notice("Cannot save: no space left on device. You can play on.")]
    assert disk.load() == {"system": {"c": "3"}}
    make_room()
    assert eventually(lambda: disk.load().get("game")) == {"a": "1", "b": "2"}


def test_each_spell_of_failures_is_told(start, monkeypatch):
    saver = start()
    for spell in "12":
        make_room = fill_disk(monkeypatch, "game")
        saver.save({"game": {"a": spell}})
        assert not saver.flush(PATIENCE)
        assert saver.unsaved() == {"game": {"a": spell}}
        make_room()
        assert saver.flush(PATIENCE)
        assert saver.unsaved() == {}
        assert ["Cannot save" in notice.text for notice in saver.events()] == [True]


def test_no_more_beams_are_read_until_the_last_are_taken(start, tmp_path):
    (beam := tmp_path / "beam").mkdir()
    for number in range(40):
        (beam / f"{number}.pdb").write_bytes(b"x")
        os.utime(beam / f"{number}.pdb", (number, number))
    saver = start()
    batches = []
    for _ in range(4):
        settle(saver)
        batches.append([event.file_name for event in saver.events()])
    assert list(map(len, batches)) == [16, 16, 8, 0]
    assert "39.pdb" in batches[0]


def test_the_folders_notices_are_passed_on(start, disk):
    disk.update({"game": {"a": "1"}})
    (disk.path / "game.pdb").write_bytes(b"")
    [notice] = start().events()
    assert notice.text.startswith("game.pdb was damaged")


def test_two_handhelds_hear_each_other_but_not_themselves(start):
    first, second = start(), start()
    first.save({"game": {"a": "1"}})
    assert eventually(second.events) == [Stored("game", {"a": "1"})]
    second.save({"game": {"a": None}})
    assert eventually(first.events) == [Stored("game", {"a": None})]
    settle(second)
    assert second.events() == []


def test_news_never_overrides_our_own_changes(start, disk, monkeypatch):
    update = disk.update
    fill_disk(monkeypatch, "game")
    saver = start()
    saver.save({"game": {"before": "1"}})
    update({"game": {"before": "2", "after": "2", "theirs": "2"}})
    settle(saver)
    saver.save({"game": {"after": "1"}})
    assert saver.events()[0] == Stored("game", {"theirs": "2"})


def test_a_beam_arrives_once(start, tmp_path):
    sender, receiver = start("one"), start("two")
    sender.beam(Send(b"../records"))
    [beamed] = eventually(receiver.events)
    assert beamed == Beamed(beamed.file_name, b"../records")
    assert [file.name for file in (tmp_path / "beam").iterdir()] == [beamed.file_name]
    settle(receiver)
    assert receiver.events() == []
    (tmp_path / "edited").write_bytes(b"changed")
    (tmp_path / "edited").replace(tmp_path / "beam" / beamed.file_name)
    assert eventually(receiver.events) == [Beamed(beamed.file_name, b"changed")]


def test_only_regular_pdb_files_are_read_and_only_so_far(start, tmp_path):
    (beam := tmp_path / "beam").mkdir()
    (beam / "large.PDB").write_bytes(bytes(SIZE_LIMIT + 99))
    (beam / "notes.txt").write_text("hi")
    (beam / "._large.pdb").write_text("hi")
    (beam / "folder.pdb").mkdir()
    if os.name == "posix":
        os.mkfifo(beam / "pipe.pdb")
        (beam / "link.pdb").symlink_to(beam / "notes.txt")
    saver = start()
    settle(saver)
    [large] = saver.events()
    assert large.file_name == "large.PDB"
    assert len(large.data) < 200
    with pytest.raises(InputError, match="over the limit of 8 MiB"):
        read_beam(large.data)


@pytest.mark.parametrize(("beam", "cause"), [(None, "no beam folder"), ("file", "a file is in")])
def test_a_failed_beam_is_told(start, tmp_path, beam, cause):
    (tmp_path / "file").touch()
    saver = start(beam=beam)
    saver.beam(Send(b"records"))
    [notice] = eventually(saver.events)
    assert cause in notice.text
