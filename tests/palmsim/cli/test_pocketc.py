import io
import json

import pytest

from palmsim.cli import main
from palmsim.pocketc.program import load

HELLO = '// Hello\nmain() { puts("Héllo\\n"); }\n'


@pytest.fixture
def pocketc(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*words, source=None, typed=b""):
        if source is not None:
            (tmp_path / "a.pc").write_bytes(source.encode() if isinstance(source, str) else source)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return main(["pocketc", *words]), *capsys.readouterr()

    return command


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_source_runs_however_it_was_saved(pocketc, encoding, end):
    source = HELLO.replace("\n", end).encode(encoding)
    assert pocketc("run", "a.pc", source=source) == (0, "Héllo\n", "")


@pytest.mark.parametrize(
    ("source", "status", "out", "end", "message", "line"),
    [
        ('main() { alert("a"); puts("b"); }', 0, "b", "ok", None, None),
        ("main() { exit(); }", 0, "", "exit", None, None),
        ('main() { puts("a"); while (1); }', 1, "a", "steps", None, None),
        ("main() { wait(); }", 1, "", "input", None, None),
        ('main() { gets("?"); }', 1, "", "input", None, None),
        ('main() { bitmap(0, 0, ""); }', 1, "", "vm_error", "Invalid bitmap", None),
        ("main() {\n?\n}", 2, "", "compile_error", "lexical error", 2),
        (bytes(200), 2, "", "load_error", "Invalid applet database", None),
    ],
)
def test_json_is_printed_however_it_ends(pocketc, source, status, out, end, message, line):
    result = pocketc("run", "a.pc", "--json", "--steps", "999", source=source)
    assert result[0] == status
    assert json.loads(result[1]) == {"out": out, "end": end, "message": message, "line": line}
    assert ("a.pc" in result[2]) == (status != 0)


def test_a_missing_file_is_a_load_error(pocketc):
    status, out, error = pocketc("run", "none.pdb", "--json")
    assert (status, json.loads(out)["end"]) == (2, "load_error")
    assert "none.pdb: No such file" in error


def test_answers_come_from_standard_input(pocketc):
    source = 'main() { puts(gets("Name?")); if (confirm("Sure?")) alert("Yes"); }'
    assert pocketc("run", "a.pc", source=source, typed="Zoë\r\ny\n".encode())[1] == "Zoë\nYes\n"


def test_an_error_shows_its_file_line_caret_and_hint(pocketc, tmp_path):
    (tmp_path / "lib.h").write_text("f() {\n  int i;\n  i += 1;\n}\n")
    status, _, error = pocketc("compile", "a.pc", source='include "lib"\nmain() {}')
    place, line, caret, hint = error.splitlines()
    assert (status, line[caret.index("^") :]) == (2, "+= 1;")
    assert place.startswith("palmsim: lib.h:3:5: ")
    assert hint.startswith("hint: ")
    assert not (tmp_path / "a.pdb").exists()


@pytest.mark.parametrize(
    ("file", "name"),
    [("x", "x"), ("x.txt", "x"), ("x", "x.h"), ("a.h", "a"), ("other.c", "My Library")],
)
def test_an_include_lies_beside_the_source(pocketc, tmp_path, file, name):
    (tmp_path / file).write_text("/$ My Library\nf() { puts(7); }")
    assert pocketc("run", "a.pc", source=f'include "{name}"\nmain() {{ f(); }}')[:2] == (0, "7")


def test_an_include_cannot_leave_the_folder(pocketc, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "b.pc").write_text('include "../a.pc"')
    status, _, error = pocketc("run", "inner/b.pc", source=HELLO)
    assert status == 2
    assert "unable to find '../a.pc'" in error


def test_a_compiled_applet_is_known_by_its_content(pocketc, tmp_path):
    assert pocketc("compile", "a.pc", "-o", "b.txt", source=HELLO)[0] == 0
    assert pocketc("run", "b.txt")[1] == "Héllo\n"
    assert pocketc("show", "b.txt") == pocketc("show", "a.pc")
    assert "CallBI    puts" in pocketc("show", "b.txt")[1]
    assert "compiled already" in pocketc("compile", "b.txt")[2]


def test_compiling_replaces_only_an_applet(pocketc, tmp_path):
    assert pocketc("compile", "a.pc", source="main() {}")[0] == 0
    assert pocketc("compile", "a.pc")[0] == 0
    assert "is not the applet 'Hello'" in pocketc("compile", "a.pc", source=HELLO)[2]
    assert pocketc("compile", "a.pc", "-o", "a.pdb")[0] == 0
    assert load((tmp_path / "a.pdb").read_bytes()).name == "Hello"
    assert pocketc("compile", "a.pc", "-o", "a.pc")[0] == 2
    assert (tmp_path / "a.pc").read_bytes() == HELLO.encode()
