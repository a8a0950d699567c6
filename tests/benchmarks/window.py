"""The real window: launch, memory, idling and the length of its frames. Linux, with Xvfb."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.benchmarks._memory import resident

DEFAULT = "the default size for 1920x1080"
SETTINGS = {
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "SDL_FRAMEBUFFER_ACCELERATION": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONDONTWRITEBYTECODE": "",
    "SDL_AUDIODRIVER": "dummy",
}
# The bare window skips pygame's slowest import, as ours does. Both end at their first frame.
HEAD = "import os, sys; sys.modules['pkg_resources'] = None; import numpy, pygame\n"
QUIT_AT_FRAME = (
    "show = pygame.display.update\n"
    "pygame.display.update = lambda *parts: (show(*parts), os._exit(0))\n"
)
# Ours loads its libraries itself, as it does for a user. So it is rigged once it has pygame.
RIGGED_LATER = f"""
import os, sys
class Rigger:
    def find_spec(name, *_):
        if name == "palmsim.window.sdl":
            exec({QUIT_AT_FRAME!r}, {{"os": os, "pygame": sys.modules["pygame"]}})
sys.meta_path.insert(0, Rigger)
"""
BARE = (
    "pygame.display.init()\npygame.display.set_mode((476, 700)).fill(0)\npygame.display.update()\n"
)
BARE_IDLE = "import time\nwhile True: pygame.event.get(); time.sleep(0.05)"
OURS = "from palmsim.cli import main; main(sys.argv[1:])"


@contextmanager
def display(size="1920x1080"):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield os.environ | SETTINGS | {"DISPLAY": f":{int(server.stdout.readline())}"}
        finally:
            server.terminate()


def median_times(commands, env, runs=61):
    """Milliseconds for each command. They run by turns, in no fixed order, to meet one load."""
    times, random = [[] for _ in commands], Random(0)
    for _ in range(runs):
        for index in random.sample(range(len(commands)), len(commands)):
            start = time.perf_counter()
            words = [sys.executable, *commands[index]]
            subprocess.run(words, env=env, check=True, capture_output=True)
            times[index].append(1000 * (time.perf_counter() - start))
    return [median(taken) for taken in times]


def at_rest(command, env, seconds=20):
    """The share of a core, in percent, and the megabytes that a program holds while idle."""
    with subprocess.Popen([sys.executable, *command], env=env) as process:
        tasks = Path(f"/proc/{process.pid}/task")

        def nanoseconds():
            return sum(int(path.read_text().split()[0]) for path in tasks.glob("*/schedstat"))

        time.sleep(8)
        before = nanoseconds()
        time.sleep(seconds)
        share = (nanoseconds() - before) / seconds / 1e7
        memory = resident(process.pid)
        process.kill()
    return share, memory


def play(task, folder, scale, env):
    command = [sys.executable, "-m", "tests.benchmarks._play", task, folder, str(scale)]
    return json.loads(subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE).stdout)


def rows():
    if sys.platform != "linux":
        yield "The window", "not measured: needs Linux and Xvfb", "", ""
        return
    with display() as env, tempfile.TemporaryDirectory() as folder:
        words = ["--data-dir", folder, "--beam-dir", f"{folder}/beam"]
        launch = ["-c", RIGGED_LATER + OURS, *words]
        launches = [launch, [*launch, "--scale", "2"], ["-c", HEAD + QUIT_AT_FRAME + BARE]]
        *times, bare = median_times(launches, env)
        for size, ours in zip((DEFAULT, "2x"), times, strict=True):
            yield (
                f"Launch to first frame, case at {size}",
                f"{ours:.0f} ms, {ours / bare:.2f} times",
                f"{bare:.0f} ms, bare window",
                "1.5 times",
            )
        ours, bare = median_times([["-m", "palmsim", "--help"], ["-c", "pass"]], env)
        yield "`palmsim --help`", f"{ours:.0f} ms", f"{bare:.0f} ms, bare Python", "100 ms"

        idle, _ = at_rest(["-c", HEAD + OURS, *words], env)
        bare, bare_memory = at_rest(["-c", HEAD + BARE + BARE_IDLE], env)
        yield "CPU when idle", f"{idle:.2f}%", f"{bare:.2f}%, bare window polling at 20 Hz", "0.25%"

        plays = {DEFAULT: play("hour", folder, 0, env)}
        with display("2560x1600") as large:
            plays["4x"] = play("hour", folder, 4, large)
            longest = play("thinking", folder, 4, large)  # Apart, so that it loads the solvers.
    for size, played in plays.items():
        blit = "{:.1f} ms, median {:.1f}, a bare 640x640 update".format(*played["blit"])
        taps, endings, work = played["taps"], played["endings"], played["work"]
        kinds = {"any tap": taps + endings, "not ending a game": taps, "processor time": work}
        for what, times in kinds.items():
            slow = quantiles(times, n=100)[-1]
            yield (
                f"A tap to its frame at {size}, saving on: {what} ({len(times):,})",
                f"99th percentile {slow:.1f} ms, median {median(times):.1f}",
                blit,
                "4 ms",
            )
        early, late = played["memory"]
        yield (
            f"Memory at {size} after 10 and 60 minutes of simulated play",
            f"{early:.1f} and {late:.1f} MB",
            f"{bare_memory:.0f} MB, bare window at 2x",
            "70 MB, flat",
        )
    for name, frame in longest.items():
        yield f"Longest 4x frame while {name}", f"{frame:.1f} ms", blit, "16 ms"
