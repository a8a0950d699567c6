import errno
import shutil
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.formats import pdb
from palmsim.formats.memodb import Memo
from palmsim.record import Record
from palmsim.storage import datafile, files
from palmsim.storage.databases import Databases
from palmsim.storage.datafile import NAME, SNAPSHOT, DataFile
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import Records
from tests.palmsim.samples import names, palm_file, prc, texts, zipped

APPLET = "from palmsim import Applet\nclass It(Applet):\n    name = {!r}\n"
MEMO_DUMP = """$p = Palm::PDB->new; $p->Load($ARGV[0]); for (@{$p->{records}}) {
print $p->{appinfo}{categories}[$_->{category}]{name}, " ", unpack("H*", $_->{data}), "\\n" }"""


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def install(*paths, folder="data"):
    return main(["install", *map(str, paths), "--data-dir", folder])


def install_zip(members):
    Path("in.zip").write_bytes(zipped(members))
    assert install("in.zip") == 0


def back_up(target="out", folder="data"):
    return main(["backup", target, "--data-dir", folder])


def stored(folder="data"):
    return Memory(DataFile(Path(folder)).read())


def written():
    paths = filter(Path.is_file, Path("out").rglob("*"))
    return {path.relative_to("out").as_posix(): path.read_bytes() for path in paths}


def written_loose():
    return {name for name in written() if not name.endswith(".zip")}


def test_several_files_and_a_bad_one_among_them(capsys):
    Path("a.pdb").write_bytes(palm_file("A"))
    Path("bad.pdb").write_bytes(palm_file("Bad", b"x", kind=b"PCvm"))
    Path("b.zip").write_bytes(zipped({"read.me": b"Hello", "c.prc": prc("C")}))
    assert install("a.pdb", "bad.pdb", "absent", "b.zip") == 2
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        'a.pdb: Installed "A", a database.',
        'b.zip: read.me: Added the memo "Hello".',
        'b.zip: c.prc: Passed over: "C" is 68000 code, which palmsim does not run.',
    ]
    assert "bad.pdb: invalid applet database" in err
    assert "absent: cannot read it" in err
    assert names(stored()) == ["A"]


def test_real_files_come_back_from_a_backup(reference):
    originals = [*(reference / "palm/pdb").glob("*.pdb"), reference / "pocketc/applets/lamps.pdb"]
    assert install(*originals, reference / "cases/records.zip") == 0
    assert back_up() == 0
    copies = {pdb.header(p.read_bytes()).name: p.read_bytes() for p in Path("out").glob("*.pdb")}
    for path in originals:
        old = pdb.decode(path.read_bytes())
        if old.name == "MemoDB":
            new = pdb.decode(copies["MemoDB"])
            assert [record.data for record in new.records] == [r.data for r in old.records]
        elif old.name != "AddressDB":  # Two have that name, so one replaces the other.
            assert pdb.decode(copies[old.name]) == old
    assert install(*Path("out").iterdir(), folder="other") == 0
    assert names(stored("other")) == names(stored())


def test_perl_reads_the_memos():
    perl = ["perl", "-MPalm::PDB", "-MPalm::Memo", "-e"]
    if not shutil.which("perl") or subprocess.run([*perl, "1"], capture_output=True).returncode:
        pytest.skip("Perl's Palm::Memo is not installed")
    with closing(DataFile(Path("data"))) as file, file.editing() as memory:
        Memos(memory).add_category("Games")
        Memos(memory).save(Memo("a\n♥", "Games"))
        Memos(memory).save(Memo("b"))
    assert back_up() == 0
    read = subprocess.run([*perl, MEMO_DUMP, "out/MemoDB.pdb"], capture_output=True, text=True)
    assert (read.stdout.splitlines(), read.stderr) == (["Games 610a8f", "Unfiled 62"], "")


def test_a_backup_keeps_the_zip_before_and_writes_over_only_its_own_files():
    Path("out").mkdir()
    Path("out/Save.pdb").write_bytes(b"someone's own")
    zips = []
    for version in b"1", b"2":
        install_zip({name: palm_file(name, version) for name in ("Save", "CON")})
        assert back_up() == 0
        zips.append(written()["palmsim-backup.zip"])
    trash = {"trash/CON-0.pdb", "trash/Save.pdb"}
    assert written_loose() == {"Save.pdb", "Save (2).pdb", "CON-1.pdb", "MemoDB.pdb", *trash}
    assert written()["Save.pdb"] == b"someone's own"
    assert written()["Save (2).pdb"] == palm_file("Save", b"2")
    [earlier] = Path("out").glob("palmsim-backup-*.zip")
    assert earlier.read_bytes() == zips[0]
    made = datetime.strptime(earlier.stem, "palmsim-backup-%Y-%m-%d-%H%M%S")
    assert abs(made - datetime.now()) < timedelta(hours=2)


