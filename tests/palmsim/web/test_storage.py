"""The page's storage against a stand-in for IndexedDB, which answers when the test says."""

import json

from palmsim.hotsync.archive import limit_for
from palmsim.storage.memos import Memos
from palmsim.storage.records import every_record
from tests.palmsim.web.fakes import Site


def memos(tab):
    return [memo.text for memo in Memos(tab.page.session.memory)]


def test_a_game_survives_a_tab_that_was_killed():
    site = Site()
    first = site.open_tab()
    first.turn("follow", "#marbles/7")
    first.tap("0,7", "0,8")
    first.wait(1)
    shown = first.text
    assert site.open_tab().text == shown


def test_a_result_is_not_shown_until_it_is_durable():
    tab = Site().open_tab()
    tab.clear_the_table()
    tab.stalled = True
    tab.tap("Take Score")
    paints = tab.paints
    tab.wait(3)
    assert every_record(tab.page.session.memory)
    assert (tab.paints, "Table Cleared" in tab.text) == (paints, False)
    tab.stalled = False
    tab.turn()
    assert (tab.durable_saves, "Table Cleared" in tab.text) == (1, True)


def test_a_save_that_waits_on_one_that_fails_is_not_made_alone():
    site = Site(room=1500)
    tab = site.open_tab()
    store, before = tab.page.session.memory.store("game", "notes"), dict(site.entries)
    tab.stalled = True
    store["large"] = "x" * 2000
    tab.turn()
    store["small"] = "See the large one"
    tab.turn()
    tab.stalled = False
    tab.wait(3)
    assert site.entries == before


def test_a_full_store_warns_once_and_catches_up_when_there_is_room():
    site = Site(room=1500)
    tab = site.open_tab()
    tab.drop("long.txt", b"Long\n" + b"word " * 600)
    assert "full" in tab.status["trouble"]
    tab.drop("longer.txt", b"Longer\n" + b"word " * 700)
    assert len(tab.page.session.notices) == 1
    site.room = 1_000_000
    tab.turn("look_away")
    assert tab.status["trouble"] == ""
    assert memos(site.open_tab()) == memos(tab)


def test_a_tab_that_is_displaced_downloads_what_it_could_not_save():
    site = Site(room=1500)
    first = site.open_tab()
    first.drop("long.txt", b"Long\n" + b"word " * 600)
    site.room = 1_000_000
    second = site.open_tab()
    [(name, data)] = first.downloads
    second.drop(name, data)
    assert any(text.startswith("Long\n") for text in memos(second))


def test_with_storage_forbidden_play_goes_on_and_a_backup_restores_it():
    tab = Site(failure="SecurityError").open_tab()
    assert "save nothing" in tab.status["trouble"]
    tab.tap("OK")
    tab.win()
    tab.drop("note.txt", b"Kept")
    tab.turn("back_up")
    tab.page.close()
    [(name, data)] = tab.downloads
    assert (name, tab.site.entries) == ("palmsim-backup-2001-02-03.zip", {})
    other = Site().open_tab()
    other.drop(name, data)
    assert "Kept" in memos(other)
    assert every_record(other.page.session.memory) == every_record(tab.page.session.memory) != []


def test_persistence_is_asked_for_once_after_a_memo_or_a_score_of_the_users():
    writer, player = Site().open_tab(), Site().open_tab()
    writer.tap("Memo Pad")
    player.clear_the_table()
    assert memos(writer)
    assert (writer.persists, player.persists) == (0, 0)
    writer.drop("a.txt", b"Mine")
    writer.drop("b.txt", b"Mine too")
    player.tap("Take Score")
    assert (writer.persists, player.persists) == (1, 1)


def test_parting_changes_that_found_no_room_are_saved_later():
    site = Site()
    tab = site.open_tab()
    found = {"rows": [], "unstored": [["game", "notes/a", "1"]], "old": {}, "failure": ""}
    tab.turn("checked", "Displaced")
    tab.turn("reclaimed", json.dumps(found))
    assert site.entries["game", "notes/a"] == "1"


def test_the_hotsync_button_asks_for_files():
    tab = Site().open_tab()
    tab.tap("HotSync")
    tab.key("Enter")
    assert tab.pickers == 1
    tab.turn("deliver", [("note.txt", memoryview(b"Picked"))])
    tab.wait(3)
    assert "Picked" in memos(tab)


def test_a_file_over_its_limit_is_refused():
    tab = Site().open_tab()
    tab.drop("film.mp4", b"x" * (limit_for(b"xx") + 1))
    assert "8 MiB" in tab.text
