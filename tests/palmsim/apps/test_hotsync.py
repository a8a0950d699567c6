"""HotSync and the launcher's App menu, by taps."""

import errno
import subprocess
import sys
import zipfile

import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.drive.player import Player
from palmsim.formats import pdb
from palmsim.hotsync.desktop import DiskStorage
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from palmsim.storage.base import Storage
from palmsim.storage.databases import Databases
from tests.inside import session_of


def database(name):
    return pdb.encode(pdb.Pdb(name, b"DATA", b"test", (pdb.PdbRecord(b"one"),)))


@pytest.fixture
def file(tmp_path):
    def write(name, data=None):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(database(path.stem) if data is None else data)
        return path

    return write


def installed(stylus):
    return [each.name for each in Databases(session_of(stylus).memory).installed()]


def tap(stylus, *names):
    for name in names:
        stylus.tap(name)


def on_screen(stylus):
    """Without hurrying anything."""
    return " ".join(text for text, _ in session_of(stylus).device.screen.strings)


def test_a_drop_plays_three_stages_with_two_chirps(file):
    stylus = Stylus()
    stylus.drop(file("Tides.pdb"))
    for stage in "Connecting", "Identifying", "Synchronizing", 'Installed "Tides"':
        assert stage in on_screen(stylus)
        stylus.wait(0.55)
    pitches = [tone.hertz for tone in session_of(stylus).take_tones()]
    assert pitches[:3] == sorted(set(pitches[:3])) == pitches[5:2:-1]


def test_a_game_only_pauses_for_a_hotsync(file):
    stylus = Stylus()
    stylus.open("hattrick", "play", 7)
    stylus.tap("Deal")
    stylus.drop(file("Tides.pdb"))
    stylus.drop(file("Stars.pdb"))
    tap(stylus, "OK", "TS", "Take Score")
    stylus.expect("11,000")
    assert installed(stylus) == ["Stars", "Tides"]


def test_the_log_names_each_member_of_a_zip_and_outlives_a_restart(file, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.pdb", database("Tides"))
        archive.writestr("b.gif", b"GIF89a\0\0\1\2")
    stylus = Stylus()
    stylus.drop(tmp_path / "all.zip")
    stylus.restart()
    tap(stylus, "HotSync", "Log")
    stylus.expect('all.zip: a.pdb: Installed "Tides"')
    stylus.expect("all.zip: b.gif: Passed over")


def test_a_file_that_cannot_be_used_waits_to_be_acknowledged(file):
    stylus = Stylus()
    stylus.drop(file("empty.pdb", b""))
    stylus.expect("empty.pdb: this file is empty.")
    assert "PocketC" not in stylus.names()


@pytest.mark.parametrize("cancel", [lambda s: s.tap(80, 152), lambda s: s.key("escape")])
def test_cancel_installs_nothing(file, cancel):
    stylus = Stylus()
    stylus.drop(file("Tides.pdb"))
    stylus.wait(0.7)
    cancel(stylus)
    tap(stylus, "HotSync", "Log")
    stylus.expect("Tides.pdb: Cancelled.")
    assert installed(stylus) == []


def test_closing_in_the_middle_loses_no_file(file, tmp_path):
    with Stylus(data_dir=tmp_path / "data") as stylus:
        stylus.drop(file("Tides.pdb"))
    with Stylus(data_dir=tmp_path / "data") as stylus:
        assert installed(stylus) == ["Tides"]


def test_the_button_takes_in_the_install_folder_once(file, tmp_path):
    file("data/install/Tides.pdb")
    with Stylus(data_dir=tmp_path / "data") as stylus:
        tap(stylus, "HotSync", "HotSync")
        stylus.expect("Last sync: 8/4/99")
        stylus.wait(1)
        tap(stylus, "HotSync", "Log")
        stylus.expect("There was nothing to install.")
        stylus.expect('Tides.pdb: Installed "Tides"')


def test_an_open_window_sees_what_the_command_installs_and_backup_writes_it(file, tmp_path):
    folder = ["--data-dir", str(tmp_path / "data")]
    with Stylus(data_dir=tmp_path / "data") as stylus:
        assert main(["install", str(file("Tides.pdb")), str(file("Stars.pdb")), *folder]) == 0
        stylus.wait(1)
        tap(stylus, "Menu", "App", "Info...", "Tides", "Details")
        stylus.expect("Type DATA, creator test 1 record")
    assert main(["backup", str(tmp_path / "out"), *folder]) == 0
    assert (tmp_path / "out/Stars.pdb").read_bytes() == database("Stars")


class FillingStorage(Storage):
    full = False

    def save(self, save, done):
        done(OSError(errno.ENOSPC, "No space left on device") if self.full else None)


@pytest.mark.parametrize("patient", [True, False])
def test_a_hotsync_whose_save_failed_says_so(file, patient):
    storage = FillingStorage()
    stylus = Player(Session(find_applets(), storage, strict=True))
    storage.full = True
    stylus.drop(file("Tides.pdb"))
    for _ in range(20 * patient):
        stylus.wait(0.1)
    stylus.expect("Not saved: Cannot save" if patient else "Cannot save")


@pytest.fixture
def backup(tmp_path):
    """A backup of a game of Hat Trick that is under way, and that game."""
    with Stylus(data_dir=tmp_path / "old") as stylus:
        stylus.open("hattrick", "play", 7)
        tap(stylus, "Deal", "TS")
        stylus.restart()
        game = stylus.applet.snapshot()
    assert main(["backup", str(tmp_path / "out"), "--data-dir", str(tmp_path / "old")]) == 0
    (path,) = (tmp_path / "out").glob("*.zip")
    return path, game


def test_a_backups_game_takes_the_screen_from_one_with_no_move(backup):
    path, game = backup
    stylus = Stylus()
    stylus.open("hattrick", "play", 8)
    stylus.tap("Deal")
    stylus.drop(path)
    stylus.tap("OK")
    assert stylus.applet.snapshot() == game
    stylus.restart()


def test_a_game_with_moves_stays_and_the_backups_is_restored_from_the_trash(backup):
    path, theirs = backup
    stylus = Stylus()
    stylus.open("hattrick", "play", 8)
    tap(stylus, "Deal", "draw")
    ours = stylus.applet.snapshot()
    stylus.drop(path)
    stylus.tap("OK")
    assert stylus.applet.snapshot() == ours != theirs
    for game, why in (theirs, "from a backup"), (ours, "replaced"):
        tap(stylus, "Applications", "Menu", "App", "Trash...", "Hat Trick 2.0")
        stylus.expect(why)
        tap(stylus, "Restore", "Done", "Button 1")
        assert stylus.applet.snapshot() == game


def test_switching_on_loads_neither_zipfile_nor_the_compiler():
    launch = (
        "import sys, palmsim.applet.system as system, palmsim.storage.memory as memory\n"
        "from palmsim.apps.manifests import SOFTWARE\n"
        "from palmsim.device.device import Device\n"
        "Device(SOFTWARE, [], memory.Memory(), system.Setup()).frame\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", launch], text=True).split()
    assert "palmsim.apps.launcher" in loaded
    assert not {"zipfile", "palmsim.pocketc.compiler"} & set(loaded)


