"""What the built-ins give, above all where the recorded programs do not go."""

import pytest

from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.host import (
    Action,
    Beep,
    Bitmap,
    Frame,
    Paint,
    Rectangle,
    StartTone,
    StraightLine,
    Text,
    Title,
)
from palmsim.pocketc.machine import VirtualMachine
from palmsim.pocketc.values import as_text, from_text
from tests.palmsim.pocketc.recording import Recorder, applet, printed


def test_a_built_ins_number_is_its_place_in_the_table():
    assert [builtin.number for builtin in BUILTINS] == list(range(184))


def test_only_late_built_ins_are_absent():
    absent = set()
    for builtin in BUILTINS:
        call = f"{builtin.name}({', '.join('0' * len(builtin.letters))});"
        if "non-present" in str(Recorder(applet(call)).play()):
            absent.add(builtin.number)
    storage = {122, 128, 130, 131, 132, 136, 137, 139, 140, 142, 172, 173, 174}
    hardware = {120, 121, 125, 133, 134, 135, 145, 146, 165}
    assert absent == {*storage, *hardware, *range(167, 172), *range(178, 182)}


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("(int)3e30", "2147483647"),
        ("(int)sqrt(-1)", "0"),
        ("(-2147483647 - 1) / -1", "-2147483648"),
        ("1 << 32", "0"),
        ("-8 >> 40", "-1"),
        ("1 << 65", "2"),
        ("3e38 * 10", "INF"),
        ("log(0)", "-INF"),
        ("log(-1)", "NaN"),
        ("sinh(-1000)", "-INF"),
        ("atanh(-1)", "-INF"),
        ("pow(-10, 999)", "-INF"),
        ("pow(0, -2)", "INF"),
        ('(float)"1.2.5e1x"', "1.2500000e02"),
        ("format(-0.0001, 2)", "-0.00"),
        ("format(-0.004, 2)", "0.00"),
        ("format(1.5, -2)", "1.50"),
        ("format(log(0), 2)", "-INF"),
        ('strstr("abc", "", 0)', "-1"),
        ('strright("abc", -1) + strleft("abc", -1) + strright("abc", -9)', "bcab"),
        ('seropen(9600, "8N1", 0) + " " + sersend(1) + " " + serrecv()', "-1 -1 256"),
        ('getcolordepth() + " " + setfg(1, 2, 3) + " " + getscreenattrib(1)', "1 0 160"),
        ("getsysval(0) + getsysval(4)", "100"),
        ('clipget() + clipset("x") + clipget()', "0x"),
        ("timex(secondsx(19991231, 500), 1)", "12:05 am"),
        ("datex(secondsx(19991232, 0), 2)", "Jan 1, 2000"),
        ('malloc(0) + malloc(-1) + malloc(10900) + malloct(99999, "99999i")', "0"),
    ],
)
def test_value(expression, text):
    assert printed(f"p({expression});") == text


def test_a_seed_takes_the_clocks_place():
    def drawn(seed):
        program = applet("random(1000000);")
        results = []
        VirtualMachine(program, Recorder(program), seed, lambda *call: results.append(call)).run(99)
        return results

    assert drawn(1) == drawn(1) != drawn(2)
    assert drawn(None) == drawn(3_016_612_800)


def test_palm_latin_has_suits_and_loses_no_byte():
    every = bytes(range(1, 256))
    assert from_text(as_text(every)) == every
    assert as_text(b"\x8d\x8e\x8f\x90\x93\xe9") == "♦♣♥♠“é"
    assert from_text("♣漢\0") == b"\x8e?"


@pytest.mark.parametrize(
    ("body", "effects"),
    [
        ("clearg();", []),
        ("graph_on(); clearg();", [Action.SHOW_GRAPHICS, Action.CLEAR_GRAPHICS]),
        ("graph_off(); clearg();", [Action.SHOW_OUTPUT]),
        (f'title("{"x" * 99}");', [Title("x" * 79)]),
        ('text(65537, 2, "a");', [Text(1, 2, "a", 0, 1, 0)]),
        ('textattr(-1, 3, 3); text(1, 2, "a");', [Text(1, 2, "a", 0, 0, 0)]),
        ('textattr(6, 2, 1); textalign(12); text(50, 50, "abc");', [Text(35, 46, "abc", 6, 2, 1)]),
        ('textalign(21); text(50, 50, "abc");', [Text(43, 41, "abc", 0, 1, 0)]),
        ("line(9, 1, 2, 3, 4);", [StraightLine(Paint.BLACK, 1, 2, 3, 4)]),
        ("line(2, 0, 200, 50, 100);", [StraightLine(Paint.DOTTED, 50, 100, 20, 159)]),
        ("line(1, 0, 160, 5, 170);", []),
        ("rect(2, 5, 5, 3, 9, 4);", [Rectangle(Paint.BLACK, 5, 5, -2, 4, 4)]),
        ("pixel(3, 1, 2);", [Rectangle(Paint.INVERT, 1, 2, 1, 1, 0)]),
        ("frame(0, 1, 2, 3, 4, 257);", [Frame(Paint.WHITE, 1, 2, 2, 2, 1, 1)]),
        ("frame2(2, 1, 2, 3, 4, 0, 6);", [Frame(Paint.DOTTED, 1, 2, 2, 2, 0, 2)]),
        ('bitmap(1, 2, "03eAe");', [Bitmap(1, 2, ("111", "101", "111"))]),
        ('bitmap(0, -1, "05ffz8f");', [Bitmap(0, 0, ("00001",))]),
        ('bitmap(0, 159, "03eae");', [Bitmap(0, 159, ("111",))]),
        ("beep(7); beep(8);", [Beep(7), Beep(1)]),
        ("tone(440, 99999); tonea(9, 9, 32);", [StartTone(440, 65535, 1), StartTone(9, 9, 0.5)]),
        ("tonea(440, 0, 9);", [StartTone(0, 0, 0)]),
    ],
)
def test_effects(body, effects):
    host = Recorder(applet(body))
    host.play()
    assert host.effects == effects
