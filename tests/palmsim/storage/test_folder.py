import errno
import os
import subprocess
import sys
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from stat import S_ISREG

import pytest
from hypothesis import given
from hypothesis import strategies as st
from palmsim.storage.folder import DataFolder

from palmsim.formats import pdb
from palmsim.storage import database, folder
from palmsim.storage.records import export

SAVED = {"game": {"a": "1", "b": "2"}}


@pytest.fixture(autouse=True, scope="module")
def hurried_disk():
    """Hundreds of writes need not each wait for the disk. Those of real processes still do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: None)
        yield


@pytest.fixture
def path(tmp_path):
    DataFolder(tmp_path).update({"game": {"a": "1"}})
    DataFolder(tmp_path).update({"game": {"b": "2"}})
    return tmp_path


def opened(path):
    data = DataFolder(path)
    databases, notices = data.load(), data.take_notices()
    assert all(len(notice) < 130 and str(path) not in notice for notice in notices)
    return databases, notices


def python(code, *arguments):
    start = "import sys; from palmsim.storage.folder import DataFolder; f = DataFolder(sys.argv[1])"
    return subprocess.Popen(
        [sys.executable, "-c", f"{start}\n{code}", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    )


def refuse(*_, **__):
    raise OSError(errno.EROFS, "Read-only file system")


def test_reading_creates_nothing(tmp_path):
    assert opened(tmp_path / "new") == opened(tmp_path) == ({}, [])
    assert not list(tmp_path.iterdir())


def test_updates_apply_key_by_key(path):
    DataFolder(path).update({"game": {"a": None, "c": '"山"'}, "system": {"d": "4"}})
    assert opened(path) == ({"game": {"b": "2", "c": '"山"'}, "system": {"d": "4"}}, [])


@pytest.mark.parametrize("name", ["../x", "Game", "", "a.b", "game\n"])
def test_a_databases_name_is_never_a_path(tmp_path, name):
    with pytest.raises(OSError, match="lower-case word"):
        DataFolder(tmp_path / "data").update({name: {"a": "1"}})
    assert not list(tmp_path.iterdir())


def test_a_database_cannot_outgrow_what_can_be_read(path):
    with pytest.raises(OSError, match="8 MiB"):
        DataFolder(path).update({"game": {"c": f'"{"x" * database.SIZE_LIMIT}"'}})
    assert opened(path) == (SAVED, [])


@pytest.mark.parametrize("damage", [b"", b"palmsim game", b"rubbish" * 40])
def test_damage_is_set_aside_and_the_copy_has_the_latest_save(path, damage):
    for number in 1, 2:
        (path / "game.pdb").write_bytes(damage)
        notice = f"game.pdb was damaged and is now game.damaged{number}. Using the last good copy."
        assert opened(path) == (SAVED, [notice])
        assert (path / f"game.damaged{number}").read_bytes() == damage
        assert opened(path) == (SAVED, [])


@given(st.integers(0, 130), st.integers(0, 9), st.binary(max_size=9))
def test_no_corruption_loses_anything(tmp_path_factory, at, cut, patch):
    path = tmp_path_factory.mktemp("data")
    DataFolder(path).update(SAVED)
    good = (path / "game.pdb").read_bytes()
    bad = good[:at] + patch + good[at + cut :]
    (path / "game.pdb").write_bytes(bad)
    databases, notices = opened(path)
    assert databases == SAVED
    assert len(notices) == (bad != good)
    assert bad in [file.read_bytes() for file in path.glob("game.*")]


def test_with_no_good_copy_both_are_kept(path):
    (path / "game.pdb").write_bytes(b"one")
    (path / "game.lastgood").write_bytes(b"two")
    databases, [notice] = opened(path)
    assert databases == {"game": {}}
    assert "no good copy" in notice
    assert [file.read_bytes() for file in sorted(path.glob("*.damaged*"))] == [b"one", b"two"]


def test_an_open_handheld_can_replace_both(path):
    data = DataFolder(path)
    data.load()
    for file in path.glob("game.*"):
        file.write_bytes(b"")
    data.update({"game": {"c": "3"}})
    assert opened(path) == ({"game": {"a": "1", "b": "2", "c": "3"}}, [])


def test_a_missing_file_comes_back(path):
    (path / "game.pdb").unlink()
    assert opened(path) == (SAVED, ["game.pdb was missing. Using the last good copy."])


def test_a_newer_releases_files_are_untouched(path):
    data = (path / "game.pdb").read_bytes()
    newer = data[:34] + b"\0\2" + data[36:]
    for file in path.glob("game.*"):
        file.write_bytes(newer)
    older = DataFolder(path)
    assert older.load() == {"game": {}}
    older.update({"game": {"a": "9"}, "system": {"d": "4"}})
    [notice] = older.take_notices()
    assert "game.pdb is from a newer" in notice
    assert [file.read_bytes() for file in path.glob("game.*")] == [newer, newer]
    assert opened(path)[0]["system"] == {"d": "4"}


@pytest.mark.parametrize("also", [35, 90])
def test_a_spoilt_version_is_damage(path, also):
    data = bytearray((path / "game.pdb").read_bytes())
    data[35] = data[also] = 3
    (path / "game.pdb").write_bytes(data)
    databases, [notice] = opened(path)
    assert databases == SAVED
    assert "was damaged" in notice
    DataFolder(path).update({"game": {"c": "3"}})
    assert opened(path) == ({"game": {"a": "1", "b": "2", "c": "3"}}, [])


@pytest.mark.parametrize("seal", [lambda body: sha256(body).digest(), lambda _: b"another kind"])
def test_a_newer_file_beside_an_old_copy_is_untouched(path, seal):
    data = (path / "game.pdb").read_bytes()
    body = data[:35] + b"\2" + data[36:-32]
    (path / "game.pdb").write_bytes(body + seal(body))
    older = DataFolder(path)
    older.update({"game": {"a": "9"}})
    assert (path / "game.pdb").read_bytes() == body + seal(body)
    assert older.withheld == {"game": {"a": "9"}}


def test_stray_files_are_left_alone(path):
    beam = export([], datetime(1999, 8, 4))
    memos = pdb.encode(pdb.Pdb("MemoDB", b"DATA", b"memo"))
    strays = {"mine.pdb": beam, "cut.pdb": beam[:90], "memo.pdb": memos, "My notes.pdb": b"hi"}
    data = DataFolder(path)
    data.load()
    for name, content in strays.items():
        (path / name).write_bytes(content)
    (path / "folder.pdb").mkdir()
    assert data.poll() == {}
    assert opened(path) == (SAVED, [])
    assert {name: (path / name).read_bytes() for name in strays} == strays


def test_a_data_path_that_is_a_file(tmp_path):
    (path := tmp_path / "file").write_text("mine")
    causes = ["a file is in the folder's place"]
    if os.name == "nt":
        causes.append("invalid name")  # As Wine has it.
    assert opened(path) in [({}, [f"Cannot read the data folder: {cause}."]) for cause in causes]
    assert DataFolder(path).take_seat() == 1
    with pytest.raises(OSError):
        DataFolder(path).update(SAVED)
    assert path.read_text() == "mine"


def test_damage_on_a_read_only_disk(path, monkeypatch):
    (path / "game.pdb").write_bytes(b"bad")
    monkeypatch.setattr(Path, "rename", refuse)
    notice = "Cannot repair game.pdb: read-only file system. Trying its copy."
    assert opened(path) == (SAVED, [notice])
    with pytest.raises(OSError, match="Read-only"):
        DataFolder(path).update({"game": {"c": "3"}})
    assert (path / "game.pdb").read_bytes() == b"bad"


class Killed(BaseException):
    """After this, no further step reaches the disk."""


def fail_at(patch, step, error):
    """Make one step of a write fail, and return the list of steps that were tried."""
    tried = []

    def spoil(owner, name):
        real = getattr(owner, name)

        def spoiled(*arguments, **options):
            tried.append(name)
            if len(tried) == step and name == "fsync" and S_ISREG(os.fstat(arguments[0]).st_mode):
                os.ftruncate(arguments[0], 40)  # Only some of the bytes got there.
            if len(tried) == step or (len(tried) > step and error is Killed):
                raise error
            return real(*arguments, **options)

        patch.setattr(owner, name, spoiled)

    for name in "mkdir", "open", "rename", "replace", "unlink":
        spoil(Path, name)
    spoil(os, "fsync")
    return tried


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), Killed])
@pytest.mark.parametrize("damaged", [False, True])
def test_a_fault_at_each_step_of_a_write(tmp_path, error, damaged):
    after = {"game": {"a": "1", "b": "2", "c": "3"}}
    for step in count(1):
        path = tmp_path / str(step)
        DataFolder(path).update(SAVED)
        if damaged:
            (path / "game.pdb").write_bytes(b"bad")
        with pytest.MonkeyPatch.context() as patch:
            tried = fail_at(patch, step, error)
            try:
                DataFolder(path).update({"game": {"c": "3"}})
                allowed = [after]
            except (OSError, Killed):
                allowed = [SAVED, after]
        databases, notices = opened(path)
        assert databases in allowed
        assert damaged or not notices
        DataFolder(path).update({"game": {"c": "3"}})
        assert opened(path) == (after, [])
        assert not list(path.glob("*.tmp"))
        assert [file.read_bytes() for file in path.glob("*.damaged*")] == [b"bad"] * damaged
        if len(tried) < step:
            break
    assert tried.count("replace") == 2
    assert tried.index("fsync") < tried.index("replace")


def test_two_processes_lose_nothing_of_each_others(tmp_path):
    code = "print(flush=True); sys.stdin.read()\n"
    code += "for n in range(15): f.update({'game': {sys.argv[2] + str(n): '1'}})"
    with python(code, tmp_path, "a") as first, python(code, tmp_path, "b") as second:
        for process in first, second:
            process.stdout.readline()
        for process in first, second:
            process.stdin.close()
    assert first.returncode == second.returncode == 0
    assert opened(tmp_path) == ({"game": {f"{x}{n}": "1" for x in "ab" for n in range(15)}}, [])


def test_a_seat_is_held_until_closing_or_death(tmp_path):
    second, third = DataFolder(tmp_path), DataFolder(tmp_path)
    with python("print(f.take_seat(), flush=True); sys.stdin.read()", tmp_path) as first:
        assert int(first.stdout.readline()) == 1
        assert (second.take_seat(), third.take_seat()) == (2, 3)
        second.close()
        assert third.take_seat() == 2
        first.kill()
    assert second.take_seat() == 1
    second.close()
    third.close()


def test_poll_reports_only_the_changes_of_others(path):
    ours = DataFolder(path)
    ours.load()
    DataFolder(path).update({"game": {"a": None, "b": "5"}, "new": {"d": "4"}})
    ours.update({"game": {"c": "3"}})
    assert ours.poll() == {"game": {"a": None, "b": "5"}, "new": {"d": "4"}}
    assert ours.poll() == {}


def test_the_default_beam_folder_is_apart_from_the_databases():
    assert folder.default_data_folder().name == "palmsim"
    assert folder.default_beam_folder().parent == folder.default_data_folder()
