import errno
import os
from itertools import count

import pytest
from palmsim.storage.folder import DataFolder
from palmsim.storage.shelf import Shelf

from palmsim.events import Delivered, Stored
from palmsim.hotsync.desktop import DiskStorage
from palmsim.outputs import Collect, Save
from palmsim.storage import files, rescue, shelf_folder
from palmsim.storage.memory import SHELF, Memory, as_entry
from tests.palmsim.storage.samples import palm, palm_file, prc, synced
from tests.palmsim.storage.test_folder import Killed, fail_at


@pytest.fixture(autouse=True)
def hurried_disk(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(rescue, "PLACES", [lambda: tmp_path])


class Window:
    def __init__(self, path):
        self.folder = DataFolder(path)
        self.memory = Memory(self.folder.load())
        self.shelf = Shelf(self.memory)

    def save(self, name, *records):
        self.shelf[name] = palm(name, *records)
        self.folder.update(self.memory.take_changes())

    def install(self, data):
        self.shelf.install(data)
        self.folder.update(self.memory.take_changes())


def contents(folder):
    return {path.read_bytes() for path in folder.glob("*.p??")}


def test_any_name_is_an_ordinary_file_in_the_subfolder(tmp_path):
    names = ["../../x", "CON", "con", "a/b", "a_b", ".", "hattrick", "é♥", "-"]
    window = Window(tmp_path)
    for name in names:
        window.save(name, name.encode())
    assert sorted(path.name for path in tmp_path.glob("[!w]*")) == ["palm"]
    assert contents(tmp_path / "palm") == {palm_file(name, name.encode()) for name in names}
    assert len({path.name.lower() for path in (tmp_path / "palm").iterdir()}) == len(names)
    assert Window(tmp_path).memory.databases == window.memory.databases


def test_two_windows_lose_none_of_each_others(tmp_path):
    first, second = Window(tmp_path), Window(tmp_path)
    first.save("a", b"1")
    first.save("both", b"first")
    for number in range(9):
        second.save("both", b"%d" % number)
    assert second.folder.poll() == {SHELF: {"a": as_entry(palm_file("a", b"1"))}}
    assert first.folder.poll() == {SHELF: {"both": as_entry(palm_file("both", b"8"))}}
    assert contents(tmp_path / "palm" / "found") == {palm_file("both", b"first")}
    second.folder.update({SHELF: {"a": None}})
    assert first.folder.poll() == {SHELF: {"a": None}}
    assert first.folder.poll() == {}
    assert contents(tmp_path / "palm" / "deleted") == {palm_file("a", b"1")}


def test_no_saving_pushes_out_what_an_install_replaced(tmp_path):
    Window(tmp_path).save("a", b"precious")
    Window(tmp_path).install(palm_file("a", b"installed"))
    for number in range(12):
        window = Window(tmp_path)
        window.save("a", b"%d" % number)
        window.save("a", b"%d again" % number)
        if number % 2:
            window.folder.update({SHELF: {"a": None}})
    assert contents(tmp_path / "palm" / "replaced") == {palm_file("a", b"precious")}
    assert len(list(tmp_path.glob("palm/*/*"))) == 1 + 4 + 4 + 1


def test_the_copies_are_bounded_in_size(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf_folder, "COPIES_BYTES", 2500)
    for name in "aabbccdd":
        window = Window(tmp_path)
        window.install(palm_file(name, bytes(1000 + (name in window.shelf))))
    assert len(contents(tmp_path / "palm" / "replaced")) == 2


def test_a_damaged_file_is_told_and_not_lost(tmp_path):
    Window(tmp_path).save("a", b"1")
    [path] = (tmp_path / "palm").iterdir()
    path.write_bytes(b"rubbish")
    window = Window(tmp_path)
    assert "is damaged" in window.folder.take_notices()[0]
    window.save("a", b"2")
    assert contents(tmp_path / "palm" / "found") == {b"rubbish"}


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), Killed])
@pytest.mark.parametrize("new", [palm_file("a", b"new"), prc("a")], ids=["pdb", "prc"])
def test_a_fault_at_each_step_leaves_the_old_or_the_new(tmp_path, error, new):
    old = palm_file("a", b"old")
    for step in count(1):
        Window(path := tmp_path / str(step)).install(old)
        window = Window(path)
        with pytest.MonkeyPatch.context() as patch:
            tried = fail_at(patch, step, error)
            try:
                window.install(new)
                allowed = [new]
            except (OSError, Killed):
                allowed = [old, new]
        assert Window(path).shelf.raw("a") in allowed
        assert old in contents(path / "palm") | contents(path / "palm" / "replaced")
        if len(tried) < step:
            break
    assert step > 10


def press(storage):
    storage.carry_out(Collect())
    [delivered] = [event for event in storage.news(thoroughly=True) if type(event) is not Stored]
    return delivered


def full(path, _):
    raise OSError(errno.ENOSPC, "No space left on device", str(path))


def test_a_file_waits_to_be_installed_until_it_is_saved(tmp_path):
    (tmp_path / "install" / "game").mkdir(parents=True)
    (tmp_path / "install" / "game" / "a.pdb").write_bytes(data := palm_file("a"))
    storage = DiskStorage(tmp_path)
    memory = storage.open()
    assert press(storage) == press(storage) == Delivered((("game/a.pdb", data),))
    synced(memory, data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "write_atomically", full)
        storage.carry_out(Save(memory.take_changes()))
        [notice] = storage.news(thoroughly=True)
        assert "no space left on device (a-" in notice.text
        assert press(storage).files
    assert press(storage) == Delivered(())
    assert storage.close() == []
    assert (tmp_path / "install" / "done" / "game" / "a.pdb").read_bytes() == data
    assert Window(tmp_path).shelf.raw("a") == data


def test_the_button_is_answered_without_a_data_folder():
    storage = DiskStorage(None)
    storage.open()
    assert press(storage) == Delivered(())
    storage.close()
