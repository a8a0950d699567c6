"""The web page in Chromium: its size, its start, a tap, a still screen, and a full handheld."""

import gzip
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from palmsim.session.catalog import find_applets
from palmsim.web.site import supplies
from palmsim.web.site.build import build, default_cache
from tests.chromium import DESKTOP, PHONE, Tab, chromium, find_chromium, serving
from tests.palmsim.web.fakes import taps_that_win

STARTS, ROUNDS = 3, 3
BARE_PAGE = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "zip");
python.runPython("import numpy");
performance.mark("first frame");
</script>"""
FIRST_FRAME = "performance.getEntriesByName('first frame')[0]?.startTime"
# From before the page's own listeners until after them, by when the canvas has been painted.
TIME_TAPS = """() => {
    Object.assign(window, { times: [], paints: 0 });
    const prototype = CanvasRenderingContext2D.prototype, paint = prototype.putImageData;
    prototype.putImageData = function (...given) { paints += 1; paint.apply(this, given); };
    let start, before;
    for (const kind of ["pointerdown", "pointerup"]) {
        addEventListener(kind, () => ([start, before] = [performance.now(), paints]), true);
        addEventListener(kind, () => paints > before && times.push(performance.now() - start));
    }
}"""
FILL = """
from palmsim.formats import memodb, pdb
from palmsim.storage.databases import Databases

databases = Databases(page.session.memory)
memos = (memodb.Memo(f"Memo {n}\\n" + "word " * 40) for n in range(%(memos)d))
databases[memodb.NAME].load(pdb.encode(memodb.holding(memos)))
for n in range(%(databases)d):
    records = tuple(pdb.PdbRecord(bytes([n %% 256]) * 4000, 0, k + 1) for k in range(4))
    databases.install(pdb.encode(pdb.Pdb(f"Table {n}", b"DATA", b"test", records)))
"""
TIME_SAVE = """async (fill) => {
    palmsim.python.runPython(`import js\\npage = js.palmsim.page${fill}`);
    const start = performance.now();
    palmsim.loop.turn();
    while (!palmsim.page.session.saver.is_done) await new Promise(done => setTimeout(done, 10));
    return (performance.now() - start) / 1000;
}"""


def save_and_reload(browser, address, memos, databases):
    """The seconds to save so many at once, and then to the first frame of a reload."""
    with browser.new_context(**DESKTOP, service_workers="block") as context:
        tab = Tab(context, address)
        saving = tab.page.evaluate(TIME_SAVE, FILL % {"memos": memos, "databases": databases})
        tab.reload()
        return saving, tab.page.evaluate(FIRST_FRAME) / 1000


def write_bare_page(folder):
    """Pyodide and numpy as they are published."""
    folder.mkdir()
    files = supplies.obtain(supplies.PYODIDE, default_cache(), print)
    files["numpy.zip"] = supplies.zipped(supplies.obtain(supplies.NUMPY, default_cache(), print))
    for name, data in (files | {"index.html": BARE_PAGE.encode()}).items():
        (folder / name).write_bytes(data)


def first_frame(browser, address):
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(address)
        return page.wait_for_function(FIRST_FRAME, polling=200, timeout=0).json_value() / 1000


def tap_times(tab):
    """Whole games of both kinds, from a cold start."""
    tab.page.evaluate(TIME_TAPS)
    for game in ["hattrick", "marbles"] * ROUNDS:
        for number in 8, 7:  # A link to the run that is under way would only resume it.
            tab.follow(f"#{game}/{number}")
            if "Yes" in tab.settled_text().split("\n"):
                tab.tap("Yes")
        for name in taps_that_win(game):
            tab.until_python("not page.device.is_busy_with(['animation'])")
            tab.tap(name)
    return tab.page.evaluate("times")


def paints_while_still(tab):
    tab.tap("Calculator")
    tab.until_python("page._view.settled")
    before = tab.page.evaluate("paints")
    tab.page.wait_for_timeout(3000)
    return tab.page.evaluate("paints") - before


def rows():
    if not find_chromium():
        yield "The web page", "not measured: there is no Chromium", "", ""
        return
    with TemporaryDirectory() as root, serving(root) as address, chromium() as browser:
        build(Path(root, "page"), find_applets(), lambda _: None)
        write_bare_page(Path(root, "bare"))
        files = [path for path in Path(root, "page").rglob("*") if path.is_file()]
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
        yield "The web page, gzipped", f"{size / 1e6:.1f} MB", "", "10 MB"

        pairs = [
            [first_frame(browser, f"{address}{name}/") for name in ("page", "bare")]
            for _ in range(STARTS)
        ]
        ours, bare = map(median, zip(*pairs, strict=True))
        figure = f"{ours:.1f} s, {ours / bare:.2f} times"
        yield "Its first frame", figure, f"{bare:.1f} s for Pyodide and numpy", "0.7 times"

        sizes = (1000, 51), (10_000, 512)
        tenth, full = (save_and_reload(browser, f"{address}page/", *size) for size in sizes)
        for name, ours, small in zip(("Saving", "Loading"), full, tenth, strict=True):
            what = f"{name} a page with 10,000 memos and 512 databases"
            yield what, f"{ours:.1f} s", f"{small:.1f} s for a tenth", ""

        for name, device in ("a desktop", DESKTOP), ("a phone", PHONE):
            with browser.new_context(**device) as context:
                tab = Tab(context, f"{address}page/", touch=device is PHONE)
                times = tap_times(tab)
                figure = f"{median(times):.1f} ms, {quantiles(times, n=100)[98]:.1f} ms"
                yield f"A tap to its canvas, sized for {name}: median, 99th", figure, "", "16.7 ms"
                still = paints_while_still(tab)
        yield "Frames that it draws in 3 s of a still screen", str(still), "", "0"
