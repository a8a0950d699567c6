"""What Palm databases cost a launch, and what a key costs a full memo. Processor time."""

import tempfile
import time
from pathlib import Path
from statistics import median

from palmsim.storage.folder import DataFolder
from palmsim.storage.shelf import ROOM_COUNT, Shelf

from palmsim.formats.pdb import Pdb, PdbRecord
from palmsim.storage.memory import Memory
from palmsim.storage.memos import MEMO_LIMIT, Memos


def milliseconds(action, repeats=9):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return f"{median(times) * 1000:.2f} ms"


def rows():
    shelf = Shelf(memory := Memory())
    for number in range(ROOM_COUNT):
        shelf[str(number)] = Pdb("", b"user", b"PktC", (PdbRecord(bytes(16_000)),))
    with tempfile.TemporaryDirectory() as name:
        none = milliseconds(DataFolder(Path(name)).load)
        DataFolder(Path(name)).update(memory.take_changes())
        full = milliseconds(DataFolder(Path(name)).load)
    yield "Loading 512 Palm databases, 8 MiB", full, f"{none} with none", ""
    yield "Listing them", milliseconds(shelf.listing), "", ""

    memos = Memos(memory)
    held = [memos.add("x" * MEMO_LIMIT) for _ in range(200)]

    def type_a_key():
        memo = held.pop()
        memos.save(memo._replace(text=memo.text[1:] + "y"))

    yield "Storing a key in one of 200 full memos", milliseconds(type_a_key), "", "4 ms"
