"""A Python applet's exception, told by its author's own file and line."""

import linecache
import sys
from collections.abc import Callable
from traceback import walk_tb
from types import FrameType

from palmsim.errors import at_line
from palmsim.spelling import did_you_mean

_NOT_THE_AUTHORS = {"palmsim", "games", "numpy", *sys.stdlib_module_names}


def report(error: BaseException, file: str = "", shown: Callable[[str], str] = str) -> str:
    """`file` is blamed if no line can be. `shown` gives what to call a file."""
    frames = [each for each in walk_tb(error.__traceback__) if not _is_ours(each[0])]
    # A file's own lines come before those of any library that it calls.
    frames.sort(key=lambda each: _package(each[0]).startswith("palmsim_applet_"))
    frame, row = frames[-1] if frames else (None, 0)
    file = frame.f_code.co_filename if frame else file
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        file, row, cause = error.filename, error.lineno, error.msg
    if meant := _meant(error, frame):
        cause = f"{cause}. {meant}"
    message = f"{type(error).__name__}: {cause}".removesuffix(": ")
    if row:
        linecache.checkcache(file)
        message = at_line(shown(file), row, message, linecache.getline(file, row))
    elif file:
        message = f"{shown(file)}: {message}"
    return "\n".join([message, *getattr(error, "__notes__", ())])


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_ours(frame: FrameType) -> bool:
    return _package(frame) in _NOT_THE_AUTHORS


def _meant(error: BaseException, frame: FrameType | None) -> str:
    if isinstance(error, AttributeError) and error.name:
        return did_you_mean(error.name, dir(error.obj))
    if isinstance(error, NameError) and error.name and frame:
        return did_you_mean(error.name, [*frame.f_builtins, *frame.f_globals, *frame.f_locals])
    if isinstance(error, ImportError) and error.name in sys.modules and "'" in error.msg:
        module = sys.modules[error.name]
        return did_you_mean(error.msg.split("'")[1], getattr(module, "__all__", dir(module)))
    return ""
