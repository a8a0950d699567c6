"""Fuzzes a reader of files for as long as you like. It needs `pip install atheris`.

python -m tests.palmsim.hotsync.long_fuzz pdb|zip|backup-1|backup-2 FOLDER -max_total_time=90

The folder gets the files to start from, and what the fuzzer finds.
"""

import sys
from functools import partial
from pathlib import Path
from random import Random

import atheris

READERS = ["palmsim.formats", "palmsim.hotsync", "palmsim.storage", "games.common", "zipfile"]


def mutate(data, limit, seed):
    if kind.startswith("backup") and seed % 4:
        return wild.with_odd_values(data, Random(seed))[:limit]
    return atheris.Mutate(data, limit)


if __name__ == "__main__":
    with atheris.instrument_imports(include=READERS):
        from tests.palmsim.hotsync import wild

    kind, folder = sys.argv.pop(1), Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for number, data in enumerate(wild.seeds(kind)):
        (folder / f"seed-{number}").write_bytes(data)
    atheris.Setup(sys.argv, partial(wild.exercise, kind), custom_mutator=mutate)
    atheris.Fuzz()
