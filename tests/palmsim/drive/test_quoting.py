import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.drive.script import Step, format_script, parse_script
from palmsim.formats.text import decode


@pytest.mark.parametrize(
    ("line", "on_windows", "elsewhere"),
    [
        (r"shot out\a.png", r"out\a.png", "outa.png"),
        (r'shot "out\a b.png"', r"out\a b.png", r"out\a b.png"),
        (r"shot out\#1.png", r"out\#1.png", "out#1.png"),
        (r"DROP \\host\share\a.pdb", r"\\host\share\a.pdb", r"\hostsharea.pdb"),
        (r"open marbles play C:\boards\a.txt", r"C:\boards\a.txt", "C:boardsa.txt"),
        (r"type a\b", "ab", "ab"),
    ],
)
def test_a_path_keeps_its_backslashes_on_windows(monkeypatch, line, on_windows, elsewhere):
    for platform, word in ("win32", on_windows), ("linux", elsewhere):
        monkeypatch.setattr(sys, "platform", platform)
        assert parse_script(line, "s")[0].arguments[-1] == word


@given(st.text("ab #\"'\\", min_size=1), st.sampled_from(["win32", "linux"]))
def test_any_path_survives_a_script(path, platform):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert parse_script(str(Step("drop", (path,))), "s")[0].arguments == (path,)


def test_a_long_paste_is_not_held_to_the_limit_of_a_line():
    text = "Eggs\n" * 20_000
    assert parse_script(str(Step("clipboard", (text,))), "s")[0].arguments == (text,)


@given(st.text() | st.text('\n\r\t\0\xa0\\"“nu0'))
def test_any_clipboard_survives_a_file(text):
    saved = decode(format_script([Step("clipboard", (text,))]).encode()).text
    assert parse_script(saved, "s")[0].arguments == (text,)


def test_only_the_clipboard_has_codes():
    steps = parse_script('clipboard "a\\nb"\ntype "a\\nb"', "s")
    assert [step.arguments for step in steps] == [("a\nb",), ("a\\nb",)]
