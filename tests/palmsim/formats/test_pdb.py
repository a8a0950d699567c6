import shutil
import subprocess
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.formats.pdb import Pdb, PdbRecord, decode, encode
from palmsim.storage.records import Record, export

# As Perl's Palm::PDB reads them.
REAL_FILES = {
    "AddressDB-PalmV-FR": ("AddressDB", 2),
    "AddressDB-PalmV-JP": ("AddressDB", 1),
    "Classic": ("Classic", 1),
    "DatebookDB": ("DatebookDB", 3),
    "DocReaderLib-Guide": ("DocReaderLib Guide", 6),
    "ExpenseDB": ("ExpenseDB", 0),
    "MemoDB": ("MemoDB", 5),
    "Mulg-test": ("Test Levels (D)", 13),
    "OnBoardHeaderV40": ("OnBoardHeader.h", 13),
    "ToDoDB": ("ToDoDB", 3),
}
PERL = ["perl", "-MPalm::PDB", "-MPalm::Raw", "-e"]
DUMP = """$p = Palm::PDB->new; $p->Load($ARGV[0]);
print "$p->{name}\\n", map { unpack("H*", $_->{data}) . "\\n" } @{$p->{records}}"""
EMPTY = Pdb("Test", b"DATA", b"test")


@pytest.mark.parametrize("stem", REAL_FILES)
def test_reads_real_files(reference, stem):
    pdb = decode((reference / "palm" / "pdb" / f"{stem}.pdb").read_bytes())
    assert (pdb.name, len(pdb.records)) == REAL_FILES[stem]
    assert decode(encode(pdb)) == pdb


def test_layout_worked_by_hand():
    pdb = EMPTY._replace(
        records=(PdbRecord(b"hi", 0x40, 7),), app_info=b"A", created=datetime(1970, 1, 1)
    )
    data = encode(pdb)
    assert data[:5] == b"Test\0"
    assert int.from_bytes(data[36:40]) == 2082844800
    assert data[52:68] == b"\0\0\0\x58\0\0\0\0DATAtest"
    assert data[76:] == b"\0\1" + b"\0\0\0\x59\x40\0\0\7" + b"\0\0" + b"A" + b"hi"


blocks = st.binary(max_size=20)
records = st.builds(PdbRecord, blocks, st.integers(0, 255), st.integers(0, 2**24 - 1))


@given(st.lists(records, max_size=5), blocks, blocks)
def test_round_trip(records, app_info, sort_info):
    pdb = EMPTY._replace(records=tuple(records), app_info=app_info, sort_info=sort_info)
    assert decode(encode(pdb)) == pdb


@pytest.mark.parametrize(
    ("when", "kept"),
    [
        (datetime(1999, 8, 4, 12, tzinfo=UTC), datetime(1999, 8, 4, 12)),
        (datetime(2077, 1, 1), datetime(2040, 2, 6, 6, 28, 15)),
        (datetime(1900, 1, 1), datetime(1904, 1, 1, 0, 0, 1)),
    ],
)
def test_dates_stop_at_the_ends_of_their_range(when, kept):
    assert decode(encode(EMPTY._replace(modified=when))).modified == kept


def test_a_long_foreign_name_still_ends():
    assert decode(encode(EMPTY._replace(name="é山" * 30))).name == "é?" * 15 + "é"


def test_refuses_to_exceed_the_format():
    with pytest.raises(ValueError, match="at most"):
        encode(EMPTY._replace(records=(PdbRecord(b""),) * 65536))


@pytest.mark.parametrize(
    ("at", "cause"), [(33, "resources"), (75, "no Palm header"), (76, "cut short"), (78, "past")]
)
def test_names_what_is_wrong(at, cause):
    data = bytearray(encode(EMPTY._replace(records=(PdbRecord(b"hi"),))))
    data[at] = 1
    with pytest.raises(ValueError, match=cause):
        decode(bytes(data))


def test_perl_reads_all_that_we_write(tmp_path):
    if not shutil.which("perl") or subprocess.run([*PERL, "1"], capture_output=True).returncode:
        pytest.skip("Perl's Palm::PDB is not installed")
    record = Record("marbles", "Marbles", "山田", 5, "2077-01-01", "1,2 " * 50_000)
    (tmp_path / "beam.pdb").write_bytes(export([record], datetime(2077, 1, 1)))
    (tmp_path / "none.pdb").write_bytes(export([], datetime(1999, 8, 4)))
    for path in tmp_path / "beam.pdb", tmp_path / "none.pdb":
        perl = subprocess.run([*PERL, DUMP, path], capture_output=True, text=True, check=True)
        pdb = decode(path.read_bytes())
        assert perl.stdout.splitlines() == [pdb.name, *(each.data.hex() for each in pdb.records)]
        assert not perl.stderr
