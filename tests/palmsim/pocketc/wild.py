"""Runs any bytes as an applet, and checks what must hold whatever they are."""

import struct
from itertools import islice

from palmsim.formats import pdb
from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.host import Code, Event, Print, Text
from palmsim.pocketc.listing import listing
from palmsim.pocketc.opcodes import Op, encode
from palmsim.pocketc.program import LoadError, Program, is_applet, load
from palmsim.pocketc.status import Ended, Sleeping
from palmsim.storage.databases import Databases
from tests.palmsim.pocketc.recording import Recorder

STRINGS = [b"", b"MemoDB", b"D", b"2i2sz", b"c9s3.f", b"08ff00", b"1e99", b"a\nb", b"9" * 20_000]
POOL = b"\0\0" + b"\0".join(STRINGS) + b"\0"
OFFSETS = [POOL.index(b"\0" + string + b"\0") - 1 if string else 0 for string in STRINGS]
FLOATS = struct.pack(">H6f", 6, 0, -1.5, 3e38, 1e-40, float("inf"), float("nan"))
GLOBALS = struct.pack(">11H", 4, 32, 0, 8, 1, 8, 2, 8, 3, 8, 0)
WIDE_HEADER = bytes.fromhex("30 0000 30 0C 0710") + bytes(10)


def exercise(program):
    """Nothing may raise, and what the machine hands its host must be in range."""
    assert all(line.isprintable() for line in islice(listing(program), 300))
    host = Recorder(program)
    for turn in range(12):
        status = host.machine.run(200)
        if isinstance(status, Ended):
            break
        host.tick = status.until if isinstance(status, Sleeping) else host.tick + 1
        host.machine.post(Event(Code(turn), turn * 20, turn * 20, "a"))
        host.machine.answer("é♠\0漢" if turn % 2 else True)
    ended = host.machine.leave()
    assert (ended.message is not None) == ended.how.endswith("error")
    for effect in host.effects:
        if isinstance(effect, tuple):
            assert all(abs(part) <= 0xFFFF for part in effect if isinstance(part, int))
        if isinstance(effect, Print | Text):
            assert len(effect.text) <= 32_767
            assert "\0" not in effect.text
    for database in Databases(host.memory):
        assert pdb.decode(database.file()).records == database.read().records
    return ended


def exercise_file(data):
    try:
        program = load(data)
    except LoadError as error:
        assert str(error).startswith("Invalid applet database")
        return None
    assert is_applet(data)
    return exercise(program)


def exercise_code(code, wide):
    header = WIDE_HEADER if wide else bytes.fromhex("30 0000 42")
    return exercise(Program("Wild", bytes(2) + header + code, FLOATS, POOL, GLOBALS))


def calls(data):
    """Code that calls a built-in for each run of bytes, since chance seldom gets that far."""
    numbers = [0, 1, 2, -1, 8, 16, 24, 105, 115, 200, 9000, 0x6000, 70_000, 2**31 - 1, -(2**31)]
    constants = [encode(Op.CInt, number) for number in numbers]
    constants += [encode(Op.CFloat, index) for index in range(6)]
    constants += [encode(Op.CString, offset) for offset in OFFSETS]
    code = b""
    rest = iter(data)
    for byte in rest:
        builtin = BUILTINS[byte % len(BUILTINS)]
        code += b"".join(constants[next(rest, 0) % len(constants)] for _ in builtin.letters)
        code += encode(Op.CallBI, builtin.number) + encode(Op.ToString) + encode(Op.Pop)
    return code + encode(Op.Halt)


def exercise_any(data):
    """Files start with a name, so a low first byte is free to choose something else."""
    if data[:1] in (b"\0", b"\1"):
        exercise_code(data[1:], wide=data[0])
    elif data[:1] == b"\2":
        exercise_code(calls(data[1:500]), wide=True)
    else:
        exercise_file(data)
