"""How fast PocketC's machine runs, and the longest that hostile code can make a slice take."""

import time

from palmsim.cli.console import Console
from palmsim.pocketc.compiler import compile_source
from palmsim.pocketc.host import STEPS_A_TICK, TICKS_A_SECOND

STEPS = 2_000_000
LOOPS = {
    "an integer loop": "main() { int i, n; for (i = 0; 1; i++) n = (n + i * 3) % 1000; }",
    "calls": "f(int n) { if (n < 2) return n; return f(n - 1) + f(n - 2); } main() { f(40); }",
    "floats": "main() { float x; while (1) x = x * 0.5 + 1.25; }",
    "strings": 'main() { string s; int i; while (1) s = strright(s + i++ + "a", 20); }',
}
LONG = 's = "1"; while (strlen(s) < 16000) s = s + s;'
HOSTILE = [
    "q = malloc(10000); while (1) memcpy(q + 1, q, 9999);",
    'while (1) free(malloct(1, "9999s"));',
    LONG + "while (1) { q = s; t = s + s; }",
    LONG + 'while (1) { bitmap(0, 0, s); strtok(s, &t, s, 0); dbwritex(0, "i"); }',
    'dbcreate("D"); q = malloc(9000); while (1) { dbrec(0); dbwritexc(q, "i", 9000); }',
    'dbcreate("D"); while (1) { dbrec(-1); dbwrite(1); dbopen("D"); }',
    LONG + 'while (1) { mmnew(); mmputs(s); mmfind("x"); }',
]
GROWING = {
    "appending records": ('dbcreate("D"); while (n--) { dbrec(-1); dbwrite(n); }', 65_530),
    "making memos": ("while (n--) { mmnew(); mmputs(n); }", 10_000),
    "making and listing databases": (
        'while (n--) { dbcreate(n); dbwrite(n); } while (dbenum(0, "", ""));',
        510,
    ),
}


def seconds(body, count):
    console = Console(compile_source(f"main() {{ int n; n = {count}; {body} }}"))
    start = time.process_time()
    assert console.run().end == "ok"
    return time.process_time() - start


def pace(source):
    """Instructions a second of processor time: the best of three runs."""
    times = []
    for _ in range(3):
        console = Console(compile_source(source))
        start = time.process_time()
        console.run(STEPS)
        times.append(time.process_time() - start)
    return STEPS / min(times)


def ticks(body, count):
    """The processor time of each tick's slice, at the original's pace."""
    machine = Console(compile_source(f"main() {{ pointer q; string s, t; {body} }}")).machine
    for _ in range(count):
        start = time.process_time()
        machine.run(STEPS_A_TICK)
        yield time.process_time() - start


def rows():
    for name, source in LOOPS.items():
        target = "1.5 million" if name == "an integer loop" else ""
        yield f"PocketC, steps a second: {name}", f"{pace(source) / 1e6:.2f} million", "", target
    for name, (body, count) in GROWING.items():
        few, many = seconds(body, count // 10), seconds(body, count)
        figure = f"{many * 1000:.0f} ms, {many / few:.1f} times"
        yield f"PocketC, {name}: {count:,}", figure, f"{few * 1000:.0f} ms, a tenth", "10 times"
    share = sum(ticks("while (1) event(0);", 10 * TICKS_A_SECOND)) / 10
    yield "PocketC's machine alone, polling at a Palm's pace", f"{share:.1%} of a core", "", "10%"
    worst = max(max(ticks(body, 3000)) for body in HOSTILE)
    yield "PocketC's longest tick under hostile code", f"{worst * 1000:.0f} ms", "", ""
