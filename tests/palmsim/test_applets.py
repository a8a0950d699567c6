"""Other people's applets: failing, installing and deleting."""

import json
import sys

import pytest

from palmsim import Applet, Screen, bitmap
from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.session.catalog import find_applets
from tests.inside import session_of

HELLO = """\
from palmsim import Applet

class Hello(Applet):
    name = "Hello 1.0"

    def draw(self, screen):
        screen.text(5, 50, "Greetings")
"""


def faulty(hook):
    def fail(self, *launch):
        if hook == "__init__":
            Applet.__init__(self, *launch)
        raise ZeroDivisionError("planted")

    def start(self):
        self.after(5, self.late)

    return type("Faulty", (Applet,), {"start": start, "late": lambda self: None, hook: fail})


def provoke(stylus):
    stylus.open("faulty")
    stylus.text()
    stylus.tap(150, 20)
    stylus.key("x")
    stylus.wait(1)
    if session_of(stylus).device.running == "faulty":
        stylus.tap("Applications")


@pytest.mark.parametrize("hook", ["__init__", "start", "draw", "pen_up", "key", "late", "stop"])
def test_an_exception_reaches_a_test_but_on_a_real_handheld_becomes_an_alert(hook):
    with pytest.raises(ZeroDivisionError):
        provoke(Stylus(faulty(hook)))
    stylus = Stylus(faulty(hook))
    session_of(stylus).device.strict = False
    provoke(stylus)
    stylus.expect("ZeroDivisionError: planted")
    stylus.tap("OK")
    stylus.tap("Output")
    stylus.expect("planted")
    assert "Traceback" in stylus.applet.system.printed


def test_an_applet_that_exits_does_not_take_the_handheld_with_it():
    stylus = Stylus(type("Quitter", (Applet,), {"start": lambda self: sys.exit(3)}))
    session_of(stylus).device.strict = False
    stylus.open("quitter")
    stylus.expect("SystemExit")


@pytest.fixture
def install(tmp_path):
    def install(name, source):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return main(["install", str(tmp_path / name), "--data-dir", str(tmp_path / "data")])

    return install


def test_install_replace_run_and_delete(install, tmp_path):
    assert install("My Hello.py", HELLO) == 0
    assert install("My Hello.py", HELLO.replace("Greetings", "Welcome")) == 0
    with Stylus(data_dir=tmp_path / "data") as stylus:
        for name in "PocketC", "Hello 1.0", "Execute":
            stylus.tap(name)
        stylus.expect("Welcome")
        for name in "Button 3", "Menu", "Delete...", "No", "Hello 1.0", "Menu", "Delete...", "Yes":
            stylus.tap(name)
        assert "Hello 1.0" not in stylus.names()
        stylus.key("ctrl+d")
        stylus.expect("so it stays")
    assert list(tmp_path.glob("data/applets/*.py")) == []
    assert (tmp_path / "My Hello.py").exists()


def test_a_script_in_memory_cannot_delete_the_users_applet(tmp_path, monkeypatch):
    monkeypatch.setattr("palmsim.storage.datafile.default_data_folder", lambda: tmp_path / "own")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hello.py").write_text(HELLO)
    (tmp_path / "delete.txt").write_text("tap PocketC\ntap Hello 1.0\nkey ctrl+d\ntap Yes\n")
    assert main(["install", "hello.py"]) == 0
    assert main(["run", "delete.txt", "--applet", "hello"]) == 0
    assert (tmp_path / "own/applets/hello.py").exists()


def test_what_an_applet_prints_stays_out_of_the_json(tmp_path, capsys):
    path = tmp_path / "chatty.py"
    path.write_text(HELLO + '        print("drawn")\nprint("loaded")\n')
    assert main(["gremlins", "--applet", str(path), "--count", "1", "--events", "9", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["events"] == 9
    assert "drawn" in err


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.py", "x = (", "SyntaxError"),
        ("a.py", "\nimport nonesuch", "a.py:2: ModuleNotFoundError: No module named"),
        ("a.py", "raise SystemExit", "SystemExit"),
        ("a.py", "from palmsim import Applet", "no subclass of palmsim.Applet"),
        ("marbles.py", HELLO, "'marbles' is taken"),
        ("a.py", HELLO.replace("Hello 1.0", "Marbles 1.1"), "already called"),
    ],
)
def test_a_bad_applet_is_refused_with_its_cause(install, tmp_path, capsys, name, source, cause):
    assert install(name, source) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "data/applets").exists()


@pytest.mark.parametrize("word", ["system", "memo", "hotsync", "backup", "web", "play"])
def test_a_reserved_word_gains_an_ending(install, tmp_path, capsys, word):
    assert install(f"{word}.py", HELLO) == 0
    assert f"as '{word}_applet'" in capsys.readouterr().out
    with Stylus(data_dir=tmp_path / "data") as stylus:
        stylus.open(f"{word}_applet")
        stylus.expect("Greetings")
        stylus.open("memo")
        assert session_of(stylus).device.running == "memo"


def test_an_applet_that_no_longer_imports_is_reported_and_the_rest_start(install, tmp_path):
    install("hello.py", HELLO)
    (tmp_path / "data/applets/broken.py").write_text("import nonesuch")
    with Stylus(data_dir=tmp_path / "data") as stylus:
        stylus.tap("PocketC")
        assert "Hello 1.0" in stylus.names()
        stylus.tap("Output")
        stylus.expect("broken.py did not load")
        stylus.expect("nonesuch")