def test_the_zip_before_is_kept_under_its_own_date():
    install_zip({"note": b"Milk"})
    Path("out").mkdir()
    Path("out/palmsim-backup.zip").write_bytes(zipped({"palmsim-backup.json": '{"format": 2}'}))
    assert back_up() == 0
    assert "palmsim-backup-1980-01-01-000000.zip" in written()


@pytest.mark.parametrize(
    ("target", "folder", "cause"),
    [
        ("out", "dta", "no such data folder"),
        ("out", "empty", "nothing to back up"),
        ("out", "damaged", "is damaged"),
        ("out", "emptied", "nothing to back up"),
        ("data", "data", "own files"),
        ("in.zip", "data", "a file is in the folder's place"),
    ],
)
def test_a_backup_that_cannot_be_right_leaves_the_good_one(capsys, target, folder, cause):
    install_zip({"note": b"Milk"})
    back_up()
    before = written()
    Path("empty").mkdir()
    for name, length in ("damaged", 5000), ("emptied", 0):
        shutil.copytree("data", name, ignore=shutil.ignore_patterns(SNAPSHOT))
        Path(name, NAME).write_bytes(Path("data", NAME).read_bytes()[:length])
    assert back_up(target, folder) == 2
    assert cause in capsys.readouterr().err
    assert (written(), Path("dta").exists()) == (before, False)


@pytest.mark.parametrize("writes", range(5))
def test_after_a_backup_that_was_cut_short_the_next_leaves_nothing_stale(monkeypatch, writes):
    put, left = files._replace, iter(range(writes))

    def put_or_fail(*paths):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        put(*paths)

    for version in b"1", b"2", b"3":
        install_zip({name: palm_file(name, version) for name in ("D0", "D1")})
        with monkeypatch.context() as patch:
            if version == b"2":
                patch.setattr(files, "_replace", put_or_fail)
            assert back_up() == (2 if version == b"2" else 0)
        assert "palmsim-backup.zip" in written()
    assert {name for name in written_loose() if "/" not in name} == {
        *("D0.pdb", "D1.pdb", "MemoDB.pdb")
    }
    assert written()["D0.pdb"] == palm_file("D0", b"3")


def test_a_backup_writes_python_applets_beside_the_zip(capsys):
    Path("dice.py").write_text(APPLET.format("Dice"))
    assert (install("dice.py"), back_up()) == (0, 0)
    assert written()["applets/dice.py"] == Path("dice.py").read_bytes()
    assert "Python applets are only in" in capsys.readouterr().out


def test_memos_and_docs_are_written_with_true_dates():
    install_zip({"long.txt": b"x" * 70_000, "a.pc": b"// A\n1"})
    install_zip({"a.pc": b"// A\n2"})
    back_up()
    assert written_loose() == {"MemoDB.pdb", "long_txt.pdb", "trash/A.pdb"}
    for name in written_loose():
        file = pdb.decode(written()[name])
        for when in file.created, file.modified:
            assert abs(when - datetime.now()) < timedelta(hours=2)


def test_installing_all_that_a_backup_wrote_leaves_the_trash_in_the_trash():
    for version in b"1", b"2":
        install_zip({"save": palm_file("Save", version), "a.pc": b"// A\n" + version})
    back_up()
    assert install(*sorted(Path("out").iterdir()), folder="other") == 0
    assert Databases(stored("other"))["Save"].file() == palm_file("Save", b"2")
    assert texts(stored("other")) == ["// A\n2"]


