import io
import json
import random
import zipfile
from copy import deepcopy
from datetime import datetime

import pytest

from games.common.search import finish
from palmsim.formats import pdb
from palmsim.formats.memodb import Memo
from palmsim.hotsync import archive, backup
from palmsim.hotsync.archive import InstallFolder
from palmsim.hotsync.restore import restore_from_trash
from palmsim.session.catalog import find_applets
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import every_record
from palmsim.storage.trash import Trash
from tests.games.playing import first_move, opened, run_marbles, tap
from tests.inside import session_of
from tests.palmsim.samples import members_of, names, palm, palm_file, synced, texts, trashed, zipped

APPLETS = find_applets().applets


def restored(memory, data):
    return synced(memory, data, "b.zip", APPLETS)


def carry(source, target):
    assert not any(line.error for line in restored(target, backup.pack(source)))


def held(memory):
    """All but the IDs of memos, and the trash's order."""
    groups = {name: each for name, each in memory.groups.items() if "trash" not in name}
    groups["system"] = dict(memory.store("system", "prefs"))
    groups["palm/MemoDB"] = [memo[:3] for memo in Memos(memory)]
    return deepcopy((groups, sorted(trashed(memory))))


def save_file(content, year):
    return pdb.encode(palm("Save", content)._replace(modified=datetime(year, 1, 1)))


def playing(seed, moves=1):
    stylus = opened("marbles", seed=seed)
    for _ in range(moves):
        stylus.tap(first_move(stylus))
    stylus.open("launcher")
    return session_of(stylus).memory


def game_of(memory):
    return memory.own_store("marbles")["game"]


@pytest.fixture
def owner():
    memory = playing(1)
    memory.store("system", "prefs")["owner"] = "Ada"
    memory.store("absent", "shared")["level"] = 4
    memos = Memos(memory)
    memos.add_category("Gifts")
    memos.save(Memo("A kite", "Gifts", private=True))
    memos.delete(memos.save(Memo("Old list")).id)
    Databases(memory).install(save_file(b"mine", 2001))
    return memory


def test_an_empty_handheld_gets_everything(owner):
    carry(owner, memory := Memory())
    assert held(memory) == held(owner)


def test_successive_backups_count_each_game_once():
    stylus, backups = opened("marbles"), []
    for _ in range(4):
        run_marbles(stylus, "Ada")
        backups.append(backup.pack(session_of(stylus).memory))
        tap(stylus, "New Game")
    for memory in Memory(), session_of(stylus).memory:
        for data in *backups, *reversed(backups):
            restored(memory, data)
        assert len(memory.store("marbles", "statistics/marbles")) == 4
        assert len(every_record(memory)) == 4


def test_there_and_back_adds_nothing(owner):
    other = playing(2)
    Databases(other).install(save_file(b"theirs", 2002))
    Memos(other).save(Memo("Theirs"))
    trips = []
    for _ in range(3):
        carry(owner, other)
        carry(other, owner)
        trips.append((held(owner), held(other)))
    assert trips[0][0] == trips[1][0]
    assert trips[1] == trips[2]
    for memory in owner, other:
        assert (names(memory), sorted(texts(memory))) == (["Save"], ["A kite", "Theirs"])
        assert Databases(memory)["Save"].file() == save_file(b"theirs", 2002)
        assert save_file(b"mine", 2001) in map(Trash(memory).content, Trash(memory).items())


def test_a_deleted_category_does_not_come_back_or_push_out_the_owners(owner):
    memos, before = Memos(owner), backup.pack(owner)
    for name in "Gifts", "Business":
        finish(memos.rename_category(name, "Unfiled"))
    for count in 0, 14:
        for number in range(count):
            memos.add_category(f"Box {number}")
        categories = memos.categories()
        restored(owner, before)
        assert memos.categories() == categories


