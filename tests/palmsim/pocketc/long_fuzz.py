"""Fuzzes the loader and the machine for as long as you like. It needs `pip install atheris`.

python -m tests.palmsim.pocketc.long_fuzz -max_total_time=180 [FOLDER]

The folder may hold applets to start from. What the fuzzer finds is added to it.
"""

import sys

import atheris

if __name__ == "__main__":
    with atheris.instrument_imports(include=["palmsim"]):
        from tests.palmsim.pocketc.wild import exercise_any

    atheris.Setup(sys.argv, exercise_any)
    atheris.Fuzz()
