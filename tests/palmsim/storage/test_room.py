import json
from dataclasses import asdict, replace
from datetime import datetime

import pytest
from palmsim.storage.folder import DataFolder

from games.common.search import finish
from palmsim.manifest import Manifest
from palmsim.record import Record
from palmsim.storage import database, room
from palmsim.storage.memory import Memory
from palmsim.storage.records import Records, merge, read_beam

PLAIN = Record("game", "easy", "Bo", 5, "1999-08-04", "1/0: a b\n2/0: c")


def receive(memory, *records, verify=lambda record: None):
    return finish(merge(records, memory, [Manifest("Game", "game", object, verify=verify)]))


def test_padding_is_not_kept_and_makes_no_second_record():
    memory = Memory()
    padded = replace(PLAIN, play="1/0:  a\t\u3000b" + " " * 8_000_000 + "\r\n\n2/0: c\n")
    assert receive(memory, padded).added == 1
    assert Records(memory, "game").all() == [PLAIN]
    assert receive(memory, PLAIN, padded).already == 2


def test_a_game_that_needs_its_spaces_keeps_them():
    def verify(record):
        assert record.play[3] == "x"

    memory, grid = Memory(), replace(PLAIN, play="o  x")
    assert receive(memory, grid, verify=verify).added == 1
    assert Records(memory, "game").all() == [grid]


def test_a_verifier_that_accepts_anything_leaves_the_owners_room():
    memory = Memory()
    long = [replace(PLAIN, mode=str(n), play="x" * 500_000) for n in range(9)]
    receipt = receive(memory, replace(PLAIN, play="山" * 100_000), *long)
    assert receipt.added == 4
    assert {reason for _, reason in receipt.refused} == {
        "it is over the limit of 512 KiB",
        "the room for friends' records is full",
    }
    assert not room.is_crowded(memory.databases["game"])


@pytest.mark.parametrize("padding", " x")
@pytest.mark.parametrize("loaded", [True, False])
def test_a_crowded_folder_recovers(tmp_path, padding, loaded):
    hog = replace(PLAIN, play=PLAIN.play + padding * (database.SIZE_LIMIT - 2000))
    entries = {f"received/{hog.key}": json.dumps(asdict(hog)), "seat1/game": "1"}
    (tmp_path / "game.pdb").write_bytes(database.pack("game", entries, datetime(1999, 8, 4)))
    folder = DataFolder(tmp_path)
    if loaded:
        assert not room.is_crowded(folder.load()["game"])
    folder.update({"game": {"seat1/more": json.dumps("y" * 9000)}})
    memory = Memory(DataFolder(tmp_path).load())
    assert set(memory.own_store("game")) == {"game", "more"}
    if padding == " ":
        assert PLAIN in Records(memory, "game")
        assert Records(memory, "game").all() == [PLAIN]
    else:
        assert "game.received" in folder.take_notices()[0]
        assert read_beam((tmp_path / "game.received").read_bytes()) == [hog]
