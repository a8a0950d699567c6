"""Prints each benchmark's figures beside their baselines and targets: all, or those named."""

import platform
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    known = sorted(
        path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if path.stem != "run"
    )
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"no benchmark {unknown.pop()!r}. There are: {', '.join(known)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| What | Figure | Baseline | Target |\n|---|---|---|---|")
    for name in sys.argv[1:] or known:
        for row in import_module(f"tests.benchmarks.{name}").rows():
            print("|", " | ".join(row), "|", flush=True)
