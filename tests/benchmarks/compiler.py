"""How long a compile takes, how that grows, and how long its steps are."""

import time
from importlib.resources import files
from statistics import median

from palmsim.pocketc.compiler import compile_source, compile_steps
from tests.benchmarks._timing import milliseconds

MEMO = 4096
# No comments and few spaces, so that a kilobyte is about as much work as it can be.
FUNCTION = """f{0}(int a,string s){{int i,t[4];float x;
for(i=0;i<a;i++){{t[i%4]=t[i%4]+a*i-(i<<2);if(t[0]>{0}&&!x)s=s+"n{0}"+i;else x=x/2.5;}}
while(a--)puts(substr(s,a,1));return t[1]|t[2];}}
"""


def dense_source(size):
    source, number = "main(){}\n", 0
    while len(source) < size:
        source += FUNCTION.format(number)
        number += 1
    return source


def step_times(source):
    steps, times = compile_steps(source), []
    while True:
        start = time.process_time()
        ended = next(steps, True)
        times.append((time.process_time() - start) * 1000)
        if ended:
            return times


def rows():
    small, large = dense_source(MEMO), dense_source(10 * MEMO)
    one = milliseconds(lambda: compile_source(small), 15)
    ten = milliseconds(lambda: compile_source(large), 5)
    yield "Compiling 4 KB of dense source", f"{one:.0f} ms", "", "50 ms"
    yield "Compiling 40 KB", f"{ten:.0f} ms, {ten / one:.1f} times", f"{one:.0f} ms", "10 times"
    game, art = (
        files("palmsim_assets").joinpath(f"samples/{name}.txt").read_text()
        for name in ("three-peaks", "three-peaks-art")
    )
    sample = milliseconds(lambda: compile_source(game, includes=lambda _: art), 15)
    yield "Compiling Three Peaks", f"{sample:.0f} ms", "", ""
    times = step_times(large)
    figure = f"{median(times):.2f} ms, the longest {max(times):.1f} ms"
    yield "A step of the compiler, on 40 KB", figure, "", "0.5 ms"
