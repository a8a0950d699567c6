import pytest
from hypothesis import given
from hypothesis import strategies as st
from palmsim.storage.shelf import ROOM_BYTES, Listed, Shelf

from palmsim.formats import doc, latin, pdb
from palmsim.storage import texts
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from tests.palmsim.storage.samples import palm, palm_file, prc


@given(st.text(latin.LETTERS[1:], min_size=1, max_size=31), st.lists(st.binary(), max_size=3))
def test_any_name_and_records_come_back(name, records):
    shelf, database = Shelf(Memory()), palm(name, *records)
    shelf[name] = database._replace(name="another")
    size = len(pdb.encode(database))
    assert shelf[name] == database
    assert shelf.files() == [Listed(name, b"user", b"PktC", size, len(records), False)]
    assert shelf.room == ROOM_BYTES - size
    del shelf[name]
    assert list(shelf) == ["MemoDB"]


@pytest.mark.parametrize("name", ["", "x" * 32, "山", "a\0b", "MemoDB"])
def test_a_name_that_a_palm_cannot_hold_fails_as_a_write_does(name):
    with pytest.raises(OSError, match="name"):
        Shelf(Memory())[name] = palm("x")


def test_the_limits():
    shelf, half = Shelf(Memory()), palm("x", *[bytes(64_000)] * 66)
    shelf["a"] = shelf["a"] = half
    with pytest.raises(OSError, match="8 MiB"):
        shelf["b"] = half
    with pytest.raises(OSError, match="64,000"):
        shelf["b"] = palm("b", bytes(64_001))
    for number in range(511):
        shelf[str(number)] = palm("x")
    with pytest.raises(OSError, match="512"):
        shelf["b"] = palm("b")
    shelf["a"] = palm("a")


def test_a_prc_is_listed_but_is_no_record_database():
    shelf = Shelf(Memory())
    shelf.install(prc("Game"))
    assert shelf.raw("Game") == prc("Game")
    assert [(each.name, each.is_prc) for each in shelf.listing()] == [("Game", 1), ("MemoDB", 0)]
    assert "Game" not in shelf
    assert shelf.get("Game") is None
    del shelf["Game"]
    assert shelf.find("Game") is None
    with pytest.raises(ValueError, match="cut short"):
        shelf.install(palm_file("cut", b"a")[:80])


def test_palm_latin():
    assert latin.encode(latin.decode(bytes(range(256)))) == bytes(range(256))
    assert latin.decode(b"\x8d\x8e\x8f\x90\x80\xe9") == "♦♣♥♠€é"
    assert latin.unfit("Žoë 山山 ♥") == "Ž山"
    assert latin.nearest("Žoe\u0308 Жук\u200b") == "Zoë Zhuk?"


@pytest.mark.parametrize("length", [0, 1, 4096, 4097, 20_000])
def test_a_doc_is_read_as_it_was_written(length):
    text = ("é♥\n" * length)[:length]
    assert doc.read(pdb.decode(pdb.encode(doc.write("t", text)))) == text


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


def test_texts_by_name():
    memory = Memory()
    for text in "//  Game \nmain(){}", "/$ lib\nint x;", "Milk", "//":
        Memos(memory).add(text)
    Memos(memory).add("// Secret", private=True)
    Shelf(memory).update({"big.pc": doc.write("", "// Big"), "lib": doc.write("", "later")})
    listed = [text.name for text in texts.texts(memory) if text.compilable]
    assert listed == ["Game", "big.pc"]
    named = map(texts.includable(memory).get, ("lib", "big.pc", "Milk", "Secret"))
    found = [text and texts.read(memory, text) for text in named]
    assert found == ["/$ lib\nint x;", "// Big", None, None]
