"""A handheld on a real data folder, with all that can go wrong there."""

import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.hotsync import desktop
from palmsim.storage import datafile
from palmsim.storage.datafile import NAME, DataFile
from palmsim.storage.memory import Memory
from tests.games.playing import first_move, opened
from tests.inside import session_of
from tests.palmsim.samples import names, palm_file, texts, zipped

APPLET = """from palmsim import Applet
class Count(Applet):
    def key(self, name):
        self.store["keys"] = self.store.get("keys", "") + name
        return True
    def draw(self, screen):
        screen.text(4, 20, f"Keys: {self.store.get('keys', '')}.")
"""
LONG = "Too long for the room that is left. " * 1000
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(desktop, "RESCUE_PLACES", [lambda: tmp_path / "absent", lambda: tmp_path])
    (tmp_path / "data/applets").mkdir(parents=True)
    (tmp_path / "data/applets/count.py").write_text(APPLET)
    return tmp_path / "data"


def stored(folder):
    return Memory(DataFile(folder).read())


def command(folder, *words):
    assert main([*map(str, words), "--data-dir", str(folder)]) == 0


def note(folder, text):
    (path := folder.parent / "note.txt").write_text(text)
    return path


def dismiss_all(stylus):
    """Returns what the alerts said."""
    said = []
    while "OK" in stylus.names():
        said += stylus.text()
        stylus.tap("OK")
    return " ".join(said)


def set_room(stylus, pages):
    """SQLite then fails just as it does on a full disk."""
    session_of(stylus).storage._file._link.execute(f"PRAGMA max_page_count = {pages}")


@contextmanager
def locked(folder):
    """To SQLite, a drive that refuses locks is one where another always holds them."""
    with closing(sqlite3.connect(folder / NAME)) as link:
        link.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        yield


# One place at a time.


def test_the_last_window_has_the_game_and_a_tap_brings_it_back(folder):
    with opened("marbles", data_dir=folder) as first:
        first.tap(first_move(first))
        first.applet.store["tried"] = True
        session_of(first).memory.store("system", "prefs")["owner"] = "Ada"
        first.wait(1)
        with Stylus(data_dir=folder) as second:
            assert second.applet.game.moves == first.applet.game.moves != []
            assert second.applet.store["tried"]
            assert session_of(second).memory.store("system", "prefs")["owner"] == "Ada"
            second.tap(first_move(second))
            moves = second.applet.game.moves
            first.wait(1)
            first.expect("Tap to bring it back")
            first.tap(80, 80)
            assert first.applet.game.moves == moves
            second.wait(1)
            second.expect("Tap to bring it back")
    assert stored(folder).own_store("marbles")["game"]["moves"] == moves
    assert not list(folder.parent.glob("*.zip"))


def test_a_window_that_has_not_noticed_saves_nothing_more(folder):
    with opened("count", data_dir=folder) as first, opened("count", data_dir=folder) as second:
        second.key("b")
        first.key("a")
        first.expect("another window")
    assert stored(folder).own_store("count")["keys"] == "b"


def test_a_file_dropped_on_a_paused_window_brings_the_handheld_back(folder):
    with Stylus(data_dir=folder) as first, Stylus(data_dir=folder):
        first.wait(1)
        first.drop(note(folder, "Milk"))
        first.expect("Added the memo")
    assert texts(stored(folder)) == ["Milk"]


def test_commands_work_beside_an_open_handheld(folder, capsys):
    with opened("count", data_dir=folder) as stylus:
        stylus.key("a")
        command(folder, "install", note(folder, "Milk"))
        stylus.key("b")
        assert texts(session_of(stylus).memory) == ["Milk"]
        command(folder, "backup", folder.parent / "out")
        command(folder, "scores")
        stylus.key("c")
        stylus.expect("Keys: abc.")
    command(other := folder.parent / "other", "install", folder.parent / "out")
    assert (texts(stored(other)), stored(other).own_store("count")["keys"]) == (["Milk"], "ab")
    assert (texts(stored(folder)), capsys.readouterr().err) == (["Milk"], "")


def test_a_game_that_is_restored_beside_an_open_handheld_is_played_there(folder):
    with opened("marbles", data_dir=folder.parent / "other", seed=3) as other:
        other.tap(first_move(other))
        game = other.applet.game.text
    command(folder.parent / "other", "backup", folder.parent / "out")
    with opened("marbles", data_dir=folder) as stylus:
        stylus.names()
        command(folder, "install", folder.parent / "out")
        stylus.wait(1)
        assert stylus.applet.game.text == game


@pytest.mark.parametrize("word", ["count", "marbles"])
@pytest.mark.parametrize("killed", [False, True])
def test_an_installed_applet_is_reopened_only_after_a_clean_end(folder, word, killed):
    session = session_of(opened(word, data_dir=folder))
    (session.storage if killed else session).close()
    with Stylus(data_dir=folder) as again:
        reopened = word == "marbles" or not killed
        assert session_of(again).device.running == (word if reopened else "launcher")


# When it cannot save.


