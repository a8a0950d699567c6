"""How fast Gremlins run, and how long the demo takes to film."""

import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from palmsim.cli import main
from palmsim.drive.gremlins import GremlinRunner
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session


def rows():
    runner, start = GremlinRunner(lambda: Session(find_applets(), strict=True)), time.process_time()
    events = sum(len(runner.run(gremlin, 2000).steps) for gremlin in range(20))
    rate = events / (time.process_time() - start)
    yield "Gremlin events a second, on a core", f"{rate:,.0f}", "", "2,000"
    with tempfile.TemporaryDirectory() as folder:
        gif, start = Path(folder, "tour.gif"), time.perf_counter()
        with redirect_stdout(StringIO()):
            main(["demo", "--gif", str(gif)])
        figure = f"{time.perf_counter() - start:.1f} s, {gif.stat().st_size / 1e6:.1f} MB"
    yield "`palmsim demo --gif`", figure, "", "30 s, 5 MB"
