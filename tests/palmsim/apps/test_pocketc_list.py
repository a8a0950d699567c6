"""PocketC's own form: installed applets, their databases, and compiling."""

from datetime import datetime

import pytest

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.formats import doc, memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.formats.pdb import Pdb, PdbRecord
from palmsim.pocketc.compiler import compile_source
from palmsim.storage.databases import Databases
from palmsim.storage.memos import Memos
from palmsim.storage.trash import Trash
from tests.inside import session_of

COUNTER = """// {}
main() {{
  int n;
  if (dbopen("Count")) n = dbread('i');
  dbcreate("Count"); dbwrite(++n);
  graph_on(); text(0, 20, "Run " + n); waitp();
}}"""


@pytest.fixture
def stylus():
    stylus = Stylus()
    stylus.open("pocketc")
    return stylus


def databases(stylus):
    return Databases(session_of(stylus).memory)


def keep(stylus, database):
    databases(stylus).install(pdb.encode(database))


def keep_doc(stylus, name, text):
    keep(stylus, doc.write(name, text, datetime(1999, 8, 4)))


def names(stylus):
    return [database.name for database in databases(stylus)]


def install(stylus, name):
    databases(stylus).install(compile_source(COUNTER.format(name)).encode())
    stylus.wait(0)


def rows(stylus):
    return stylus.names()[: stylus.names().index("Execute")]


def tap(stylus, *names):
    for name in names:
        stylus.tap(name)


def compile_memo(stylus, *texts):
    for text in texts:
        Memos(session_of(stylus).memory).save(Memo(text))
    tap(stylus, "Compile...", texts[0].partition("\n")[0][3:], "Compile")


def test_installed_applets_follow_the_games_and_the_selection_stays(stylus):
    install(stylus, "b")
    stylus.tap("b")
    for name in "Hat Trick 2.0", "B", "a":
        install(stylus, name)
    assert rows(stylus)[2:] == ["a", "B", "b", "Hat Trick 2.0 (PocketC)"]
    stylus.tap("Execute")
    assert session_of(stylus).device.running == "b_2.pdb"


def test_an_open_handheld_sees_an_install_and_keeps_what_the_applet_saves(tmp_path):
    file, folder = tmp_path / "counter.pdb", tmp_path / "data"
    file.write_bytes(compile_source(COUNTER.format("Counter")).encode())
    with Stylus(data_dir=folder) as first:
        first.open("pocketc")
        assert main(["install", str(file), "--data-dir", str(folder)]) == 0
        first.wait(1)
        tap(first, "Counter", "Execute")
        first.expect("Run 1")
        first.wait(1)
        with Stylus(data_dir=folder) as second:  # The first has had no chance to close.
            second.open("counter")
            second.expect("Run 2")
            second.restart()
            second.tap("Execute")
            second.expect("Run 3")


def test_an_applet_and_its_database_are_deleted_apart(stylus):
    install(stylus, "Counter")
    tap(stylus, "Counter", "Execute", "Menu", "Stop", "Menu", "Delete...", "Yes")
    assert (rows(stylus)[2:], names(stylus)) == ([], ["Count", "MemoDB"])
    tap(stylus, "Menu", "Databases...", "Count", "Delete...")
    stylus.expect("It goes to the trash")
    tap(stylus, "Yes", "Delete...")
    stylus.expect("No database selected")
    assert names(stylus) == ["MemoDB"]
    assert [item.name for item in Trash(session_of(stylus).memory).items()] == ["Count", "Counter"]


def test_a_damaged_applet_has_an_alert(stylus):
    database = pdb.decode(compile_source(COUNTER.format("Cut")).encode())
    keep(stylus, database._replace(records=database.records[:2]))
    stylus.wait(0)
    tap(stylus, "Cut", "Execute")
    stylus.expect("Invalid applet database: it lacks one of its four parts")


def test_a_sample_compiles_and_its_source_can_be_edited(stylus):
    tap(stylus, "Compile...", "Hello", "Compile", "Menu", "Edit Source")
    stylus.expect("// Hello")
    assert session_of(stylus).device.running == "memo"
    stylus.open("pocketc")
    tap(stylus, "Marbles 1.1", "Menu", "Edit Source")
    stylus.expect("Source not found")


def test_a_memo_includes_a_memo_and_a_doc(stylus):
    keep_doc(stylus, "Two", "two() { return 2; }")
    text = '// Sum\ninclude "One"\ninclude "Two"\nmain() { alert("Is " + (one() + two())); }'
    compile_memo(stylus, text, "/$ One\none() { return 1; }")
    stylus.tap("Execute")
    stylus.expect("Is 3")


def test_a_private_memo_is_listed_and_included(stylus):
    for text in (
        '// Mine\ninclude "Key"\nmain() { alert(code()); }',
        "/$ Key\ncode() { return 71; }",
    ):
        Memos(session_of(stylus).memory).save(Memo(text, private=True))
    tap(stylus, "Compile...", "Mine", "Compile", "Execute")
    stylus.expect("71")


