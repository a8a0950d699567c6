import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.drive.quoting import split
from palmsim.drive.script import Step, format_script, parse_script
from palmsim.errors import InputError
from palmsim.storage.textfile import text_of


@given(st.text("ab \t\"'\\n", max_size=12))
def test_words_are_those_of_a_shell(line):
    try:
        words = shlex.split(line)
    except ValueError:
        with pytest.raises(InputError):
            split(line)
    else:
        assert split(line) == words


@pytest.mark.parametrize(
    ("line", "on_windows", "elsewhere"),
    [
        (r"shot out\a.png", r"out\a.png", "outa.png"),
        (r"shot out\\a.png", r"out\a.png", r"out\a.png"),
        (r'shot "out\a b.png"', r"out\a b.png", r"out\a b.png"),
        (r"shot out\a\ b.png", r"out\a b.png", "outa b.png"),
        (r"shot out\#1.png", r"out\#1.png", "out#1.png"),
        (r"shot \#1.png", "#1.png", "#1.png"),
        (r"DROP \\host\share\a.pdb", r"\\host\share\a.pdb", r"\hostsharea.pdb"),
        (r"drop \\\\host\\a.pdb", r"\\host\a.pdb", r"\\host\a.pdb"),
        (r"open marbles play C:\boards\a.txt", r"C:\boards\a.txt", "C:boardsa.txt"),
        (r"type a\b", "ab", "ab"),
    ],
)
def test_a_path_keeps_its_backslashes_on_windows(monkeypatch, line, on_windows, elsewhere):
    for platform, word in ("win32", on_windows), ("linux", elsewhere):
        monkeypatch.setattr(sys, "platform", platform)
        assert parse_script(line, "s")[0].arguments[-1] == word


@given(st.text() | st.text('\n\r\t\0\xa0\\"“nu0'))
def test_any_clipboard_survives_a_file(text):
    saved = text_of(format_script([Step("clipboard", (text,))]).encode())
    assert parse_script(saved, "s")[0].arguments == (text,)


def test_only_the_clipboard_has_codes():
    steps = parse_script('clipboard "a\\nb"\ntype "a\\nb"', "s")
    assert [step.arguments for step in steps] == [("a\nb",), ("a\\nb",)]
