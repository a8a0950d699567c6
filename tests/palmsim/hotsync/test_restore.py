import copy
import errno
import json
import re
from datetime import datetime
from pathlib import Path
from random import Random

import pytest
from palmsim.storage.folder import DataFolder
from palmsim.storage.shelf import Shelf
from tests.palmsim.storage.samples import palm, prc, synced, zipped

from palmsim.hotsync.desktop import DiskStorage
from palmsim.outputs import Save
from palmsim.record import Record
from palmsim.storage import backup, files, rescue
from palmsim.storage.memory import SHELF, Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import Records

WHEN = datetime(1999, 8, 4)


def play(memory, *scores):
    tallies = memory.store("sums", "statistics/easy")
    for score in scores:
        Records(memory, "sums").add(Record("sums", "easy", "Ada", score, "1999-08-04", str(score)))
        played = tallies.get("1", {"played": 0})["played"] + 1
        tallies["1"] = {"played": played, "won": played, "best": score, "bands": [played]}
        memory.own_store("sums")["game"] = f"after {score}"


def use(memory, word, *scores):
    play(memory, *scores)
    Memos(memory).add_category(word)
    Memos(memory).add(word, word, private=True)
    Shelf(memory)["Save"] = palm("Save", word.encode())
    memory.store("system", "prefs")["owner"] = word
    return memory


def summary(memory):
    return {
        "scores": [record.score for record in Records(memory, "sums").table("easy", own_only=True)],
        "played": sum(tally["played"] for tally in memory.store("sums", "statistics").values()),
        "games": [memory.store("sums", f"seat{seat}").get("game") for seat in (1, 2, 3)],
        "memos": [memo[:3] for memo in Memos(memory).all()],
        "palm": {each.name: Shelf(memory).raw(each.name)[32:] for each in Shelf(memory).files()},
        "owner": memory.store("system", "prefs").get("owner"),
    }


def restored(data, memory):
    assert not any(line.error for line in synced(memory, data))
    once = copy.deepcopy(memory.databases)
    synced(memory, data)
    assert memory.databases == once
    return summary(memory)


def test_an_empty_handheld_gets_everything():
    old = use(Memory(), "old", 1, 2)
    Shelf(old).install(prc("Save/../CON"))
    assert restored(backup.pack(old, WHEN), Memory()) == summary(old)


def test_another_handheld_keeps_all_that_it_has():
    theirs, ours = use(Memory(), "theirs", 1, 2), use(Memory(), "ours", 3)
    saves = [summary(memory)["palm"]["Save"] for memory in (ours, theirs)]
    assert restored(backup.pack(theirs, WHEN), ours) == {
        "scores": [3, 2, 1],
        "played": 3,
        "games": ["after 3", "after 2", None],
        "memos": [("ours", "ours", True), ("theirs", "theirs", True)],
        "palm": {"Save": saves[0], "Save 2": saves[1]},
        "owner": "ours",
    }


def test_a_handhelds_own_older_backup_counts_no_game_twice():
    memory = use(Memory(), "me", 1, 2)
    data = backup.pack(memory, WHEN)
    play(memory, 3)
    assert restored(data, memory)["played"] == 3


def test_a_full_shelf_of_noise_comes_back(tmp_path):
    memory, random = Memory(), Random(1)
    for number in range(512):
        Shelf(memory)[f"db {number}"] = palm("x", random.randbytes(16_296))
    assert Shelf(memory).room == 0
    (tmp_path / "all.zip").write_bytes(backup.pack(memory, WHEN))
    synced(other := Memory(), files.read_incoming(tmp_path / "all.zip"))
    assert other.databases[SHELF] == memory.databases[SHELF]


def test_a_backup_is_checked_as_any_file_is():
    memory = Memory()
    Records(memory, "sums").add(Record("sums", "easy", "Eve", 9, "1999-08-04", "1"))
    memory.own_store("hog")["game"] = "x" * (7 << 20)
    lines = synced(other := Memory(), backup.pack(memory, WHEN))
    assert [line.outcome for line in lines if line.error] == [
        "its data would leave too little room.",
        "refused Eve: its score does not follow.",
    ]
    assert not any(other.databases.values())
    [line] = synced(other, zipped({"palmsim-backup.json": json.dumps({"format": 2})}))
    assert "newer release" in line.outcome


def test_the_released_fixture_restores():
    folder = Path(__file__).parents[2] / "fixtures" / "dde410a"
    old, new = Memory(DataFolder(folder).load()), Memory()
    synced(new, backup.pack(old, WHEN), manifests=[])
    assert {name: new.databases[name] for name in old.databases} == old.databases


@pytest.fixture
def closed_on_a_full_disk(tmp_path, monkeypatch):
    """Two games are saved, and three more are not. Gives the Memory and the last Notice."""

    def close(*places):
        monkeypatch.setattr(rescue, "PLACES", [lambda place=place: place for place in places])
        storage = DiskStorage(tmp_path / "data")
        memory = use(storage.open(), "first", 1, 2)
        storage.carry_out(Save(memory.take_changes()))
        assert storage.news(thoroughly=True) == []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(files, "write_atomically", refuse_in_data)
            Memos(memory).save(Memos(memory).all()[0]._replace(text="edited"))
            storage.carry_out(Save(use(memory, "second", 3, 4, 5).take_changes()))
            return memory, storage.close()[-1].text

    def refuse_in_data(path, data, write=files.write_atomically):
        if tmp_path / "data" in path.parents:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write(path, data)

    return close


def test_what_cannot_be_saved_is_rescued(closed_on_a_full_disk, tmp_path):
    memory, told = closed_on_a_full_disk(tmp_path / "data", tmp_path)
    data = Path(re.search(r"is in (.*\.zip)", told)[1]).read_bytes()
    reopened, played_on = (Memory(DataFolder(tmp_path / "data").load()) for _ in range(2))
    assert summary(reopened)["played"] == 2
    assert restored(data, reopened) == restored(data, Memory()) == summary(memory)
    play(played_on, 6)
    after = restored(data, played_on)
    assert (after["scores"], after["played"]) == ([6, 5, 4, 3, 2, 1], 6)
    assert after["games"] == ["after 6", "after 5", None]


def test_a_handheld_that_was_only_opened_needs_no_rescue(tmp_path, monkeypatch):
    monkeypatch.setattr(rescue, "PLACES", [lambda: tmp_path])
    memory = Memory()
    Memos(memory).add_once("hello", "// Hello")
    memory.own_store("system")["running"] = "launcher"
    assert rescue.rescue({}, memory.take_changes()) == ""
    assert not list(tmp_path.iterdir())


def test_a_rescue_that_fails_says_so(closed_on_a_full_disk, tmp_path):
    _, told = closed_on_a_full_disk(tmp_path / "data")
    assert told.startswith("The latest changes are lost")
