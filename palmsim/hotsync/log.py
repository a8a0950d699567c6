"""The HotSync log: what became of each file."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple, TypeAlias

from palmsim.errors import printable
from palmsim.storage.files import cause
from palmsim.storage.memory import SYSTEM, Memory
from palmsim.words import clock_time
from palmsim.work import Work

_LOG_LIMIT = 200_000  # Characters: enough for a line on each member of the largest zip.


class LogLine(NamedTuple):
    name: str  # A file's, with a member's after it, as in "game.zip: readme.txt".
    outcome: str
    error: bool = False

    def __str__(self) -> str:
        return printable(f"{self.name}: {self.outcome}")


Steps: TypeAlias = Work[list[LogLine]]


def failure(name: str, error: Exception) -> LogLine:
    return LogLine(name, f"{cause(error)}.", error=True)


def _without_folders(line: LogLine) -> str:
    """On the handheld's screen, a path on every line would crowd out the news."""
    path, colon, rest = str(line).partition(": ")
    return (PurePath(path).name or path) + colon + rest


def write_log(memory: Memory, lines: Sequence[LogLine]) -> None:
    store, now = memory.own_store(SYSTEM), memory.now()
    when = f"{now.month}/{now.day}/{now:%y} {clock_time(now)}"
    entry = "\n".join(map(_without_folders, lines)) or "There was nothing to install."
    earlier = store.get("hotsync log", "")
    store["hotsync log"] = f"HotSync of {when}\n{entry}\n\n{earlier}"[:_LOG_LIMIT]
    store["hotsync time"] = when
