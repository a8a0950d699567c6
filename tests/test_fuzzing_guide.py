"""The code in docs/fuzzing.md does what the page says."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.hattrick.strategies import Game

GUIDE = (Path(__file__).parent.parent / "docs/fuzzing.md").read_text(encoding="utf-8")
ACE_HIGH, *EXAMPLES = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
REPORT, COVERED = re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL)


def run(code):
    names = {"__name__": "guide"}
    exec(code, names)
    return names


def game_in(report):
    return report.partition("The whole game:\n")[2]


def test_the_wrong_ace_shrinks_to_a_short_game_that_replays(tmp_path):
    with pytest.raises(AssertionError, match=r"yours refuses .*: not the next rank") as failure:
        run(ACE_HIGH)
    text = game_in("\n".join(failure.value.__notes__))
    game = Game.parse(text)
    assert len(game.moves) == 1
    assert {position.face_up[0] for position in game.positions[-2:]} == {"A", "2"}

    (tmp_path / "game.txt").write_text(text)
    palmsim = [sys.executable, "-c", "import sys, palmsim.cli; sys.exit(palmsim.cli.main())"]
    command = re.search(r"^palmsim (.* replay .*)", GUIDE, re.MULTILINE)[1].split()
    replay = subprocess.run([*palmsim, *command], cwd=tmp_path, capture_output=True, text=True)
    assert replay.returncode == 0, replay.stderr


def test_the_game_shown_fails_as_shown():
    game = Game.parse(game_in(REPORT))
    wrong = run(ACE_HIGH.partition("class AceHighAgainstOurs")[0])["AceHigh"](game.start.deal)
    [move] = game.moves
    with pytest.raises(ValueError, match="not the next rank"):
        wrong.play(move)
    assert f"total {game.end.total}," in REPORT


def test_the_fix_passes_and_tells_what_it_covered(capsys):
    mistake, fix = re.search(r"Change `(.*?)` to `(.*?)`", GUIDE).groups()
    run(ACE_HIGH.replace(mistake, fix))
    assert set(re.findall("[A-Z][a-z]+", capsys.readouterr().out)) == set(
        re.findall("[A-Z][a-z]+", COVERED)
    )


@pytest.mark.parametrize("code", EXAMPLES, ids=["strategies", "variant"])
def test_the_reference_examples_pass(code):
    [test] = [value for name, value in run(code).items() if name.startswith("test_")]
    test()