def test_a_doc_is_listed_by_its_suffix_or_its_mark_and_included_by_its_name_or_first_line(stylus):
    keep_doc(stylus, "Novel", "It was dark.")
    keep_doc(stylus, "one.PC", "one() { return 1; }")
    keep_doc(stylus, "Parts", "/$ Twenty\r\ntwenty() { return 20; }")
    includes = 'include "one.PC"\ninclude "Twenty"'
    keep_doc(stylus, "Whole", f"// Sum\n{includes}\nmain() {{ alert(one() + twenty()); }}")
    stylus.tap("Compile...")
    assert {"Novel", "one.PC", "Parts", "Whole"} & set(stylus.names()) == {"one.PC", "Whole"}
    tap(stylus, "Whole", "Compile", "Execute")
    stylus.expect("21")


def test_a_packed_doc_is_listed_by_its_mark_and_a_damaged_one_is_passed_over(stylus):
    head = PdbRecord(bytes([0, 2, *bytes(7), 1, 16, *bytes(5)]))
    for name, packed in ("Packed", b"\x02//\xd0\nmain() { alert(77); }"), ("Torn", b"//\x80"):
        keep(stylus, Pdb(name, doc.TYPE, doc.CREATOR, (head, PdbRecord(packed))))
    stylus.tap("Compile...")
    assert "Torn" not in stylus.names()
    tap(stylus, "Packed", "Compile", "Execute")
    stylus.expect("77")


def test_a_database_that_is_no_applet_causes_no_relisting(stylus):
    install(stylus, "Counter")
    listed = session_of(stylus).device._system.applets[-1]
    keep_doc(stylus, "Novel", "It was dark.")
    stylus.wait(0)
    assert session_of(stylus).device._system.applets[-1] is listed
    keep_doc(stylus, "Counter", "No applet any more.")
    stylus.wait(0)
    assert rows(stylus)[2:] == []


def test_of_two_includes_with_one_name_the_later_serves(stylus):
    parts = [f'/$ Part\nword() {{ return "{word}"; }}' for word in ("Stale", "Fresh")]
    compile_memo(stylus, '// Top\ninclude "Part"\nmain() { alert(word()); }', *parts)
    stylus.tap("Execute")
    stylus.expect("Fresh")


def test_edit_source_opens_the_one_of_two_namesakes_that_was_compiled(stylus):
    compile_memo(stylus, "// Twin\nmain() { 111; }", "// Twin\nmain() { 222; }")
    tap(stylus, "Menu", "Edit Source")
    stylus.expect("111")


def test_thousands_of_namesakes_are_numbered(stylus):
    memos = memodb.holding([Memo(f"// Twin\nmain() {{ alert({n}); }}") for n in range(10_000)])
    databases(stylus)[memodb.NAME].load(pdb.encode(memos))
    tap(stylus, "Compile...", "Twin (3)", "Compile", "Execute")
    assert "2" in stylus.text()


@pytest.mark.parametrize(("ending", "told"), [("", True), ('alert("Seen");', False)])
def test_output_that_nobody_had_time_to_read_is_pointed_to(stylus, ending, told):
    compile_memo(stylus, f'// Brief\nmain() {{ puts("Hi"); {ending} }}')
    tap(stylus, "Execute", *["OK"] * bool(ending))
    assert ("Output shows what it printed" in stylus.text()) == told


def test_a_long_source_compiles_over_many_ticks(stylus):
    lines = "".join(f"f{n}() {{ return {n}; }}\n" for n in range(400))
    keep_doc(stylus, "long.c", f"// Long\n{lines}main() {{ alert(f399()); }}")
    tap(stylus, "Compile...", "long.c", "Compile")
    stylus.wait(0.02)
    assert session_of(stylus).device.form_name == "Compiling"
    stylus.tap("Execute")
    stylus.expect("399")


def test_a_very_long_compile_can_be_cancelled(stylus):
    keep_doc(stylus, "vast.c", "// Vast\nmain() {" + ";" * 200_000 + "}")
    tap(stylus, "Compile...", "vast.c", "Compile", "Cancel", "Back")
    assert (rows(stylus)[2:], session_of(stylus).device.next_tick) == ([], None)


def test_goto_opens_the_memo_that_has_the_error(stylus):
    compile_memo(stylus, '// Top\ninclude "Part"', "/$ Part\n" + "\n" * 30 + "int wrong?;")
    stylus.expect("Part, line 32: lexical error")
    stylus.tap("Goto")
    stylus.key("delete")
    stylus.expect("int wrong;")


def test_compiling_replaces_only_an_applet(stylus):
    keep_doc(stylus, "Notes", "Mine")
    compile_memo(stylus, "// Notes\nmain() {}")
    stylus.expect("Duplicate database name")
    assert doc.read(databases(stylus)["Notes"].read()) == "Mine"


def test_scripts_and_gremlins_take_a_source(tmp_path, capsys):
    source, script = tmp_path / "counter.pc", tmp_path / "script.txt"
    source.write_text(COUNTER.format("Counter"))
    script.write_text("open counter\ntext\n")
    assert main(["run", str(script), "--applet", str(source)]) == 0
    assert capsys.readouterr().out == "Graphics\nRun 1\n"
    assert main(["gremlins", "--count", "1", "--events", "300", "--applet", str(source)]) == 0


