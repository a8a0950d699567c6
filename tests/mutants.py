"""Break both games' rules in every way cosmic-ray knows, and see whether the tests notice.

    python tests/mutants.py [GAME...] [--jobs N]

It works on copies in a temporary folder, and fails if fewer than 95% of a game's mutants die.
Cosmic-ray's own runner edits files in place and starts a new Python for each mutant, so only its
operators are used: forking with pytest already loaded is several times as quick.
"""

import argparse
import compileall
import difflib
import multiprocessing
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import hypothesis.stateful  # noqa: F401  (to be preloaded)
import parso
import pytest
from cosmic_ray.ast import ast_nodes
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names
from hypothesis import HealthCheck, Phase, settings
from tqdm import tqdm

ROOT = Path(__file__).resolve().parent.parent
GAMES = ["hattrick", "marbles"]
TARGET = 0.95
PATIENCE = 40  # Seconds of processor time, after which a mutant is taken to be in an endless loop.
MEMORY = 2**30  # Some mutants raise numbers to enormous powers, or grow a list for ever.


def mutants(source):
    nodes = list(ast_nodes(parso.parse(source)))
    for kind in map(get_operator, operator_names()):
        if not kind.arguments():
            count = sum(1 for node in nodes for _ in kind().mutation_positions(node))
            yield from (mutate_code(source, kind(), occurrence) for occurrence in range(count))


def run_tests(folder, game):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115, PTH123
    settings.register_profile(
        "mutants",
        derandomize=True,
        deadline=None,
        max_examples=40,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    os.environ.update(HYPOTHESIS_PROFILE="mutants", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    # The figure should be the one that anybody gets, so the published games stay out of it.
    tests = [f"tests/games/{game}/test_{name}.py" for name in ("rules", "properties")]
    sys.exit(
        pytest.main([*tests, "-k", "not published", "--exitfirst", "--assert=plain", "--tb=no"])
    )


def take_snapshot(folder):
    """Copy what the tests need, so that edits made during a run cannot kill a mutant."""
    for name in ("games", "tests/games"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, folder / name)
    compileall.compile_dir(folder / "games", quiet=1)
    for stale in folder.rglob("rules.*.pyc"):
        stale.unlink()


def survives(context, snapshot, game, source):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(snapshot, folder, dirs_exist_ok=True)
        Path(folder, "games", game, "rules.py").write_text(source, encoding="utf-8")
        process = context.Process(target=run_tests, args=(folder, game))
        process.start()
        # By the clock, a busy machine would pass a survivor off as an endless loop.
        process.join(None if sys.platform == "linux" else 2 * PATIENCE)
        process.kill()
        process.join()
        return process.exitcode == 0


def kill_rate(context, snapshot, game, jobs):
    source = (snapshot / "games" / game / "rules.py").read_text(encoding="utf-8")
    passes = partial(survives, context, snapshot, game)
    if not passes(source):
        sys.exit(f"{game}: the tests fail before any mutation")
    every = list(mutants(source))
    with ThreadPoolExecutor(jobs) as pool:
        verdicts = tqdm(pool.map(passes, every), game, len(every), disable=None)
        survivors = [mutant for alive, mutant in zip(verdicts, every, strict=True) if alive]
    for mutant in survivors:
        changes = difflib.unified_diff(source.splitlines(), mutant.splitlines(), n=0, lineterm="")
        print(*list(changes)[2:], sep="\n")
    dead = len(every) - len(survivors)
    print(f"{game}: {dead} of {len(every)} mutants died ({dead / len(every):.1%})", flush=True)
    return dead / len(every)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"the games are {' and '.join(GAMES)}, not {unknown.pop()}")
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    libraries = ("_pytest", "cosmic_ray", "hypothesis", "pytest", "tqdm")
    context.set_forkserver_preload([name for name in sys.modules if name.startswith(libraries)])
    with tempfile.TemporaryDirectory() as folder:
        take_snapshot(Path(folder))
        rates = [kill_rate(context, Path(folder), game, arguments.jobs) for game in arguments.games]
    sys.exit(min(rates) < TARGET)


if __name__ == "__main__":
    main()