def test_an_installed_applet_runs_only_when_it_is_opened(install, tmp_path, capsys):
    install("hello.py", HELLO + "print('imported')")
    capsys.readouterr()
    with Stylus(data_dir=tmp_path / "data") as stylus:
        for name in "PocketC", "Hello 1.0":
            stylus.tap(name)
        assert capsys.readouterr().out == ""
        for name in "Execute", "Button 3", "Execute":
            stylus.tap(name)
        stylus.expect("Greetings")
    assert capsys.readouterr().out == "imported\n"


@pytest.mark.parametrize("note", [None, "as installed", "{", "[]", '{"name": 7}', '{"new": ""}'])
def test_an_applet_with_no_true_note_runs_once_to_make_one(install, tmp_path, capsys, note):
    install("hello.py", HELLO)
    source, path = tmp_path / "data/applets/hello.py", tmp_path / "data/applets/hello.manifest.json"
    source.write_text(HELLO.replace("1.0", "2.0") + "print('imported')")
    if note is None:
        path.unlink()
    elif note != "as installed":
        path.write_text(note)
    for _ in range(2):
        with Stylus(data_dir=tmp_path / "data") as stylus:
            stylus.open("pocketc")
            assert "Hello 2.0" in stylus.names()
    assert capsys.readouterr().out.count("imported") == 1


def test_an_applet_that_lacked_a_module_is_tried_again(tmp_path, monkeypatch):
    (tmp_path / "applets").mkdir()
    (tmp_path / "applets/hello.py").write_text("import comes_later\n" + HELLO)
    for present in False, True:
        with Stylus(data_dir=tmp_path) as stylus:
            stylus.open("pocketc")
            assert ("Hello 1.0" in stylus.names()) == present
        monkeypatch.setitem(sys.modules, "comes_later", json)


def test_a_files_own_manifest_is_kept_by_its_note(install, tmp_path):
    source = """
from palmsim import Command, Manifest
PLAY = Command("play", "", lambda parser: parser.add_argument("n"), lambda arguments: arguments.n)
MANIFEST = Manifest(
    "Own", "own", lambda: Hello, "Help.", (PLAY,), icon="#", category="Main", keys=("A: a", "B: b")
)"""
    install("own.py", HELLO + source)
    with Stylus(data_dir=tmp_path / "data") as stylus:
        noted = session_of(stylus).catalog.find("own")
        assert (noted.help, noted.icon, noted.keys) == ("Help.", "#", ("A: a", "B: b"))
        stylus.tap("Own")
        stylus.open("own", "play", 7)
        assert stylus.applet.request == "7"


def test_a_dropped_applet_is_neither_run_nor_installed(tmp_path):
    marker = tmp_path / "ran"
    (tmp_path / "hello.py").write_text(f"open({str(marker)!r}, 'w')\n{HELLO}")
    with Stylus(data_dir=tmp_path / "data") as stylus:
        stylus.drop(tmp_path / "hello.py")
        stylus.expect("hello.py:")
    assert not marker.exists()
    assert not (tmp_path / "data/applets").exists()


def test_a_package_offers_an_applet_through_an_entry_point(tmp_path, monkeypatch, capsys):
    (tmp_path / "greeter.py").write_text(HELLO + "class Other(Applet): pass")
    info = tmp_path / "greeter-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: greeter\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[palmsim.applets]\nhi = greeter:Hello\nbad = gone:X\nbackup = greeter:Other\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    catalog = find_applets()
    assert catalog.third_party == {"hi", "backup_applet"}
    [missing] = catalog.failures
    assert "gone:X did not load" in missing
    stylus = Stylus()
    stylus.open("hi")
    stylus.expect("Greetings")
    assert main(["bad"]) == 2
    assert capsys.readouterr().err == (
        "palmsim: bad = gone:X did not load. ModuleNotFoundError: No module named 'gone'\n"
    )


@pytest.mark.parametrize(
    "names", [("an_applet_with_a_long_name_1", "an_applet_with_a_long_name_2"), ("日本", "中国")]
)
def test_files_whose_names_make_no_plain_word_stay_apart(install, tmp_path, names):
    for name in *names, "my-app":
        assert install(f"{name}.py", HELLO.replace("Hello 1.0", f"Applet {name}")) == 0
    with Stylus(data_dir=tmp_path / "data") as stylus:
        for name in *names, "my-app":
            stylus.open(name)
            assert stylus.applet.name == f"Applet {name}"
            stylus.applet.store["kept"] = name
    with Stylus(data_dir=tmp_path / "data") as stylus:
        for name in *names, "my-app":
            stylus.open(name)
            assert stylus.applet.store["kept"] == name


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda screen: screen.rect((0, 0, 5, 5), 16), "a grey is from 0"),
        (lambda screen: screen.text(0, 0, "a", grey=255), "a grey is from 0"),
        (lambda screen: screen.line(0, 0, 5, 5, -1), "a grey is from 0"),
        (lambda screen: screen.text(160 / 2, 0, "a"), "whole numbers"),
        (lambda _: bitmap(["#x"]), "not 'x'"),
        (lambda _: bitmap(["#", "##"]), "all of one length"),
        (lambda _: Stylus(depth=3), "1, 2 or 4"),
    ],
)
def test_a_slip_in_drawing_is_named(draw, cause):
    with pytest.raises(Exception, match=cause):
        draw(Screen())


def test_a_bitmap_may_be_one_string():
    assert bitmap("#.\n.8").tolist() == [[15, 0], [0, 8]]
