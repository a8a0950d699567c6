import pytest

from palmsim.pocketc.compiler import CompileError, compile_source


def failure(source, **options):
    with pytest.raises(CompileError) as caught:
        compile_source(source, **options)
    return caught.value


def in_main(statements):
    return "f(int n) {}\nmain() { int i, a[2]; string s;\n" + statements + "\n}\n"


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ("for (i = 0; i < 1);", "; expected"),
        ("do i++; until (i);", "while required after do"),
        ("a = 1;", "illegal assignment"),
        ("54 = 1;", "illegal assignment"),
        ("&i = 1;", "illegal assignment"),
        ("f = 1;", "illegal assignment"),
        ("s@[0]++;", "attempt to inc/dec constant"),
        ("f(1)(2);", "illegal function call"),
        ("f(1, 2);", ") expected at end of function call, possibly too many arguments"),
        ("clear(1);", ") expected at end of function call, possibly too many arguments"),
        ("i = puts;", "syntax error"),
        ('s = "a" "b";', "; expected"),
        ("i = " + "1" * 32 + ";", "numeric constant too long"),
        ("i = 0x" + "1" * 30 + ";", "numeric constant too long"),
        ('s = "' + "\\x41" * 1024 + '";', "string constant too long"),
        ('s = "never closed;', "unexpected end of file"),
        ("#define 3", "#define requires an ident"),
        ("#undef 3", "#undef requires an ident"),
        ("#ifndef int", "#ifndef requires an ident"),
        ('include "x"', "confused in expression"),
    ],
)
def test_a_bad_statement(statements, message):
    error = failure(in_main(statements))
    assert (error.message, error.line) == (message, 3)


@pytest.mark.parametrize(
    ("declarations", "message"),
    [
        ("int 3;", "missing identifier"),
        ("int n; int a[n];", "constant integer expected"),
        ("int a['a'];", "constant integer expected"),
        ("f(int a,) {}", "type expected"),
        ("f(" + ",".join(["int"] * 11) + ");", "A function may not take more than 10 arguments"),
        ("f() {} f(int a) {}", "f already defined"),
        ("f(int); f() {}", "f declared with different # of parameters"),
        ("f() {} char c = f;", "initializer doesn't match variable type"),
        ("int a[2] = {1 2};", "syntax error in initializer"),
        ("int a[2] = {1, 2, 3};", "too many initializers"),
        ("include x", "include requires a memo name"),
        ('library "x"', "unable to load library"),
        ('#addin "x"', "unable to load add-in"),
    ],
)
def test_a_bad_declaration(declarations, message):
    error = failure(f"// Test\n{declarations}\nmain() {{}}\n")
    assert (error.message, error.place.source.file, error.line) == (message, "Test", 2)


@pytest.mark.parametrize("use", ["main() { f(); }", "pointer p = f; main() {}"])
def test_a_function_that_is_used_and_never_defined_is_reported_at_the_end(use):
    error = failure(f"f();\n{use}\n\n")
    assert (error.message, error.line) == ("f definition not found", 4)


def test_the_first_fault_wins_though_the_lexer_runs_ahead():
    assert failure("main() { nothing; }\n?").message == "undeclared identifier"
    assert failure('main() { nothing; }\ninclude "missing"').message == "undeclared identifier"


def test_a_declaration_cannot_go_on_past_the_end_of_an_include():
    error = failure('include "half"\n}', includes={"half": "main() {\n"}.get)
    assert (error.message, error.place.source.file, error.line) == (
        "confused in expression",
        "half",
        2,
    )


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (in_main("i += 2;"), "x = x + y"),
        (in_main("i <<= 2;"), "x = x << y"),
        (in_main("i = i ? 1 : 2;"), "if and else"),
        (in_main("i = 1; int j;"), "before its first statement"),
        (in_main("for (int j = 0; j < 2; j++);"), "before its first statement"),
        (in_main("for (;;);"), "while (1)"),
        (in_main("i = 1\ni = 2;"), "Line 3 may lack a ; at its end"),
        (in_main("i = 1, i = 2;"), "no comma operator"),
        (in_main("if (0 < i < 2);"), "do not chain"),
        (in_main("i = !!i;"), "!(!x)"),
        (in_main("i = +1;"), "no + sign"),
        (in_main("i = .5;"), "0.5"),
        (in_main("i = sizeof(i);"), "no sizeof"),
        (in_main('printf("%d", i);'), "puts"),
        (in_main("puts(“a”);"), "plain quotes"),
        (in_main('substr("a", 1);'), "substr takes 3 arguments"),
        ("void main() {}", "no void"),
        ("main(void) {}", "no void"),
        ("unsigned int n;", "no unsigned"),
        ("main() { double d; }", "Use float"),
        ("char *s;", "pointer p"),
        ("int a[2][2];", "one dimension"),
        ("f(int a[]) {}", "passed as a pointer"),
        ("float f = 1;", "1.0"),
        ("main() {};", "No ; follows"),
        ("main() { if (1) {", "A } may be missing"),
        ("#include <stdio.h>", "no header"),
        ("#if 0\n#endif", "no #if"),
        ("#define N 1\nint a;\n#define N 2", "N is a macro already"),
        ("#define TWICE(x) x + x\nmain() { TWICE(1); }", "takes no parameters"),
    ],
)
def test_a_habit_from_c_gets_a_hint(source, advice):
    assert advice in failure(source).hint


def test_a_fault_that_is_no_habit_gets_no_hint():
    assert failure(in_main("i = (1 + 2;")).hint is None


def test_an_error_is_shown_with_its_place_its_line_and_a_caret():
    error = failure("main() {\n\tint i;\n\ti += 1;\n}", file="count.pc")
    assert (error.line, error.place.column, error.place.text) == (3, 4, "\ti += 1;")
    assert error.render().splitlines() == [
        "count.pc:3:4: ; expected",
        "        i += 1;",
        "          ^",
        "hint: PocketC has no +=. Write x = x + y.",
    ]


def test_a_line_end_in_a_string_counts_for_an_editor_but_not_for_pocketc():
    error = failure('main() { puts("two\nlines");\nnothing; }')
    assert (error.line, error.place.row, error.place.text) == (2, 3, "nothing; }")


def test_a_long_line_is_shown_around_its_fault():
    error = failure("main() {" + "1;" * 500 + "oops;" + "1;" * 500 + "}")
    _, line, caret, _ = error.render().splitlines()
    assert len(line) < 110
    assert line[caret.index("^") :].startswith("oops")


def test_control_characters_do_not_reach_the_terminal():
    shown = failure('include "\x1b[2J"', file="\x07.pc").render()
    assert shown.replace("\n", "").isprintable()


def test_an_error_of_the_whole_program_has_no_place():
    error = failure("f() {}")
    assert (error.place, error.line) == (None, None)
    assert error.render().startswith("file contains no 'main' function\n")
