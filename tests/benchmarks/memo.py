"""The slowest frame of each thing that a user does on a full handheld, in CPU time.

A frame is one input or two ticks, with its saving to a data folder and its drawing.
"""

import gc
import tempfile
import time
from pathlib import Path
from random import Random

from palmsim.apps.memos import MemoPlace
from palmsim.drive import Stylus
from palmsim.events import THINKING, Key, Open, PenDown, PenUp, Tick
from palmsim.formats import pdb
from palmsim.formats.memodb import Memo
from palmsim.graphics.art import read_asset
from palmsim.storage import databases, trash
from palmsim.storage.memos import MEMO_LIMIT, Memos
from tests.inside import session_of

MEMOS = 10_000
PROGRAM = read_asset("samples/three-peaks.txt")
WORDS = PROGRAM.split()
LONG_TEXTS = {
    "a program": "".join(f"{n} {line}" for n, line in enumerate(PROGRAM.splitlines(True) * 30)),
    "one paragraph": " ".join(f"{word}{n}" for n, word in enumerate(WORDS * 30)),
    "one number": str(Random(0).choices(range(10), k=MEMO_LIMIT))[1::3],
    "blank lines": "\n" * MEMO_LIMIT,
}
# Taps by name, but for keys, which start with a colon. Each goes on from the one before.
STEPS = {
    "Memo Pad: opening the list": "Memo Pad",
    "Memo Pad: scrolling": ":pagedown, :pagedown, Scroll down, :pageup",
    "Memo Pad: changing category": "All, Personal, Personal, Business",
    "Memo Pad: opening, typing in and closing a memo": ":down, :enter, :a, :b, Done, :c, :d, Done",
    "Memo Pad: deleting a memo": ":e, :ctrl+d, Yes",
    "Memo Pad: beaming a category": "Menu, Beam Category, Cancel",
    "Memo Pad: renaming a category": "Business, Edit Categories..., Personal, Rename, :X, OK",
    "Memo Pad: merging categories": "Business, Rename, :X, OK, Yes",
    "Memo Pad: deleting a category": "Delete, Yes, OK",
    "Find: no match": "Find, :z, :q, OK, Cancel",
    "Find: every memo": "Find, :m, :e, OK, :pagedown, Cancel",
    "App menu: Info": "Applications, Menu, App, Info..., :pagedown, Details, OK, Done",
    "App menu: Beam": ":ctrl+b, :down, Beam, Cancel, Done",
    "App menu: beaming all memos": ":ctrl+b, " + ":pagedown, " * 52 + "MemoDB, Beam, Cancel, Done",
    "App menu: Delete": ":ctrl+d, :pagedown, Delete..., Yes, Done",
    "App menu: opening the trash": ":ctrl+t, :pagedown",
    "App menu: restoring a memo": "Restore",
    "App menu: emptying the trash": "Empty..., Yes, Done",
}


def fill(memory):
    """Returns the ID of each long memo."""
    memos = Memos(memory)
    for number in range(MEMOS):
        category = "Business" if number % 10 else "Personal"
        memos.save(Memo(f"Memo {number}\n{PROGRAM[:750]}", category))
    for number in range(databases.ROOM_COUNT):
        records = (pdb.PdbRecord(bytes(1000)),) * 15
        file = pdb.encode(pdb.Pdb(f"Data {number}", b"DATA", b"test", records))
        databases.Databases(memory).install(file)
    for number in range(trash.ROOM_COUNT):
        memos.copy_to_trash(Memo(f"Old {number}\n{PROGRAM[:750]}"), "deleted")
    return {name: memos.save(Memo(text[: MEMO_LIMIT - 20])).id for name, text in LONG_TEXTS.items()}


def frames(session, *events):
    """The seconds of the frame that has these events, and of each until their work is done."""
    while events:
        start = time.process_time()
        for event in events:
            session.send(event)
        session.sync()
        assert session.device.frame.any()
        yield time.process_time() - start
        events = [Tick(2)] if session.device.is_busy_with(THINKING) else []


def frames_of(session, steps):
    for step in steps.split(", "):
        if step.startswith(":"):
            yield from frames(session, Key(step[1:]))
        else:
            target = next(target for target in session.device.targets() if target.name == step)
            yield from frames(session, PenDown(*target.bounds.centre), PenUp())


def row(what, seconds, target="50 ms"):
    return f"Full handheld. {what}", f"{max(seconds) * 1000:.1f} ms", "", target


def rows():
    with tempfile.TemporaryDirectory() as folder:
        with Stylus(data_dir=Path(folder)) as stylus:
            long_memos = fill(session_of(stylus).memory)
        with Stylus(data_dir=Path(folder)) as stylus:
            session = session_of(stylus)
            gc.freeze()  # As the window does.
            for what, steps in STEPS.items():
                yield row(what, frames_of(session, steps))
            for name, number in long_memos.items():
                opening = list(frames(session, Open("memo", MemoPlace(number))))
                yield row(f"Memo Pad: opening the longest memo, {name}", opening)
                typing = frames_of(session, ", ".join(f":{letter}" for letter in "some_more_words"))
                yield row(f"Memo Pad: a key at its start, {name}", typing, "4 ms")
