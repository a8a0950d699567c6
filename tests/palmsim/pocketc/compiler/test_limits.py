"""Any text either compiles or raises CompileError, and never holds the handheld for long."""

import inspect
import sys
from importlib.resources import files
from re import findall

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from palmsim.pocketc.compiler import SOURCE_LIMIT, CompileError, compile_source, compile_steps
from palmsim.pocketc.program import load

NESTS = {
    "brackets": lambda n: "i = " + "(" * n + "1" + ")" * n + ";",
    "indices": lambda n: "i[" * n + "0" + "]" * n + ";",
    "calls": lambda n: "strlen(" * n + "0" + ")" * n + ";",
    "calls through a pointer": lambda n: "i(" * n + "0" + ")" * n + ";",
    "casts": lambda n: "(int)" * n + "0;",
    "stars": lambda n: "*" * n + "i;",
    "blocks": lambda n: "{" * n + "}" * n,
    "ifs": lambda n: "if (i) " * n + ";",
    "elses": lambda n: "if (i); else {" * n + "}" * n,
    "whiles": lambda n: "while (i) {" * n + "}" * n,
    "dos": lambda n: "do " * n + ";" + " while (i);" * n,
    "fors": lambda n: "for (; i;) " * n + ";",
    "switches": lambda n: "switch (i) {" * n + "}" * n,
}
WORDS = findall(
    r"\S+",
    r"""int char float string main f i a puts ( ) ( ) { } { } [ ] ; ; , : @ + - * & = == < > ++ !
    if else for while do return break continue switch case default include library #define #undef
    #ifdef #ifndef #else #endif 0 1 70000 4294967295 1.5 1e99 'c' "part" "\x4" " ' /* */ // \
    true __FILE__ __LINE__ é 名""",
)
WORD = st.sampled_from([*WORDS, "\n", "\r", "\0"])
DOODLE = findall(r"\w+|\W", files("palmsim_assets").joinpath("samples/doodle.txt").read_text())


def in_main(statements):
    return "main() { int i; " + statements + " }"


@pytest.fixture
def shallow_stack():
    """Leaves 100 of Python's frames, as a caller that is deep already would."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 100)
    yield
    sys.setrecursionlimit(limit)


@pytest.mark.parametrize("nest", NESTS.values(), ids=NESTS)
def test_nesting_stops_at_200_deep(nest, shallow_stack):
    assert compile_source(in_main(nest(200))).code
    with pytest.raises(CompileError, match="nested more than 200 deep"):
        compile_source(in_main(nest(201)))


@pytest.mark.parametrize("link", ["if (i); else ", "i = ", "i + ", "#ifdef __PKTC__ "])
def test_a_long_chain_is_not_deep(link, shallow_stack):
    assert compile_source(in_main(link * 2000 + "1;")).code


def test_a_source_is_limited_with_its_includes():
    assert compile_source("main() {}".ljust(SOURCE_LIMIT)).code
    with pytest.raises(CompileError, match="1 MiB"):
        compile_source("main() {}".ljust(SOURCE_LIMIT + 1))
    half = " " * (SOURCE_LIMIT // 2)
    with pytest.raises(CompileError, match="1 MiB") as caught:
        compile_source('include "a"\ninclude "a"\nmain() {}', includes=lambda _: half)
    assert caught.value.line == 2


def test_a_memo_that_includes_itself_is_refused():
    with pytest.raises(CompileError, match="only 3 levels"):
        compile_source('include "me"', includes=lambda _: 'include "me"')


def test_macros_that_double_each_other_are_refused(monkeypatch):
    monkeypatch.setattr("palmsim.pocketc.compiler.preprocessor.SOURCE_LIMIT", 5000)
    source = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(64))
    with pytest.raises(CompileError, match="macros expand to more than"):
        compile_source(source)


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("int a[24576];", "its globals"),
        ("int a[4294967295];", "its globals"),
        ("f() { int a[20000], b[20000]; }", "one function's locals"),
        ("int a[9000] = {" + "1," * 9000 + "};", "its list of globals"),
        ("".join(f'string s{n} = "{n:01000}";' for n in range(70)), "its strings"),
        ("f() { while (1) {" + "f;" * 12_000 + "} }", "one function"),
    ],
    ids=lambda value: value[:24],
)
def test_what_the_format_cannot_hold_is_refused(source, what):
    with pytest.raises(CompileError, match=f"too large: the limit for {what}") as caught:
        compile_source(source + "main() {}")
    assert caught.value.line == 1


def test_globals_that_start_with_more_text_than_fits_in_memory_are_refused():
    def source(count):
        return f'#define S "{"x" * 512}"\nstring a[{count}] = {{{"S," * count}}}; main() {{}}'

    assert compile_source(source(7000)).code
    with pytest.raises(CompileError, match="the limit for its globals' strings is 4 MiB"):
        compile_source(source(7000).replace("x", "xx", 100))


@pytest.mark.parametrize(
    "source",
    [
        lambda n: in_main("i++;" * n),
        lambda n: in_main(";" * n),
        lambda n: "/**/" * n + "main() {}",
        lambda n: "#define E\nint a;" + "E " * n + "main() {}",
        lambda n: "#ifdef NO\n" + "x " * n + "#endif\nmain() {}",
        lambda n: f"int a[{n}] = {{" + "1," * n + "}; main() {}",
    ],
)
def test_steps_are_small_and_their_number_depends_on_the_source_alone(source):
    steps = len(list(compile_steps(source(2000))))
    assert steps >= 10
    assert len(list(compile_steps(source(2000)))) == steps


@st.composite
def damaged_samples(draw):
    pieces = list(DOODLE)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(pieces)))
        pieces[start : start + draw(st.integers(0, 5))] = draw(st.lists(WORD, max_size=3))
    return "".join(pieces)


SOUP = st.lists(WORD, max_size=30).map(" ".join)
DEEP = st.builds(
    lambda nest, n: nest(n), st.sampled_from(list(NESTS.values())), st.integers(0, 400)
)
TEXTS = st.one_of(st.text(), SOUP, (SOUP | DEEP).map(in_main), damaged_samples())


@settings(max_examples=4 * settings().max_examples)
@given(TEXTS, st.sampled_from([None, "", "int b;", "f() {", "#ifdef NO", 'include "part"']))
def test_any_text_compiles_or_raises_our_own_error(text, part):
    try:
        program = compile_source(text, includes=lambda _: part)
    except CompileError as error:
        assert error.render().replace("\n", "").isprintable()
    else:
        assert load(program.encode()).records == program.records
