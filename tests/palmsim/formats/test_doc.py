from datetime import datetime

import pytest

from palmsim.formats import doc, pdb
from tests.palmsim.samples import palm


@pytest.mark.parametrize("length", [0, 1, 4096, 4097, 20_000])
def test_a_doc_is_read_as_it_was_written(length):
    text = ("é♥\n" * length)[:length]
    assert doc.read(pdb.decode(pdb.encode(doc.write("t", text, datetime(1999, 8, 4))))) == text


def packed_doc(record):
    return palm("t", b"\0\2\0\0\0\0\0\0\0\1\x10\0\0\0\0\0", record, b"a bookmark")


def test_a_packed_doc_worked_by_hand():
    assert doc.read(packed_doc(b"ab\x80\x12\xe3\x02\xe9\x01\r\n")) == "abababa cé\1\n"
    with pytest.raises(ValueError, match="damaged"):
        doc.read(packed_doc(b"a\x80\x12"))


def test_real_docs(reference):
    folder = reference / "palm" / "pdb"
    guide = pdb.decode((folder / "DocReaderLib-Guide.pdb").read_bytes())
    assert len(doc.read(guide)) == int.from_bytes(guide.records[0].data[4:8])
    header = doc.read(pdb.decode((folder / "OnBoardHeaderV40.pdb").read_bytes()))
    assert header.startswith("/* \n *  OnBoardHeader.h\n")
    assert "\n#define true 1 \n#define false 0 \n" in header[-200:]


def test_a_line_end_may_lie_across_two_records():
    text = "x" * 4095 + "\r\ny\r"
    assert doc.read(doc.write("Two", text, datetime(2001, 2, 3))) == "x" * 4095 + "\ny\n"