def test_the_app_menu_deletes_after_asking(file):
    stylus = Stylus()
    stylus.drop(file("Tides.pdb"))
    tap(stylus, "OK", "Menu", "Delete...", "Tides", "Delete...")
    stylus.expect('Move "Tides" to the trash?')
    stylus.key("enter")
    assert installed(stylus) == ["Tides"]
    tap(stylus, "Delete...", "Yes")
    stylus.expect("Nothing has been installed.")
    assert installed(stylus) == []


def in_range(folder):
    return Player(Session(find_applets(), DiskStorage(None, folder / "air"), strict=True))


@pytest.fixture
def sender(file, tmp_path):
    """A handheld that has just beamed a database."""
    with in_range(tmp_path) as sender:
        sender.drop(file("Tides.pdb"))
        tap(sender, "OK", "Menu", "Beam...", "Tides", "Beam")
        sender.wait(2)
        sender.expect("Waiting for a receiver")
        yield sender


@pytest.mark.parametrize(("answer", "told"), [("Yes", "accepted"), ("No", "refused")])
def test_a_sender_hears_what_became_of_its_beam(sender, answer, told, tmp_path):
    with in_range(tmp_path) as friend:
        friend.expect('accept "Tides" into your handheld?')
        friend.tap(answer)
        friend.wait(3)
        assert installed(friend) == (["Tides"] if answer == "Yes" else [])
    sender.wait(1)
    sender.expect(f"The beam was {told}")
    sender.wait(20)
    assert "OK" not in sender.names()
    assert len(list((tmp_path / "air").iterdir())) == 1


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        (["// Doodle", "Menu", "Beam Memo"], "// Doodle"),
        (["Menu", "Beam Category"], "Finding Your Way, and 7 more memos"),
    ],
)
def test_beamed_memos_are_offered_by_their_first_line(tmp_path, steps, name):
    with in_range(tmp_path) as sender:
        tap(sender, "Memo Pad", *steps)
        sender.wait(2)
    with in_range(tmp_path) as friend:
        friend.expect(f'accept "{name}" into')
        friend.tap("Yes")
        friend.expect("Added")


def test_a_beam_that_nobody_takes_says_where_it_waits(sender):
    sender.wait(16)
    sender.expect("No handheld has taken it. It waits as")
    sender.expect("palm-")
    tap(sender, "OK", "Done", "Calc")
    assert session_of(sender).device.running == "calc"


def test_prefs_keeps_its_new_settings_on_panels_of_their_own():
    stylus = Stylus()
    tap(stylus, "Prefs", "General", "PocketC", "Palm III", "16 times")
    tap(stylus, "PocketC", "Pen", "Show Graffiti's ink")
    stylus.restart()
    stylus.down(50, 170)
    stylus.move(50, 200)
    assert session_of(stylus).device.appearance.ink is None
    tap(stylus, "General", "PocketC")
    stylus.expect("16 times")


@pytest.mark.parametrize("icon", ["Hat Trick", "Marbles", "Prefs", "HotSync"])
def test_an_icon_starts_it_and_a_tap_on_the_title_opens_its_menus(icon):
    stylus = Stylus()
    stylus.tap(icon)
    stylus.tap(15, 6)
    assert "Options" in stylus.names()
