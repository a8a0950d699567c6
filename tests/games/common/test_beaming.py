import json
import subprocess
import sys
from dataclasses import replace
from datetime import datetime

import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.drive.player import Player
from palmsim.hotsync.desktop import DiskStorage
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from palmsim.storage.datafile import DataFile
from palmsim.storage.records import export, read_beam
from tests.games.playing import opened, records, run_marbles, shows, table, tap, win_hattrick

WHEN = datetime(1999, 8, 4)


@pytest.fixture(scope="module")
def honest():
    """A friend's real records: Ada's of Hat Trick, and Bob's run of two boards."""
    stylus = opened("hattrick", seed=5)
    win_hattrick(stylus, "Ada", 10)
    stylus.open("marbles")
    run_marbles(stylus, "Bob", boards=1)
    return [*records(stylus, "hattrick"), *records(stylus, "marbles")]


@pytest.fixture
def beam_file(tmp_path):
    def write(records):
        path = tmp_path / "friend.pdb"
        path.write_bytes(export(records, WHEN))
        return path

    return write


@pytest.fixture
def command(capsys, tmp_path):
    def run(*words, folder="data"):
        status = main([*map(str, words), "--data-dir", str(tmp_path / folder)])
        return status, *capsys.readouterr()

    return run


def in_range_of(beam_folder):
    return Player(Session(find_applets(), DiskStorage(None, beam_folder), strict=True))


def test_a_dropped_file_is_asked_about_and_adds_nothing_twice(honest, beam_file):
    stylus = opened("hattrick", seed=1)
    own = win_hattrick(stylus, "Me", 50)
    for answer, outcome in (("No", "Retry"), ("Yes", "Added 2 records."), ("Yes", "2 already")):
        stylus.drop(beam_file(honest))
        stylus.expect("accept 2 records")
        stylus.tap(answer)
        stylus.expect(outcome)
        if answer == "Yes":
            stylus.tap("OK")
    assert table(stylus) == [("Ada", honest[0].score), ("Me", own)]
    tap(stylus, "Scores", "Ada")
    stylus.expect("beamed")
    tap(stylus, "Cancel", "Only mine")
    assert shows(stylus, "1", "Me")


def test_a_beam_is_the_export_and_its_owners_other_window_is_not_asked(tmp_path, command):
    def window():
        storage = DiskStorage(tmp_path / "data", tmp_path / "air")
        return Player(Session(find_applets(), storage, strict=True))

    with window() as first:
        first.open("hattrick")
        win_hattrick(first, "Ada")
        first.open("marbles")
        run_marbles(first, "Bob")
        tap(first, "Scores", "Menu", "Beam")
        first.wait(3)
        with window() as second:
            assert "Yes" not in second.names()
    with in_range_of(tmp_path / "air") as friend:
        friend.expect("accept 2 records by Ada and others")
    command("scores", "--export", tmp_path / "export.pdb")
    [beamed] = (tmp_path / "air").iterdir()
    assert read_beam(beamed.read_bytes()) == read_beam((tmp_path / "export.pdb").read_bytes())


def test_a_beam_pauses_the_clock(honest, beam_file):
    stylus = opened("hattrick")
    stylus.tap("Deal")
    stylus.drop(beam_file(honest))
    stylus.wait(100)
    stylus.tap("Yes")
    stylus.wait(100)
    tap(stylus, "OK", "Take Score")
    assert shows(stylus, "Practice score", "10,700")


def edited(old, new):
    return lambda record: {"play": record.play.replace(old, new, 1)}


FORGERIES = {
    "a higher score": (0, lambda record: {"score": record.score + 100}, "its moves score"),
    "less time": (0, edited("+10", "+1"), "its moves score"),
    "padding": (0, edited("+10", "+5 +5"), "two waits in a row"),
    "another deal": (0, lambda record: {"play": "1" + record.play}, " is "),
    "no end": (0, edited(" take", ""), "not a finished game"),
    "play after the end": (0, edited(" take", " take draw"), "the game is over"),
    "nothing removed": (0, lambda _: {"play": "7/0: take", "score": 10_700}, "not a finished"),
    "a level": (0, edited("/0", "/1"), "no levels"),
    "two deals": (0, lambda record: {"play": f"{record.play}\n7/0: take"}, "more than one"),
    "no moves": (0, lambda _: {"play": ""}, "cannot be read"),
    "another mode": (1, lambda _: {"mode": "troubles"}, "filed as another"),
    "a chosen board": (1, edited("\n", "\n9"), "do not follow"),
    "a skipped board": (1, lambda record: {"play": f"7/0:\n{record.play}"}, "not emptied"),
    "a wild move": (1, edited(": ", ": 99,99 "), "outside"),
    "another game": (1, lambda _: {"game": "chess"}, "no game here"),
}


@pytest.mark.parametrize(("which", "changes", "reason"), FORGERIES.values(), ids=FORGERIES)
def test_a_forged_record_is_refused_by_name_and_the_rest_merge(
    honest, beam_file, which, changes, reason
):
    forged = replace(honest[which], name="Eve", **changes(honest[which]))
    stylus = Stylus()
    stylus.drop(beam_file([forged, honest[0]]))
    stylus.tap("Yes")
    stylus.expect("Added 1 record. Refused Eve: ")
    stylus.expect(reason)
    assert records(stylus, "hattrick") + records(stylus, "marbles") == [honest[0]]


