"""Running an applet with no screen."""

import pytest

from palmsim.cli.console import Console, ConsoleRun
from tests.palmsim.pocketc.recording import applet, printed


def test_alerts_are_written_on_lines_of_their_own_and_are_not_in_out():
    written = []
    program = applet('puts("a\\x90"); alert("b"); alert("c"); clear(); puts("d");')
    assert Console(program, write=written.append).run() == ConsoleRun("a\x90d", "ok")
    assert "".join(written) == "a♠\nb\nc\nd"


def test_answers_are_read_until_there_are_none():
    answers = {"A": "Ada \r\n", "B": " Yes\n", "C": "no\n", "D": "\n"}
    body = 'p(gets("A")); p(confirm("B")); p(confirm("C")); p(getsd("D", "d")); gets("E");'
    assert Console(applet(body), answers.get).run() == ConsoleRun("Ada  1 0 d ", "input")


@pytest.mark.parametrize("call", ["wait()", "waitp()", "getc()", "event(1)", 'confirm("")'])
def test_it_ends_when_it_waits_for_what_cannot_come(call):
    assert Console(applet(f"p(1); {call}; p(2);")).run() == ConsoleRun("1 ", "input")


def test_it_ends_after_its_steps():
    console = Console(applet("p(1); while (!event(0));"))
    assert console.run(12_345) == ConsoleRun("1 ", "steps")
    assert console.machine.steps == 12_345


def test_sleeping_and_working_both_move_the_clock():
    assert printed("sleep(3600000); event(6000); p(time(2));") == "130100"
    assert printed("int t; t = seconds(); while (seconds() < t + 2); p(ticks());") == "200"
