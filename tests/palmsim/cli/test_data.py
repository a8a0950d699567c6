import shutil
import subprocess
import sys
import time
from argparse import Namespace
from pathlib import Path
from random import Random

import pytest
from palmsim.storage.folder import DataFolder
from palmsim.storage.shelf import Shelf

from palmsim.cli import data, main
from palmsim.errors import InputError
from palmsim.formats import pdb
from palmsim.record import Record
from palmsim.session.catalog import find_applets
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.records import Records
from tests.palmsim.storage.samples import palm_file, prc, zipped

APPLET = "from palmsim import Applet\nclass It(Applet):\n    name = {!r}\n"
MEMO_DUMP = """$p = Palm::PDB->new; $p->Load($ARGV[0]); for (@{$p->{records}}) {
print $p->{appinfo}{categories}[$_->{category}]{name}, " ", unpack("H*", $_->{data}), "\\n" }"""


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def install(*paths, folder="data"):
    options = Namespace(files=list(map(Path, paths)), data_dir=Path(folder))
    return data.install(options, find_applets())


def back_up(target="out"):
    data.backup(Namespace(folder=Path(target), data_dir=Path("data")), find_applets())


def stored(folder="data"):
    return Memory(DataFolder(Path(folder)).load())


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
    assert "bad.pdb: Invalid applet database" in err
    assert "absent: cannot read it" in err
    assert list(Shelf(stored())) == ["A", "MemoDB"]


def test_real_files_come_back_from_a_backup(reference):
    originals = [*(reference / "palm/pdb").glob("*.pdb"), reference / "pocketc/applets/lamps.pdb"]
    assert install(*originals, reference / "cases/records.zip") == 0
    back_up()
    written = {pdb.header(p.read_bytes()).name: p.read_bytes() for p in Path("out").glob("*.pdb")}
    for path in originals:
        old = pdb.decode(path.read_bytes())
        if old.name == "MemoDB":
            new = pdb.decode(written["MemoDB"])
            assert (new.records, new.app_info) == (old.records, old.app_info)
        elif old.name != "AddressDB":  # Two have that name, so one replaces the other.
            assert written[old.name] == path.read_bytes()
    assert install(*Path("out").iterdir(), folder="other") == 0
    assert Shelf(stored("other")).listing() == Shelf(stored()).listing()


def test_perl_reads_the_memos():
    perl = ["perl", "-MPalm::PDB", "-MPalm::Memo", "-e"]
    if not shutil.which("perl") or subprocess.run([*perl, "1"], capture_output=True).returncode:
        pytest.skip("Perl's Palm::Memo is not installed")
    memos = Memos(memory := Memory())
    memos.add_category("Games")
    memos.add("a\n♥", "Games")
    memos.add("b")
    DataFolder(Path("data")).update(memory.take_changes())
    back_up()
    read = subprocess.run([*perl, MEMO_DUMP, "out/MemoDB.pdb"], capture_output=True, text=True)
    assert (read.stdout.splitlines(), read.stderr) == (["Games 610a8f", "Unfiled 62"], "")


def test_a_backup_writes_over_the_last_one_and_nothing_else():
    Path("out").mkdir()
    Path("out/Save.pdb").write_bytes(b"someone's own")
    for version in b"1", b"2":
        Path("in.zip").write_bytes(zipped({n: palm_file(n, version) for n in ("Save", "CON")}))
        install("in.zip")
        back_up()
    names = {"Save.pdb", "Save (2).pdb", "CON-2.pdb", "MemoDB.pdb", "palmsim-backup.zip"}
    assert {path.name for path in Path("out").iterdir()} == names
    assert Path("out/Save.pdb").read_bytes() == b"someone's own"
    assert Path("out/Save (2).pdb").read_bytes() == palm_file("Save", b"2")
    for target, cause in ("data", "own files"), ("in.zip", "a file is in the folder's place"):
        with pytest.raises(InputError, match=cause):
            back_up(target)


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
        folder = DataFolder(Path("data"))
        assert Shelf(Memory(folder.load())).raw("Save") in versions
        assert folder.take_notices() == []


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
    memory, name = Memory(), "علی\u200cرضا"
    Records(memory, "marbles").add(Record("marbles", "marbles", name, 5, "1999-08-04", ""))
    DataFolder(Path("data")).update(memory.take_changes())
    assert main(["scores", "--data-dir", "data"]) == 0
    assert name in capsys.readouterr().out
