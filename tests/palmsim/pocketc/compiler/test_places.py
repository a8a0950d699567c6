"""An error points to the line to mend."""

import pytest

from palmsim.cli.console import Console
from palmsim.pocketc.compiler import CompileError, compile_source


def error_in(source):
    with pytest.raises(CompileError) as caught:
        compile_source(source)
    return caught.value


def marked_row(source):
    return source[: source.index("/*!*/")].count("\n") + 1


@pytest.mark.parametrize(
    "body",
    [
        "/*!*/ a = 1\n\n// Two\nb = 2;",
        "/*!*/ a = 1\n",
        "/*!*/ return\n\nif (a) b = 1;",
        "/*!*/ int c\n\na = 2;",
        "/*!*/ a = b\n\n*p = 2;",
        "/*!*/ a = b\n\n++b;",
        "/*!*/ puts(a)\n\n++b;",
        "/*!*/ puts(a\n\nb = 2;",
        "/*!*/ if (a\n\n{ b = 2; }",
        '/*!*/ puts("one);\na = 1;\n\nputs("two");',
        '/*!*/ s = "one;\na = 1;\ns = "-";\ns = "#?";',
        '/*!*/ s = "one\na = 1;\ns = "\\n";',
        '/*!*/ puts("one);\na = 1;',
        "/*!*/ a = 'x;\n\nb = 'y';",
        's = "one\n/*!*/two" + nothing;',
        's = "one;\ntwo";\n/*!*/ nothing;',
        "a = 1\n/*!*/ += 2;",
        "a = 1;\n/*!*/ *3 + 1 = 2;",
    ],
)
def test_a_compile_error(body):
    source = f"main() {{\nint a, b; string s; pointer p;\n{body}\n}}\n"
    assert error_in(source).place.row == marked_row(source)


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        ("main() { int total; totl = 1; }", "total"),
        ("int Score; main() { score = 1; }", "Score"),
        ('main() { ptus("a"); }', "puts"),
        ("main() { whiel (1); }", "while"),
        ("#define WIDTH 9\nmain() { puts(WIDHT); }", "WIDTH"),
        ("strng s; main() {}", "string"),
        ("f(itn a) {} main() {}", "int"),
        ("mian() {}", "main"),
        ("paint(); main() { paint(); } piant() {}", "piant"),
    ],
)
def test_a_misspelt_name(source, meant):
    assert error_in(source).hint == f"Did you mean {meant}?"


def test_a_name_like_no_other_is_to_be_declared():
    assert error_in("main() { i = 1; }").hint.startswith("Declare i")


@pytest.mark.parametrize(
    "body",
    [
        "/*!*/ a = 1 / a;\na = 2;",
        "a = 1 +\n/*!*/ 2 /\na;",
        'puts("one\ntwo");\n/*!*/ a = 1 % a;',
        '/*!*/ bitmap(0,\n0,\n"");',
        "for (a = 1; 1;\n/*!*/ a = a / 0)\nputs(a);",
        "/*!*/ switch (1.5) {\ncase 1: a = 1;\n}",
        "a = 1;\n/*!*/ getsysval(77);\na = 2;",
        "first();\n/*!*/ puts(*99999);",
    ],
)
def test_a_run_time_error(body):
    source = f"first() {{}}\nmain() {{\nint a;\n{body}\n}}\nlast() {{}}"
    report = Console(compile_source(source, file="mine.pc")).run().report
    assert report.startswith(f"mine.pc:{marked_row(source)}: ") and "/*!*/" in report
