import json
from dataclasses import asdict, replace
from datetime import datetime
from hashlib import sha256

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.common.search import finish
from palmsim.errors import InputError
from palmsim.formats import beam
from palmsim.manifest import Manifest
from palmsim.storage.memory import Memory
from palmsim.storage.records import Receipt, Record, Records, clean_name, export, merge, read_beam

WHEN = datetime(1999, 8, 4)


def verify(record):
    """The game of these tests scores the sum of its moves."""
    if sum(map(int, record.play.split())) != record.score:
        raise ValueError("its score does not follow from its moves")


MANIFESTS = [Manifest("Sums", "sums", object, verify=verify), Manifest("Idle", "idle", object)]


def made(score, name="Ada", mode="easy", date="1999-08-04"):
    return Record("sums", mode, name, score, date, f"{score - 1} 1")


def scores(records):
    return [record.score for record in records]


def merged(records, memory):
    steps = merge(records, memory, MANIFESTS)
    for _ in records:
        next(steps)
    with pytest.raises(StopIteration) as end:
        next(steps)
    return end.value.value


@pytest.fixture
def memory():
    return Memory()


@pytest.fixture
def records(memory):
    return Records(memory, "sums")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("  Ada\tL\n", "Ada L"),
        ("\x1b[2J\x00\x9b\u202eAda\ud800", "[2JAda"),
        ("山田\u3000太郎", "山田 太郎"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("fifteen letters more", "fifteen letters"),
    ],
)
def test_clean_name(text, name):
    assert clean_name(text) == name


@given(st.text())
@example("a \0 b")
def test_any_typed_name_can_be_kept_and_beamed(text):
    records = Records(Memory(), "sums")
    assert records.add(made(5, text))
    assert read_beam(export(records.all(), WHEN)) == [made(5, clean_name(text))]


def test_each_mode_keeps_its_ten_best(memory, records):
    assert all(records.add(made(score)) for score in range(1, 13))
    assert memory.urgent
    assert records.add(made(1, mode="hard"))
    memory.take_changes()
    assert not records.add(made(2, "Bo"))
    assert not records.add(made(3, date="1999-08-05"))
    assert not memory.take_changes()
    assert scores(records.table("easy")) == [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]
    assert len(memory.store("sums", "records")) == len(records.all()) == 11


def test_rename_keeps_one_record(memory, records):
    records.add(made(5))
    memory.take_changes()
    renamed = records.rename(made(5), " Bo\a ")
    assert records.all() == [renamed] == [made(5, "Bo")]
    assert memory.take_changes()
    assert records.rename(renamed, "Bo") == renamed
    records.rename(made(6), "Never kept")
    assert records.all() == [renamed]


def test_friends_never_displace_the_owner(memory, records):
    records.add(made(1))
    report = merged([made(score, "Bo") for score in range(10, 25)], memory)
    assert report == Receipt(added=10, missed=5)
    assert scores(records.table("easy")) == list(range(24, 14, -1))
    assert records.table("easy", own_only=True) == [made(1)]
    assert [records.is_own(record) for record in records.all()] == [False] * 10 + [True]


def test_receiving_twice_adds_nothing(memory):
    beamed = [made(5, "Bo"), made(6, "Bo")]
    merged(beamed, memory)
    memory.take_changes()
    assert merged(beamed, memory) == Receipt(already=2)
    assert not memory.take_changes()


def test_own_records_never_come_back_as_a_friends(memory, records):
    for score in range(1, 11):
        records.add(made(score))
    beamed = records.all()
    records.add(made(11))
    records.rename(made(5), "Bo")
    assert merged(beamed, memory) == Receipt(already=10)


def test_clearing_one_mode_lets_an_export_restore_it(memory, records):
    records.add(made(1))
    records.rename(made(1), "Cy")
    records.add(made(2, mode="hard"))
    merged([made(3, "Bo")], memory)
    records.clear("easy")
    assert records.all() == [made(2, mode="hard")]
    assert merged([made(1)], memory) == Receipt(added=1)


def test_false_records_are_refused_by_name_and_the_rest_merged(memory, records):
    cheat = replace(made(5, "Eve"), score=99)
    strays = [replace(made(5, "Cy"), game=game) for game in ("idle", "../x")]
    report = merged([cheat, made(5), *strays], memory)
    assert records.all() == [made(5)]
    assert list(memory.groups) == ["sums"]
    assert str(report) == (
        "Added 1 record. Refused Cy: no game here can check a record of ../x; install it."
        " Refused Cy: no game here can check a record of idle; install it."
        " Refused Eve: its score does not follow from its moves."
    )


def test_a_report_stays_short_and_plain():
    report = Receipt(0, 2, 3, [("Eve", "bad\x1b")] * 2000)
    assert str(report) == (
        "Added 0 records. 2 already here. 3 missed the top ten. "
        + "Refused Eve: bad?. " * 3
        + "Refused 1,997 more."
    )


def test_an_odd_entry_does_not_cost_the_table(memory, records):
    records.add(made(5))
    memory.store("sums", "records")["odd"] = [1]
    assert records.table("easy") == [made(5)]


def test_a_long_play_and_a_far_date_survive_beaming(memory):
    record = Record("sums", "easy", "Жанна 山田 🎩", 200_000, "2077-01-01", "1 " * 199_999 + "1")
    assert merged(read_beam(export([record], datetime(2077, 1, 1))), memory).added == 1
    assert Records(memory, "sums").all() == [record]


def test_a_games_own_database_can_be_installed(memory, records):
    records.add(made(5))
    records.rename(made(5), "Cy")
    merged([made(3, "Bo")], memory)
    memory.own_store("sums")["game"] = "under way"
    assert read_beam(beam.pack("sums", memory.groups["sums"], WHEN, beam.DATA)) == records.all()
    with pytest.raises(InputError, match="holds no records"):
        read_beam(beam.pack("system", {"prefs/volume": "1"}, WHEN, beam.DATA))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": "5"}, "score is of the wrong type"),
        ({"score": True}, "score is of the wrong type"),
        ({"score": 10**400}, "beyond belief"),
        ({"play": None}, "play is of the wrong type"),
        ({"name": "x" * 17}, "limit of 16"),
        ({"name": "\x1b[2J"}, "control characters"),
        ({"mode": "\x07"}, "plain word"),
        ({"game": "x" * 99}, "plain word"),
        ({"date": "1999-02-30"}, "not a date"),
        ({"date": "19990804"}, "not a date"),
        ({"extra": 1}, "fields"),
    ],
)
def test_fields_are_checked(change, cause):
    entries = {"records/x": json.dumps(asdict(made(5)) | change)}
    with pytest.raises(InputError, match=cause):
        read_beam(beam.pack("records", entries, WHEN))


BEAM = export([made(50), made(7, "Bo")], WHEN)


def test_every_truncation_is_refused():
    for length in range(len(BEAM)):
        with pytest.raises(InputError):
            read_beam(BEAM[:length])


@given(st.integers(0, len(BEAM) - 33), st.binary(min_size=1, max_size=4) | st.just(b"9"))
@example(BEAM.index(b":50,") + 1, b"9")
def test_an_edit_with_a_fresh_checksum_gives_a_refusal_or_true_records(at, patch):
    body = (BEAM[:at] + patch + BEAM[at + len(patch) :])[:-32]
    memory = Memory()
    try:
        merged(read_beam(body + sha256(body).digest()), memory)
    except InputError as error:
        assert str(error).isprintable()
    for record in Records(memory, "sums").all():
        verify(record)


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
