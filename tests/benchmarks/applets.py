"""PocketC applets on the handheld: what polling costs in the real window, and the worst ticks."""

import sys
import tempfile
import time
from pathlib import Path

from palmsim.apps.memos import add_samples
from palmsim.apps.pocketc.installed import manifest_for
from palmsim.drive import Stylus
from palmsim.events import Open, Tick
from palmsim.formats import doc, memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.pocketc.compiler import compile_source
from palmsim.session.catalog import Catalog
from palmsim.session.session import Session
from palmsim.storage.databases import ROOM_COUNT, Databases
from palmsim.storage.settings import PACES
from tests.benchmarks.window import HEAD, OURS, at_rest, display
from tests.inside import session_of

IDLERS = {
    "polls": ('text(9, 40, "Tap"); while (1) if (event(0)) return;', "10%"),
    "waits": ('text(9, 40, "Tap"); waitp();', "0.5%"),
}
LONG = 's = "ab "; while (strlen(s) < 20000) s = s + s;'
HOGS = {
    "arithmetic": "while (1) i++;",
    "dots": "while (1) pixel(3, random(160), random(160));",
    "lines": "while (1) line(3, -9000, i++ % 160, 9000, 80);",
    "frames": "while (1) frame2(2, i++ % 999, 0, 9000, 9000, 99, 3);",
    "small frames": "while (1) frame(1, i++ % 150, i % 149, i % 150 + 4, i % 149 + 4, 2);",
    "numbers": "while (1) text(i % 160, i % 157, i++);",
    "long text": LONG + "while (1) text(0 - i++, 50, s);",
    "bitmaps": LONG + "while (1) bitmap(0, 0, s);",
    "clearing": "while (1) { saveg(); clearg(); title(i++); }",
    "output": "graph_off(); while (1) puts(i++);",
    "databases": LONG + 'while (1) { dbcreate(i++ % 400); dbwrite(s); dbenum(1, "user", ""); }',
    "memos": "while (1) { mmnew(); mmputs(i++); }",
}


def source(body):
    return f"main() {{ int i; string s; graph_on(); {body} }}"


def cost_of_a_tick(body, pace, ticks):
    """Milliseconds of processor time, with a frame drawn after each tick."""
    manifest = manifest_for(compile_source(source(body)), [])
    session = Session(Catalog([manifest]), overrides={"pace": pace}, strict=True)
    session.send(Open(manifest.word))
    start = time.process_time()
    for _ in range(ticks):
        session.send(Tick())
        session.device.frame.any()
    assert session.device.running == manifest.word
    return 1000 * (time.process_time() - start) / ticks


def opening_compile(first_line):
    """Milliseconds of processor time for that tap and its frame, on a full handheld."""
    stylus = Stylus()
    memory = session_of(stylus).memory
    add_samples(memory)
    memos = [Memo(f"{first_line} {n}\n" + "text " * 80) for n in range(10_000)]
    Databases(memory)[memodb.NAME].load(pdb.encode(memodb.holding(memos)))
    for n in range(ROOM_COUNT):
        Databases(memory).install(pdb.encode(doc.write(f"Book {n}", "text " * 800, memory.now())))
    stylus.open("pocketc")
    start = time.process_time()
    stylus.tap("Compile...")
    stylus.frame.any()
    return 1000 * (time.process_time() - start)


def rows():
    for what, first_line in ("notes", "Note"), ("sources", "// Source"):
        figure = f"{opening_compile(first_line):.0f} ms"
        yield f"Opening Compile among 10,000 {what} and 512 DOCs", figure, "", "50 ms"
    for pace, ticks in (1, 1000), (max(PACES.values()), 100):
        costs = {name: cost_of_a_tick(body, pace, ticks) for name, body in HOGS.items()}
        worst = max(costs, key=costs.get)
        figure = f"{costs[worst]:.1f} ms ({worst})"
        baseline = f"{costs['arithmetic']:.1f} ms, arithmetic"
        yield f"A tick of the greediest applet, at pace {pace}", figure, baseline, "10 ms"
    if sys.platform != "linux":
        return
    with display() as env, tempfile.TemporaryDirectory() as folder:
        for name, (body, goal) in IDLERS.items():
            path = Path(folder, f"{name}.pc")
            path.write_text(source(body))
            words = ["pocketc", "play", str(path), "--data-dir", folder]
            words += ["--beam-dir", f"{folder}/beam"]
            share, _ = at_rest(["-c", HEAD + OURS, *words], env, seconds=10)
            yield f"CPU in the window while a PocketC applet {name}", f"{share:.1f}%", "", goal
