"""How often `Machine.run()` finds a planted bug at its defaults, how soon, and how small.

    python -m tests.benchmarks.zoo [RUNS] [WORD]

tells of each bug, or of those with WORD in their names. The bugs come from every `_*bugs.py` here.
Each has `BUGS`, machines with a wrong engine by name, and `RIGHT`, a list of machines that pass.
"""

import sys
import time
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path
from statistics import median

from games.hattrick import strategies as hattrick
from games.marbles import strategies as marbles

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("_*bugs.py"))
MODULES = {name.strip("_"): import_module(f"tests.benchmarks.{name}") for name in NAMES}


def trial(machine):
    """The seconds of CPU that a run takes, and its counterexample if it finds one."""
    start, game = time.process_time(), None
    try:
        with redirect_stdout(StringIO()):
            machine.run(database=None)
    except Exception as error:
        kit = marbles if issubclass(machine, marbles.Machine) else hattrick
        [text] = [note for note in error.__notes__ if note.startswith("The whole game:")]
        game = kit.Game.parse(text)
    return time.process_time() - start, game


def summary(trials):
    found = [(seconds, len(game.moves)) for seconds, game in trials if game]
    rate = f"{len(found)} of {len(trials)}"
    if not found:
        return rate
    seconds, moves = zip(*found, strict=True)
    return (
        f"{rate}, in {median(seconds):.1f} s (at most {max(seconds):.1f}), moves: {median(moves):g}"
    )


def rows(runs=3):
    for name, module in MODULES.items():
        trials = [trial(machine) for machine in module.BUGS.values() for _ in range(runs)]
        yield f"Found and shrunk, of {len(module.BUGS)} {name}", summary(trials), "", "9 in 10"
        seconds, games = zip(*map(trial, module.RIGHT), strict=True)
        assert not any(games), "a right engine failed"
        yield f"The slowest right engine of {name}", f"{max(seconds):.1f} s", "", "5 s"


def main(runs="10", word=""):
    for module in MODULES.values():
        for name in filter(lambda name: word in name, module.BUGS):
            trials = [trial(module.BUGS[name]) for _ in range(int(runs))]
            boards = [game.start for _, game in trials if isinstance(game, marbles.Game)]
            cells = f", cells: {median(len(board.pieces) for board in boards):g}" if boards else ""
            print(f"{name}: {summary(trials)}{cells}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
