"""How long a full memo takes over a key: editing, storing and drawing."""

import time
from statistics import median

from palmsim.applet.system import Setup
from palmsim.apps.manifests import SOFTWARE
from palmsim.apps.memo.place import MemoPlace
from palmsim.device.device import Device
from palmsim.events import Key, Open
from palmsim.graphics.art import read_asset
from palmsim.storage.memory import Memory
from palmsim.storage.memos import MEMO_LIMIT, Memos

KEYS = 100
PROGRAM = read_asset("samples/three-peaks.txt") * 2
TEXTS = {"a program": PROGRAM, "one paragraph": " ".join(PROGRAM.split()) * 2, "blank lines": "\n"}


def seconds_a_key(text, others):
    """Typed at the start, where a key moves all the rest. The last one fills the memo."""
    memory = Memory()
    memos = Memos(memory)
    for number in range(others):
        memos.add(f"Memo {number}\n{PROGRAM[:500]}")
    memo = memos.add((text * MEMO_LIMIT)[: MEMO_LIMIT - KEYS])
    device = Device(SOFTWARE, [], memory, Setup(), strict=True)
    device.send(Open("memo", MemoPlace(memo.key)))
    device.send(Key("linestart"))
    times = []
    for letter in ("some more words " * KEYS)[:KEYS]:
        start = time.process_time()
        device.send(Key(letter))
        device.take_outputs()
        assert device.frame.any()
        times.append(time.process_time() - start)
    assert len(memos.get(memo.id).text) == MEMO_LIMIT
    return median(times)


def rows():
    cases = [(name, text, 0) for name, text in TEXTS.items()]
    for name, text, others in [*cases, ("among 500 memos", PROGRAM, 500)]:
        figure = f"{seconds_a_key(text, others) * 1000:.2f} ms"
        yield f"Memo Pad: a key in a full memo, {name}", figure, "", "4 ms"