def test_a_memo_keeps_its_private_mark_either_way(owner):
    Memos(other := Memory()).save(Memo("A kite"))
    carry(other, owner)
    carry(owner, other)
    assert [memo.private for memory in (owner, other) for memo in Memos(memory)] == [True, True]


def test_a_game_with_no_move_gives_way_and_one_under_way_stays(owner):
    carry(owner, idle := playing(2, moves=0))
    assert game_of(idle) == game_of(owner)
    own = game_of(busy := playing(2))
    carry(owner, busy)
    assert game_of(busy) == own
    for expected in game_of(owner), own:
        [item] = [item for item in Trash(busy).items() if item.kind == "game"]
        finish(restore_from_trash(item, busy))
        assert game_of(busy) == expected


@pytest.mark.parametrize("form", ["zipped again", "a folder", "in the install folder"])
@pytest.mark.parametrize("inside", ["", "backup/"])
def test_an_unzipped_backup_is_still_a_backup(owner, tmp_path, form, inside):
    members = {inside + name: data for name, data in members_of(backup.pack(owner)).items()}
    members |= {f"{inside}.DS_Store": b"x", f"__MACOSX/{inside}._{backup.MARK}": b"x"}
    for name, data in members.items():
        (path := tmp_path / "install/mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    arriving = {
        "zipped again": [zipped(dict(reversed(members.items())))],
        "a folder": [archive.read_incoming(tmp_path / "install/mine")],
        "in the install folder": [data for _, data in InstallFolder(tmp_path).collect()[0].files],
    }
    memory = Memory()
    for data in arriving[form]:
        restored(memory, data)
    assert held(memory) == held(owner)


@pytest.mark.parametrize(
    ("group", "key", "text", "said"),
    [
        ("system", "prefs/depth", '"deep"', "prefs/depth: it is of the wrong type"),
        ("system", "prefs/pace", "3", "prefs/pace: it is not one of the choices"),
        ("system", "store:running", "[]", "running: it is of the wrong type"),
        ("system", "store:calc", "7", "calc"),
        ("marbles", "store:game", '{"moves":3}', "game"),
        ("marbles", "statistics/marbles/game/1", '"many"', "statistics/marbles"),
        ("marbles", "shared/level reached", '"top"', "level reached"),
        ("marbles", "records/1", "{}", "six usual fields"),
        ("absent", "store:deep", "[" * 101 + "]" * 101, "limit of 100"),
        ("trash-labels", "x", "[1]", "Trash"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_value_is_refused_by_name_and_the_rest_restored(owner, group, key, text, said):
    members, name = members_of(backup.pack(owner)), f"palmsim/{group}.json"
    members[name] = json.dumps(json.loads(members[name]) | {key: text})
    memory = Memory()
    [refusal] = [line for line in restored(memory, zipped(members)) if line.error]
    assert said in str(refusal)
    assert (memory.entries(group).get(key), texts(memory)) == (None, ["A kite"])


@pytest.mark.parametrize(
    ("mark", "cause"), [('{"format": 3}', "newer release"), ("[" * 101, "limit of 100")]
)
def test_a_backup_that_cannot_be_understood_changes_nothing(owner, mark, cause):
    data = zipped(members_of(backup.pack(owner)) | {backup.MARK: mark})
    [line] = restored(memory := Memory(), data)
    assert (cause in line.outcome, line.error, memory.groups) == (True, True, {})


def test_a_backup_that_was_zipped_again_with_no_dates(owner):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        for name, data in members_of(backup.pack(owner)).items():
            file.writestr(zipfile.ZipInfo(name, (1980, 0, 0, 0, 0, 0)), data)
    restored(memory := Memory(), packed.getvalue())
    assert held(memory) == held(owner)


def test_a_handheld_that_is_full_of_noise_comes_back():
    memory, noise = Memory(), random.Random(1)
    for _ in range(4):
        Databases(memory).install(palm_file("Noise", noise.randbytes(8_300_000)))
    carry(memory, other := Memory())
    assert held(other) == held(memory)
    assert len(trashed(other)) == 3
