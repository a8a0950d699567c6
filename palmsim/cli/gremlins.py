"""`palmsim gremlins`."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from palmsim.cli.applets import add_applets
from palmsim.cli.common import complain
from palmsim.cli.live import new_session, require_display, show
from palmsim.cli.scripts import refuse_idle_options
from palmsim.drive.gremlins import GremlinRunner, Outcome
from palmsim.drive.script import Step, format_script
from palmsim.drive.tour import Tour
from palmsim.graphics.art import Bitmap
from palmsim.render.capture import greyscale, save_png
from palmsim.session.catalog import Catalog, find_applets
from palmsim.storage.files import cause, unused, write_atomically
from palmsim.words import counted

_FAILURES = Path("failures")


class _Run(NamedTuple):
    gremlin: int
    events: int
    digest: int
    screens: set[str]
    seconds: float
    shrunk: Outcome | None


def _runner(options: Namespace) -> GremlinRunner:
    catalog = find_applets()
    word = add_applets(options, catalog)
    catalog.applets = [applet._replace(file="") for applet in catalog.applets]  # None is deleted.
    return GremlinRunner(lambda: new_session(options, catalog, strict=True), word)


def _run_one(options: Namespace, gremlin: int) -> _Run:
    with redirect_stdout(sys.stderr):  # What an applet prints must not come among the JSON.
        runner, start = _runner(options), time.process_time()
        outcome = runner.run(gremlin, options.events)
        seconds = time.process_time() - start
        shrunk = runner.shrink(outcome) if outcome.failure else None
    return _Run(gremlin, len(outcome.steps), outcome.digest, outcome.screens, seconds, shrunk)


def _runs(options: Namespace, gremlins: range) -> Iterator[_Run]:
    workers = min(os.cpu_count() or 1, len(gremlins))
    if workers == 1:
        yield from map(partial(_run_one, options), gremlins)
        return
    ignore_interrupts = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(workers, *ignore_interrupts) as pool:
        yield from pool.imap(partial(_run_one, options), gremlins)


def _tour(runner: GremlinRunner, gremlin: int, events: int) -> Tour:
    """What a Gremlin does, short of any step that fails."""
    outcome = runner.run(gremlin, events)
    steps = outcome.steps[:-1] if outcome.failure else outcome.steps
    return Tour(runner.new_session(), steps, hurried=True, new_session=runner.new_session)


def run_gremlins(options: Namespace, catalog: Catalog) -> int:
    with redirect_stdout(sys.stderr):
        runner = _runner(options)  # Here too, so that a wrong --applet is reported once.
    refuse_idle_options(options, window=options.window)
    gremlins = range(options.first, options.first + options.count)
    if options.window:
        require_display()
        tours = (_tour(runner, gremlin, options.events) for gremlin in gremlins)
        show(options, runner.new_session(), tours)
    runs = []
    with tqdm(total=len(gremlins) * options.events, unit="event", disable=None, leave=False) as bar:
        for run in _runs(options, gremlins):
            runs.append(run)
            bar.update(options.events)
            with bar.external_write_mode():
                _report(options, run)
    failed = sum(run.shrunk is not None for run in runs)
    if not options.json:
        events, seconds = sum(run.events for run in runs), sum(run.seconds for run in runs)
        screens = sorted({screen for run in runs for screen in run.screens})
        print(f"Screens reached ({len(screens)}): {', '.join(screens)}")
        speed = f"{events / max(seconds, 1e-3):,.0f} a second on a core"
        print(f"{events:,} events, {speed}. {failed} of {len(runs)} Gremlins failed.")
    return 1 if failed else 0


def _report(options: Namespace, run: _Run) -> None:
    if options.json:
        line = {"gremlin": run.gremlin, "events": run.events, "failed": bool(run.shrunk)}
        print(json.dumps(line | {"digest": f"{run.digest:08x}"}), flush=True)
    if run.shrunk:
        complain(
            f"Gremlin {run.gremlin} failed at event {run.events:,}: {run.shrunk.failure}\n"
            f"{run.shrunk.report}Shrunk to {counted(len(run.shrunk.steps), 'step')}. "
            + _way_to_replay(options, run.gremlin, run.shrunk)
        )


def _way_to_replay(options: Namespace, gremlin: int, failed: Outcome) -> str:
    seed = [Step("seed", (options.seed,))] if options.seed else []
    text = format_script([*seed, *failed.steps, Step("check")])
    try:
        script = _save(gremlin, text, failed.frame)
    except OSError as error:
        return f"Cannot write {error.filename}: {cause(error)}. The script is:\n{text.rstrip()}"
    flags = {"--applet": options.applet, "--data-dir": options.data_dir, "--depth": options.depth}
    words = [str(word) for flag in flags.items() if flag[1] for word in flag]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"To replay:\n  {join(['palmsim', 'run', str(script), *words])}"


def _save(gremlin: int, text: str, frame: Bitmap | None) -> Path:
    """Write the script and its last frame, under a name that is free."""
    _FAILURES.mkdir(exist_ok=True)
    script = unused(_FAILURES / f"gremlin-{gremlin}.txt")
    write_atomically(script, text.encode())
    if frame is not None:
        save_png(script.with_suffix(".png"), greyscale(frame))
    return script
