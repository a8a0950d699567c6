"""The processor time that an action takes."""

import time
from statistics import median


def milliseconds(action, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return median(times) * 1000