def test_beaming_needs_records_and_a_folder():
    stylus = opened("hattrick")
    stylus.key("ctrl+g")
    tap(stylus, "Menu", "Beam")
    stylus.expect("no records to beam")
    tap(stylus, "OK", "Done")
    win_hattrick(stylus, "Ada")
    tap(stylus, "Scores", "Menu", "Beam")
    stylus.wait(1)
    stylus.expect("No handheld is in range")


def test_cancel_sends_nothing_and_a_failure_stays_until_it_is_read(tmp_path):
    (tmp_path / "a file").touch()
    with in_range_of(tmp_path / "a file" / "beam") as stylus:
        stylus.open("hattrick")
        win_hattrick(stylus, "Ada")
        tap(stylus, "Scores", "Menu", "Beam", "Cancel")
        stylus.wait(5)
        assert "Statistics" in stylus.names()
        tap(stylus, "Menu", "Beam")
        stylus.wait(1)
        stylus.wait(5)
        stylus.expect("Cannot beam")
        stylus.tap("OK")
        stylus.wait(1)
        assert "Statistics" in stylus.names()


def test_a_beam_in_the_folder_is_asked_about_once(honest, beam_file, tmp_path):
    beam_file(honest)
    with in_range_of(tmp_path) as stylus:
        stylus.tap("No")
        stylus.restart()
        (tmp_path / "friend.pdb").rename(tmp_path / "again.pdb")
        stylus.wait(2)
        assert "PocketC" in stylus.names()


def test_a_folder_of_many_beams_asks_one_question_at_a_time(honest, tmp_path):
    for number in range(12):
        (tmp_path / f"bad{number}.pdb").write_bytes(b"Dear friend %d" % number)
        records = [replace(honest[0], name=f"Ada {number}")]
        (tmp_path / f"good{number}.pdb").write_bytes(export(records, WHEN))
    with in_range_of(tmp_path) as stylus:
        for _ in range(5):
            stylus.wait(2)
        answers = 0
        while "PocketC" not in stylus.names():
            assert stylus.text().count("Beam") == 1
            stylus.tap("Yes" if "Yes" in stylus.names() else "OK")
            stylus.wait(2)
            answers += 1
        assert answers <= 6  # For 24 files.
        assert len(table(stylus, "hattrick")) == 10


def test_a_beam_between_two_processes(tmp_path, command):
    def run(name, script):
        folders = ["--data-dir", tmp_path / name, "--beam-dir", tmp_path / "beam"]
        words = [sys.executable, "-m", "palmsim", "run", "-", *folders]
        done = subprocess.run(words, input=script, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr

    run(
        "ada",
        """open hattrick play today
        tap Deal
        wait 3.5
        tap JS
        tap "Take Score"
        type Ada
        key enter
        tap Scores
        key ctrl+b
        wait 1
        expect Sending
        wait 2
        tap Done""",
    )
    run("bob", 'expect "accept 1 record"\ntap Yes\nexpect "Added 1 record."')
    run("bob", "wait 2\ntap PocketC")
    assert json.loads(command("scores", "--json", folder="bob")[1]) == {
        "game": "hattrick",
        "mode": "hattrick",
        "name": "Ada",
        "score": 10_700,  # 300 for the card, less 300 for the seconds.
        "date": "1999-08-04",
    }


def test_install_export_and_scores_work_while_a_handheld_is_open(
    honest, beam_file, command, tmp_path
):
    with opened("hattrick", seed=1, data_dir=tmp_path / "data") as stylus:
        assert "No high scores yet" in command("scores")[1]
        own = win_hattrick(stylus, "Me", 50)
        assert command("install", beam_file(honest)) == (0, "Added 2 records.\n", "")
        assert command("install", beam_file(honest))[1] == "Added 0 records. 2 already here.\n"
        stylus.wait(1)
        stylus.tap("Scores")
        assert shows(stylus, "1", "Ada")
        assert command("scores", "--export", tmp_path / "mine.pdb")[0] == 0
    listing = command("scores")[1]
    assert f"   2  Me                   {own:,}  1999-08-04" in listing
    assert str(tmp_path / "data") in listing
    assert command("install", tmp_path / "mine.pdb", folder="other")[1] == "Added 3 records.\n"
    assert command("scores", "--json", folder="other") == command("scores", "--json")


def test_install_refuses_a_forged_record_by_name(honest, beam_file, command):
    forged = replace(honest[0], name="Eve", score=30_300)
    status, out, err = command("install", beam_file([forged, honest[1]]))
    assert (status, out) == (2, "Added 1 record.\n")
    assert f"refused Eve: its moves score {honest[0].score:,}, not 30,300" in err


BAD_FILES = {
    "damaged or cut short": lambda data: data[:-40],
    "over the limit of 8 MiB": lambda data: data + bytes(8 << 20),
    "not a Palm database": lambda _: b"\0\1\2 rubbish",
}


@pytest.mark.parametrize(("message", "spoil"), BAD_FILES.items(), ids=BAD_FILES)
def test_a_bad_file_gets_a_message_and_changes_nothing(
    honest, beam_file, command, tmp_path, message, spoil
):
    path = beam_file(honest)
    path.write_bytes(spoil(path.read_bytes()))
    with opened("hattrick", data_dir=tmp_path / "data") as stylus:
        stylus.wait(1)
        before = DataFile(tmp_path / "data").read()["hattrick"]
        status, out, err = command("install", path)
        stylus.drop(path)
        stylus.expect(message)
    assert (status, out) == (2, "")
    assert "friend.pdb" in err
    assert message in err
    assert DataFile(tmp_path / "data").read()["hattrick"] == before
    assert command("scores", "--json")[1] == ""
