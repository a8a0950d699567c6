"""No file and no byte code makes the machine raise an error of Python's."""

from hypothesis import given, settings
from hypothesis import strategies as st

from palmsim.pocketc.arithmetic import BINARY, UNARY, add
from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.opcodes import Op, encode
from palmsim.pocketc.values import Char, Fault, single
from tests.palmsim.pocketc.files import as_prc
from tests.palmsim.pocketc.recording import applet
from tests.palmsim.pocketc.wild import OFFSETS, calls, exercise_code, exercise_file

MORE = settings(max_examples=settings.default.max_examples * 2)
SOUND = applet(
    'int i; for (i = 0; i < 3; i++) p(g[i] + 0.5); dbcreate("D");', 'string g[3] = {"a"};'
)
OPERANDS = {
    "B": st.integers(0, 4) | st.integers(0, 255),
    "H": st.integers(0, 40) | st.sampled_from([*OFFSETS, 0x6000, 0x6001, 0xFFFF]),
    "I": st.integers(0, 60),
    "i": st.integers(-2, 40) | st.integers(-(2**31), 2**31 - 1),
}
PUSHES = [Op.CInt, Op.CChar, Op.CWord, Op.CWordPFP]
VALUES = (
    st.integers(-(2**31), 2**31 - 1)
    | st.integers(-128, 127).map(Char)
    | st.floats(width=32)
    | st.sampled_from([b"", b"-7", b"1e99", b"\xff"])
)


@st.composite
def instructions(draw):
    op = draw(st.sampled_from(PUSHES) | st.sampled_from(Op))
    return encode(op, *(draw(OPERANDS[letter]) for letter in op.operands))


@MORE
@given(st.lists(instructions(), min_size=5, max_size=30), st.booleans())
def test_any_instructions(code, wide):
    assert exercise_code(encode(Op.CWord, 1) * 8 + b"".join(code), wide).how != "load_error"


@MORE
@given(st.binary(min_size=10, max_size=80))
def test_any_calls_with_any_arguments(data):
    assert exercise_code(calls(data), wide=True).how != "load_error"


def test_every_built_in_with_awkward_arguments_and_a_database_open():
    opening = bytes([55, 23, 57, 1, 100, 0, 67])  # dbcreate, dbwrite, dbrec, mmnew.
    for builtin in BUILTINS:
        choices = range(30 if builtin.letters else 8)
        for choice in choices[builtin.number % 8 :: 8]:
            call = bytes([builtin.number, *[choice] * len(builtin.letters)])
            assert exercise_code(calls(opening + call), wide=True).how != "load_error"


@MORE
@given(st.sampled_from([SOUND.encode(), as_prc(SOUND)]), st.data())
def test_a_damaged_file(sound, data):
    damaged = bytearray(sound)
    for _ in range(data.draw(st.integers(1, 4))):
        damaged[data.draw(st.integers(0, len(sound) - 1))] = data.draw(st.integers(0, 255))
    exercise_file(bytes(damaged))


def test_a_file_cut_anywhere_is_refused():
    for sound in (SOUND.encode(), as_prc(SOUND)):
        assert exercise_file(sound).how == "ok"
        assert not any(exercise_file(sound[:size]) for size in range(len(sound)))


@MORE
@given(VALUES, VALUES)
def test_every_operator_gives_a_value_in_range_or_an_error_of_the_applet(a, b):
    cases = [(operation, (a, b)) for operation in (add, *BINARY.values())]
    for operation, operands in cases + [(operation, (a,)) for operation in UNARY.values()]:
        try:
            value = operation(*operands)
        except Fault:
            continue
        if type(value) is float:
            assert repr(single(value)) == repr(value)
        elif type(value) is not bytes:
            limit = {int: 2**31, Char: 128}[type(value)]
            assert -limit <= value < limit