def test_killing_an_install_leaves_the_old_database_or_the_new():
    versions = [palm_file("Save", *[letter * 60_000] * 5) for letter in (b"a", b"b")]
    for number, version in enumerate(versions):
        Path(f"{number}.pdb").write_bytes(version)
    code = """from palmsim.cli import main
while True:
    for name in "0.pdb", "1.pdb":
        main(["install", name, "--data-dir", "data"])"""
    random = Random(1)
    for _ in range(3):
        with subprocess.Popen([sys.executable, "-uc", code], stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            time.sleep(random.random() / 20)
            process.kill()
        file = DataFile(Path("data"), pytest.fail)
        assert Databases(Memory(file.read()))["Save"].file() in versions


def test_a_damaged_file_is_told_of_even_if_the_install_then_fails(monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    install_zip({"note": b"Milk"})
    Path("data", NAME).write_bytes(b"spoilt" * 99)
    monkeypatch.setattr(datafile, "_write", full)
    assert install("in.zip") == 2
    assert "is now damaged.sqlite" in capsys.readouterr().err


def test_two_file_names_that_make_one_word(capsys):
    Path("a b.py").write_text(APPLET.format("First 1.0"))
    Path("a-b.py").write_text(APPLET.format("Second"))
    assert (install("a b.py"), install("a-b.py")) == (0, 2)
    assert "taken by First 1.0, from a b.py" in capsys.readouterr().err
    Path("a b.py").write_text(APPLET.format("First 1.1"))
    assert install("a b.py") == 0
    assert "Replaced First 1.0 with First 1.1" in capsys.readouterr().out
    assert "First 1.0" in Path("data/replaced-applets/a_b.py").read_text()


@pytest.mark.parametrize("target", [".", "..", "absent/x.pdb"])
def test_an_export_that_cannot_be_written(target, capsys):
    assert main(["scores", "--export", target, "--data-dir", "data"]) == 2
    assert str(Path(target)) in capsys.readouterr().err


def test_a_joiner_is_part_of_a_name(capsys):
    name = "علی\u200cرضا"
    with closing(DataFile(Path("data"))) as file, file.editing() as memory:
        Records(memory, "marbles").add(Record("marbles", "marbles", name, 5, "1999-08-04", ""))
    assert main(["scores", "--data-dir", "data"]) == 0
    assert name in capsys.readouterr().out


def test_files_that_lie_beside_a_backup_are_installed_too():
    Path("soup.txt").write_text("Soup")
    install("soup.txt")
    back_up()
    Path("out/bread.txt").write_text("Bread")
    assert install("out", folder="other") == 0
    assert [memo.text for memo in Memos(stored("other"))] == ["Soup", "Bread"]


def test_an_earlier_releases_files_that_come_later_are_told_of(capsys):
    Path("soup.txt").write_text("Soup")
    install("soup.txt")
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "dde410a" / "marbles.pdb", "data")
    install("soup.txt")
    assert "are now in format-1" in capsys.readouterr().err
    assert Path("data/format-1/marbles.pdb").exists()


def test_a_users_own_folder_called_palm_is_not_taken_for_format_1s(capsys):
    Path("data/palm").mkdir(parents=True)
    Path("data/palm/Tides.pdb").write_text("Mine")
    install_zip({"a.txt": b"Eggs"})
    assert Path("data/palm/Tides.pdb").read_text() == "Mine"
    assert not Path("data/format-1").exists() and not capsys.readouterr().err


def test_a_restore_names_the_python_applets_that_it_leaves_out(capsys):
    Path("dice.py").write_text(APPLET.format("Dice"))
    assert (install("dice.py"), back_up(), install("out", folder="new")) == (0, 0, 0)
    assert "applets/dice.py: Passed over: a Python applet" in capsys.readouterr().out


def test_installing_a_data_folder_says_how_to_bring_it_over(capsys):
    install_zip({"a.txt": b"Eggs"})
    assert install("data", folder="new") == 2
    assert "palmsim backup" in capsys.readouterr().out


def test_a_mistyped_file_makes_no_data_folder():
    assert install("absent") == 2 and not Path("data").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="no file there has such a name")
@pytest.mark.parametrize(
    "words",
    [
        "install {}.py --data-dir data",
        "install {}.py --data-dir {}.py",
        "backup out --data-dir {}",
        "scores --export {}.py --data-dir data",
        "scores --export {}/out --data-dir data",
    ],
)
def test_a_line_break_in_a_name_stays_out_of_a_refusal(words, capsys):
    Path("one\ntwo.py").write_text("x = (")
    assert main([word.format("one\ntwo") for word in words.split()]) == 2
    said = capsys.readouterr().err
    assert "one?two" in said and "one\n" not in said


def test_an_earlier_data_folder_is_told_the_way_in(tmp_path, capsys):
    (old := tmp_path / "old").mkdir()
    (old / "system.lastgood").touch()
    assert main(["install", str(old), "--data-dir", str(tmp_path / "data")]) == 2
    assert "palmsim backup with its folder as --data-dir" in capsys.readouterr().err


def test_the_log_names_a_folder_without_its_path(tmp_path):
    (notes := tmp_path / "notes").mkdir()
    (notes / "milk.txt").write_text("Milk")
    assert main(["install", str(notes), "--data-dir", str(tmp_path / "data")]) == 0
    with Stylus(data_dir=tmp_path / "data") as stylus:
        stylus.open("hotsync")
        stylus.tap("Log")
        assert any(line.startswith("notes: milk.txt: Added") for line in stylus.text())
