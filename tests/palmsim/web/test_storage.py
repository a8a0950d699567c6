from palmsim.storage.memos import Memos
from palmsim.storage.records import every_record
from palmsim.web.storage import PREFIX
from tests.palmsim.web.fakes import LocalStorage


def memos(tab):
    return [memo.text for memo in Memos(tab.page.session.memory).all()]


def test_a_game_survives_a_tab_that_was_killed():
    site = LocalStorage()
    first = site.open_tab()
    first.turn("follow", "#marbles/7")
    first.tap("0,7", "0,8")
    first.wait(1)
    assert site.open_tab().text == first.text


def test_two_tabs_share_their_records_and_keep_their_own_games():
    site = LocalStorage()
    first, second = site.open_tab(1), site.open_tab(2)
    second.turn("follow", "#marbles/7")
    second.tap("0,7")
    first.win()
    second.drop("b.txt", b"From the second")
    first.drop("a.txt", b"From the first")
    assert len(every_record(second.page.session.memory)) == 1
    first.close()
    second.close()
    again = site.open_tab(2)
    assert "Marbles" in again.text
    assert {"From the first", "From the second"} <= set(memos(again))
    assert len(every_record(again.page.session.memory)) == 1


def test_a_full_store_warns_once_and_catches_up_when_there_is_room():
    site = LocalStorage(room=1500)
    tab = site.open_tab()
    tab.drop("long.txt", b"Long\n" + b"word " * 600)
    assert "full" in tab.status["trouble"]
    tab.drop("longer.txt", b"Longer\n" + b"word " * 700)
    assert len(tab.page.session.notices) == 1
    site.room = 100_000
    tab.turn("look_away")
    assert tab.status["trouble"] == ""
    assert memos(site.open_tab()) == memos(tab)


def test_with_storage_forbidden_play_goes_on_and_a_backup_restores_it():
    tab = LocalStorage(forbidden=True).open_tab()
    assert "save nothing" in tab.status["trouble"]
    tab.win()
    tab.drop("note.txt", b"Kept")
    tab.turn("back_up")
    [(name, data)] = tab.downloads
    assert name == "palmsim-backup-2001-02-03.zip"
    other = LocalStorage().open_tab()
    other.drop(name, data)
    assert "Kept" in memos(other)
    assert every_record(other.page.session.memory) == every_record(tab.page.session.memory) != []


def test_damaged_and_foreign_items_are_left_alone():
    site = LocalStorage()
    strangers = {f"{PREFIX}system/prefs/depth": "{", f"{PREFIX}../x": "1", "palmsim/2/a/b": "1"}
    site.items = dict(strangers)
    tab = site.open_tab()
    assert "2 damaged items" in tab.text
    tab.turn("hear", f"{PREFIX}system/prefs/depth", "[")
    tab.turn("hear", "another/site", "1")
    tab.close()
    assert strangers.items() <= site.items.items()
    assert "prefs/depth" not in tab.page.session.memory.databases.get("system", {})


def test_the_hotsync_button_asks_for_files():
    tab = LocalStorage().open_tab()
    tab.tap("HotSync")
    tab.key("Enter")
    assert tab.pickers == 1
    tab.turn("deliver", [("note.txt", 6, memoryview(b"Picked"))])
    tab.wait(3)
    assert "Picked" in memos(tab)


def test_a_file_too_large_to_read_is_refused_by_its_size():
    tab = LocalStorage().open_tab()
    head = memoryview(b"x" * 128)
    tab.turn("drop", [("film.mp4", tab.page.limit_for(head) + 1, head)])
    tab.wait(3)
    assert "8 MiB" in tab.text
