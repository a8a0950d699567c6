import json

import pytest

from games.common.commands import Request
from games.common.search import Solution
from games.marbles import commands, solver
from games.marbles.boards import LAST_LEVEL, numbered_board
from games.marbles.manifest import MANIFEST
from games.marbles.notation import parse_board
from games.marbles.rules import Board
from tests.games.command_line import CommandLine

EXAMPLE = "XXX\nXOX\nOXX"


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    return CommandLine(MANIFEST.commands, capsys, monkeypatch, tmp_path)


def grid(width, height, kinds="A"):
    return "\n".join([(kinds * width)[:width]] * height)


def test_play_only_makes_a_request(cli):
    assert cli.run("play") == Request(None, 0)
    assert cli.run("play --level 3") == Request(None, 3)
    assert cli.run(f"play today --level {LAST_LEVEL}") == Request(None, LAST_LEVEL, today=True)
    assert cli.run("play 7") == Request(7, 0)
    largest = grid(12, 10, "ABCD@")
    assert cli.run("play -", largest) == Request(text=str(Board.from_rows(largest.split())))


def test_what_show_prints_can_be_read(cli):
    assert parse_board(cli.output("show 7")) == numbered_board(7)
    assert parse_board(cli.output("show 7 --level 9")) == numbered_board(7, 9)
    assert cli.output("show -", "r g\ng b") == "rg\ngb\n"


def test_the_readmes_example(cli):
    cli.write("board.txt", EXAMPLE)
    assert cli.json("replay board.txt -", "0,0") == [
        {"cleared": False, "groups": [7], "score": 42, "board": ["...", "...", "OO."]}
    ]
    assert cli.json("replay board.txt - --scoring samegame", "0,0 1,2")[0]["score"] == 1025
    assert "Cleared: 2 moves, 44 points" in cli.output("replay board.txt -", "0,0 1,2")
    [result] = cli.json("solve board.txt")
    assert list(result) == ["clearable", "moves", "score"]
    assert (result["clearable"], result["score"]) == (True, 44)


def test_a_solution_can_be_replayed_in_either_form(cli):
    [result] = cli.json("solve 7 --level 5")
    [replayed] = cli.json("replay 7 - --level 5", json.dumps(result))
    assert (replayed["cleared"], replayed["score"]) == (True, result["score"])
    assert cli.json("replay -", cli.output("solve 7 --level 5")) == [replayed]
    assert cli.json("replay -", cli.output("solve -", "bad\nbad"))[0]["groups"] == [2, 2, 2]


@pytest.mark.parametrize("option", ["", "--best 0.05"])
def test_verdicts(cli, monkeypatch, option):
    def undecided(board):
        yield
        return Solution(None, ())

    monkeypatch.setattr(commands, "_VERDICT_SECONDS", 3600)
    assert cli.json(f"solve - {option}", "AAB")[0]["clearable"] is False
    assert cli.json(f"solve - {option}", "..") == [{"clearable": True, "moves": [], "score": 0}]
    monkeypatch.setattr(solver, "search", undecided)
    assert cli.json(f"solve - {option}", "AAB")[0]["clearable"] is None


def test_clearable_is_about_the_board_and_not_the_best_line(cli, monkeypatch):
    monkeypatch.setattr(commands, "_VERDICT_SECONDS", 3600)
    [result] = cli.json("solve - --best 0.2", "AABA\nBABA")
    assert (result["clearable"], result["score"]) == (True, 22)  # Clearing it makes only 14.


def test_the_largest_board(cli):
    assert cli.json("solve -", grid(32, 32, "ABCDEFGH"))[0]["clearable"] is True


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        ("play -", grid(13, 10), "the board is 13x10; the limit is 12x10 to play on screen"),
        ("play -", grid(12, 11), "the limit is 12x10"),
        ("play -", "ABCDE*", "has 5 kinds of ball; the limit is 4 kinds"),
        ("solve -", grid(33, 1), "the limit is 32x32 to solve or replay"),
        ("replay -", grid(1, 33) + "\nmoves:", "the limit is 32x32"),
        ("solve -", "ABCDEFGHI", "the limit is 8 kinds"),
        ("show 7 --level 0", "", "--level is from 1 to"),
        (f"play --level {LAST_LEVEL + 1}", "", "--level is from 1 to"),
        ("solve 7 - --level 2", EXAMPLE, "standard input: --level needs a number or today"),
        *((f"solve 7 --best {value}", "", "--best takes") for value in ("nan", "inf", "0", "-1")),
        ("replay -", f"{EXAMPLE}\nmoves: 1,1", "standard input: move 1: 1,1 is a lone ball"),
        ("replay -", f"{EXAMPLE}\nmoves: 0,0 3,0", "move 2: 3,0 is outside the 3x3 board"),
        ("show -", "AB\nA\nAB", "standard input: line 2: this row has 1 cell, not 2"),
    ],
    ids=lambda value: value[:20],
)
def test_errors(cli, words, stdin, message):
    assert message in cli.error(words, stdin)