def test_a_full_disk_is_told_once_and_saving_resumes(folder):
    with Stylus(data_dir=folder) as stylus:
        set_room(stylus, 1)
        stylus.drop(note(folder, LONG))
        stylus.wait(3)
        assert "disk is full" in dismiss_all(stylus)
        stylus.wait(3)
        assert (dismiss_all(stylus), texts(stored(folder))) == ("", [])
        set_room(stylus, 10_000)
        stylus.wait(1)
        assert texts(stored(folder)) == [LONG]
        assert len(session_of(stylus).notices) == 1
        assert session_of(stylus).close() == []


@pytest.mark.parametrize("taken_over", [False, True])
def test_what_cannot_be_saved_is_rescued(folder, taken_over):
    stylus = opened("count", data_dir=folder)
    stylus.key("a")
    set_room(stylus, 1)
    stylus.drop(note(folder, LONG))
    stylus.wait(3)
    dismiss_all(stylus)
    stylus.key("b")
    if taken_over:
        Stylus(data_dir=folder).close()
        stylus.wait(2)
    said = " ".join(session_of(stylus).close())
    [rescue] = folder.parent.glob("palmsim-rescue-*.zip")
    assert str(rescue) in said
    assert not texts(stored(folder))
    command(folder, "install", rescue)
    assert (texts(stored(folder)), stored(folder).own_store("count")["keys"]) == ([LONG], "ab")


def test_a_rescue_that_fails_says_so(folder, monkeypatch):
    monkeypatch.setattr(desktop, "RESCUE_PLACES", desktop.RESCUE_PLACES[:1])
    stylus = Stylus(data_dir=folder)
    set_room(stylus, 1)
    stylus.drop(note(folder, LONG))
    assert "no rescue file could be written" in session_of(stylus).close()[-1]


@posix_only
@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize("plays_on", [False, True])
def test_a_file_removed_under_an_open_handheld_loses_nothing(folder, whole_folder, plays_on):
    stylus = opened("count", data_dir=folder)
    stylus.key("a")
    shutil.rmtree(folder) if whole_folder else (folder / NAME).unlink()
    if plays_on:
        stylus.key("b")
        assert "removed" in dismiss_all(stylus)
    command(folder, "install", note(folder, "Milk"))
    stylus.close()
    command(folder, "install", *folder.parent.glob("palmsim-rescue-*.zip"))
    assert stored(folder).own_store("count")["keys"] == ("ab" if plays_on else "a")
    assert texts(stored(folder)) == ["Milk"]


def test_where_locks_are_refused_it_says_so_and_plays_on(folder, monkeypatch):
    monkeypatch.setattr(datafile, "PATIENCE", 0.05)
    with opened("count", data_dir=folder) as stylus:
        stylus.key("a")
    with locked(folder):
        before = set(folder.iterdir())
        with Stylus(data_dir=folder) as stylus:
            assert "cannot be used" in dismiss_all(stylus)
            stylus.key("b")
            stylus.wait(20)
            stylus.expect("Keys: ab.")
            assert not dismiss_all(stylus)
        assert set(folder.iterdir()) == before
    assert len(list(folder.parent.glob("palmsim-rescue-*.zip"))) == 1


def test_a_moments_lock_is_no_news(folder):
    with opened("count", data_dir=folder) as stylus:
        with closing(DataFile(folder)) as file, file.editing():
            stylus.key("a")
        stylus.wait(1)
        assert (stored(folder).own_store("count")["keys"], dismiss_all(stylus)) == ("a", "")


def test_a_newer_releases_folder_is_left_byte_for_byte(folder, capsys):
    def contents():
        return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    command(folder, "install", note(folder, "Milk"))
    with closing(sqlite3.connect(folder / NAME)) as link:
        link.executescript("DROP TABLE owner; PRAGMA user_version = 3")
    before = contents()
    with Stylus(data_dir=folder) as stylus:
        assert "newer" in dismiss_all(stylus)
        stylus.open("calc")
        stylus.blur()
    for words in ["scores"], ["install", note(folder, "Tea")], ["backup", folder.parent / "out"]:
        assert main([*map(str, words), "--data-dir", str(folder)]) == 2
        assert "newer" in capsys.readouterr().err
    assert contents() == before
    assert not list(folder.parent.glob("*.zip"))


# The install folder.


def test_a_file_waits_to_be_installed_until_it_is_saved(folder):
    (folder / "install/game").mkdir(parents=True)
    (folder / "install/game/a.zip").write_bytes(zipped({"a": palm_file("A", LONG.encode())}))
    with Stylus(data_dir=folder) as stylus:
        set_room(stylus, 1)
        stylus.open("hotsync")
        stylus.tap("HotSync")
        stylus.wait(3)
        assert "disk is full" in dismiss_all(stylus)
        assert (folder / "install/game/a.zip").exists()
        set_room(stylus, 10_000)
        stylus.wait(1)
        assert names(stored(folder)) == ["A"]
        assert [path.name for path in folder.glob("install/done/game/*")] == ["a.zip"]
