"""Names, line ends, letters, and the preprocessor."""

import pytest

from palmsim.pocketc.compiler import CompileError, compile_source, title_of


def records(source, **options):
    return compile_source(source, **options).records


@pytest.mark.parametrize(
    ("first_line", "name"),
    [
        ("// My Game\n", "My Game"),
        ("\ufeff//\t My Game \r\n", "My Game"),
        ("// Café\r", "Café"),
        ("// " + "x" * 31 + "名\n", "x" * 31),
        ("//  \n", "fallback"),
        ("/$ Part\n", "fallback"),
        ("\n// Too late\n", "fallback"),
    ],
)
def test_the_first_line_names_the_applet(first_line, name):
    assert compile_source(first_line + "main() {}", "fallback").name == name


def test_a_title_follows_either_mark():
    assert [title_of(text) for text in ("/$ a b \nc", "//d", "e", "//")] == ["a b", "d", None, None]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_make_no_difference(line_end):
    main = '// A\n#define N 1\ninclude "b"\nmain() { puts("x\ny" + N + __LINE__); }\n'
    part = "/$ b\nint n = __LINE__;\n"
    expected = records(main, includes=lambda _: part)
    part = "\ufeff" + part.replace("\n", line_end)
    assert records("\ufeff" + main.replace("\n", line_end), includes=lambda _: part) == expected


@pytest.mark.parametrize("letters", ["é€", "e\u0301€", "\\xe9\\x80"])
def test_strings_are_palm_latin(letters):
    assert b"\xe9\x80\0" in compile_source(f'main() {{ puts("{letters}"); }}').strings


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ('main() {\nputs("a名"); }', 2),
        ("main() {\nputs('名'); }", 2),
        ('main() {\nputs("\\x名名"); }', 2),
        ("// 名\nmain() {}", 1),
    ],
)
def test_a_letter_that_a_palm_lacks_is_refused_by_name(source, line):
    with pytest.raises(CompileError, match=r"'名' \(U\+540D\)") as caught:
        compile_source(source)
    assert caught.value.line == line


def test_a_fallback_name_that_a_palm_cannot_hold_is_refused_only_if_it_is_needed():
    assert compile_source("// Game\nmain() {}", "名").name == "Game"
    with pytest.raises(CompileError, match="name cannot hold"):
        compile_source("main() {}", "名")


@pytest.mark.parametrize(
    ("source", "same"),
    [
        ("// A\n/* 名 */ int a; // 名", "int a;"),
        ("` <`> (¶x int a;", "int a;"),
        ('@cid "Test"; < > int a;', "int a;"),
        ("a; pointer b[0];", "int a; int b;"),
        ("int a = true, b = false, c = null;", "int a = 1, b = 0, c = 0;"),
        ("int a = 010, b = 0XfF, c = 4294967295;", "int a = 10, b = 255, c = -1;"),
        ("char a = 'bc', b = '', c = -'d';", "char a = 'b', b = '\\0', c = 'd';"),
        ("float a = 1e+2, b = 2.;", "float a = 100.0, b = 2.0;"),
        ("// Mine\nstring a = __FILE__; int b = __LINE__;", 'string a = "Mine"; int b = 2;'),
        ("#ifdef __PKTC_PALM__\nint a = __PKTC__;\n#endif", "int a = 1;"),
        ("#define N 1\n#undef N\n#define N 2\nint a = N;", "int a = 2;"),
        ("#define A 1\n#define B A\n#undef A\nint a = B;", "int a = 1;"),
        ('#ifdef NO\ninclude "missing"\n#else\nint a;', "int a;"),
        ("#ifdef NO\n#ifdef NO\nint b;\n#else\nint c;\n#endif\n#endif\nint a;", "int a;"),
    ],
)
def test_two_spellings_compile_alike(source, same):
    assert records(source + "\nmain() {}") == records(same + "\nmain() {}")


def test_macros_cross_includes_both_ways():
    memos = {"outer": 'include "inner"', "inner": "int a = ONE;\n#define TEXT string"}
    source = '#define ONE 1\n#include "outer"\nTEXT b; main() {}'
    assert records(source, includes=memos.get) == records("int a = 1; string b; main() {}")