def test_three_peaks_is_compiled_and_played_from_what_the_screen_says(stylus):
    def find(wanted):
        stylus.text()
        return [
            (text, box)
            for text, box in session_of(stylus).device.screen.strings
            if wanted(text, box)
        ]

    def ranks(top, bottom):
        cards = find(lambda text, box: len(text) == 1 and top <= box.y < bottom and box.x < 155)
        return [("A23456789TJQK".find(text), box) for text, box in cards]

    tap(stylus, "Compile...", "Three Peaks", "Compile", "Execute")
    stylus.tap(*find(lambda text, box: text == "Deal")[0][1].centre)
    for _ in range(9):
        turned_up = max(ranks(112, 135), key=lambda card: card[1].x)[0]
        fitting = [box for rank, box in ranks(85, 112) if (rank - turned_up) % 13 in (1, 12)]
        stylus.tap(*(fitting[0].centre if fitting else (49, 135)))
    taken = 10 - len(ranks(85, 112))
    stylus.tap(*find(lambda text, box: text == "Take Score")[0][1].centre)
    tally = stylus.text()
    assert taken > 0
    assert tally[tally.index("Cards") + 1] == str(300 * taken)
    assert tally[tally.index("Pile") + 1] == str(100 * (23 - (9 - taken)))


FAULTY = '// Faulty\ninclude "Parts"\nmain() {\n  share(0);\n}'
PARTS = "/$ Parts\nshare(int n) {\n\n  return 6 / n;\n}"


def caret_line(stylus):
    field = session_of(stylus).device.field
    return field.text[field.buffer.caret :].partition("\n")[0]


@pytest.mark.parametrize("as_doc", [False, True])
def test_goto_reaches_a_run_time_error_after_a_restart(stylus, as_doc):
    if as_doc:
        keep_doc(stylus, "parts.h", PARTS)
    compile_memo(stylus, FAULTY, *([] if as_doc else [PARTS]))
    stylus.restart()
    with pytest.raises(AssertionError, match="Parts:4: Divide by zero, return 6 / n;"):
        stylus.tap("Execute")
        stylus.wait(1)
    stylus.tap("Goto")
    stylus.expect("return 6 / n;")
    assert as_doc or caret_line(stylus) == "/ n;"


@pytest.mark.parametrize(
    ("old", "new", "shown"), [("\n\n", "\n\n// Note\n", "Parts:5"), ("6", "7", "Addr: ")]
)
def test_an_edited_source_never_gives_a_wrong_line(stylus, old, new, shown):
    compile_memo(stylus, FAULTY, PARTS)
    stylus.wait(1)
    memos = Memos(session_of(stylus).memory)
    memo = next(memo for memo in memos if memo.text == PARTS)
    memos.save(memo._replace(text=PARTS.replace(old, new)))
    with pytest.raises(AssertionError, match=shown):
        stylus.tap("Execute")
        stylus.wait(1)
    assert ("Goto" in stylus.names()) == (shown != "Addr: ")


@pytest.mark.parametrize(("skip", "shown"), [(False, "vast.c:3:"), (True, "Addr: ")])
def test_the_line_in_a_long_source_is_found_over_many_ticks(stylus, skip, shown):
    keep_doc(stylus, "vast.c", "// Vast\nmain() {" + ";" * 40_000 + "\nputs(1 / 0); }")
    tap(stylus, "Compile...", "vast.c", "Compile")
    stylus.wait(10)
    with pytest.raises(AssertionError, match="Divide by zero"):
        stylus.tap("Execute")
        stylus.wait(0.05)
    assert "Skip" in stylus.names()
    if skip:
        stylus.key("escape")
    stylus.wait(10)
    stylus.expect(shown)
    assert ("Goto" in stylus.names()) != skip
    stylus.tap("OK")
    assert "Execute" in stylus.names()


def test_a_source_installed_again_has_one_row_whatever_its_length(tmp_path):
    file, folder, padding = tmp_path / "saga.pc", tmp_path / "data", "// Padding\n" * 7000

    def install_text(text):
        file.write_text(text)
        assert main(["install", str(file), "--data-dir", str(folder)]) == 0
        with Stylus(data_dir=folder) as stylus:
            stylus.open("pocketc")
            stylus.tap("Compile...")
            return [name for name in stylus.names() if "saga" in name.lower()]

    assert install_text("// Saga\nint a;") == install_text("//Saga \nint b;") == ["Saga"]
    assert install_text(f"// Saga\n{padding}int c;") == ["saga.pc"]
    assert install_text(f"// Saga\n{padding}int d;") == ["saga.pc"]
    assert install_text("// Saga\nint e;") == ["Saga"]
    assert install_text(f"// One\n{padding}") == ["Saga", "saga.pc"]
    assert install_text(f"// Two\n{padding}") == ["Saga", "2 saga.pc", "saga.pc"]
