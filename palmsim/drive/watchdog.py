"""Breaking into a step that never ends. It needs a thread, which a browser's Python lacks."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def watching(
    progress: Callable[[], int], seconds: float, error: type[BaseException]
) -> Iterator[None]:
    """Raise the error in this thread if `progress` stays the same for so long."""
    watched, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def watch() -> None:
        seen, still = -1, 0
        while not done.wait(seconds / 10):
            still = still + 1 if seen == progress() else 0
            seen = progress()
            if still == 10:
                # Unlike an alarm signal, this works on Windows too.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(error))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
