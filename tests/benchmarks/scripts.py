"""What scripts of awkward shapes cost. Baselines are the first release's."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def _cost(script):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.txt")
        path.write_text(script)
        command = [sys.executable, "-m", "palmsim", "run", path]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            *_, usage = os.wait4(process.pid, 0)
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1000:.0f} MB"


def rows():
    quoted = f'expect "{"a" * 800_000}"'
    yield "A script with a quoted string of 800 KB", _cost(quoted), "13.9 s, 46 MB", ""
    taps = "tap Power\ntap Up\n" * 8000
    yield "16,000 taps with no `wait`", _cost(taps), "3.7 s, 39 MB", ""
    keys = "key a\n" * (8 * 2**20 // 6)
    yield "A script of 8 MiB of `key a`", _cost(keys), "20.2 s, 529 MB", ""
