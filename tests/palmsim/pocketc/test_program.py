"""Applet files, and their listings."""

import struct

import pytest

from palmsim.cli.console import Console
from palmsim.formats import pdb
from palmsim.pocketc.listing import listing
from palmsim.pocketc.program import LoadError, is_applet, load
from tests.palmsim.pocketc.files import as_prc, assembled
from tests.palmsim.pocketc.recording import applet

HELLO = applet('puts("Hello");')
WIDE = "30 0000 30 0C 0710 00000000 0000 00000000"


@pytest.mark.parametrize("data", [HELLO.encode(), as_prc(HELLO)], ids=["pdb", "prc"])
def test_both_containers_hold_the_same_program(data):
    assert is_applet(data)
    assert load(data) == HELLO


@pytest.mark.parametrize(
    "data",
    [b"", b"main() {}" * 20, as_prc(HELLO, b"tAIB"), pdb.encode(pdb.Pdb("D", b"user", b"PktC"))],
)
def test_any_other_file_gets_the_originals_alert(data):
    assert not is_applet(data)
    with pytest.raises(LoadError, match=r"^Invalid applet database$"):
        load(data)


@pytest.mark.parametrize(
    ("header", "entry", "version", "wide"),
    [
        ("", 0, 0, False),
        ("30 0000", 3, 0, False),
        ("30 0000 30 02 0370", 7, 0x370, False),
        ("30 0000 30 04 0410 0000", 9, 0x410, False),
        (WIDE, 17, 0x710, True),
    ],
)
def test_each_generation_starts_after_its_header(header, entry, version, wide):
    program = assembled(header + "33 0007 28 01 30")
    assert (program.entry, program.version, program.wide) == (entry, version, wide)
    assert Console(program).run().out == "7"


def test_a_call_reaches_a_further_segment():
    far = bytes.fromhex("2E 00  33 0009 2A 2F 29 00")
    program = assembled(WIDE + "27 00010000 28 01 30", segments=(far,))
    assert Console(load(program.encode())).run().out == "9"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("30 0009 33 0007 28 01 30  01 0001", "Unable to load library 'Gray?'"),
        (WIDE.replace("0000", "0012", 1) + "30 01 0001 FFFF", "Unable to load library 'Gray?'"),
        (WIDE.replace("0000", "0012", 1) + "30 01 0001 0005", "Unable to load add-in 'Gray?':5"),
        (WIDE.replace("0000", "0012", 1) + "30 01 0001 FFFE", None),
    ],
)
def test_a_missing_library_is_named_and_nothing_runs(code, message):
    result = Console(assembled(code, b"Gray\x1b\0")).run()
    assert result[:3] == ("", "load_error" if message else "ok", message)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (b"\0", "its globals are cut short"),
        (struct.pack(">3H", 0, 0xFFFF, 0), "over 24,576 globals"),
        (struct.pack(">5H", 1, 2, 0, 3, 0), "do not add up"),
        (struct.pack(">5H", 1, 2, 4, 2, 0), "do not add up"),
        (struct.pack(">5Hi", 0, 1, 1, 1, 0, 0), "a global that it lacks"),
        (struct.pack(">3H", 0, 1, 200) + struct.pack(">HHi", 0, 3, 1) * 200, "do not fit"),
    ],
    ids=range(6),
)
def test_damage_is_named(cells, cause):
    with pytest.raises(LoadError, match=cause):
        assembled(WIDE + "30", b"x" * 30_000, cells)


def test_the_listing_names_what_the_operands_stand_for():
    program = applet("""int i; while (i) p("a\\n\\x1b" + 'b' + 0.1);""", "int g = 4;")
    lines = [" ".join(line.split()) for line in listing(program)]
    assert lines[1:3] == ["PocketC 7.10; 84 bytes of code, 2 globals", "global 1 = 4"]
    assert lines[lines.index("main:") + 3 :][:7] == [
        "50 CWordPFP local 3",
        "53 Load",
        "54 JmpZ to 77",
        r'57 CString "a\n\x1b"',
        "60 CChar 'b'",
        "62 Add",
        "63 CFloat 0.1",
    ]
    assert {"CallBI puts", "OldCall p"} < {line.partition(" ")[2] for line in lines}
