"""What scripts of awkward shapes cost. Linux only."""

import subprocess
import sys
import tempfile
from pathlib import Path

# A child's `ru_maxrss` starts at its parent's, so it reads its own peak instead.
RUN = """
import sys, time
from palmsim.cli import main
main(["run", sys.argv[1]])
status = open("/proc/self/status").read()
print(time.process_time(), status.partition("VmHWM:")[2].split()[0])
"""


def _cost(script):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.txt")
        path.write_text(script)
        done = subprocess.run([sys.executable, "-c", RUN, path], capture_output=True, check=True)
    seconds, kilobytes = map(float, done.stdout.split())
    return f"{seconds:.1f} s, {kilobytes / 1000:.0f} MB"


def rows():
    quoted = f'expect "{"a" * 800_000}"'
    yield "A script with a quoted string of 800 KB", _cost(quoted), "", ""
    taps = "tap Power\ntap Up\n" * 8000
    yield "16,000 taps with no `wait`", _cost(taps), "", ""
    keys = "key a\n" * (8 * 2**20 // 6)
    yield "A script of 8 MiB of `key a`", _cost(keys), "", ""
