import sqlite3
from contextlib import closing, suppress

import pytest

from palmsim.storage.base import DisplacedError
from palmsim.storage.datafile import NAME, SNAPSHOT, DamagedError, DataFile

KEPT = {"game": {f"key{n}": f'"value {n}{" " * 200}"' for n in range(300)}}


def flipped(landmark, bit=1):
    """Its first byte, in each copy, since SQLite leaves some that are not in use."""
    return lambda data: data.replace(landmark, bytes([landmark[0] ^ bit]) + landmark[1:])


DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "cut by a byte": lambda data: data[:-1],
    "its first byte": flipped(b"SQLite"),
    "a value": flipped(b"value 77"),
    "a value that is no longer text": flipped(b"value 77", 0x80),
    "a key": flipped(b"key77"),
    "one copy of a key": lambda data: b"kez77".join(data.rsplit(b"key77", 1)),
    "a column's name": flipped(b"token"),
    "a table's name": flipped(b"news (", 0x80),
}
LOSS = {"emptied": lambda path: path.write_bytes(b""), "missing": lambda path: path.unlink()}


@pytest.fixture
def folder(tmp_path):
    with closing(DataFile(tmp_path)) as file:
        file.take()
        file.save(KEPT, durable=False)
    return tmp_path


def spoil(path, how):
    path.write_bytes(data := DAMAGE[how](path.read_bytes()))
    return data


def open_and_save(folder):
    """Returns what it found and what it said, having checked that it works from now on."""
    notices = []
    with closing(DataFile(folder, notices.append)) as file:
        found = file.take()
        file.save({"later": {"key": "1"}}, durable=False)
    with closing(DataFile(folder, pytest.fail)) as again:
        assert again.take() == found | {"later": {"key": "1"}}
    return found, " ".join(notices)


def test_reading_creates_nothing(tmp_path):
    assert DataFile(tmp_path / "absent").read() == DataFile(tmp_path).read() == {}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("how", DAMAGE)
def test_the_snapshot_stands_in_and_the_damaged_file_is_set_aside(folder, how):
    damaged = spoil(folder / NAME, how)
    assert DataFile(folder).read() == KEPT
    found, said = open_and_save(folder)
    assert found == KEPT
    assert "damaged.sqlite" in said
    assert "last snapshot" in said
    assert (folder / "damaged.sqlite").read_bytes() == damaged


@pytest.mark.parametrize("how", DAMAGE)
def test_with_no_snapshot_a_command_refuses_and_a_handheld_starts_afresh(folder, how):
    damaged = spoil(folder / NAME, how)
    (folder / SNAPSHOT).unlink()
    with pytest.raises(DamagedError):
        DataFile(folder).read()
    assert open_and_save(folder) == ({}, "The data file was damaged, and is now damaged.sqlite.")
    assert (folder / "damaged.sqlite").read_bytes() == damaged


@pytest.mark.parametrize("how", LOSS)
@pytest.mark.parametrize("snapshot", [True, False])
def test_a_file_that_is_lost(folder, how, snapshot):
    LOSS[how](folder / NAME)
    if not snapshot:
        (folder / SNAPSHOT).unlink()
    assert DataFile(folder).read() == (KEPT if snapshot else {})
    found, said = open_and_save(folder)
    assert (found, "last snapshot" in said) == (KEPT if snapshot else {}, snapshot)


def test_when_both_are_damaged_both_are_kept(folder):
    both = [spoil(folder / name, "a value") for name in (SNAPSHOT, NAME)]
    assert open_and_save(folder)[0] == {}
    assert [path.read_bytes() for path in sorted(folder.glob("damaged*"))] == both


def test_a_version_that_is_wiped_costs_nothing(folder):
    with closing(sqlite3.connect(folder / NAME)) as link:
        link.execute("PRAGMA user_version = 0")
    assert open_and_save(folder) == (KEPT, "")


def test_damage_under_an_open_handheld_never_reaches_the_snapshot(folder):
    with closing(DataFile(folder)) as file:
        file.take()
        file.save({"later": {"key": "1"}}, durable=False)
        spoil(folder / NAME, "a value")
    assert DataFile(folder).read() == KEPT


def test_only_the_last_to_open_may_save(folder):
    with closing(DataFile(folder)) as first, closing(DataFile(folder)) as second:
        first.take()
        second.take()
        with pytest.raises(DisplacedError):
            first.save({"game": {"key1": None}}, durable=True)
        assert first.take() == KEPT
        with pytest.raises(DisplacedError):
            second.news()


def test_a_command_is_whole_or_not_at_all_and_is_heard_once(folder):
    with closing(DataFile(folder)) as handheld, closing(DataFile(folder)) as command:
        handheld.take()
        with suppress(KeyboardInterrupt), command.editing() as memory:
            memory.write("game", "key1", None)
            raise KeyboardInterrupt
        assert (handheld.news(), command.read()) == ({}, KEPT)
        with command.editing() as memory:
            memory.write("game", "key1", None)
            memory.write("other", "key", "2")
        assert handheld.news() == {"game": {"key1": None}, "other": {"key": "2"}}
        assert handheld.news() == {}
